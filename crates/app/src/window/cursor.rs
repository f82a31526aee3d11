//! The cursor's grab and picture.

use super::{ImageFile, Window, images::check_size};
use crate::Config;
use njin_core::{Result, UVec2};
use njin_render::Image;
use std::path::PathBuf;

/// Browsers ignore a larger cursor.
const LONGEST_SIDE: u32 = 128;

/// How the window holds on to the cursor. It lets go for as long as it lacks the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CursorGrab {
    /// The cursor may leave the window.
    #[default]
    Free,
    /// The cursor stays inside the window. macOS and browsers cannot do this, and leave it free.
    Confined,
    /// The cursor is hidden and stands still, and `ctx.input.cursor_delta()` is the mouse's own
    /// motion, which no edge stops.
    Locked,
}

#[derive(Debug, Default)]
pub(crate) struct CursorImage {
    /// With its hotspot. `None` is the system's arrow.
    pub(crate) image: Option<(Image, UVec2)>,
    /// Whether the runner has yet to apply it.
    pub(crate) changed: bool,
}

impl Config {
    /// Sets how the window holds on to the cursor.
    pub fn cursor_grab(mut self, grab: CursorGrab) -> Self {
        self.cursor_grab = grab;
        self
    }

    /// Sets the cursor's picture from a file in the assets; see [`Window::set_cursor_image`]. The
    /// game does not start if it cannot be used.
    pub fn cursor_image(mut self, path: impl Into<PathBuf>) -> Self {
        self.cursor_image = Some(ImageFile::new(path.into()));
        self
    }

    /// Sets which pixel of the [cursor's picture](Self::cursor_image) points; by default the top left.
    pub fn cursor_hotspot(mut self, x: u32, y: u32) -> Self {
        self.cursor_hotspot = UVec2::new(x, y);
        self
    }
}

impl Window {
    /// How the game has asked to hold on to the cursor.
    pub fn cursor_grab(&self) -> CursorGrab {
        self.requests.cursor_grab
    }

    /// Sets how the window holds on to the cursor.
    ///
    /// ```
    /// # use njin_app::CursorGrab;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.window.set_cursor_grab(CursorGrab::Locked);
    /// let turn = ctx.input.cursor_delta().x;
    /// # assert_eq!(ctx.window.cursor_grab(), CursorGrab::Locked);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn set_cursor_grab(&mut self, grab: CursorGrab) {
        self.requests.cursor_grab = grab;
    }

    /// The cursor's picture and its hotspot, unless it is the system's arrow.
    pub fn cursor_image(&self) -> Option<(&Image, UVec2)> {
        let (image, hotspot) = self.cursor.image.as_ref()?;
        Some((image, *hotspot))
    }

    /// Has the system draw the cursor with this picture, whose pixel at `hotspot` points. It does
    /// not grow with a virtual size. Setting the same one again costs only the comparison.
    ///
    /// It fails if a side is over 128 pixels, or if the hotspot is outside the picture.
    pub fn set_cursor_image(&mut self, image: &Image, hotspot: UVec2) -> Result {
        check_size("a cursor", image, LONGEST_SIDE)?;
        if hotspot.cmpge(image.size()).any() {
            let size = image.size();
            return Err(format!("the hotspot {hotspot} is outside a cursor of {size}").into());
        }
        if self.cursor_image() != Some((image, hotspot)) {
            self.cursor.image = Some((image.clone(), hotspot));
            self.cursor.changed = true;
        }
        Ok(())
    }

    /// Returns to the system's arrow.
    pub fn clear_cursor_image(&mut self) {
        self.cursor.changed |= self.cursor.image.take().is_some();
    }
}
