//! Files with mistakes, unknown keys or a newer version.

use super::*;
use njin::replay::{Replay, ReplayApp};

/// The good settings that each test's file holds beside its bad one.
#[track_caller]
fn assert_good(ctx: &Context) {
    assert_eq!(ctx.audio.bus_volume(Bus::Sfx), 0.25);
    assert_eq!(jump_keys(ctx), [Key::J.into()]);
    assert_eq!(ctx.settings.get::<Comfort>().language, "vi");
}

/// Puts `line` first in the table under `header`.
fn with_line(header: &str, line: &[u8]) -> Vec<u8> {
    let good = "format = 1\n[volume]\nsfx = 0.25\n[bindings.player1.keys]\njump = ['J']\n\
        [game.comfort]\nversion = 2\n[game.comfort.values]\nlanguage = 'vi'\n";
    let (before, after) = good.split_at(good.find(header).unwrap() + header.len() + 1);
    [before.as_bytes(), line, b"\n", after.as_bytes()].concat()
}

fn change_everything(ctx: &mut Context) {
    ctx.window.set_fullscreen(true);
    ctx.audio.set_master_volume(0.1);
    ctx.settings.get_mut::<Comfort>().shake = 0.1;
}

#[track_caller]
fn assert_changed(ctx: &mut Context) {
    assert!(ctx.window.is_fullscreen());
    assert_eq!(ctx.audio.master_volume(), 0.1);
    assert_eq!(ctx.settings.get::<Comfort>().shake, 0.1);
    assert!(ctx.settings.is_saving());
}

#[test]
fn an_empty_file_is_no_mistake() {
    for text in ["", "\n", "\u{feff}", "# nothing yet"] {
        let player = Player::with(text);
        player.play(|ctx| {
            assert_eq!(unread(ctx), [""; 0]);
            change_everything(ctx);
        });
        player.play(assert_changed);
        assert_eq!(player.set_aside(), [b""; 0]);
    }
}

#[test]
fn a_file_typed_without_its_format_and_version_is_read() {
    let text = "volume.sfx = 0.25\nbindings.player1.keys.jump = ['J']\n\
        game.comfort.values = { language = 'vi', shake = 0 }";
    Player::with(text).play(|ctx| {
        assert_good(ctx);
        assert_eq!(ctx.settings.get::<Comfort>().shake, 0.0);
    });
}

#[test]
fn an_unknown_key_costs_nothing_and_is_kept_through_changes_and_a_reset() {
    for header in ["= 1", "[volume]", "[game.comfort]", "values]"] {
        let player = Player::with(with_line(header, b"later = 7"));
        player.play(|ctx| {
            assert_good(ctx);
            assert_eq!(unread(ctx), [""; 0]);
            change_everything(ctx);
        });
        player.play(|ctx| {
            assert_good(ctx);
            assert_changed(ctx);
            ctx.settings.reset();
        });
        let text = player.text().unwrap();
        assert!(text.contains("later = 7") && !text.contains("vi"), "{text}");
        assert_eq!(player.set_aside(), [b""; 0]);
    }
}

#[test]
fn a_bad_setting_costs_only_itself_and_is_named_and_never_lost() {
    let cases: [(&str, &[u8], &str); _] = [
        ("= 1", b"fullscreen = 'yes'", ":2: fullscreen: invalid type"),
        ("[volume]", b"master = nan", ":3: volume.master: expected 0"),
        ("[volume]", b"master = 0.", ":3: master: "),
        ("[volume]", b"master = 0,5", ":3: master: "),
        ("[volume]", b"master = 'caf\xe9'", ":3: it is not UTF-8"),
        ("[volume]", b"master = 'open", ":3: master: "),
        ("[volume]", b"master = [1,", ":3: master: "),
        ("[volume]", b"master = '''open", ":3: master: "),
        (
            "[volume]",
            b"master = 99999999999999999999",
            ":3: volume.master: ",
        ),
        (
            "values]",
            b"shake = { '$map' = 1 }",
            ":9: game.comfort.values.shake: ",
        ),
        ("= 1", b"[volum\nfullscreen = true", ":2: "),
        (
            "keys]",
            b"fire = ['Jay']",
            ":5: bindings.player1.keys.fire: ",
        ),
        (
            "values]",
            b"shake = 'no'",
            ":9: game.comfort.values.shake: invalid type",
        ),
    ];
    for (header, line, complaint) in cases {
        let bytes = with_line(header, line);
        let player = Player::with(&bytes);
        player.play(|ctx| {
            let (found, file) = (unread(ctx), player.file());
            let start = format!("{}{complaint}", file.display());
            assert!(
                found.len() == 1 && found[0].starts_with(&start),
                "{found:?}"
            );
            assert_good(ctx);
            assert!(!ctx.window.is_fullscreen());
            assert_eq!(ctx.audio.master_volume(), 1.0);
        });
        player.play(|ctx| {
            change_everything(ctx);
            ctx.input.add_action("fire").bind(Key::F);
            ctx.input.set_bindings(1, "fire", [Key::G]);
        });
        player.play(|ctx| {
            assert_good(ctx);
            assert_changed(ctx);
            assert_eq!(unread(ctx), [""; 0]);
        });
        let aside = player.set_aside();
        assert_eq!(aside.len(), 1, "{complaint}");
        assert!(aside[0].windows(line.len()).any(|part| part == line));
    }
}

