//! Games that build their scenes at random, from their state or in their first frame, and releases
//! that rearrange their files.

use super::places::{self, ASSETS, Coin, Door, Hero};
use crate::support::{app, config};
use njin::{data::*, prelude::*};
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};
use tempfile::TempDir;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Life(u32);
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
struct Boss {}
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
struct Target(Entity);
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Score(u32);
#[derive(Component)]
struct Brain;

/// A copy of the fixtures, and a user folder.
struct Disk(TempDir);
impl Disk {
    fn new() -> Self {
        let disk = Self(TempDir::new().unwrap());
        for sub in ["", "prefabs", "scenes"] {
            for file in fs::read_dir(Path::new(ASSETS).join(sub)).unwrap().flatten() {
                if file.path().is_file() {
                    let name = Path::new(sub).join(file.file_name());
                    disk.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
                }
            }
        }
        disk
    }
    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join("assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fn asset(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join("assets").join(name)
    }
    fn try_run(&self, scene: Option<&'static str>, setup: fn(&mut Systems)) -> Result<Headless> {
        let config = config()
            .assets(self.0.path().join("assets"))
            .user_folder(self.0.path().join("user"));
        app(
            scene
                .into_iter()
                .fold(config, Config::start_scene)
                .hot_reload(false),
            move |s| {
                s.register_component::<Hero>("Hero");
                s.register_component::<Coin>("Coin");
                s.register_component::<Door>("Door");
                s.register_component::<Life>("Life");
                s.register_component::<Boss>("Boss");
                s.register_component::<Target>("Target");
                s.register_state::<Score>("Score");
                s.register_unsaved::<Brain>();
                s.add(Phase::Startup, |ctx| ctx.state.insert(Score(0)));
                s.on_enter("title", |_| ());
                setup(s);
            },
        )
        .headless()
    }
    fn run(&self, scene: &'static str, setup: fn(&mut Systems)) -> Headless {
        self.try_run(Some(scene), setup).unwrap()
    }
}
fn count<T: Component>(game: &mut Headless) -> usize {
    game.context().world.query::<&T>().iter().count()
}
fn first<T: Component>(game: &mut Headless) -> Entity {
    game.context()
        .world
        .query_filtered::<Entity, With<T>>()
        .iter()
        .next()
        .unwrap()
}
fn take<T: Component>(game: &mut Headless) {
    let it = first::<T>(game);
    game.context().world.despawn(it);
}
fn reload(game: &mut Headless) -> Result {
    game.context().load("a")?;
    game.steps(2)
}
fn round(game: &mut Headless) -> Result {
    game.context().save("a")?;
    reload(game)
}
fn score(game: &mut Headless) -> u32 {
    game.context().state.get::<Score>().0
}
/// Levels, heroes and coins.
fn tally(game: &mut Headless) -> [usize; 3] {
    [
        count::<SpawnedLevel>(game),
        count::<Hero>(game),
        count::<Coin>(game),
    ]
}

#[test]
fn a_hook_that_spawns_a_random_number_of_enemies_gains_none() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        s.on_enter("one", |ctx| {
            for _ in 0..ctx.rng.range(5..20u32) {
                let at = Transform::at(ctx.rng.f32() * 500.0, 0.0);
                ctx.world.spawn((Saved, Life(3), at));
            }
        });
    });
    let mut rows = Vec::new();
    for seed in 0..4 {
        game.context().rng = Rng::new(seed);
        game.context().scenes.restart();
        game.step()?;
        let mut counts = vec![count::<Life>(&mut game)];
        for _ in 0..5 {
            game.context().rng.u64();
            round(&mut game)?;
            counts.push(count::<Life>(&mut game));
        }
        rows.push(counts);
    }
    assert!(
        rows.iter().all(|row| row.iter().all(|it| *it == row[0])),
        "{rows:?}"
    );
    Ok(())
}

fn by_score(s: &mut Systems) {
    s.on_enter("one", |ctx| {
        let level = ["cave.tmx", "hall.tmx"][ctx.state.get::<Score>().0 as usize];
        ctx.spawn_level(level).map(drop)
    });
}

