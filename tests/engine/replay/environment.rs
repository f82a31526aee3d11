//! The `NJIN_` variables, in real processes.

use super::*;
use crate::window::desktop::Desktop;
use crate::window::process::{Process, eventually, probe};
use std::process::Command;

/// Runs it in the recording's folder, with variables written as `A=1 B=2`.
fn run(mut command: Command, recording: &Recording, variables: &str) -> Process {
    let variables = variables.split(' ').filter_map(|pair| pair.split_once('='));
    command
        .current_dir(recording.0.path())
        .env("XDG_DATA_HOME", recording.0.path());
    Process::spawn(command.envs(variables))
}

fn no_display() -> Command {
    probe(&["window", "60"])
}

fn picture(recording: &Recording, name: &str) -> Image {
    Image::decode(&fs::read(recording.0.path().join(name)).unwrap()).unwrap()
}

#[test]
fn run_goes_headless_for_so_many_frames_and_saves_the_last() {
    let recording = Recording::new();
    let variables = "NJIN_HEADLESS=1 NJIN_FRAMES=20 NJIN_SCREENSHOT=new/a.png NJIN_RECORD=test.replay NJIN_REPLAY=";
    let mut game = run(no_display(), &recording, variables);
    assert_eq!(game.exit_code(), Some(0), "{}", game.stderr());
    assert!(
        game.lines()
            .ends_with(&["frame 20".into(), "shutdown".into()])
    );
    assert_eq!(picture(&recording, "new/a.png").pixel(315, 235), GREEN);
    assert_eq!(recording.open().frames(), 20);
}

#[test]
fn a_window_that_was_killed_comes_back_to_its_place_and_takes_input_again() {
    let (recording, desktop) = (Recording::new(), Desktop::start());
    let window = || {
        run(
            desktop.probe(&["window", "60"]),
            &recording,
            "NJIN_LIVE=place",
        )
    };
    let focus = |game: &mut Process| {
        game.next_line("a later frame", |line| line.starts_with("frame"));
        let id = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
        desktop.xdotool(&format!("windowfocus --sync {id}"));
        id
    };
    let mut first = window();
    focus(&mut first);
    first.expect("focused true");
    desktop.xdotool("key B key F2");
    first.expect("size [360, 280]");
    drop(first);

    let mut second = window();
    second.expect("pressed Key(B)");
    second.expect("size [360, 280]");
    let id = focus(&mut second);
    let geometry = || desktop.xdotool(&format!("getwindowgeometry {id}"));
    eventually(|| {
        geometry()
            .contains("360x280")
            .then_some(())
            .ok_or_else(geometry)
    });
    desktop.xdotool("key Escape");
    assert_eq!(second.exit_code(), Some(0), "{}", second.stderr());
}

#[test]
fn headless_never_obeys() {
    let recording = Recording::new();
    let variables = "NJIN_FRAMES=many NJIN_RECORD=test.replay";
    assert_eq!(
        run(probe(&["screenshot"]), &recording, variables).exit_code(),
        Some(0)
    );
    assert!(!recording.path().exists());
}

#[test]
fn bad_values_are_errors_that_name_the_variable() {
    let recording = Recording::of(app(config(), |_| ()), 1);
    for (variables, told) in [
        (
            "NJIN_HEADLESS=yes",
            r#"NJIN_HEADLESS is "yes", but must be 1 or 0"#,
        ),
        (
            "NJIN_FRAMES=0",
            r#"NJIN_FRAMES is "0", but must be a whole number from 1 up"#,
        ),
        ("NJIN_FRAMES=-3", "NJIN_FRAMES"),
        ("NJIN_SCREENSHOT=a.jpg", "must end in .png"),
        ("NJIN_REPLAY=none.replay", "cannot replay none.replay"),
        ("NJIN_REPLAY=test.replay", "another game"),
        (
            "NJIN_REPLAY=test.replay NJIN_RECORD=./test.replay",
            "would overwrite",
        ),
        (
            "NJIN_HEADLESS=1 NJIN_FRAMES=1 NJIN_SCREENSHOT=test.replay/a.png",
            "a.png",
        ),
    ] {
        let error = run(no_display(), &recording, variables).failure();
        assert!(error.contains(told), "{variables}: {error}");
    }
    assert_eq!(recording.open().frames(), 1);
}

