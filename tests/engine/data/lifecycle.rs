//! Saves and loads as scenes come and go.

use super::*;
use njin::builtin::Follow;
use std::collections::BTreeMap;

fn score(game: &mut Headless) -> Option<u32> {
    game.context().state.try_get().map(|Score(score)| *score)
}

/// In a scene that saves to "auto" as it exits, with a score of 1 saved there and of 2 now.
fn autosaving() -> Result<Headless> {
    let mut game = game_with(|systems| {
        systems.on_exit("play", |ctx| ctx.save("auto"));
        systems.on_enter("menu", |_| ());
    });
    enter(&mut game, "play")?;
    game.context().state.insert(Score(1));
    game.context().save("auto")?;
    game.context().state.insert(Score(2));
    Ok(game)
}

#[test]
fn a_save_in_shutdown_holds_the_game_as_it_was_before_its_scenes_exited() -> Result {
    #[derive(Serialize, Deserialize)]
    struct Runs(u32);
    for scene in [Some("yard"), None] {
        let folder = TempDir::new()?;
        let config = config().assets(FIXTURES).user_folder(folder.path());
        let config = scene.into_iter().fold(config, Config::start_scene);
        let run = || {
            start(config.clone(), |systems| {
                types(systems);
                systems.register_state::<Runs>("Runs");
                systems.add(Phase::Shutdown, |ctx| {
                    ctx.state.insert(Runs(1));
                    ctx.save("a")
                });
            })
        };
        let mut first = run();
        let ctx = first.context();
        ctx.state.insert_scoped(Score(8));
        ctx.world.spawn((Saved, Name("loot".into())));
        let count = ctx.world.len();
        first.finish()?;

        let mut game = run();
        reload(&mut game, "a")?;
        assert_eq!(score(&mut game), Some(8));
        let ctx = game.context();
        assert_eq!((ctx.scenes.current(), ctx.world.len()), (scene, count));
        assert!(ctx.find_entity("loot").is_some() && ctx.state.contains::<Runs>());
    }
    Ok(())
}

#[test]
fn a_game_that_fails_while_it_is_being_built_writes_nothing_over_the_good_save() -> Result {
    let folder = TempDir::new()?;
    let run = |fails_at: u32| {
        let config = config().user_folder(folder.path()).start_scene("play");
        let mut stage = 0;
        let next = move |_: &mut Context| {
            stage += 1;
            (stage != fails_at)
                .then_some(())
                .ok_or(Error::new("no level"))
        };
        crate::support::app(config, move |systems| {
            types(systems);
            systems.add(Phase::Startup, move |_| match fails_at {
                0 => Err(Error::new("no assets")),
                _ => Ok(()),
            });
            systems.on_enter("play", next);
            systems.on_exit("play", |ctx| ctx.save("a"));
            systems.add(Phase::Shutdown, |ctx| ctx.save("a"));
        })
        .headless()
    };
    let mut game = run(2)?;
    game.context().world.spawn((Saved, Name("loot".into())));
    game.context().scenes.restart();
    assert_says(game.step(), &["no level"]);
    drop(game);
    assert_says(run(1), &["no level"]);
    assert_says(run(0), &["no assets"]);

    let mut game = run(9)?;
    reload(&mut game, "a")?;
    assert_eq!(names_by_age(&mut game), "loot");
    Ok(())
}

#[test]
fn a_load_outlasts_what_a_menu_asks_for_as_it_closes() -> Result {
    let requests: [(fn(&mut Context), &[&str]); 4] = [
        (|ctx| ctx.scenes.pop(), &["play"]),
        (|ctx| ctx.scenes.set("play"), &["play"]),
        (|ctx| ctx.scenes.fade("play"), &["play"]),
        (|ctx| ctx.scenes.push("menu"), &["play", "menu"]),
    ];
    for (request, stack) in requests {
        let mut game = autosaving()?;
        game.context().scenes.push("menu");
        game.step()?;
        game.context().load("auto")?;
        request(game.context());
        game.steps(60)?;
        assert_eq!(score(&mut game), Some(1));
        assert_eq!(game.context().scenes.stack().collect::<Vec<_>>(), stack);
    }
    Ok(())
}

#[test]
fn a_save_after_a_load_is_written_though_the_load_never_takes_place() -> Result {
    let mut game = autosaving()?;
    game.context().load("auto")?;
    game.context().save("copy")?;
    enter(&mut game, "menu")?;
    reload(&mut game, "copy")?;
    assert_eq!(score(&mut game), Some(1));
    Ok(())
}

#[test]
fn a_save_in_an_enter_hook_holds_what_later_hooks_spawn_and_doubles_nothing() -> Result {
    let mut game = game_with(|systems| {
        systems.on_enter("play", |ctx| {
            ctx.world.spawn((Saved, Transform::IDENTITY));
            ctx.save("a")
        });
        systems.on_enter("play", |ctx| {
            let hero = ctx.world.query::<Entity>().single()?;
            let now = ctx.time.frame() as f32;
            ctx.world.insert(hero, Health { now, max: 9.0 });
            Ok(())
        });
    });
    enter(&mut game, "play")?;
    reload(&mut game, "a")?;
    assert_eq!(game.context().world.query::<&Health>().single()?.now, 1.0);
    assert_eq!(game.context().world.len(), 1);
    Ok(())
}