#[test]
fn an_autosave_on_finishing_a_level_loads_one_level() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        by_score(s);
        s.on_exit("one", |ctx| ctx.save("a"));
    });
    game.context().state.insert(Score(1));
    game.context().scenes.restart();
    game.step()?;
    let mut fresh = disk.run("title", by_score);
    reload(&mut fresh)?;
    let got = tally(&mut fresh);
    assert_eq!(got, tally(&mut game));
    Ok(())
}

#[test]
fn a_level_file_that_a_release_renames_doubles_nothing() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("cave", |_| ());
    take::<Coin>(&mut game);
    game.context().save("a")?;
    fs::rename(disk.asset("cave.tmx"), disk.asset("cave1.tmx"))?;
    disk.write("scenes/cave.toml", "[[entity]]\nLevel.file = 'cave1.tmx'");
    let mut fresh = disk.run("title", |_| ());
    reload(&mut fresh)?;
    assert_eq!(tally(&mut fresh), [1, 1, 2]);
    Ok(())
}

#[test]
fn an_ldtk_world_that_gains_a_second_level_doubles_nothing() -> Result {
    let disk = Disk::new();
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/level/tests/fixtures/ldtk");
    let both = fs::read_to_string(from.join("world.ldtk"))?;
    let cut = both
        .find(",\n\t\t{\n\t\t\t\"identifier\": \"Yard\"")
        .unwrap();
    let one = format!("{}]}}", &both[..cut])
        .replace(r#"{"levelIid": "level-b", "dir": "e"}"#, "")
        .replace(r#"{"entityIid": "door-b", "levelIid": "level-b"}"#, "null");
    disk.write("w/tiles.png", fs::read(from.join("tiles.png"))?);
    disk.write("w/world.ldtk", one);
    let setup: fn(&mut Systems) = |s| {
        s.on_enter("one", |ctx| {
            ctx.spawn_level("w/world.ldtk")?;
            let door = LevelObject::find(&mut ctx.world, "door-a").unwrap();
            ctx.world.insert(door, Saved);
            Ok(())
        });
    };
    disk.run("one", setup).context().save("a")?;
    disk.write("w/world.ldtk", both);
    let mut fresh = disk.run("title", setup);
    reload(&mut fresh)?;
    assert_eq!(
        (
            count::<SpawnedLevel>(&mut fresh),
            count::<LevelObject>(&mut fresh)
        ),
        (1, 1)
    );
    Ok(())
}

#[test]
fn a_failed_exit_hook_does_not_make_shutdown_write_an_empty_game() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("cave", |s| {
        s.on_exit("cave", |_| -> Result { Err("oops".into()) });
        s.add(Phase::Shutdown, |ctx| ctx.save("a"));
    });
    take::<Coin>(&mut game);
    game.context().save("a")?;
    game.context().scenes.set("title");
    assert!(game.step().is_err());
    _ = game.finish();
    let mut fresh = disk.run("title", |_| ());
    reload(&mut fresh)?;
    let got = tally(&mut fresh);
    assert_eq!(
        (fresh.context().scenes.current(), got),
        (Some("cave"), [1, 1, 2])
    );
    Ok(())
}

#[test]
fn a_system_that_equips_new_objects_does_not_overwrite_saved_values() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        by_score(s);
        s.add(Phase::Update, |ctx| {
            for (entity, object) in ctx
                .world
                .query_filtered::<(Entity, &LevelObject), Added<LevelObject>>()
            {
                if object.class() == "hero" {
                    ctx.later.insert(entity, Life(10));
                }
            }
        });
    });
    game.steps(2)?;
    let hero = first::<Hero>(&mut game);
    game.context().world.insert(hero, Life(3));
    round(&mut game)?;
    let hero = first::<Hero>(&mut game);
    assert_eq!(game.context().world.get::<Life>(hero), Some(&Life(3)));
    Ok(())
}

