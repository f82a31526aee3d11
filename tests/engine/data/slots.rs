//! The files of a slot: nothing good is overwritten, and nothing bad blocks saving.

use super::*;
use crate::support::{Log, logged};

const FILE: &str = "saves/a.json";

/// Whether any of the player's files has exactly these bytes.
pub(super) fn holds(ctx: &Context, bytes: &[u8]) -> bool {
    let files = &ctx.assets.user_files;
    let mut names = files.list("").unwrap().into_iter();
    names.any(|name| files.read(&name).unwrap().as_deref() == Some(bytes))
}

fn scoring() -> (Headless, Log) {
    logged(config(), |systems, log| {
        types(systems);
        let log = log.clone();
        systems.on_event(move |ctx, loaded: &Loaded| {
            let fell_back = loaded
                .fallback
                .as_ref()
                .is_some_and(|it| it.contains("damaged"));
            log.push(format!("{}:{fell_back}", ctx.state.get::<Score>().0));
        });
    })
}

fn save(game: &mut Headless, slot: &str, score: u32) -> Result {
    game.context().state.insert(Score(score));
    game.context().save(slot)
}

#[test]
fn a_damaged_save_falls_back_to_the_one_before_and_the_game_is_told() -> Result {
    for damage in [&b""[..], b"{\"format\": 2, \"vers", &[0; 64]] {
        let (mut game, log) = scoring();
        // Saving the same game again does not push out the one before.
        for score in [1, 2, 3, 3] {
            save(&mut game, "a", score)?;
        }
        reload(&mut game, "a")?;
        game.context().assets.user_files.write(FILE, damage)?;
        reload(&mut game, "a")?;
        assert_eq!(log.take(), "3:false 2:true");

        save(&mut game, "a", 4)?;
        assert!(holds(game.context(), damage));
        assert_eq!(game.context().list_saves()?, ["a"]);
        reload(&mut game, "a")?;
        game.context().assets.user_files.write(FILE, damage)?;
        reload(&mut game, "a")?;
        assert_eq!(log.take(), "4:false 2:true");
    }
    Ok(())
}

#[test]
fn a_changed_digit_is_damage_and_other_line_ends_are_not() -> Result {
    let (mut game, log) = scoring();
    save(&mut game, "a", 1234)?;
    let files = game.context().assets.user_files.clone();
    let text = String::from_utf8(files.read(FILE)?.unwrap())?;
    files.write(FILE, format!("\u{feff}{}", text.replace('\n', "\r\n\t")))?;
    reload(&mut game, "a")?;
    let edited = text.replace("\"Score\": 1234", "\"Score\": 1235");
    files.write(FILE, &edited)?;
    assert_says(game.context().load("a"), &["checksum"]);
    let lines: Vec<_> = edited
        .lines()
        .filter(|it| !it.contains("checksum"))
        .collect();
    files.write(FILE, lines.join("\n"))?;
    reload(&mut game, "a")?;
    assert_eq!(log.take(), "1234:false 1235:false");
    Ok(())
}

#[test]
fn deleting_a_slot_takes_its_previous_save_too_and_keeps_what_cannot_be_read() -> Result {
    let (mut game, _) = scoring();
    save(&mut game, "a", 1)?;
    save(&mut game, "a", 2)?;
    let ctx = game.context();
    ctx.assets.user_files.write(FILE, "{\"format\": 9}")?;
    ctx.delete_save("a")?;
    assert!(!ctx.has_save("a") && ctx.list_saves()?.is_empty());
    assert!(holds(ctx, b"{\"format\": 9}"));
    Ok(())
}

