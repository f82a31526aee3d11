//! What the headless tests share.

use njin::prelude::*;
use std::{cell::RefCell, fmt::Display, fs, rc::Rc, time::Instant};
use tempfile::TempDir;

pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];
pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];

pub(crate) fn config() -> Config {
    Config::new("test").size(64, 48)
}

pub(crate) fn app(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> App {
    njin::create(config).register(Module::new("test", setup))
}

pub(crate) fn start(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    app(config, setup).headless().unwrap()
}

/// A game whose systems write to the log that is returned.
pub(crate) fn logged(
    config: Config,
    setup: impl FnOnce(&mut Systems, &Log) + 'static,
) -> (Headless, Log) {
    let log = Log::default();
    let shared = log.clone();
    (start(config, move |systems| setup(systems, &shared)), log)
}

pub(crate) fn empty(config: Config) -> Headless {
    start(config, |_| ())
}

/// A folder that holds these files, and a game's configuration that has them as its assets.
pub(crate) fn with_files(files: &[(&str, &str)]) -> (TempDir, Config) {
    let folder = TempDir::new().unwrap();
    let assets = folder.path().join("assets");
    fs::create_dir(&assets).unwrap();
    for (name, text) in files {
        let path = assets.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let user = folder.path().join("user");
    (folder, config().assets(assets).user_folder(user))
}

/// Steps until the game has noticed an edit.
#[track_caller]
pub(crate) fn step_until(game: &mut Headless, is_done: impl Fn(&mut Context) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done(game.context()) {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(ms(5));
        game.step().unwrap();
    }
}

pub(crate) fn tap(game: &mut Headless, button: impl Into<njin::input::Button> + Copy) {
    game.press(button);
    game.step().unwrap();
    game.release(button);
    game.steps(2).unwrap();
}

/// Clicks the widget that has this text.
#[track_caller]
pub(crate) fn click(game: &mut Headless, text: &str) {
    let rect = game.context().state.get::<Ui>().find(text);
    game.move_cursor(rect.unwrap_or_else(|| panic!("no {text:?}")).center());
    tap(game, MouseButton::Left);
}

pub(crate) fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) fn color([red, green, blue, _]: [u8; 4]) -> Color {
    Color::rgb8(red, green, blue)
}

pub(crate) fn square(side: f32, pixel: [u8; 4]) -> Sprite {
    Sprite::solid(Vec2::splat(side), color(pixel))
}

/// The left, top, width and height of the pixels of one colour in the last frame.
pub(crate) fn bounds(game: &mut Headless, pixel: [u8; 4]) -> Option<[u32; 4]> {
    let image = game.screenshot().unwrap();
    let (min, max) = (0..image.height())
        .flat_map(|y| (0..image.width()).map(move |x| uvec2(x, y)))
        .filter(|at| image.pixel(at.x, at.y) == pixel)
        .map(|at| (at, at))
        .reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))?;
    Some([min.x, min.y, max.x - min.x + 1, max.y - min.y + 1])
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(
        actual.abs_diff_eq(expected, 1e-3),
        "{actual} is not {expected}"
    );
}

/// Words in the order noted. It outlives the game, so it sees `Shutdown` too.
#[derive(Clone, Default)]
pub(crate) struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub(crate) fn push(&self, word: impl Display) {
        self.0.borrow_mut().push(word.to_string());
    }

    /// A system that notes one word.
    pub(crate) fn note<T: Display>(&self, word: T) -> impl FnMut(&mut Context) + use<T> {
        let log = self.clone();
        move |_| log.push(&word)
    }

    /// A system that notes what `look` returns.
    pub(crate) fn watch<T, F>(&self, mut look: F) -> impl FnMut(&mut Context) + use<T, F>
    where
        T: Display,
        F: FnMut(&mut Context) -> T,
    {
        let log = self.clone();
        move |ctx| log.push(look(ctx))
    }

    /// A listener that notes each event.
    pub(crate) fn listen<E: Display>(&self) -> impl FnMut(&mut Context, &E) + use<E> {
        let log = self.clone();
        move |_, event| log.push(event)
    }

    /// Everything noted since the last call.
    pub(crate) fn take(&self) -> String {
        self.0.take().join(" ")
    }
}
