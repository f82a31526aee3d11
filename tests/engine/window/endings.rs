//! Signals and crashes, in a window and in a server.

use super::desktop::Desktop;
use super::process::{Process, eventually, probe};
use njin::prelude::*;
use std::{fs, path::PathBuf, process::Command};
use tempfile::TempDir;

const RUNNERS: [&str; 2] = ["window", "serve"];

struct Run {
    game: Process,
    folder: TempDir,
    _desktop: Option<Desktop>,
}

impl Run {
    fn start(runner: &str, mishap: &str) -> Self {
        Self::under(&["env", "--default-signal"], runner, mishap)
    }

    /// `starter` is a program that sets what the signals do, and then becomes the game.
    fn under(starter: &[&str], runner: &str, mishap: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let arguments = ["ending", runner, folder.path().to_str().unwrap(), mishap];
        let desktop = (runner == "window").then(Desktop::start);
        let game = (desktop.as_ref()).map_or_else(|| probe(&arguments), |it| it.probe(&arguments));
        let mut command = Command::new(starter[0]);
        command.args(&starter[1..]).arg(game.get_program());
        for (name, value) in game.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.env(
            "NJIN_HEADLESS",
            if runner == "headless" { "1" } else { "0" },
        );
        command.env("NJIN_RECORD", folder.path().join("run.replay"));
        let mut game = Process::spawn(command.args(arguments));
        game.expect("running");
        Self {
            game,
            folder,
            _desktop: desktop,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn expect_whole_ending(&mut self) {
        self.game.expect("exit hook");
        self.game.expect("shutdown");
        assert_eq!(self.game.exit_code(), Some(0), "{}", self.game.stderr());
        let settings = fs::read_to_string(self.path("settings.toml")).unwrap();
        assert!(settings.contains("master = 0.25"), "{settings}");
        assert!(Replay::open(self.path("run.replay")).unwrap().frames() >= 3);
        assert!(!self.path("crash.log").exists());
    }

    /// Checks that the player was told where the log is, and returns it.
    #[track_caller]
    fn crash_log(&self) -> String {
        let (path, stderr) = (self.path("crash.log"), self.game.stderr());
        let notice = format!("Its log is {}\n", path.display());
        assert_eq!(stderr.matches(&notice).count(), 1, "{stderr}");
        let log = fs::read_to_string(path).unwrap();
        assert!(log.contains("the last thing before it"), "{log}");
        log
    }
}

#[test]
fn a_signal_runs_exit_hooks_and_shutdown_and_saves_the_settings() {
    for runner in ["window", "serve", "headless"] {
        for signal in ["TERM", "INT", "HUP"] {
            let mut run = Run::start(runner, "none");
            run.game.signal(signal);
            run.expect_whole_ending();
        }
    }
}

#[test]
fn a_signal_finishes_the_recording() {
    let mut run = Run::start("window", "none");
    let path = run.path("run.replay");
    // A short recording is not worth packing.
    eventually(|| {
        (fs::metadata(&path).unwrap().len() > 600)
            .then_some(())
            .ok_or("short".into())
    });
    let is_packed = || fs::read(&path).unwrap()[10] & 1 == 1;
    assert!(!is_packed());
    run.game.signal("TERM");
    run.expect_whole_ending();
    assert!(is_packed());
}

#[test]
fn a_server_under_nohup_outlives_a_hangup() {
    let mut run = Run::under(&["nohup"], "serve", "none");
    let path = run.path("run.replay");
    let length = || fs::metadata(&path).unwrap().len();
    run.game.signal("HUP");
    let before = length();
    eventually(|| {
        (length() > before + 100)
            .then_some(())
            .ok_or("it stopped".into())
    });
    run.game.signal("TERM");
    run.expect_whole_ending();
}

#[test]
fn a_hung_game_dies_of_one_signal() {
    let mut run = Run::start("serve", "hang");
    run.game.signal("TERM");
    assert_eq!(run.game.exit_code(), None);
}

#[test]
fn a_hung_game_dies_of_a_further_signal_before_its_time_is_up() {
    let mut run = Run::start("window", "hang");
    run.game.signal("TERM");
    // The time limit would end it by the first signal.
    let signal = eventually(|| {
        run.game.signal("INT");
        run.game.fatal_signal().ok_or("it is still running".into())
    });
    assert_eq!(signal, 2);
}

#[test]
fn an_error_leaves_a_log_with_the_recent_lines() {
    for runner in RUNNERS {
        let mut run = Run::start(runner, "error");
        assert!(run.game.failure().ends_with("told to fail"));
        assert!(run.crash_log().contains("told to fail"));
    }
}

#[test]
fn a_panic_leaves_a_log_with_a_backtrace_even_if_the_process_aborts() {
    for runner in RUNNERS {
        for (mishap, code) in [("panic", Some(101)), ("abort", None)] {
            let mut run = Run::start(runner, mishap);
            assert_eq!(run.game.exit_code(), code);
            let log = run.crash_log();
            for part in ["told to panic\n", "panicked at", "probe::process::suffer"] {
                assert!(log.contains(part), "{log}");
            }
        }
    }
}

#[test]
fn a_panic_that_is_caught_is_no_crash() {
    let mut run = Run::start("serve", "caught");
    run.game.expect("survived");
    run.game.signal("TERM");
    run.expect_whole_ending();
}
