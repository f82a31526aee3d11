//! Saves that are old, new or broken.

use super::*;

const FORMAT_1: &str = include_str!("../../fixtures/data/saves/format-1.json");
const FILE: &str = "saves/a.json";

fn put(game: &mut Headless, bytes: impl AsRef<[u8]>) {
    game.context().assets.user_files.write(FILE, bytes).unwrap();
}

/// The fixture with one change, and no checksum to give it away.
fn edited(from: &str, to: &str) -> String {
    assert!(FORMAT_1.contains(from));
    let lines = FORMAT_1.lines().filter(|line| !line.contains("checksum"));
    lines.collect::<Vec<_>>().join("\n").replacen(from, to, 1)
}

#[test]
fn a_save_of_the_first_format_loads_whatever_its_line_ends() -> Result {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    for text in [FORMAT_1, &windows] {
        let mut game = game_with(|_| ());
        put(&mut game, text);
        reload(&mut game, "a")?;
        let player = named(&mut game, "player");
        let child = children(&mut game, player)[0];
        assert_eq!(get::<Transform>(&mut game, player), Transform::at(3.5, 4.0));
        assert_eq!(
            get::<Target>(&mut game, player).0,
            named(&mut game, "sentry")
        );
        assert_eq!(get::<Target>(&mut game, child).0, player);
        assert_eq!(
            get::<Health>(&mut game, child),
            Health {
                now: f32::INFINITY,
                max: 3.0
            }
        );
        assert_eq!(game.context().state.get::<Score>().0, 12);
    }
    Ok(())
}

#[test]
fn a_damaged_or_newer_save_is_reported_and_set_aside_by_the_next_save() -> Result {
    let cases: [(Vec<u8>, &str); 9] = [
        (Vec::new(), "damaged"),
        (FORMAT_1[..300].into(), "damaged"),
        (vec![0xff; 64], "damaged"),
        ("[".repeat(100_000).into(), "damaged"),
        (FORMAT_1.replace("3.5", "3.6").into(), "checksum"),
        (
            edited("\"components\"", "\"children\": [0], \"x\"").into(),
            "damaged",
        ),
        (edited("[\n          1\n", "[0, 1").into(), "own ancestor"),
        (
            r#"{"format": 3, "other": []}"#.into(),
            "newer version of the engine",
        ),
        (
            edited("\"version\": 0", "\"version\": 1").into(),
            "newer version of the game",
        ),
    ];
    for (bytes, why) in cases {
        let mut game = yard();
        put(&mut game, &bytes);
        assert_says(game.context().load("a"), &[FILE, why]);
        assert_kept_through_saves(&mut game, &bytes)?;
    }
    Ok(())
}

fn assert_kept_through_saves(game: &mut Headless, bytes: &[u8]) -> Result {
    for score in 1..=3 {
        game.context().state.insert(Score(score));
        game.context().save("a")?;
    }
    assert!(super::slots::holds(game.context(), bytes));
    reload(game, "a")?;
    assert_eq!(game.context().state.get::<Score>().0, 3);
    Ok(())
}

#[test]
fn a_failed_load_leaves_the_world_as_it_was_and_its_save_is_never_lost() -> Result {
    for (from, to, why) in [
        ("Health", "Wealth", "entities[1].Wealth: unknown component"),
        (
            "\"max\"",
            "\"most\"",
            "entities[1].Health.most: unknown field",
        ),
        ("\"$entity\": 0", "\"$entity\": 2", "entities[1].Target"),
        ("\"Score\": 12", "\"Score\": -1", "state.Score"),
    ] {
        let mut game = yard();
        let player = named(&mut game, "player");
        put(&mut game, edited(from, to));
        assert_says(game.context().load("a"), &[FILE, why]);
        game.step()?;
        assert_eq!(named(&mut game, "player"), player);
        assert_eq!(
            (
                game.context().world.len(),
                game.context().state.get::<Score>().0
            ),
            (7, 5)
        );
        assert_kept_through_saves(&mut game, edited(from, to).as_bytes())?;
    }
    Ok(())
}

#[test]
fn migrations_newer_than_the_save_run_in_order_and_once() -> Result {
    let mut game = game_with(|systems| {
        systems.register_migration(3, |save| {
            if let Some(Value::Int(score)) = save.state.get_mut("Score") {
                *score *= 10;
            }
            Ok(())
        });
        systems.register_migration(2, |save| {
            save.rename("Points", "Score");
            save.entities()
                .for_each(|entity| _ = entity.remove("Health"));
            Ok(())
        });
        systems.register_migration(1, |_| Err("too old".into()));
    });
    put(&mut game, FORMAT_1);
    assert_says(
        game.context().load("a"),
        &["migrating to version 1: too old"],
    );
    put(
        &mut game,
        edited("\"version\": 0", "\"version\": 1").replace("Score", "Points"),
    );
    for _ in 0..2 {
        reload(&mut game, "a")?;
        assert_eq!(game.context().state.get::<Score>().0, 120);
        game.context().save("a")?;
    }
    let player = named(&mut game, "player");
    let child = children(&mut game, player)[0];
    assert!(!game.context().world.has::<Health>(child));
    Ok(())
}
