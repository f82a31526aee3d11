//! What a player sees when a game cannot start: one clear line and exit code 1, never a panic.

use crate::window::{
    desktop::Desktop,
    process::{Process, probe},
};
use njin::prelude::*;
use std::{fs, process::Command};
use tempfile::TempDir;

const ASSETS: [(&str, &str); 5] = [
    ("texture", "hero.png"),
    ("font", "title.ttf"),
    ("shader", "water.wgsl"),
    ("sound", "jump.wav"),
    ("music", "theme.ogg"),
];

fn hide_vulkan(command: &mut Command) -> &mut Command {
    command
        .env("VK_DRIVER_FILES", "/nonexistent.json")
        .env("VK_ICD_FILENAMES", "/nonexistent.json")
}

fn hide_all_drivers(command: &mut Command) -> &mut Command {
    hide_vulkan(command).env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent.json")
}

fn load(folder: &TempDir, kind: &str, file: &str) -> Process {
    let folder = folder.path().to_str().unwrap();
    Process::spawn(&mut probe(&["load", folder, kind, file]))
}

#[test]
fn no_display_is_one_clear_error() {
    let mut game = Process::spawn(&mut probe(&["window", "30"]));
    let error = game.failure();
    assert!(error.contains("no display"), "{error}");
    let stderr = game.stderr();
    let (notice, rest) = stderr.trim().split_once('\n').unwrap();
    assert!(notice.ends_with("crash.log") && rest == error, "{stderr}");
    assert!(game.lines().is_empty(), "no system may run");
}

#[test]
fn no_adapter_is_one_clear_error_that_names_the_backends() {
    let desktop = Desktop::start();
    for mut command in [desktop.probe(&["window", "30"]), probe(&["screenshot"])] {
        let error = Process::spawn(hide_all_drivers(&mut command)).failure();
        let expected = "no graphics adapter found (tried Vulkan, OpenGL)";
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_headless_game_that_paints_a_target_needs_no_adapter_until_it_wants_pixels() {
    let (folder, mut command) = (TempDir::new().unwrap(), probe(&["paint"]));
    let mut game = Process::spawn(hide_all_drivers(command.current_dir(&folder)));
    game.expect("painted");
    assert_eq!(game.exit_code(), Some(1));
    let stderr = game.stderr();
    let last = stderr.lines().last().unwrap();
    assert!(last.contains("no graphics adapter found"), "{stderr}");
}

#[test]
fn without_vulkan_a_game_falls_back_to_opengl() {
    let desktop = Desktop::start();
    let mut game = Process::spawn(hide_vulkan(&mut desktop.probe(&["window", "30"])));
    game.expect("startup");
    desktop.expect_pixels(&[(0, 0, [0, 0, 255])]);

    let mut headless = Process::spawn(hide_vulkan(&mut probe(&["screenshot"])));
    headless.expect("corner [0, 0, 255, 255]");
}

#[test]
fn a_missing_file_is_one_clear_error_that_names_it() {
    let folder = TempDir::new().unwrap();
    for (kind, file) in ASSETS {
        let mut game = load(&folder, kind, file);
        let error = game.failure();
        assert!(error.contains(file), "{error}");
        assert_eq!(game.stderr().trim(), error);
        game.expect("shutdown");
    }
}

#[test]
fn a_corrupt_or_empty_file_is_one_clear_error_that_names_it() {
    let folder = TempDir::new().unwrap();
    for contents in ["", "this is not what its name says"] {
        for (kind, file) in ASSETS {
            fs::write(folder.path().join(file), contents).unwrap();
            let error = load(&folder, kind, file).failure();
            assert_eq!(error.matches(file).count(), 1, "{error}");
        }
    }
}

#[test]
fn a_picture_loads_whole_but_not_cut_short() -> Result {
    let folder = TempDir::new()?;
    let path = folder.path().join("hero.png");
    Image::from_fn(32, 32, |x, y| Color::rgb8(x as u8, y as u8, 0)).save_png(&path)?;
    assert_eq!(load(&folder, "texture", "hero.png").exit_code(), Some(0));

    let bytes = fs::read(&path)?;
    fs::write(&path, &bytes[..bytes.len() / 2])?;
    let error = load(&folder, "texture", "hero.png").failure();
    assert!(error.contains("hero.png: not a readable PNG"), "{error}");
    Ok(())
}
