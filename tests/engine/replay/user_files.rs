use super::*;
use njin::files::UserFiles;
use std::path::Path;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Comfort {
    shake: u32,
}

impl GameSettings for Comfort {
    const NAME: &str = "comfort";
}

/// S scores and saves, L loads, and C changes a setting. Each frame logs what the game sees.
fn saver(folder: &Path, log: &Log) -> App {
    let log = log.clone();
    app(config().user_folder(folder), move |systems| {
        systems.register_state::<Score>("Score");
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.settings.register::<Comfort>()
        });
        systems.add(Phase::Update, move |ctx: &mut Context| -> Result {
            let score = ctx.state.get_or_default::<Score>().0;
            let (shake, saves) = (ctx.settings.get::<Comfort>().shake, ctx.list_saves()?);
            log.push(format!("{score}/{shake}/{}", saves.join("+")));
            if ctx.input.just_pressed(Key::S) {
                ctx.state.insert(Score(score + 10));
                ctx.save(&(score + 10).to_string())?;
                ctx.state.insert(Score(0));
            } else if ctx.input.just_pressed(Key::L) {
                ctx.load(saves.last().unwrap())?;
            } else if ctx.input.just_pressed(Key::C) {
                ctx.settings.get_mut::<Comfort>().shake += 1;
            }
            Ok(())
        });
    })
}

fn tap(mut game: Headless, keys: &[Key]) {
    for &key in keys {
        game.press(key);
        game.release(key);
        game.step().unwrap();
    }
    game.finish().unwrap();
}

#[test]
fn playback_has_the_recorded_saves_and_settings_sees_its_own_writes_and_writes_nothing() {
    let (recording, log) = (Recording::new(), Log::default());
    let [player, stranger] = ["player", "stranger"].map(|name| recording.0.path().join(name));
    tap(saver(&player, &log).headless().unwrap(), &[Key::S, Key::C]);
    log.take();
    tap(
        recording.record(saver(&player, &log)),
        &[Key::L, Key::S, Key::L, Key::C, Key::A],
    );
    let story = "0/1/10 10/1/10 0/1/10+20 20/1/10+20 20/2/10+20";
    assert_eq!(log.take(), story);
    assert_eq!(
        UserFiles::in_folder(&player).list("saves").unwrap().len(),
        2
    );

    recording.play(saver(&stranger, &log)).finish().unwrap();
    assert_eq!(log.take(), story);
    assert!(!stranger.exists());

    // The player's own files have moved on since, and are neither read nor written.
    fs::write(player.join("settings.toml"), "format = 1").unwrap();
    recording.play(saver(&player, &log)).finish().unwrap();
    assert_eq!(log.take(), story);
    assert_eq!(
        fs::read(player.join("settings.toml")).unwrap(),
        b"format = 1"
    );
}

#[test]
fn failures_and_changes_from_outside_replay_word_for_word() {
    let (recording, log) = (Recording::new(), Log::default());
    let folder = recording.0.path().join("player");
    let build = || {
        let watch = log.watch(|ctx| {
            let files = &ctx.assets.user_files;
            let told = |error: njin::files::FileError| error.to_string();
            format!(
                "{:?} {:?} {:?} {:?} {:?} {:?}\n",
                files.read("note").map_err(told),
                files.read("folder").map_err(told),
                files.write("folder", "x").map_err(told),
                files.remove("gone").map_err(told),
                files.list("").map_err(told),
                ctx.settings.problem(),
            )
        });
        app(config().user_folder(&folder), |systems| {
            _ = systems.add(Phase::Update, watch)
        })
    };
    fs::create_dir_all(folder.join("folder")).unwrap();
    fs::write(folder.join("settings.toml"), "format = 99").unwrap();
    fs::write(folder.join("gone"), "").unwrap();
    let mut game = recording.record(build());
    for note in ["1", "1", "2"] {
        game.step().unwrap();
        fs::write(folder.join("note"), note).unwrap();
    }
    game.step().unwrap();
    game.finish().unwrap();
    let recorded = log.take();
    for part in [
        "Ok(None)",
        "[49]",
        "[50]",
        "cannot read folder",
        "cannot write folder",
        "newer",
    ] {
        assert!(recorded.contains(part), "{recorded}");
    }
    assert!(!recorded.contains("player"), "{recorded}");

    fs::remove_dir_all(&folder).unwrap();
    for checked in [true, false] {
        recording.open().checked(checked).play(build()).unwrap();
        assert_eq!(log.take(), recorded);
    }
}

#[test]
fn playback_does_not_save_the_games_screenshots_again() {
    let folder = TempDir::new().unwrap();
    let picture = folder.path().join("shot.png");
    let build = || {
        let picture = picture.clone();
        app(config(), move |systems| {
            systems.add(Phase::Update, move |ctx: &mut Context| {
                ctx.window.save_screenshot(&picture)
            });
        })
    };
    let recording = Recording::of(build(), 1);
    fs::remove_file(&picture).unwrap();
    recording.play(build());
    assert!(!picture.exists());
}
