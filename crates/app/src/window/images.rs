//! The window's icon, and loading the pictures that a [`Config`] names.

use super::Window;
use crate::{Config, Context, assets::formats};
use njin_core::Result;
use njin_render::Image;
use std::{fmt, path::PathBuf};

/// The largest that any desktop shows. X11 cannot take one of twice this size.
const LONGEST_ICON_SIDE: u32 = 1024;

/// A picture in the assets.
#[derive(Clone)]
pub(crate) struct ImageFile {
    path: PathBuf,
    /// Held here, so that a game that names no picture does not link the decoders.
    decode: fn(&[u8]) -> Result<Image>,
}

impl ImageFile {
    pub(crate) fn new(path: PathBuf) -> Self {
        let decode = formats::decode_image;
        Self { path, decode }
    }

    fn apply(&self, ctx: &mut Context, set: impl FnOnce(&mut Window, &Image) -> Result) -> Result {
        let image = (self.decode)(&ctx.assets.read(&self.path)?);
        let outcome = image.and_then(|image| set(&mut ctx.window, &image));
        outcome.map_err(|error| error.context(self.path.display()))
    }
}

impl fmt::Debug for ImageFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl Config {
    /// Sets the window's icon from a file in the assets; see [`Window::set_icon`]. The game does
    /// not start if it cannot be used.
    pub fn icon(mut self, path: impl Into<PathBuf>) -> Self {
        self.icon = Some(ImageFile::new(path.into()));
        self
    }

    pub(crate) fn load_window_images(&self, ctx: &mut Context) -> Result {
        if let Some(file) = &self.icon {
            let outcome = file.apply(ctx, Window::set_icon);
            outcome.map_err(|error| error.context("icon"))?;
        }
        if let Some(file) = &self.cursor_image {
            let hotspot = self.cursor_hotspot;
            let outcome = file.apply(ctx, |window, it| window.set_cursor_image(it, hotspot));
            outcome.map_err(|error| error.context("cursor_image"))?;
        }
        Ok(())
    }
}

impl Window {
    /// Sets the icon in the title bar and the taskbar, on Windows and X11. Other systems take it
    /// from the game's package. It fails if a side is over 1024 pixels.
    pub fn set_icon(&mut self, image: &Image) -> Result {
        check_size("an icon", image, LONGEST_ICON_SIDE)?;
        self.new_icon = Some(image.clone());
        Ok(())
    }
}

pub(super) fn check_size(what: &str, image: &Image, longest: u32) -> Result {
    let (width, height) = image.size().into();
    if width.max(height) > longest {
        let limit = format!("{longest} by {longest} pixels");
        return Err(format!("{what} may have {limit}, and this has {width} by {height}").into());
    }
    Ok(())
}
