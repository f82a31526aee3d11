use njin_core::{Rect, UVec2, Vec2, glam::DVec2, uvec2};

/// [`Scaling::Expand`] lengthens a side by at most this factor, so that a sliver of a window does
/// not ask for a whole level.
const MAX_EXPANSION: f64 = 8.0;
/// Nor does it lengthen a virtual size past this, which keeps it within an image's area.
const MAX_EXPANDED_SIDE: f64 = 8192.0;

/// How a design size or a virtual size is fitted to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// Enlarges by a whole number, between black bars. A smaller window shrinks the picture to fit.
    /// The default for a virtual size.
    Whole,
    /// As large as fits, with black bars on two sides. The default for a design size.
    Fit,
    /// The scale of `Fit`, but shows more in place of the bars: the screen grows wider or taller
    /// than the size given, up to eight times.
    Expand,
}

/// The size of the picture, and how screen coordinates lie on its pixels.
///
/// Screen coordinates are logical pixels, unless a design size or a virtual size is set.
///
/// ```
/// # use {njin_core::*, njin_render::*};
/// let screen = Screen::new(1920, 1200).with_design_size(Some(uvec2(1280, 720)));
/// assert_eq!(screen.picture(), Rect::new(0.0, 60.0, 1920.0, 1080.0));
/// assert_eq!(screen.with_scaling(Scaling::Expand).size(), vec2(1280.0, 800.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    physical_size: UVec2,
    scale_factor: f32,
    /// At most one of the two is set.
    virtual_size: Option<UVec2>,
    design_size: Option<UVec2>,
    scaling: Option<Scaling>,
}

impl Screen {
    /// A screen of this size in physical pixels, with a scale factor of 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            physical_size: uvec2(width, height),
            scale_factor: 1.0,
            virtual_size: None,
            design_size: None,
            scaling: None,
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

    /// Sets or removes a fixed resolution, at which the frame is drawn before it is enlarged.
    /// It replaces a design size.
    #[must_use]
    pub fn with_virtual_size(self, size: Option<UVec2>) -> Self {
        Self {
            virtual_size: size.map(|size| size.max(UVec2::ONE)),
            design_size: self.design_size.filter(|_| size.is_none()),
            ..self
        }
    }

    /// Sets or removes a fixed extent of screen coordinates, drawn at the window's own resolution.
    /// It replaces a virtual size.
    #[must_use]
    pub fn with_design_size(self, size: Option<UVec2>) -> Self {
        Self {
            design_size: size.map(|size| size.max(UVec2::ONE)),
            virtual_size: self.virtual_size.filter(|_| size.is_none()),
            ..self
        }
    }

    /// Sets how the design size or the virtual size is fitted to the window.
    #[must_use]
    pub fn with_scaling(self, scaling: Scaling) -> Self {
        Self {
            scaling: Some(scaling),
            ..self
        }
    }

    /// The same window with no design size or virtual size. Its coordinates are logical pixels, as
    /// those of [`Space::Window`](crate::Space::Window) are.
    #[must_use]
    pub fn unscaled(self) -> Self {
        self.with_virtual_size(None).with_design_size(None)
    }

    /// The extent of screen coordinates.
    pub fn size(&self) -> Vec2 {
        match self.base_size() {
            Some(base) => self.extent(base).as_vec2(),
            None => self.window().as_vec2() / self.scale_factor,
        }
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

    /// The virtual size as it was set, before any expansion.
    pub fn virtual_size(&self) -> Option<UVec2> {
        self.virtual_size
    }

    /// The design size as it was set, before any expansion.
    pub fn design_size(&self) -> Option<UVec2> {
        self.design_size
    }

    /// The scaling that was set, or else the default for the kind of size.
    pub fn scaling(&self) -> Scaling {
        self.scaling.unwrap_or(match self.virtual_size {
            Some(_) => Scaling::Whole,
            None => Scaling::Fit,
        })
    }

    /// Where [`rect`](Self::rect) lies in the window, in physical pixels. An expanded virtual size
    /// may overhang the window by part of a virtual pixel.
    pub fn picture(&self) -> Rect {
        let window = self.window().as_vec2();
        let size = match self.base_size() {
            None => window,
            // In single precision, since recordings depend on the cursor's last bit.
            Some(base) if self.scaling() == Scaling::Whole => {
                base.as_vec2() * self.scale(base) as f32
            }
            Some(base) => (self.extent(base) * self.scale(base)).as_vec2(),
        };
        Rect::at(((window - size) / 2.0).floor().max(Vec2::ZERO), size)
    }

    /// The pixels that the frame and its post passes are drawn on, without the bars and before a
    /// virtual size is enlarged. Never empty.
    pub fn canvas_size(&self) -> UVec2 {
        match (self.virtual_size, self.design_size) {
            (Some(base), _) => self.extent(base).as_uvec2(),
            // Halves go down, as a rectangle's edge does, so that one can cover the whole screen.
            (_, Some(_)) => (self.picture().size() + 0.49).as_uvec2().max(UVec2::ONE),
            _ => self.window(),
        }
    }

    /// Pixels of the [canvas](Self::canvas_size) per screen unit.
    pub fn canvas_scale(&self) -> f32 {
        match (self.virtual_size, self.design_size) {
            (Some(_), _) => 1.0,
            (_, Some(base)) => self.scale(base) as f32,
            _ => self.scale_factor,
        }
    }

    /// Whether the scaling would give unsmoothed texels unequal numbers of pixels.
    pub(crate) fn scales_by_fraction(&self) -> bool {
        let base = (self.base_size()).filter(|_| self.scaling() != Scaling::Whole);
        base.is_some_and(|base| self.scale(base).fract() != 0.0)
    }

    fn base_size(&self) -> Option<UVec2> {
        self.virtual_size.or(self.design_size)
    }

    fn window(&self) -> UVec2 {
        self.physical_size.max(UVec2::ONE)
    }

    /// Physical pixels per screen unit.
    fn scale(&self, base: UVec2) -> f64 {
        let fit = (self.window().as_dvec2() / base.as_dvec2()).min_element();
        match self.scaling() {
            Scaling::Whole if fit >= 1.0 => fit.floor(),
            _ => fit,
        }
    }

    /// `base` after any expansion.
    fn extent(&self, base: UVec2) -> DVec2 {
        let least = base.as_dvec2();
        // A minimised window has no shape to follow.
        if self.scaling() != Scaling::Expand || self.physical_size.min_element() == 0 {
            return least;
        }
        let filling = (self.window().as_dvec2() / self.scale(base)).min(least * MAX_EXPANSION);
        match self.virtual_size {
            // The margin keeps a rounding error from adding a row.
            Some(_) => (filling - 1e-6).ceil().min(DVec2::splat(MAX_EXPANDED_SIDE)),
            None => filling,
        }
        .max(least)
    }
}