#[test]
fn what_a_system_spawns_at_a_levels_markers_is_not_doubled() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("cave", |s| {
        s.add(Phase::Update, |ctx| {
            for (object, at) in ctx
                .world
                .query_filtered::<(&LevelObject, &Transform), Added<LevelObject>>()
            {
                if object.class() == "coin" {
                    ctx.later.spawn((Saved, Life(1), *at));
                }
            }
        });
    });
    game.steps(2)?;
    let mut counts = vec![count::<Life>(&mut game)];
    for _ in 0..3 {
        round(&mut game)?;
        counts.push(count::<Life>(&mut game));
    }
    assert_eq!(counts, [3; 4]);
    Ok(())
}

#[test]
fn keep_unlisted_entities_doubles_nothing_and_keeps_solids_and_tweens() -> Result {
    let mut results = Vec::new();
    for keeps in [false, true] {
        let user = TempDir::new()?;
        fs::create_dir(user.path().join("saves"))?;
        fs::write(
            user.path().join("saves/a.json"),
            include_bytes!("../../fixtures/released/62c5fd3/saves/hall.json"),
        )?;
        let mut game = places::game(ASSETS.as_ref(), user.path(), Some("hall"))
            .register(Module::new("new", move |s| {
                s.register_migration(1, move |save| {
                    if keeps {
                        save.keep_unlisted_entities();
                    }
                    Ok(())
                })
            }))
            .headless()?;
        reload(&mut game)?;
        let lift = places::places_of::<places::Lift>(game.context());
        game.steps(20)?;
        let moves = places::places_of::<places::Lift>(game.context()) != lift;
        results.push((
            count::<Hero>(&mut game),
            count::<Coin>(&mut game),
            count::<Door>(&mut game),
            moves,
        ));
    }
    assert!(
        results[1].1 <= 3 && results[1].2 == 1 && results[1].3,
        "(heroes, coins, doors, lift moves) without and with: {results:?}"
    );
    Ok(())
}

fn plain_room(disk: &Disk) {
    let cave = fs::read_to_string(disk.asset("cave.tmx")).unwrap();
    disk.write(
        "plain.tmx",
        format!("{}</map>", &cave[..cave.find("<objectgroup").unwrap()]),
    );
}

#[test]
fn a_level_without_saved_objects_that_was_spawned_while_playing_comes_back() -> Result {
    let disk = Disk::new();
    plain_room(&disk);
    let mut game = disk.run("one", |s| {
        s.on_enter("one", |ctx| {
            ctx.world.spawn((Saved, Hero {}));
            ctx.spawn_level("hall.tmx").map(drop)
        });
    });
    take::<SpawnedLevel>(&mut game);
    game.context().spawn_level("plain.tmx")?;
    game.step()?;
    let before = tally(&mut game);
    round(&mut game)?;
    assert_eq!(tally(&mut game), before);
    Ok(())
}

#[test]
fn without_scenes_the_abandoned_games_plain_level_goes() -> Result {
    let disk = Disk::new();
    plain_room(&disk);
    let mut game = disk.try_run(None, |s| {
        s.add(Phase::Startup, |ctx| ctx.spawn_level("hall.tmx").map(drop));
    })?;
    game.context().save("a")?;
    take::<SpawnedLevel>(&mut game);
    game.context().spawn_level("plain.tmx")?;
    game.step()?;
    reload(&mut game)?;
    assert_eq!(tally(&mut game), [1, 0, 3]);
    Ok(())
}

#[test]
fn a_prefab_with_a_level_that_is_spawned_while_playing_is_not_doubled() -> Result {
    struct Streamed;
    let disk = Disk::new();
    disk.write("prefabs/room.toml", "Level.file = 'cave.tmx'");
    let mut game = disk.run("title", |s| {
        s.add(Phase::Update, |ctx| -> Result {
            if !ctx.state.contains::<Streamed>() {
                ctx.state.insert_scoped(Streamed);
                ctx.spawn_prefab("room", ())?;
            }
            Ok(())
        });
    });
    game.steps(3)?;
    round(&mut game)?;
    assert_eq!(tally(&mut game), [1, 1, 3]);
    Ok(())
}

