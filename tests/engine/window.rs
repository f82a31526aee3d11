//! A game in a real window: xdotool plays it, and the X server's own pixels are checked.

pub(crate) mod desktop;
mod endings;
mod features;
mod pong;
pub(crate) mod process;

use desktop::Desktop;
use njin::prelude::{Color, Image};
use process::{Process, eventually};
use std::time::Instant;

// The probe draws a sprite from (10, 10) to (30, 30), a square of side 10 in the bottom right
// corner, and another around the last click.
const SPRITE: [u8; 3] = [200, 100, 50];
const CORNER: [u8; 3] = [0, 255, 0];
const CLICK: [u8; 3] = [255, 255, 255];
const BACKGROUND: [u8; 3] = [0, 0, 255];
const OUTSIDE: [u8; 3] = [0, 0, 0];

/// The probe's window, focused, at the top left of a desktop of its own.
struct Session {
    game: Process,
    desktop: Desktop,
    window: String,
}

impl Session {
    fn open(backend: &str, scale_factor: &str) -> Self {
        let desktop = Desktop::start();
        let mut game = Process::spawn(
            desktop
                .probe(&["window", "30"])
                .env("WGPU_BACKEND", backend)
                .env("WINIT_X11_SCALE_FACTOR", scale_factor),
        );
        game.expect("startup");
        game.expect(&format!("overlay {}", cfg!(debug_assertions)));
        game.expect("size [320, 240]");
        game.expect(&format!("scale {scale_factor}"));
        let window = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
        desktop.xdotool(&format!("windowfocus {window}"));
        game.expect("focused true");
        Self {
            game,
            desktop,
            window,
        }
    }

    /// Runs xdotool, with `WINDOW` standing for the game's, and waits for the game's answers.
    #[track_caller]
    fn act(&mut self, words: &str, answers: &[&str]) {
        self.desktop.xdotool(&words.replace("WINDOW", &self.window));
        for answer in answers {
            self.game.expect(answer);
        }
    }

    /// Waits for the picture to fill exactly N pixels, with sharp edges at this scale.
    #[track_caller]
    fn expect_picture(&self, width: usize, height: usize, scale: usize) {
        let (ten, thirty) = (10 * scale, 30 * scale);
        self.desktop.expect_pixels(&[
            (ten - 1, ten - 1, BACKGROUND),
            (ten, ten, SPRITE),
            (thirty - 1, thirty - 1, SPRITE),
            (thirty, thirty, BACKGROUND),
            (width - ten - 1, height - ten - 1, BACKGROUND),
            (width - ten + 1, height - ten + 1, CORNER),
            (width - 2, height - 2, CORNER),
            (width, height, OUTSIDE),
        ]);
    }

    #[track_caller]
    fn quit(mut self) {
        self.act("key Escape", &["shutdown"]);
        assert_eq!(self.game.exit_code(), Some(0), "{}", self.game.stderr());
    }
}

