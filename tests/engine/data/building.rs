//! Games that build their scenes at random, from their state or in their first frame, and releases
//! that rearrange their files.

mod families;
mod levels;

use super::places::{self, ASSETS, Coin, Door, Hero, count};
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
