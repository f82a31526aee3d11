//! Which spawned entity a saved one is.

use super::places::{ASSETS, Coin, Door, Hero, count, places_of};
use super::*;
use crate::support::app;
use njin::ecs::SolidGrid;

/// Two runs of one game, with one user folder.
fn two_runs(setup: fn(&mut Systems)) -> Result<([Headless; 2], TempDir)> {
    let folder = TempDir::new()?;
    let config = config().assets(ASSETS).user_folder(folder.path());
    let run = || {
        let game = app(config.clone().start_scene("one"), move |systems| {
            types(systems);
            systems.register_component::<Hero>("Hero");
            systems.register_component::<Coin>("Coin");
            systems.register_component::<Door>("Door");
            setup(systems);
        });
        game.headless()
    };
    Ok(([run()?, run()?], folder))
}

fn only<T: Component>(game: &mut Headless) -> Entity {
    let found = game.context().world.query_filtered::<Entity, With<T>>();
    found.single().unwrap()
}

#[test]
fn a_later_scenes_hook_finds_the_persistent_hero_in_any_run() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("title", |_| ());
        systems.on_enter("one", |ctx| ctx.spawn_level("cave.tmx").map(drop));
        systems.on_enter("two", |ctx| {
            let heroes = ctx.world.query_filtered::<Entity, With<Hero>>();
            let hero = heroes.single()?;
            ctx.world.spawn(Follow::new(hero));
            Ok(())
        });
    })?;
    let hero = only::<Hero>(&mut runs[0]);
    runs[0].context().world.insert(hero, Persistent);
    enter(&mut runs[0], "two")?;
    runs[0].context().save("a")?;
    enter(&mut runs[1], "title")?;
    for game in &mut runs {
        for _ in 0..2 {
            reload(game, "a")?;
            let (hero, camera) = (only::<Hero>(game), only::<Follow>(game));
            assert_eq!(get::<Follow>(game, camera).target, hero);
            assert_eq!(get::<LevelObject>(game, hero).id(), "1");
            assert_eq!(game.context().world.len(), 3);
        }
    }
    assert_eq!(only::<Hero>(&mut runs[0]), hero);
    Ok(())
}

#[test]
fn a_hooks_persistent_entities_are_not_doubled_whether_saved_or_not() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("one", |ctx| {
            let hero = ctx.world.spawn((Saved, Persistent, Hero {}));
            ctx.world.spawn((Persistent, Target(hero)));
        });
    })?;
    runs[0].context().save("a")?;
    for game in &mut runs {
        for _ in 0..3 {
            reload(game, "a")?;
            let (hero, pet) = (only::<Hero>(game), only::<Target>(game));
            assert_eq!(get::<Target>(game, pet).0, hero);
        }
    }
    Ok(())
}

#[test]
fn what_a_hook_spawns_from_the_saved_state_is_not_added_to_what_the_game_had() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Score(1)));
        systems.on_enter("one", |ctx| {
            for _ in 0..ctx.state.get::<Score>().0 {
                ctx.world.spawn((Saved, Health::default()));
            }
        });
    })?;
    let ctx = runs[0].context();
    ctx.state.insert(Score(2));
    ctx.world.spawn((Saved, Health { now: 5.0, max: 5.0 }));
    ctx.save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        let all = game.context().world.query::<&Health>();
        assert_eq!(all.iter().map(|it| it.now).collect::<Vec<_>>(), [0.0, 5.0]);
    }
    Ok(())
}

#[test]
fn references_to_unnamed_entities_of_the_scene_survive() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("one", |ctx| {
            for x in [1.0, 2.0, 3.0] {
                ctx.world.spawn(Transform::at(x, 0.0));
            }
        });
    })?;
    let world = &mut runs[0].context().world;
    let post = world.query::<Entity>().iter().nth(1).unwrap();
    world.spawn((Saved, Target(post), ChildOf(post)));
    runs[0].context().save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        let flag = only::<Target>(game);
        let Target(post) = get(game, flag);
        assert_eq!(get::<Transform>(game, post).position.x, 2.0);
        assert_eq!(game.context().world.parent(flag), Some(post));
    }
    Ok(())
}

#[test]
fn what_was_marked_after_the_scene_entered_stays_gone_too() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("one", |ctx| _ = ctx.world.spawn(Coin {}));
    })?;
    let coin = only::<Coin>(&mut runs[0]);
    runs[0].context().world.insert(coin, Saved);
    runs[0].step()?;
    runs[0].context().world.despawn(coin);
    runs[0].context().save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        assert_eq!(count::<Coin>(game), 0);
    }
    Ok(())
}