/// Makes a test on each backend from each function.
macro_rules! on_each_backend {
    ($($test:ident),* $(,)?) => {
        mod vulkan {
            $(#[test] fn $test() { super::$test("vulkan") })*
        }
        mod opengl {
            $(#[test] fn $test() { super::$test("gl") })*
        }
    };
}

on_each_backend!(
    a_click_changes_the_screen,
    the_picture_follows_a_resize,
    a_scale_factor_of_two_doubles_pixels_but_not_coordinates,
    a_game_sets_its_title_and_size,
    drawing_resumes_after_the_window_was_hidden,
    destroying_the_window_shuts_the_game_down,
);

fn a_click_changes_the_screen(backend: &str) {
    let mut session = Session::open(backend, "1");
    session.expect_picture(320, 240, 1);
    session.desktop.expect_pixels(&[(200, 100, BACKGROUND)]);
    session.act("mousemove 200 100 click 1", &["clicked [200, 100]"]);
    session.desktop.expect_pixels(&[(200, 100, CLICK)]);
    session.quit();
}

fn the_picture_follows_a_resize(backend: &str) {
    let mut session = Session::open(backend, "1");
    for (width, height) in [(700, 500), (1, 1), (120, 400)] {
        session.act(
            &format!("windowsize WINDOW {width} {height}"),
            &[&format!("size [{width}, {height}]")],
        );
        if width > 1 {
            session.expect_picture(width, height, 1);
        }
    }
    session.quit();
}

fn a_scale_factor_of_two_doubles_pixels_but_not_coordinates(backend: &str) {
    let mut session = Session::open(backend, "2");
    session.expect_picture(640, 480, 2);
    session.act("mousemove 200 100 click 1", &["clicked [100, 50]"]);
    session
        .desktop
        .expect_pixels(&[(208, 108, CLICK), (211, 111, BACKGROUND)]);
    session.act("key F2", &["size [360, 280]"]);
    session.expect_picture(720, 560, 2);
    session.quit();
}

fn a_game_sets_its_title_and_size(backend: &str) {
    let mut session = Session::open(backend, "1");
    session.act("key F1 F2", &["size [360, 280]"]);
    session.expect_picture(360, 280, 1);
    eventually(|| {
        let question = format!("getwindowname {}", session.window);
        let title = session.desktop.xdotool(&question);
        (title == "probe, đổi tên").then_some(()).ok_or(title)
    });
    session.quit();
}

fn drawing_resumes_after_the_window_was_hidden(backend: &str) {
    let mut session = Session::open(backend, "1");
    session.expect_picture(320, 240, 1);
    session.act("windowunmap WINDOW", &["focused false"]);
    session.desktop.expect_pixels(&[(20, 20, OUTSIDE)]);
    session.act("windowmap --sync WINDOW", &[]);
    session.act("windowfocus WINDOW", &["focused true"]);
    session.expect_picture(320, 240, 1);
    session.quit();
}

fn destroying_the_window_shuts_the_game_down(backend: &str) {
    let mut session = Session::open(backend, "1");
    session.expect_picture(320, 240, 1);
    session.act("windowclose WINDOW", &["shutdown"]);
    let game = &mut session.game;
    assert_eq!(game.exit_code(), Some(0), "{}", game.stderr());
}

#[test]
fn keys_text_buttons_and_the_wheel_reach_the_game() {
    let mut session = Session::open("vulkan", "1");
    session.act("key Left", &["pressed Key(Left)"]);
    session.act("key w", &["pressed Key(W)", "typed w"]);
    session.act("type Hi!", &["typed H", "typed i", "typed !"]);
    session.act("mousemove 50 60 click 3", &["pressed Mouse(Right)"]);
    session.act("click 4", &["wheel up"]);
    session.act("click 5", &["wheel down"]);
    session.quit();
}

#[test]
fn key_repeat_types_but_makes_no_edge() {
    let mut session = Session::open("vulkan", "1");
    session.act("keydown a", &["typed a"; 3]);
    session.act("keyup a", &["holding A false"]);
    let lines = session.game.lines();
    let presses = lines.iter().filter(|line| *line == "pressed Key(A)");
    assert_eq!(presses.count(), 1, "{lines:?}");
}

#[test]
fn losing_focus_releases_a_held_key() {
    let mut session = Session::open("vulkan", "1");
    session.act("keydown a", &["holding A true"]);
    let root = session.desktop.xdotool("search --maxdepth 0 --name .*");
    session.act(&format!("windowfocus {root}"), &["holding A false"]);
}

#[test]
fn an_error_in_a_system_runs_shutdown_and_names_the_system() {
    let mut session = Session::open("vulkan", "1");
    session.act("key F3", &["shutdown"]);
    let error = session.game.failure();
    assert!(error.contains("obey") && error.ends_with("told to fail"));
}

/// A busy machine only makes the frames later, so this cannot fail by bad luck.
#[test]
fn frames_never_outrun_the_cap() {
    let desktop = Desktop::start();
    let start = Instant::now();
    let mut game = Process::spawn(&mut desktop.probe(&["window", "10"]));
    game.expect("frame 30");
    assert!(start.elapsed().as_millis() >= 2900);
}

#[test]
fn a_saved_texture_reaches_the_screen_of_a_running_game() {
    let (assets, desktop) = (tempfile::tempdir().unwrap(), Desktop::start());
    let save = |[red, green, blue]: [u8; 3]| {
        let image = Image::filled(20, 20, Color::rgb8(red, green, blue));
        image.save_png(assets.path().join("tile.png")).unwrap();
    };
    save(CLICK);
    let folder = assets.path().to_str().unwrap();
    let _game = Process::spawn(&mut desktop.probe(&["reload", folder]));
    desktop.expect_pixels(&[(100, 100, CLICK), (120, 100, BACKGROUND)]);
    save(CORNER);
    desktop.expect_pixels(&[(100, 100, CORNER), (120, 100, BACKGROUND)]);
}
