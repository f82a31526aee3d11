//! The player's settings, from one run to the next.

mod copies;
mod damage;
mod nested;
mod released;
mod startup;
mod values;

use crate::support::*;
use njin::app::{GameSettings, OldSettings};
use njin::prelude::*;
use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

const FORMAT_1: &str = include_str!("../fixtures/files/settings-format-1.toml");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Comfort {
    shake: f32,
    language: String,
    hint: Option<u32>,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            shake: 1.0,
            language: "en".into(),
            hint: Some(5),
        }
    }
}

impl GameSettings for Comfort {
    const NAME: &str = "comfort";
    const VERSION: u32 = 2;

    fn migrate(old: &OldSettings) -> Result<Self> {
        #[derive(Default, Serialize, Deserialize)]
        struct First {
            percent: u8,
        }
        match old.version() {
            1 => Ok(Self {
                shake: f32::from(old.read::<First>()?.percent) / 100.0,
                ..Self::default()
            }),
            _ => Err("too old".into()),
        }
    }
}

/// A player's folder, in which a game can be started again and again.
struct Player(TempDir);

impl Player {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(text: impl AsRef<[u8]>) -> Self {
        let player = Self::new();
        fs::write(player.file(), text).unwrap();
        player
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("settings.toml")
    }

    fn text(&self) -> Option<String> {
        fs::read_to_string(self.file()).ok()
    }

    /// What is in the files that have been set aside.
    fn set_aside(&self) -> Vec<Vec<u8>> {
        let paths = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().path());
        let aside = paths.filter(|path| path.to_str().unwrap().contains(".damaged"));
        aside.map(|path| fs::read(path).unwrap()).collect()
    }

    fn config(&self) -> Config {
        config().user_folder(self.0.path())
    }

    fn start(&self) -> Headless {
        start(self.config(), |systems| {
            systems.add(Phase::Startup, |ctx: &mut Context| {
                ctx.audio.set_bus_volume(Bus::Music, 0.5);
                ctx.input.add_action("jump").bind(Key::Space);
                ctx.settings.register::<Comfort>()
            });
        })
    }

    fn play(&self, change: impl FnOnce(&mut Context)) {
        let mut game = self.start();
        change(game.context());
        game.finish().unwrap();
    }
}

