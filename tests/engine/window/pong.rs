//! Pong, recorded in a real window and replayed by other processes.

use super::{
    desktop::Desktop,
    process::{Process, probe},
};
use njin::prelude::*;
use std::{fs, path::Path};
use tempfile::TempDir;

fn record(folder: &Path) {
    let desktop = Desktop::start();
    let mut game = Process::spawn(
        desktop
            .probe(&["pong", "420"])
            .env("XDG_DATA_HOME", folder.join("player"))
            .env("NJIN_RECORD", folder.join("match.replay"))
            .env("NJIN_SCREENSHOT", folder.join("live.png")),
    );
    game.expect("title");
    let window = desktop.xdotool("search --sync --onlyvisible --name ^Pong$");
    desktop.xdotool(&format!("windowfocus --sync {window}"));
    game.expect("focused true");
    for (keys, answer) in [
        ("key space", "play"),
        ("keydown w", "count 1"),
        ("keyup w keydown s", "count 0"),
        ("keyup s key Escape", "pause"),
        ("key q", "title"),
        // So that the last picture has a ball in flight.
        ("mousemove 50 50", "count 0"),
    ] {
        desktop.xdotool(keys);
        game.expect(answer);
    }
    desktop.xdotool("key Escape");
    assert_eq!(game.exit_code(), Some(0), "{}", game.stderr());
}

fn replay(folder: &Path, serve_speed: &str) -> Process {
    Process::spawn(
        probe(&["pong", serve_speed])
            .env("XDG_DATA_HOME", folder.join("stranger"))
            .env("NJIN_HEADLESS", "1")
            .env("NJIN_REPLAY", folder.join("match.replay"))
            .env("NJIN_SCREENSHOT", folder.join("replayed.png")),
    )
}

#[test]
fn a_match_recorded_in_a_window_replays_headless_unless_a_constant_changes() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    record(folder);

    let mut same = replay(folder, "420");
    assert_eq!(same.exit_code(), Some(0), "{}", same.stderr());
    let mut scenes = same.lines();
    scenes.retain(|line| !line.contains(' '));
    assert_eq!(scenes, ["title", "play", "pause", "title"]);
    let picture = |name| Image::decode(&fs::read(folder.join(name)).unwrap()).unwrap();
    assert_eq!(picture("live.png").size(), uvec2(960, 600));
    assert_eq!(picture("live.png"), picture("replayed.png"));
    assert!(!folder.join("stranger").exists());

    let report = replay(folder, "421").failure();
    for part in ["diverge", "frame", "Transform"] {
        assert!(report.contains(part), "{report}");
    }
}
