//! The size that a game is made for, and how that lies in the window.

use crate::{Config, FrameInput, Window};
use njin_core::{UVec2, uvec2};
use njin_render::Screen;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resolution {
    pub(crate) virtual_size: Option<UVec2>,
}

impl Resolution {
    pub(crate) fn screen(&self, input: &FrameInput) -> Screen {
        Screen::new(input.size.x, input.size.y)
            .with_scale_factor(input.scale_factor)
            .with_virtual_size(self.virtual_size)
    }
}

impl Config {
    /// Draws at this fixed resolution, enlarged by a whole number between black bars.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_core::vec2;
    /// let mut game = App::new(Config::new("Cave").virtual_size(320, 180)).headless()?;
    /// assert_eq!(game.context().window.size(), vec2(320.0, 180.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn virtual_size(mut self, width: u32, height: u32) -> Self {
        self.resolution.virtual_size = Some(uvec2(width, height));
        self
    }
}

impl Window {
    /// Sets or removes the fixed resolution; see [`Config::virtual_size`].
    pub fn set_virtual_size(&mut self, size: Option<UVec2>) {
        self.resolution.virtual_size = size;
    }
}
