use crate::{Screen, Texture};
use njin_core::{Color, Rect, Transform, UVec2, Vec2, glam::Affine2, setters};
use std::ops::RangeInclusive;

/// Keeps a view invertible.
const ZOOM_LIMITS: (f32, f32) = (1e-4, 1e4);

/// Shows the world. Its transform's position is the centre of the view and its rotation turns the
/// camera clockwise; its scale is ignored.
///
/// ```
/// # use {njin_core::*, njin_render::*};
/// # let graphics = Graphics::new();
/// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
/// draw.set_cameras([(Transform::at(100.0, 0.0), Camera::default().zoom(2.0))]);
/// assert_eq!(draw.visible(), Rect::new(92.0, -8.0, 16.0, 16.0)); // on a screen of 32x32
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
#[cfg_attr(feature = "bevy_ecs", require(Transform))]
#[non_exhaustive]
pub struct Camera {
    /// Screen units per world unit.
    pub zoom: f32,
    /// The part of the screen or target to fill, in fractions of it.
    pub viewport: Rect,
    /// Cameras with a higher order are drawn later.
    pub order: i32,
    /// The layers that it sees.
    pub layers: RangeInclusive<i16>,
    /// A render target to draw on in place of the screen. It is cleared first.
    pub target: Option<Texture>,
    /// Fills the viewport before the world is drawn.
    pub background: Option<Color>,
    /// Whether it is used.
    pub active: bool,
    /// Scrolls the picture by whole pixels, so that pixel art does not shimmer. The camera's
    /// transform keeps its fractions.
    pub pixel_snap: bool,
    /// Whether lights and darkness show through it, as they do by default.
    pub lit: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            order: 0,
            layers: i16::MIN..=i16::MAX,
            target: None,
            background: None,
            active: true,
            pixel_snap: false,
            lit: true,
        }
    }
}

impl Camera {
    setters! {
        zoom: f32,
        viewport: Rect,
        order: i32,
        layers: RangeInclusive<i16>,
        target: Texture => Some(target),
        background: Color => Some(background),
        active: bool,
        pixel_snap: bool,
        lit: bool,
    }

    fn snap(&self, mut to_pixels: Affine2) -> Affine2 {
        if self.pixel_snap {
            // Not `round`, which breaks ties differently on the two sides of zero.
            to_pixels.translation = (to_pixels.translation + 0.5).floor();
        }
        to_pixels
    }
}

/// A camera, placed and fitted to the screen.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) camera: Camera,
    /// From world units to the pixels of the canvas or target.
    pub(crate) to_pixels: Affine2,
    /// The same without shake, for conversions.
    unshaken: Affine2,
    /// In those pixels.
    pub(crate) viewport: Rect,
    pixels_per_unit: f32,
    /// Whether viewports keep their fractions of a pixel. Under a design size they do, so that a
    /// camera shows the same part of the world in any window.
    exact_viewports: bool,
    /// Whether unsmoothed texels are blended at their borders, to make them equal in size.
    pub(crate) evens_texels: bool,
}

impl View {
    /// The view in which world equals screen.
    pub(crate) fn of_screen(screen: &Screen) -> Self {
        let view = Self::of_pixels(screen.canvas_size(), screen.canvas_scale());
        match screen.design_size() {
            None => view,
            Some(_) => Self {
                viewport: Rect::at(Vec2::ZERO, screen.picture().size()),
                exact_viewports: true,
                evens_texels: screen.scales_by_fraction(),
                ..view
            },
        }
    }

    pub(crate) fn of_window(screen: &Screen) -> Self {
        Self::of_screen(&screen.unscaled())
    }

    pub(crate) fn of_pixels(size: UVec2, pixels_per_unit: f32) -> Self {
        let to_pixels = Affine2::from_scale(Vec2::splat(pixels_per_unit));
        Self {
            camera: Camera::default(),
            to_pixels,
            unshaken: to_pixels,
            viewport: Rect::at(Vec2::ZERO, size.as_vec2()),
            pixels_per_unit,
            exact_viewports: false,
            evens_texels: false,
        }
    }

    /// Narrows a whole-surface view to what `camera` sees.
    pub(crate) fn through(&self, camera: &Camera, at: Transform) -> Self {
        let corner = |fraction: Vec2| fraction * self.viewport.size();
        let [min, max] = [camera.viewport.min(), camera.viewport.max()].map(corner);
        let viewport = match self.exact_viewports {
            true => Rect::from_corners(min, max),
            false => Rect::from_corners(min.round(), max.round()),
        };
        let zoom = camera.zoom.max(ZOOM_LIMITS.0).min(ZOOM_LIMITS.1);
        let scale = Vec2::splat(zoom * self.pixels_per_unit);
        let centred = Affine2::from_scale_angle_translation(scale, -at.rotation, viewport.center());
        let to_pixels = camera.snap(centred * Affine2::from_translation(-at.position));
        Self {
            camera: camera.clone(),
            to_pixels,
            unshaken: to_pixels,
            viewport,
            ..*self
        }
    }

    /// Shifts the picture, in screen units, and turns it about its centre.
    pub(crate) fn shaken(mut self, shake: Transform) -> Self {
        let usable = shake.position.is_finite() && shake.rotation.is_finite();
        if usable && shake != Transform::IDENTITY {
            let centre = self.viewport.center();
            let shifted = centre + shake.position * self.pixels_per_unit;
            let offset = Affine2::from_angle_translation(shake.rotation, shifted)
                * Affine2::from_translation(-centre);
            self.to_pixels = self.camera.snap(offset * self.unshaken);
        }
        self
    }

    /// Where a point of the world appears on the screen, or on the camera's target.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.unshaken.transform_point2(point) / self.pixels_per_unit
    }

    /// The point of the world that appears at a point of the screen, or of the camera's target.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.unshaken
            .inverse()
            .transform_point2(point * self.pixels_per_unit)
    }

    /// The part of the screen that it fills, in screen coordinates.
    pub fn viewport(&self) -> Rect {
        let unit = self.pixels_per_unit;
        Rect::at(self.viewport.min() / unit, self.viewport.size() / unit)
    }

    /// The smallest upright rectangle around the part of the world that it shows, shake included.
    pub fn visible(&self) -> Rect {
        bounds_under(self.to_pixels.inverse(), self.viewport)
    }

    /// The camera that it was made from.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// From the world to the pixels that it is drawn on, shake included. Those are of the
    /// [canvas](Screen::canvas_size), or of the camera's target.
    pub fn world_to_pixels(&self) -> Affine2 {
        self.to_pixels
    }

    /// The part of those pixels that it fills.
    pub fn pixels(&self) -> Rect {
        self.viewport
    }

    /// Pixels per world unit: virtual ones if a virtual size is set, or else physical ones.
    pub fn scale(&self) -> f32 {
        self.to_pixels.matrix2.x_axis.length()
    }
}

/// The smallest upright rectangle around `rect` after `transform`.
pub(crate) fn bounds_under(transform: Affine2, rect: Rect) -> Rect {
    let axes = transform.matrix2;
    let size = axes.x_axis.abs() * rect.width + axes.y_axis.abs() * rect.height;
    Rect::centered(transform.transform_point2(rect.center()), size)
}

/// `rect` with each edge on the nearest border between pixels.
pub(crate) fn whole_pixels(rect: Rect) -> Rect {
    Rect::from_corners(rect.min().round(), rect.max().round())
}

pub(crate) fn affine(at: Transform) -> Affine2 {
    Affine2::from_scale_angle_translation(at.scale, at.rotation, at.position)
}
