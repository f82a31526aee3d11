use njin_core::{Rect, UVec2, Vec2, uvec2};

/// The size of the picture, and how screen coordinates lie on its pixels.
///
/// Screen coordinates are logical pixels, or virtual ones when a virtual size is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    physical_size: UVec2,
    scale_factor: f32,
    virtual_size: Option<UVec2>,
}

impl Screen {
    /// A screen of this size in physical pixels, with a scale factor of 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            physical_size: uvec2(width, height),
            scale_factor: 1.0,
            virtual_size: None,
        }
    }

    /// Sets the number of physical pixels per logical pixel.
    #[must_use]
    pub fn with_scale_factor(self, factor: f32) -> Self {
        let usable = factor > 0.0 && factor.is_finite();
        Self {
            scale_factor: if usable { factor } else { 1.0 },
            ..self
        }
    }

    /// Sets a fixed resolution, which is enlarged by a whole number between black bars.
    /// A smaller window shrinks the picture to fit.
    #[must_use]
    pub fn with_virtual_size(self, size: Option<UVec2>) -> Self {
        Self {
            virtual_size: size.map(|size| size.max(UVec2::ONE)),
            ..self
        }
    }

    /// The extent of screen coordinates.
    pub fn size(&self) -> Vec2 {
        self.canvas_size().as_vec2() / self.canvas_scale()
    }

    /// The whole screen, in screen coordinates. Points on the bars lie outside it.
    pub fn rect(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size())
    }

    /// The size in physical pixels, bars included.
    pub fn physical_size(&self) -> UVec2 {
        self.physical_size
    }

    /// Physical pixels per logical pixel.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// The fixed resolution, if there is one.
    pub fn virtual_size(&self) -> Option<UVec2> {
        self.virtual_size
    }

    /// Where [`rect`](Self::rect) lies in the window, in physical pixels.
    pub fn picture(&self) -> Rect {
        let window = self.physical_size.max(UVec2::ONE).as_vec2();
        let canvas = self.canvas_size().as_vec2();
        let fit = (window / canvas).min_element();
        let size = canvas * if fit < 1.0 { fit } else { fit.floor() };
        Rect::at(((window - size) / 2.0).floor().max(Vec2::ZERO), size)
    }

    /// The pixels that the frame is drawn on, before any enlargement. Never empty.
    pub(crate) fn canvas_size(&self) -> UVec2 {
        self.virtual_size
            .unwrap_or(self.physical_size.max(UVec2::ONE))
    }

    /// Canvas pixels per screen unit.
    pub(crate) fn canvas_scale(&self) -> f32 {
        if self.virtual_size.is_some() {
            1.0
        } else {
            self.scale_factor
        }
    }
}