#[test]
fn slots_that_a_file_system_takes_for_one_get_a_file_each() -> Result {
    let (mut game, log) = scoring();
    let mut slots = ["Bob", "bob", "BOB", "caf\u{e9}", "cafe\u{301}"];
    for (score, slot) in (0..).zip(slots) {
        save(&mut game, slot, score)?;
    }
    slots
        .into_iter()
        .try_for_each(|slot| reload(&mut game, slot))?;
    assert_eq!(log.take(), "0:false 1:false 2:false 3:false 4:false");
    let ctx = game.context();
    slots.sort();
    assert_eq!(ctx.list_saves()?, slots);
    let folded = |name: &String| name.to_lowercase().replace("e\u{301}", "\u{e9}");
    let files = ctx.assets.user_files.list("saves")?;
    assert_eq!(
        std::collections::BTreeSet::from_iter(files.iter().map(folded)).len(),
        5
    );

    ctx.delete_save("Bob")?;
    assert!(ctx.has_save("bob") && !ctx.has_save("Bob"));
    Ok(())
}

#[test]
fn other_files_in_the_folder_are_not_listed() -> Result {
    let (mut game, _) = scoring();
    save(&mut game, "a", 1)?;
    let ctx = game.context();
    for (name, text) in [
        ("thumbnails.json", "{\"format\": \"png\"}"),
        ("notes.json", "buy milk"),
        ("a.png", ""),
        ("old/b.json", ""),
    ] {
        ctx.assets
            .user_files
            .write(&format!("saves/{name}"), text)?;
    }
    assert_eq!(ctx.list_saves()?, ["a"]);
    Ok(())
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Chart(Vec<u8>);

#[test]
fn a_slot_with_capitals_from_the_first_release_is_found() -> Result {
    let mut game = game_with(|systems| systems.register_state::<Chart>("Chart"));
    let save = include_bytes!("../../fixtures/released/62c5fd3/saves/Bob.json");
    let ctx = game.context();
    ctx.assets.user_files.write("saves/Bob.json", save)?;
    ctx.save("bob")?;
    reload(&mut game, "Bob")?;
    assert!(*game.context().state.get::<Chart>() == Chart((0..40).collect()));
    Ok(())
}

#[test]
fn a_large_list_of_bytes_takes_under_twice_its_size_on_disk_and_three_times_in_memory() -> Result {
    const SIZE: usize = 1 << 20;
    let folder = TempDir::new()?;
    let start = || {
        let config = config().user_folder(folder.path());
        start(config, |systems| systems.register_state::<Chart>("Chart"))
    };
    let rng = &mut Rng::new(1);
    let mut chart = Chart(Vec::new());
    // The second run has to check the first one's save, and keep it.
    for _ in 0..2 {
        let mut game = start();
        let bytes = (0..SIZE).map(|_| rng.u64() as u8).collect();
        game.context().state.insert(Chart(bytes));
        let saving = allocation_counter::measure(|| game.context().save("a").unwrap());
        assert!(saving.bytes_max < 3 * SIZE as u64, "{saving:?}");
        chart = game.context().state.remove().unwrap();
    }
    assert!(std::fs::metadata(folder.path().join(FILE))?.len() < 2 * SIZE as u64);
    let mut game = start();
    let loading = allocation_counter::measure(|| reload(&mut game, "a").unwrap());
    assert!(loading.bytes_max < 3 * SIZE as u64, "{loading:?}");
    assert!(*game.context().state.get::<Chart>() == chart);
    Ok(())
}

#[test]
fn a_migration_sees_a_long_list_of_numbers_as_a_list() -> Result {
    let folder = TempDir::new()?;
    let config = || config().user_folder(folder.path());
    let mut old = start(config(), |systems| systems.register_state::<Chart>("Chart"));
    old.context().state.insert(Chart(vec![7; 100]));
    old.context().save("a")?;
    let mut new = start(config(), |systems| {
        systems.register_state::<Chart>("Chart");
        systems.register_migration(1, |save| match save.state.get_mut("Chart") {
            Some(Value::List(bytes)) => {
                bytes.truncate(2);
                Ok(())
            }
            _ => Err("not a list".into()),
        });
    });
    reload(&mut new, "a")?;
    assert_eq!(new.context().state.get::<Chart>().0, [7, 7]);
    Ok(())
}