#[test]
fn a_dropped_child_is_not_back_in_the_heros_hand() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |_| ());
    let hero = first::<Hero>(&mut game);
    let lamp = game.context().world.get::<Children>(hero).unwrap()[0];
    game.context().world.remove_parent(lamp);
    round(&mut game)?;
    let hero = first::<Hero>(&mut game);
    assert_eq!(
        game.context()
            .world
            .get::<Children>(hero)
            .map_or(0, |it| it.len()),
        0
    );
    Ok(())
}

#[test]
fn a_hero_who_rides_what_was_his_child_loads() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        s.on_enter("one", |ctx| {
            let hero = ctx.world.spawn((Saved, Hero {}, Transform::IDENTITY));
            ctx.world
                .spawn((Boss {}, Transform::IDENTITY, ChildOf(hero)));
        });
    });
    let (hero, board) = (first::<Hero>(&mut game), first::<Boss>(&mut game));
    game.context().world.remove_parent(board);
    game.context().world.set_parent(hero, board)?;
    round(&mut game)
}

#[test]
fn without_scenes_what_was_picked_up_after_the_save_is_put_down() -> Result {
    let disk = Disk::new();
    let mut game = disk.try_run(None, |s| {
        s.add(Phase::Startup, |ctx| {
            ctx.world.spawn((Saved, Hero {}, Transform::IDENTITY));
            ctx.world.spawn((Boss {}, Transform::IDENTITY));
        });
    })?;
    game.context().save("a")?;
    let (hero, key) = (first::<Hero>(&mut game), first::<Boss>(&mut game));
    game.context().world.set_parent(key, hero)?;
    reload(&mut game)?;
    assert_eq!(game.context().world.parent(key), None);
    Ok(())
}

#[test]
fn state_that_a_scoped_value_hides_is_saved() -> Result {
    let disk = Disk::new();
    let setup: fn(&mut Systems) = |s| {
        s.on_enter("one", |ctx| ctx.state.insert_scoped(Score(1)));
    };
    let mut game = disk.run("title", setup);
    game.context().state.insert(Score(99));
    game.context().scenes.set("one");
    game.step()?;
    game.context().save("a")?;
    let mut fresh = disk.run("title", setup);
    reload(&mut fresh)?;
    for game in [&mut game, &mut fresh] {
        game.context().scenes.set("title");
        game.step()?;
    }
    assert_eq!(score(&mut fresh), score(&mut game));
    Ok(())
}

#[test]
fn a_newer_versions_previous_save_is_never_deleted() -> Result {
    let disk = Disk::new();
    let mut new = disk.run("title", |s| s.register_migration(1, |_| Ok(())));
    for n in [1111, 2222] {
        new.context().state.insert(Score(n));
        new.context().save("a")?;
    }
    let mut old = disk.run("title", |_| ());
    for n in [3, 4] {
        old.context().state.insert(Score(n));
        old.context().save("a")?;
    }
    let files = old.context().assets.user_files.clone();
    let names = files.list("saves")?;
    assert_eq!(names.len(), 4, "{names:?}");
    Ok(())
}

#[test]
fn an_enemy_deleted_from_a_scene_file_does_not_take_a_new_one_with_it() -> Result {
    let disk = Disk::new();
    let coin = |x: u32| format!("[[entity]]\nprefab = 'coin'\nTransform.position = [{x}, 0]\n");
    disk.write("scenes/row.toml", [10, 20, 30].map(coin).concat());
    let mut game = disk.run("row", |_| ());
    take::<Coin>(&mut game);
    game.context().save("a")?;
    // The whole row is moved, and one is added in front.
    disk.write("scenes/row.toml", [1, 11, 21, 31].map(coin).concat());
    let mut fresh = disk.run("title", |_| ());
    reload(&mut fresh)?;
    assert_eq!(count::<Coin>(&mut fresh), 3);
    Ok(())
}

