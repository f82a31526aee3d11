//! The size that a game is made for, and how that lies in the window.

use crate::{Config, FrameInput, Window};
use njin_core::{UVec2, uvec2};
use njin_render::{Scaling, Screen};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resolution {
    /// At most one of the two is set.
    pub(crate) virtual_size: Option<UVec2>,
    pub(crate) design_size: Option<UVec2>,
    pub(crate) scaling: Option<Scaling>,
    /// If the screen must not depend on the window, the design size of a game that has neither.
    pub(crate) fixed: Option<UVec2>,
}

impl Resolution {
    pub(crate) fn screen(&self, input: &FrameInput) -> Screen {
        let fixed = self.fixed.filter(|_| self.virtual_size.is_none());
        let scaling = match self.scaling {
            Some(Scaling::Expand) if self.fixed.is_some() => Some(Scaling::Fit),
            scaling => scaling,
        };
        let screen = Screen::new(input.size.x, input.size.y)
            .with_scale_factor(input.scale_factor)
            .with_virtual_size(self.virtual_size)
            .with_design_size(self.design_size.or(fixed));
        scaling.map_or(screen, |scaling| screen.with_scaling(scaling))
    }

    fn set_virtual_size(&mut self, size: Option<UVec2>) {
        self.virtual_size = size;
        self.design_size.take_if(|_| size.is_some());
    }

    fn set_design_size(&mut self, size: Option<UVec2>) {
        self.design_size = size;
        self.virtual_size.take_if(|_| size.is_some());
    }
}

impl Config {
    /// Makes screen coordinates this size in any window. The frame is drawn at the window's own
    /// resolution, so text and shapes are sharp. The default [`scaling`](Self::scaling) is
    /// [`Scaling::Fit`]. It replaces a virtual size.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # use njin_core::vec2;
    /// let config = Config::new("Cards").size(1920, 1080).design_size(1280, 720);
    /// let mut game = App::new(config).headless()?;
    /// assert_eq!(game.context().window.size(), vec2(1280.0, 720.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn design_size(mut self, width: u32, height: u32) -> Self {
        self.resolution.set_design_size(Some(uvec2(width, height)));
        self
    }

    /// Draws at this fixed resolution and enlarges the result, as pixel art wants. The default
    /// [`scaling`](Self::scaling) is [`Scaling::Whole`]. It replaces a design size.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_core::vec2;
    /// let mut game = App::new(Config::new("Cave").virtual_size(320, 180)).headless()?;
    /// assert_eq!(game.context().window.size(), vec2(320.0, 180.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn virtual_size(mut self, width: u32, height: u32) -> Self {
        self.resolution.set_virtual_size(Some(uvec2(width, height)));
        self
    }

    /// How the design size or the virtual size is fitted to the window. With neither, it does nothing.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::vec2, njin_render::Scaling};
    /// let config = Config::new("Cave").size(800, 360).virtual_size(320, 180);
    /// let mut game = App::new(config.scaling(Scaling::Expand)).headless()?;
    /// assert_eq!(game.context().window.size(), vec2(400.0, 180.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.resolution.scaling = Some(scaling);
        self
    }
}

impl Window {
    /// Sets or removes the design size; see [`Config::design_size`].
    pub fn set_design_size(&mut self, size: Option<UVec2>) {
        self.resolution.set_design_size(size);
    }

    /// Sets or removes the fixed resolution; see [`Config::virtual_size`].
    pub fn set_virtual_size(&mut self, size: Option<UVec2>) {
        self.resolution.set_virtual_size(size);
    }

    /// Sets how either size is fitted to the window; see [`Config::scaling`].
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.resolution.scaling = Some(scaling);
    }
}
