//! Which levels a load brings back.

use super::*;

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
    for mark in ["", "Saved = true"] {
        let disk = Disk::new();
        disk.write(
            "scenes/p.toml",
            format!("[[entity]]\nLevel.file = 'cave.tmx'\n{mark}"),
        );
        let mut game = disk.run("p", |_| ());
        let root = first::<SpawnedLevel>(&mut game);
        let hall = Value::table([("file", Value::Text("hall.tmx".into()))]);
        game.context().write_component(root, "Level", &hall)?;
        game.steps(2)?;
        let before = tally(&mut game);
        round(&mut game)?;
        assert_eq!(tally(&mut game), before, "{mark}");
    }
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
fn bringing_back_an_object_leaves_another_levels_object_of_that_id_dead() -> Result {
    let disk = Disk::new();
    let objects: String = (1..=9)
        .map(|id| format!("<object id='{id}' x='0' y='0'/>"))
        .collect();
    let size = "width='1' height='1' tilewidth='8' tileheight='8'";
    let layer = format!("<objectgroup name='pots'>{objects}</objectgroup>");
    disk.write(
        "pots.tmx",
        format!("<map orientation='orthogonal' {size}>{layer}</map>"),
    );
    let mut game = disk.try_run(None, |s| {
        s.add(Phase::Startup, |ctx| ctx.spawn_level("pots.tmx").map(drop));
    })?;
    for _ in 0..9 {
        take::<LevelObject>(&mut game);
    }
    game.context().spawn_level("cave.tmx")?;
    game.step()?;
    let objects = count::<LevelObject>(&mut game);
    game.context().save("a")?;
    take::<Coin>(&mut game);
    reload(&mut game)?;
    assert_eq!(count::<LevelObject>(&mut game), objects);
    Ok(())
}
