//! Checks for a game's tests: golden images, frame rates and translations.

mod frame_rates;
mod translations;

pub use frame_rates::tick_checksums;
#[cfg(feature = "net")]
pub use njin_net::play_online;
pub use translations::check_translations;

use njin_core::{Color, Error, Result};
use njin_render::Image;
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// Checks a picture against a PNG file, with the defaults of [`Golden`].
///
/// ```
/// # use njin_server::{self as njin, prelude::*};
/// # let path = std::env::temp_dir().join(format!("njin-golden-{}.png", std::process::id()));
/// let picture = Image::filled(4, 4, Color::RED); // or game.screenshot()?
/// # picture.save_png(&path)?;
/// njin::testing::assert_golden(&picture, &path);
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
/// If they differ; see [`Golden::check`].
#[track_caller]
pub fn assert_golden(actual: &Image, path: impl AsRef<Path>) {
    Golden::new(path).assert(actual);
}

/// A PNG file that a picture should match.
///
/// A failure writes `NAME.actual.png` beside the file, and `NAME.diff.png`, which shows the wrong
/// pixels in magenta. With `NJIN_BLESS=1` in the environment, a file that is missing or differs is
/// replaced instead.
#[derive(Clone, Debug)]
#[must_use = "nothing is compared until `assert` or `check` is called"]
pub struct Golden {
    path: PathBuf,
    tolerance: u8,
    wrong_pixels: usize,
    bless: bool,
}

impl Golden {
    /// The picture at `path`. Under `cargo test`, a relative one starts at the package's folder.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            tolerance: 2,
            wrong_pixels: 0,
            bless: std::env::var_os("NJIN_BLESS").is_some_and(|value| value == "1"),
        }
    }

    /// How far a channel may be off, out of 255. It is 2 at first, since GPUs round differently.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// How many pixels may be off by more than the tolerance. It is 0 at first.
    pub fn wrong_pixels(self, wrong_pixels: usize) -> Self {
        Self {
            wrong_pixels,
            ..self
        }
    }

    /// Whether to replace a file that is missing or differs, whatever `NJIN_BLESS` says.
    pub fn bless(self, bless: bool) -> Self {
        Self { bless, ..self }
    }

    /// Like [`check`](Self::check).
    ///
    /// # Panics
    /// Where that returns an error.
    #[track_caller]
    pub fn assert(&self, actual: &Image) {
        if let Err(error) = self.check(actual) {
            panic!("{error}");
        }
    }

    /// Compares the pictures. An error says how they differ and which files it wrote.
    pub fn check(&self, actual: &Image) -> Result {
        self.judge(actual)
            .map_err(|error| error.context(self.path.display()))
    }

    fn judge(&self, actual: &Image) -> Result {
        let [actual_path, diff_path] =
            ["actual.png", "diff.png"].map(|ending| self.path.with_extension(ending));
        // What an earlier failure left would mislead.
        for old in [&actual_path, &diff_path] {
            let _ = fs::remove_file(old);
        }
        let expected = self.read();
        let Some(fault) = self.fault(actual, &expected) else {
            return Ok(());
        };
        if self.bless {
            return actual.save_png(&self.path);
        }
        actual.save_png(&actual_path)?;
        let mut written = actual_path.display().to_string();
        if let Ok(expected) = expected {
            self.difference(actual, &expected).save_png(&diff_path)?;
            written += &format!(" and {}", diff_path.display());
        }
        Err(format!("{fault}; see {written}, or accept it with NJIN_BLESS=1").into())
    }

    fn read(&self) -> Result<Image> {
        let bytes = fs::read(&self.path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new("there is no such golden image"),
            _ => error.into(),
        })?;
        Image::decode(&bytes)
    }

    fn fault(&self, actual: &Image, expected: &Result<Image>) -> Option<String> {
        let expected = match expected {
            Ok(expected) => expected,
            Err(error) => return Some(error.to_string()),
        };
        if actual.size() != expected.size() {
            let size = |image: &Image| format!("{}x{}", image.width(), image.height());
            let (actual, expected) = (size(actual), size(expected));
            return Some(format!("the picture is {actual}, not {expected}"));
        }
        let pairs = actual.pixels().iter().zip(expected.pixels());
        let mut wrong = pairs.enumerate().filter(|(_, (a, b))| self.differ(a, b));
        let (first, (found, wanted)) = wrong.next()?;
        let (count, width) = (1 + wrong.count(), actual.width() as usize);
        let (x, y) = (first % width, first / width);
        (count > self.wrong_pixels).then(|| {
            format!("{count} wrong pixels; the first, at ({x}, {y}), is {found:?}, not {wanted:?}")
        })
    }

    fn differ(&self, a: &[u8; 4], b: &[u8; 4]) -> bool {
        let off = |(a, b): (&u8, &u8)| a.abs_diff(*b) > self.tolerance;
        a.iter().zip(b).any(off)
    }

    /// The wrong pixels in magenta, over a dim grey copy of the rest.
    fn difference(&self, actual: &Image, expected: &Image) -> Image {
        let size = actual.size().max(expected.size());
        Image::from_fn(size.x, size.y, |x, y| {
            match actual.try_pixel(x, y).zip(expected.try_pixel(x, y)) {
                Some((a, b)) if !self.differ(&a, &b) => {
                    let grey = a[0] / 9 + a[1] / 9 + a[2] / 9;
                    Color::rgb8(grey, grey, grey)
                }
                _ => Color::rgb8(255, 0, 255),
            }
        })
    }
}