#[test]
fn a_divergence_exits_with_code_1_unless_unchecked() {
    let recording = Recording::of(app(Config::new("probe"), |_| ()), 1);
    let variables = "NJIN_HEADLESS=1 NJIN_REPLAY=test.replay";
    let error = run(no_display(), &recording, variables).failure();
    assert!(error.contains("test.replay diverges at frame 0"), "{error}");
    let mut unchecked = run(
        no_display(),
        &recording,
        &format!("{variables} NJIN_UNCHECKED=1"),
    );
    assert_eq!(unchecked.exit_code(), Some(0));
}

#[test]
fn a_recording_of_another_simulation_version_says_that_it_plays_unchecked() {
    for (ahead, age) in [(-1, "an older"), (1, "a newer")] {
        let recording = super::file::empty_probe(ahead);
        let mut game = run(
            no_display(),
            &recording,
            "NJIN_HEADLESS=1 NJIN_REPLAY=test.replay",
        );
        assert_eq!(game.exit_code(), Some(0), "{}", game.stderr());
        let told = format!("test.replay plays unchecked: it is from {age} version of njin");
        assert_eq!(game.stderr().matches(&told).count(), 1, "{}", game.stderr());
    }
}

#[test]
fn a_window_replays_at_the_recorded_size_without_live_input_and_ends_with_the_recording() {
    let (recording, desktop) = (Recording::new(), Desktop::start());
    let window = || desktop.probe(&["window", "60"]);
    let focus = || {
        let id = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
        desktop.xdotool(&format!("windowfocus --sync {id}"));
    };
    let mut live = run(
        window(),
        &recording,
        "NJIN_RECORD=test.replay NJIN_SCREENSHOT=live.png",
    );
    live.expect("startup");
    focus();
    live.expect("focused true");
    desktop.xdotool("mousemove 100 100 click 1 key F2");
    live.expect("size [360, 280]");
    live.next_line("a later frame", |line| line.starts_with("frame"));
    desktop.xdotool("key Escape");
    assert_eq!(live.exit_code(), Some(0), "{}", live.stderr());
    assert_eq!(picture(&recording, "live.png").size(), uvec2(360, 280));

    let mut again = run(
        window(),
        &recording,
        "NJIN_REPLAY=test.replay NJIN_SCREENSHOT=again.png",
    );
    again.expect("startup");
    desktop.xdotool("mousemove 50 50 click 1");
    assert_eq!(again.exit_code(), Some(0), "{}", again.stderr());
    assert_eq!(again.lines(), live.lines());
    assert_eq!(
        picture(&recording, "again.png"),
        picture(&recording, "live.png")
    );
}

#[test]
fn a_killed_process_leaves_a_recording_that_plays() {
    let recording = Recording::new();
    run(
        no_display(),
        &recording,
        "NJIN_HEADLESS=1 NJIN_RECORD=test.replay",
    )
    .expect("frame 30");
    assert!(recording.open().frames() >= 30);
    let mut again = run(
        no_display(),
        &recording,
        "NJIN_HEADLESS=1 NJIN_REPLAY=test.replay",
    );
    assert_eq!(again.exit_code(), Some(0), "{}", again.stderr());
    again.expect("frame 30");
}

#[test]
fn a_window_that_does_not_open_leaves_the_earlier_recording_alone() {
    let recording = Recording::of(app(config(), |_| ()), 3);
    let before = fs::read(recording.path()).unwrap();
    run(no_display(), &recording, "NJIN_RECORD=test.replay").failure();
    assert_eq!(fs::read(recording.path()).unwrap(), before);
}

#[test]
fn after_an_error_the_screenshot_shows_as_much_as_that_frame_had_drawn() {
    let (recording, desktop) = (Recording::new(), Desktop::start());
    let variables = "NJIN_RECORD=test.replay NJIN_SCREENSHOT=live.png";
    let mut live = run(desktop.probe(&["window", "60"]), &recording, variables);
    desktop.expect_pixels(&[(315, 235, [0, 255, 0])]);
    let id = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
    desktop.xdotool(&format!("windowfocus {id}"));
    live.expect("focused true");
    desktop.xdotool("key F3");
    assert!(live.failure().ends_with("told to fail"));

    let variables = "NJIN_HEADLESS=1 NJIN_REPLAY=test.replay NJIN_SCREENSHOT=again.png";
    assert!(
        run(no_display(), &recording, variables)
            .failure()
            .ends_with("told to fail")
    );
    // It failed in `Update`, before the green corner was drawn.
    for name in ["live.png", "again.png"] {
        assert_eq!(picture(&recording, name).pixel(315, 235), BLUE, "{name}");
    }
}