#[test]
fn a_persistent_hero_from_a_level_survives_a_return_to_its_scene() -> Result {
    let disk = Disk::new();
    let setup: fn(&mut Systems) = |s| {
        s.on_enter("two", |_| ());
        s.on_enter("one", |ctx| -> Result {
            let old: Vec<_> = ctx
                .world
                .query_filtered::<Entity, With<Hero>>()
                .iter()
                .collect();
            ctx.spawn_level("cave.tmx")?;
            let new = ctx
                .world
                .query_filtered::<Entity, With<Hero>>()
                .iter()
                .find(|it| !old.contains(it))
                .unwrap();
            if old.is_empty() {
                ctx.world.insert(new, Persistent);
            } else {
                ctx.world.despawn(new);
            }
            Ok(())
        });
    };
    let mut game = disk.run("one", setup);
    for scene in ["two", "one"] {
        game.context().scenes.set(scene);
        game.step()?;
    }
    take::<Coin>(&mut game);
    let hero = first::<Hero>(&mut game);
    game.context().world.insert(hero, Life(4));
    for _ in 0..3 {
        round(&mut game)?;
        assert_eq!((tally(&mut game), count::<Life>(&mut game)), ([1, 1, 2], 1));
    }
    for start in ["title", "one"] {
        let mut fresh = disk.run(start, setup);
        reload(&mut fresh)?;
        assert_eq!(
            (tally(&mut fresh), count::<Life>(&mut fresh)),
            ([1, 1, 2], 1),
            "{start}"
        );
    }
    Ok(())
}

#[test]
fn a_persistent_level_is_not_doubled() -> Result {
    for is_saved in [false, true] {
        let disk = Disk::new();
        disk.write(
            "scenes/p.toml",
            format!(
                "[[entity]]\nPersistent = true\nLevel.file = 'cave.tmx'\n{}",
                if is_saved { "Saved = true" } else { "" }
            ),
        );
        let mut game = disk.run("p", |_| ());
        take::<Coin>(&mut game);
        let len = game.context().world.len();
        for _ in 0..3 {
            round(&mut game)?;
            assert_eq!(
                (tally(&mut game), game.context().world.len()),
                ([1, 1, 2], len),
                "saved: {is_saved}"
            );
        }
        assert_eq!(count::<LevelObject>(&mut game), 3, "saved: {is_saved}");
    }
    Ok(())
}

#[test]
fn a_scene_files_level_whose_file_the_game_has_changed_loads_alone() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("cave", |_| ());
    let root = first::<SpawnedLevel>(&mut game);
    game.context().write_component(
        root,
        "Level",
        &Value::table([("file", Value::Text("hall.tmx".into()))]),
    )?;
    game.steps(2)?;
    let before = tally(&mut game);
    round(&mut game)?;
    assert_eq!(tally(&mut game), before);
    Ok(())
}

#[test]
fn a_saved_level_root_whose_file_the_game_has_changed_loads_alone() -> Result {
    let disk = Disk::new();
    disk.write(
        "scenes/p.toml",
        "[[entity]]\nSaved = true\nLevel.file = 'cave.tmx'",
    );
    let mut game = disk.run("p", |_| ());
    let root = first::<SpawnedLevel>(&mut game);
    game.context().write_component(
        root,
        "Level",
        &Value::table([("file", Value::Text("hall.tmx".into()))]),
    )?;
    game.steps(2)?;
    let before = tally(&mut game);
    round(&mut game)?;
    assert_eq!(tally(&mut game), before);
    Ok(())
}

#[test]
fn a_scene_files_persistent_camera_is_not_doubled_after_a_load_from_the_title() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |_| ());
    game.context().save("a")?;
    for _ in 0..3 {
        game.context().scenes.set("title");
        game.step()?;
        reload(&mut game)?;
        let (camera, hero) = (first::<Follow>(&mut game), first::<Hero>(&mut game));
        assert_eq!(
            game.context().world.get::<Follow>(camera).unwrap().target,
            hero
        );
        assert_eq!(count::<Follow>(&mut game), 1);
    }
    Ok(())
}