#[test]
fn a_bad_value_stays_in_the_file_while_other_settings_change_and_a_reset_sets_it_aside() {
    let player = Player::with(with_line("values]", b"hint = -1"));
    player.play(change_everything);
    player.play(assert_changed);
    assert!(player.text().unwrap().contains("hint = -1"));
    assert_eq!(player.set_aside(), [b""; 0]);

    let before = player.text().unwrap();
    player.play(|ctx| ctx.settings.reset());
    player.play(|ctx| assert_eq!(unread(ctx), [""; 0]));
    assert_eq!(player.set_aside(), [before.as_bytes()]);
}

#[test]
fn what_cannot_be_read_at_all_is_set_aside_each_time_and_saving_goes_on() {
    let long = "x\n".repeat(200_000);
    let cases: [&[u8]; _] = [
        b"\xff\xfef\0o\0",
        &[0; 300],
        long.as_bytes(),
        b"format = 'one'",
        b"volume = 'loud'",
        b"game.comfort = { version = 'two', values.shake = 0.5 }",
        b"game.comfort = { version = 0, values.shake = 0.5 }",
        b"game.comfort = { version = 1, values.percent = 'half' }",
        b"game.comfort = { version = 2, values = 1 }",
    ];
    let player = Player::new();
    for (earlier, bytes) in cases.iter().enumerate() {
        fs::write(player.file(), bytes).unwrap();
        player.play(|ctx| {
            assert!(!unread(ctx).is_empty(), "case {earlier}");
            change_everything(ctx);
        });
        player.play(assert_changed);
        let aside = player.set_aside();
        assert_eq!(aside.len(), earlier + 1);
        assert!(
            cases[..=earlier]
                .iter()
                .all(|it| aside.contains(&it.to_vec()))
        );
    }
}

#[test]
fn a_folder_in_the_files_place_is_set_aside() {
    let player = Player::new();
    fs::create_dir(player.file()).unwrap();
    player.play(change_everything);
    player.play(assert_changed);
    assert!(player.0.path().join("settings.toml.damaged").is_dir());
}

#[test]
fn a_file_that_is_spoilt_during_the_game_is_set_aside_and_written_whole_again() {
    let player = Player::with(with_line("= 1", b""));
    player.play(|ctx| {
        fs::write(player.file(), "{ spoilt").unwrap();
        change_everything(ctx);
    });
    player.play(|ctx| {
        assert_good(ctx);
        assert_changed(ctx);
    });
    assert_eq!(player.set_aside(), [b"{ spoilt"]);
}

#[test]
fn a_newer_format_is_left_as_it_is_and_this_version_saves_beside_it() {
    let newer = "\nformat = 2\nvolume = 'loud'";
    for during_the_game in [false, true] {
        let player = Player::with(if during_the_game { FORMAT_1 } else { newer });
        player.play(|ctx| {
            fs::write(player.file(), newer).unwrap();
            change_everything(ctx);
        });
        player.play(|ctx| {
            assert!(unread(ctx)[0].contains(":2: format: it is from a newer version"));
            assert_changed(ctx);
        });
        assert_eq!(player.text().unwrap(), newer);
    }
}

#[test]
fn an_older_and_a_newer_version_of_a_games_settings_each_keep_their_own() {
    #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
    struct Newer {
        shake: String,
    }
    impl GameSettings for Newer {
        const NAME: &str = "comfort";
        const VERSION: u32 = 3;
    }
    let player = Player::new();
    for before in ["", "wild"] {
        let mut game = empty(player.config());
        let settings = &mut game.context().settings;
        settings.register::<Newer>().unwrap();
        assert_eq!(settings.get::<Newer>().shake, before);
        settings.get_mut::<Newer>().shake = "wild".into();
        game.finish().unwrap();

        player.play(|ctx| {
            assert!(unread(ctx)[0].contains("game.comfort.version: it is from a newer version"));
            change_everything(ctx);
        });
        player.play(|ctx| {
            assert_changed(ctx);
            ctx.settings.reset();
        });
    }
}

#[test]
fn a_recording_that_sets_a_file_aside_replays_alike() {
    for is_readable in [true, false] {
        let (player, log, recordings) = (Player::new(), Log::default(), TempDir::new().unwrap());
        match is_readable {
            true => fs::write(player.file(), "{ spoilt").unwrap(),
            false => fs::create_dir(player.file()).unwrap(),
        }
        let build = || {
            let watch = log.watch(|ctx| {
                change_everything(ctx);
                format!("{:?}", (unread(ctx), ctx.assets.user_files.list("")))
            });
            app(player.config(), |systems| {
                systems.add(Phase::Startup, |ctx: &mut Context| {
                    ctx.settings.register::<Comfort>()
                });
                systems.add(Phase::Update, watch);
            })
        };
        let recording = recordings.path().join("recording");
        let mut game = build().record(&recording).headless().unwrap();
        game.steps(40).unwrap();
        game.finish().unwrap();
        let recorded = log.take();
        player.play(assert_changed);
        assert!(player.0.path().join("settings.toml.damaged").exists());
        Replay::open(&recording).unwrap().play(build()).unwrap();
        assert_eq!(log.take(), recorded);
    }
}