/// The problem, if there is one.
fn unread(ctx: &Context) -> Vec<String> {
    ctx.settings
        .problem()
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn jump_keys(ctx: &Context) -> Vec<njin::input::Button> {
    ctx.input.bindings(1, "jump").collect()
}

#[test]
fn what_the_player_changed_and_nothing_else_is_saved_in_format_1() {
    let player = Player::new();
    player.play(|ctx| {
        ctx.window.set_fullscreen(true);
        ctx.audio.set_master_volume(0.8);
        ctx.audio.set_bus_volume(Bus::Music, 0.25);
        ctx.input.set_bindings(1, "jump", [Key::J]);
        let comfort = ctx.settings.get_mut::<Comfort>();
        (comfort.shake, comfort.hint) = (0.3, None);
    });
    assert_eq!(player.text().unwrap(), FORMAT_1.replace('\r', ""));
}

#[test]
fn format_1_is_read_even_as_notepad_saves_it() {
    for text in [
        FORMAT_1.into(),
        format!(
            "\u{feff}{}",
            FORMAT_1.lines().collect::<Vec<_>>().join("\r\n")
        ),
    ] {
        let player = Player::with(&text);
        player.play(|ctx| {
            assert!(ctx.window.is_fullscreen());
            assert_eq!(ctx.audio.master_volume(), 0.8);
            assert_eq!(ctx.audio.bus_volume(Bus::Music), 0.25);
            assert_eq!(ctx.audio.bus_volume(Bus::Sfx), 1.0);
            assert_eq!(jump_keys(ctx), [Key::J.into()]);
            let comfort = Comfort {
                shake: 0.3,
                language: "en".into(),
                hint: None,
            };
            assert_eq!(*ctx.settings.get::<Comfort>(), comfort);
        });
        assert_eq!(player.text().unwrap(), text, "nothing changed");
    }
}

#[test]
fn each_bus_keeps_its_own_volume() {
    let player = Player::new();
    let volumes = || Bus::ALL.iter().copied().zip([0.1, 0.2, 0.3, 0.4]);
    player.play(|ctx| volumes().for_each(|(bus, volume)| ctx.audio.set_bus_volume(bus, volume)));
    let expected = "format = 1\n\n[volume]\nmusic = 0.1\nsfx = 0.2\nui = 0.3\nvoice = 0.4\n";
    assert_eq!(player.text().unwrap(), expected);
    player.play(|ctx| assert!(volumes().all(|(bus, volume)| ctx.audio.bus_volume(bus) == volume)));
}

#[test]
fn ducking_a_bus_is_not_saved() {
    let player = Player::new();
    let mut game = player.start();
    game.context().audio.fade_bus_gain(Bus::Music, 0.2, 0.5);
    game.steps(90).unwrap();
    assert_eq!(game.context().audio.bus_gain(Bus::Music), 0.2);
    game.finish().unwrap();
    assert_eq!(player.text(), None);
}

#[test]
fn settings_are_in_force_before_startup() {
    let player = Player::with(FORMAT_1);
    let (_game, log) = logged(player.config(), |systems, log| {
        systems.add(Phase::Startup, log.watch(|ctx| ctx.audio.master_volume()));
        systems.add(Phase::Startup, log.watch(|ctx| ctx.window.is_fullscreen()));
    });
    assert_eq!(log.take(), "0.8 true");
}

#[test]
fn a_new_default_reaches_a_player_who_never_changed_that_setting() {
    let player = Player::new();
    player.play(|_| ());
    assert_eq!(player.text(), None);
    player.play(|ctx| ctx.audio.set_master_volume(0.8));
    let mut game = empty(player.config().fullscreen(true));
    let ctx = game.context();
    assert!(ctx.window.is_fullscreen());
    assert_eq!(ctx.audio.bus_volume(Bus::Music), 1.0);
    assert_eq!(ctx.audio.master_volume(), 0.8);
}

#[test]
fn a_slider_drag_is_saved_once_it_has_rested_for_half_a_second_even_while_paused() {
    let player = Player::new();
    let mut game = player.start();
    game.context().time.set_paused(true);
    for step in (0..100u8).rev() {
        game.context()
            .audio
            .set_master_volume(f32::from(step) / 100.0);
        game.step().unwrap();
    }
    game.steps(28).unwrap();
    assert_eq!(player.text(), None);
    game.steps(4).unwrap();
    assert_eq!(
        player.text().unwrap(),
        "format = 1\n\n[volume]\nmaster = 0.0\n"
    );

    fs::remove_file(player.file()).unwrap();
    game.steps(100).unwrap();
    game.finish().unwrap();
    assert_eq!(player.text(), None, "it is written only once");
}

#[test]
fn a_change_is_saved_when_the_game_fails() {
    let player = Player::new();
    let mut game = start(player.config(), |systems| {
        systems.add(Phase::Update, |ctx: &mut Context| -> Result {
            ctx.window.set_fullscreen(true);
            Err("broken".into())
        });
    });
    game.step().unwrap_err();
    assert_eq!(player.text().unwrap(), "format = 1\nfullscreen = true\n");
}

#[test]
fn reset_returns_to_the_games_defaults_and_forgets_the_changes() {
    let player = Player::with(FORMAT_1);
    let mut game = player.start();
    game.context().settings.reset();
    game.step().unwrap();
    let ctx = game.context();
    assert!(!ctx.window.is_fullscreen());
    assert_eq!(ctx.audio.master_volume(), 1.0);
    assert_eq!(ctx.audio.bus_volume(Bus::Music), 0.5);
    assert_eq!(jump_keys(ctx), [Key::Space.into()]);
    assert_eq!(*ctx.settings.get::<Comfort>(), Comfort::default());
    game.finish().unwrap();
    assert_eq!(player.text().unwrap(), "format = 1\n");
}

#[test]
fn older_settings_of_the_game_are_migrated_and_unregistered_ones_kept() {
    let other = "[game.other]\nversion = 9\n\n[game.other.values]\nkept = true\n";
    let old = "format = 1\n[game.comfort]\nversion = 1\nvalues.percent = 50\n";
    let player = Player::with(format!("{old}{other}"));
    player.play(|ctx| ctx.settings.get_mut::<Comfort>().language = "vi".into());
    let new =
        "[game.comfort]\nversion = 2\n\n[game.comfort.values]\nlanguage = \"vi\"\nshake = 0.5\n";
    assert_eq!(
        player.text().unwrap(),
        format!("format = 1\n\n{new}\n{other}")
    );
}

#[test]
fn a_write_that_fails_is_reported_and_tried_again_at_shutdown() {
    let player = Player::new();
    let mut game = player.start();
    fs::remove_dir(player.0.path()).unwrap();
    fs::write(player.0.path(), "a file in the folder's place").unwrap();
    game.context().window.set_fullscreen(true);
    game.steps(60).unwrap();
    let problem = game.context().settings.problem().unwrap().to_string();
    assert!(problem.starts_with("cannot write "), "{problem}");
    assert!(!game.context().settings.is_saving());
    fs::remove_file(player.0.path()).unwrap();
    game.finish().unwrap();
    assert_eq!(player.text().unwrap(), "format = 1\nfullscreen = true\n");
}

#[test]
fn watching_for_changes_allocates_nothing() {
    let player = Player::with(FORMAT_1);
    let mut game = player.start();
    game.steps(10).unwrap();
    assert_eq!(
        allocation_counter::measure(|| game.steps(60).unwrap()).count_total,
        0
    );
}

#[test]
fn dragging_a_volume_allocates_nothing() {
    let player = Player::with(FORMAT_1);
    let mut game = player.start();
    let mut drag = |steps: std::ops::Range<u8>| {
        for step in steps {
            let volume = f32::from(step) / 100.0;
            game.context().audio.set_master_volume(volume);
            game.step().unwrap();
        }
    };
    drag(0..10);
    assert_eq!(allocation_counter::measure(|| drag(10..70)).count_total, 0);
}

#[cfg(target_os = "linux")]
mod processes {
    use crate::window::{
        desktop::Desktop,
        process::{Process, probe},
    };
    use std::{fs, path::Path, process::Command};
    use tempfile::TempDir;

    /// Checks the volume that the probe starts with, and returns its log.
    fn run(mut probe: Command, data_folder: &Path, first_line: &str) -> String {
        let mut game = Process::spawn(probe.env("XDG_DATA_HOME", data_folder));
        game.expect(first_line);
        assert_eq!(game.exit_code(), Some(0));
        game.stderr()
    }

    #[test]
    fn a_game_in_a_window_uses_the_platforms_folder_and_a_headless_one_never_does() {
        let (desktop, data) = (Desktop::start(), TempDir::new().unwrap());
        let file = data.path().join("njin/probe-the-game/settings.toml");
        let windowed = |volume| desktop.probe(&["volume", "window", volume]);
        run(windowed("0.5"), data.path(), "volume 1");
        run(
            probe(&["volume", "headless", "0.1"]),
            data.path(),
            "volume 1",
        );
        run(windowed("0.25"), data.path(), "volume 0.5");

        fs::write(&file, "format = 2").unwrap();
        let log = run(windowed("0.5"), data.path(), "volume 1");
        assert_eq!(log.matches("from a newer version").count(), 1, "{log}");
        assert_eq!(fs::read_to_string(file).unwrap(), "format = 2");
    }
}