#[test]
fn a_saved_entity_of_the_scene_that_became_persistent_is_not_doubled_on_a_return() -> Result {
    let disk = Disk::new();
    let setup: fn(&mut Systems) = |s| {
        s.on_enter("one", |ctx| {
            if ctx.world.query::<&Hero>().iter().count() == 0 {
                ctx.world.spawn((Saved, Persistent, Hero {}, Brain));
            }
        });
    };
    let mut game = disk.run("one", setup);
    game.context().scenes.restart();
    game.step()?;
    game.context().save("a")?;
    let mut fresh = disk.run("title", setup);
    reload(&mut fresh)?;
    assert_eq!(count::<Hero>(&mut fresh), 1);
    Ok(())
}

#[test]
fn a_dungeon_whose_room_is_picked_at_random_loads_one_room() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        s.on_enter("one", |ctx| {
            let level = if ctx.rng.chance(0.5) {
                "cave.tmx"
            } else {
                "hall.tmx"
            };
            ctx.spawn_level(level).map(drop)
        });
    });
    let mut rows = vec![tally(&mut game)];
    for _ in 0..6 {
        game.context().rng.u64();
        round(&mut game)?;
        rows.push(tally(&mut game));
    }
    assert!(rows.iter().all(|it| *it == rows[0]), "{rows:?}");
    Ok(())
}

#[test]
fn an_enemy_that_a_release_marks_saved_in_a_scene_file_keeps_references_to_it() -> Result {
    let disk = Disk::new();
    let scene = |mark: &str| {
        format!("[[entity]]\nSaved = true\nHero = {{}}\n[[entity]]\nBoss = {{}}\n{mark}")
    };
    disk.write("scenes/row.toml", scene(""));
    let mut game = disk.run("row", |_| ());
    let (hero, boss) = (first::<Hero>(&mut game), first::<Boss>(&mut game));
    game.context().world.insert(hero, Target(boss));
    game.context().save("a")?;
    disk.write("scenes/row.toml", scene("Saved = true"));
    let mut fresh = disk.run("title", |_| ());
    reload(&mut fresh)?;
    let (hero, boss) = (first::<Hero>(&mut fresh), first::<Boss>(&mut fresh));
    assert_eq!(fresh.context().world.get::<Target>(hero).unwrap().0, boss);
    Ok(())
}

#[test]
fn a_child_that_an_added_system_gives_the_hero_is_not_doubled() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |s| {
        s.add(Phase::Update, |ctx| {
            for hero in ctx.world.query_filtered::<Entity, Added<Hero>>() {
                ctx.later.spawn((Boss {}, ChildOf(hero)));
            }
        });
    });
    game.steps(2)?;
    let mut counts = vec![count::<Boss>(&mut game)];
    for _ in 0..3 {
        round(&mut game)?;
        counts.push(count::<Boss>(&mut game));
    }
    assert_eq!(counts, [1; 4]);
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn released_slots_that_differ_only_in_case_both_go_on() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("title", |_| ());
    let saves = disk.0.path().join("user/saves");
    game.context().save("Bob")?;
    fs::copy(saves.join("Bob.json"), saves.join("bob.json"))?;
    for (slot, points) in [("Bob", 1), ("bob", 2), ("Bob", 3), ("bob", 4)] {
        game.context().state.insert(Score(points));
        game.context().save(slot)?;
    }
    for (slot, points) in [("Bob", 3), ("bob", 4)] {
        game.context().load(slot)?;
        game.step()?;
        assert_eq!(score(&mut game), points);
    }
    Ok(())
}

#[test]
fn a_child_that_a_system_gives_each_new_entity_is_not_doubled() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("title", |s| {
        s.add(Phase::Update, |ctx| {
            for boss in ctx.world.query_filtered::<Entity, Added<Boss>>() {
                ctx.later.spawn((Life(1), ChildOf(boss)));
            }
        });
    });
    game.steps(2)?;
    game.context().world.spawn((Saved, Boss {}));
    game.step()?;
    for _ in 0..3 {
        round(&mut game)?;
        assert_eq!(count::<Life>(&mut game), 1);
    }
    Ok(())
}