#[test]
fn the_level_that_the_game_had_moved_on_to_replaces_the_scenes_first() -> Result {
    for is_saved in [false, true] {
        let (mut runs, _folder) = two_runs(|systems| {
            systems.on_enter("one", |ctx| ctx.spawn_level("cave.tmx").map(drop));
        })?;
        let cave = only::<SpawnedLevel>(&mut runs[0]);
        let ctx = runs[0].context();
        ctx.world.despawn(cave);
        let vault = ctx.spawn_level("vault.tmx")?;
        is_saved.then(|| ctx.world.insert(vault, Saved));
        let coin = LevelObject::find(&mut ctx.world, "3").unwrap();
        ctx.world.despawn(coin);
        ctx.save("a")?;
        let entities = ctx.world.len();
        for game in &mut runs {
            reload(game, "a")?;
            assert_eq!(game.context().world.len(), entities);
            assert_eq!((count::<Hero>(game), count::<SolidGrid>(game)), (0, 2));
            assert_eq!(
                places_of::<Coin>(game.context()),
                [vec2(88.0, 88.0), vec2(248.0, 88.0)]
            );
        }
    }
    Ok(())
}

#[test]
fn two_copies_of_a_level_are_told_apart() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("one", |ctx| {
            for x in [0.0, 1000.0] {
                ctx.spawn_level_with("hall.tmx", LevelOptions::new().at(vec2(x, 0.0)))?;
            }
            Ok(())
        });
    })?;
    let ctx = runs[0].context();
    let newest = LevelObject::find(&mut ctx.world, "2").unwrap();
    ctx.world.despawn(newest);
    let expected = places_of::<Coin>(ctx);
    ctx.save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        assert_eq!(places_of::<Coin>(game.context()), expected);
    }
    Ok(())
}

#[test]
fn maps_grids_and_backdrops_made_while_playing_come_back_whole() -> Result {
    let (mut runs, _folder) = two_runs(|systems| _ = systems.on_enter("one", |_| ()))?;
    let ctx = runs[0].context();
    let texture = ctx.assets.texture("tiles.png")?;
    let tileset = Tileset::new(&ctx.assets, texture, uvec2(16, 16));
    let tileset = tileset
        .solid([0], Solid::slope(0.0, 1.0))
        .property(1, "hurts", true);
    let mut map = Tilemap::new(tileset, vec2(16.0, 16.0)).layer(-3);
    map.fill(ivec2(-40, 2), ivec2(40, 2), 0);
    map.set(ivec2(1, 1), Tile::new(1).flip_x(true));
    ctx.world.spawn((Saved, map));
    let mut grid = SolidGrid::new(vec2(8.0, 8.0));
    grid.set(ivec2(-3, 4), Solid::OneWay);
    let sky = njin::level::Backdrop::new(Sprite::new(texture).layer(-5)).repeat_x(true);
    ctx.world.spawn((Saved, grid, sky));
    runs[0].step()?;
    let revisions = |game: &mut Headless| {
        let grids = game.context().world.query::<&SolidGrid>();
        std::collections::BTreeSet::from_iter(grids.iter().map(SolidGrid::revision))
    };
    let (picture, solids) = (runs[0].screenshot()?, revisions(&mut runs[0]));
    runs[0].context().save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        assert_eq!(revisions(game), solids);
        assert!(game.screenshot()? == picture);
        let maps = game.context().world.query::<&Tilemap>();
        assert!(maps.single()?.properties(ivec2(1, 1)).is("hurts"));
    }
    Ok(())
}

#[test]
fn a_tween_that_had_ended_does_not_play_again_and_one_started_later_goes_on() -> Result {
    let (mut runs, _folder) = two_runs(|systems| {
        systems.on_enter("one", |ctx| {
            let hero = ctx.world.spawn((Saved, Hero {}, Transform::IDENTITY));
            let tweens = ctx.state.get_mut::<Tweens>();
            tweens.move_to(hero, vec2(10.0, 0.0), 0.1);
        });
    })?;
    runs[0].steps(10)?;
    let hero = only::<Hero>(&mut runs[0]);
    let ctx = runs[0].context();
    ctx.world.insert(hero, Transform::at(50.0, 0.0));
    ctx.state.get_mut::<Tweens>().rotate_to(hero, 2.0, 1.0);
    runs[0].steps(15)?;
    runs[0].context().save("a")?;
    for game in &mut runs {
        reload(game, "a")?;
        game.steps(14)?;
        let hero = only::<Hero>(game);
        let at = get::<Transform>(game, hero);
        assert!(
            at.position.x == 50.0 && (at.rotation - 1.0).abs() < 1e-4,
            "{at:?}"
        );
    }
    Ok(())
}

#[test]
fn an_unregistered_component_is_an_error_that_costs_nothing_else() -> Result {
    #[derive(Component)]
    struct Forgotten;
    #[derive(Component)]
    struct Cache;
    let (mut runs, _folder) = two_runs(|systems| {
        systems.register_unsaved::<Cache>();
        systems.on_enter("one", |ctx| _ = ctx.world.spawn((Saved, Hero {}, Cache)));
    })?;
    let hero = only::<Hero>(&mut runs[0]);
    let ctx = runs[0].context();
    ctx.save("a")?;
    ctx.world
        .insert(hero, (Forgotten, Health { now: 4.0, max: 9.0 }));
    assert_says(
        ctx.save("a"),
        &["Forgotten", "register_component", "register_unsaved"],
    );
    reload(&mut runs[1], "a")?;
    let hero = only::<Cache>(&mut runs[1]);
    assert_eq!(get::<Health>(&mut runs[1], hero).now, 4.0);
    Ok(())
}