#[test]
fn superseded_loads_leak_nothing() -> Result {
    let mut game = yard();
    game.context().save("a")?;
    let mut supersede = |times| {
        for _ in 0..times {
            game.context().load("a").unwrap();
            game.context().scenes.set_with("yard", ());
            game.step().unwrap();
        }
    };
    supersede(200);
    let kept = allocation_counter::measure(|| supersede(400)).bytes_current;
    assert!(kept < 4096, "{kept}");
    Ok(())
}

#[test]
fn saves_by_exit_hooks_or_later_in_the_frame_hold_the_game_that_is_being_loaded() -> Result {
    let mut game = autosaving()?;
    game.context().load("auto")?;
    game.context().save("auto")?;
    game.context().save("copy")?;
    game.step()?;
    for slot in ["auto", "copy"] {
        reload(&mut game, slot)?;
        assert_eq!(score(&mut game), Some(1));
    }
    Ok(())
}

#[test]
fn a_load_that_is_superseded_holds_up_no_later_save() -> Result {
    let mut game = autosaving()?;
    game.context().load("auto")?;
    enter(&mut game, "menu")?;
    game.context().state.insert(Score(3));
    reload(&mut game, "auto")?;
    assert_eq!(score(&mut game), Some(2));
    Ok(())
}

#[test]
fn state_from_a_scene_file_still_goes_with_its_scene_after_a_load() -> Result {
    let mut game = game_with(|systems| _ = systems.on_enter("menu", |_| ()));
    enter(&mut game, "yard")?;
    game.context().save("a")?;
    reload(&mut game, "a")?;
    assert_eq!(score(&mut game), Some(5));
    enter(&mut game, "menu")?;
    assert_eq!(score(&mut game), None);
    Ok(())
}

#[test]
fn scoped_state_is_saved_from_under_a_pushed_scene_and_leaves_no_stale_copy() -> Result {
    for outer in [None, Some(100)] {
        let mut game = game_with(|systems| {
            systems.on_enter("play", |ctx| ctx.state.insert_scoped(Score(0)));
            systems.on_enter("pause", |ctx| ctx.state.insert_scoped(Score(50)));
            systems.on_enter("menu", |_| ());
        });
        if let Some(outer) = outer {
            game.context().state.insert(Score(outer));
        }
        enter(&mut game, "play")?;
        game.context().state.get_mut::<Score>().0 = 7;
        game.context().scenes.push("pause");
        game.step()?;
        game.context().save("a")?;
        reload(&mut game, "a")?;
        assert_eq!(score(&mut game), Some(7));
        enter(&mut game, "menu")?;
        assert_eq!(score(&mut game), outer);
    }
    Ok(())
}

#[test]
fn a_save_that_could_not_be_loaded_is_an_error_and_keeps_the_old_one() -> Result {
    #[derive(Component, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Thing {
        Chest { items: BTreeMap<u32, u32> },
    }
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Hand {
        Empty,
        Coins(u32),
    }
    let mut game = game_with(|systems| {
        systems.register_component::<Thing>("Thing");
        systems.register_state::<Hand>("Hand");
    });
    let ctx = game.context();
    ctx.state.insert(Hand::Coins(1));
    ctx.save("a")?;
    let good = ctx.assets.user_files.read("saves/a.json")?;
    let items = BTreeMap::from([(1, 2)]);
    ctx.world.spawn((Saved, Thing::Chest { items }));
    assert_says(ctx.save("a"), &["could not be loaded", "Thing"]);
    ctx.state.insert(Hand::Empty);
    assert_says(ctx.save("a"), &["could not be loaded", "state.Hand"]);
    assert_eq!(ctx.assets.user_files.read("saves/a.json")?, good);
    Ok(())
}

#[test]
fn saving_uses_up_no_entity_ids() -> Result {
    let (mut saving, mut other) = (yard(), yard());
    saving.context().save("a")?;
    assert_eq!(
        saving.context().world.spawn(()),
        other.context().world.spawn(())
    );
    Ok(())
}

#[test]
fn an_unsaved_persistent_camera_follows_the_loaded_player() -> Result {
    let mut game = yard();
    let camera = named(&mut game, "camera");
    game.context().world.insert(camera, Persistent);
    game.context().save("a")?;
    for _ in 0..2 {
        reload(&mut game, "a")?;
        let player = named(&mut game, "player");
        assert_eq!(get::<Follow>(&mut game, camera).target, player);
        assert_eq!(game.context().world.len(), 7);
    }
    Ok(())
}

#[test]
fn a_reference_to_a_saved_and_persistent_entity_of_a_scene_file_survives_a_load() -> Result {
    let scene = "[[entity]]\nname = 'player'\nSaved = true\nPersistent = true\n\
        [[entity]]\nname = 'camera'\nFollow.target = '@player'";
    let (mut game, _folder) = game_on(&[("scenes/play.toml", scene)]);
    enter(&mut game, "play")?;
    game.context().save("a")?;
    reload(&mut game, "a")?;
    assert_eq!(names_by_age(&mut game), "player camera");
    let [camera, player] = ["camera", "player"].map(|name| named(&mut game, name));
    assert_eq!(get::<Follow>(&mut game, camera).target, player);
    Ok(())
}
