use super::{
    Draw,
    figures::{Figure, NineSlice, Path, RoundBox, Stroke},
};
use crate::{Blend, Shader, Sprite, Texture, camera::affine, camera::bounds_under, order::Order};
use njin_core::{Color, Rect, Transform, Vec2};

/// The coordinates that a drawing is in, and the surface it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// Seen through the cameras and the full-screen passes.
    World,
    /// Above the world, in screen coordinates.
    Screen,
    /// Above everything, bars included, in logical pixels of the window. A design size or a
    /// virtual size does not apply, so tools stay sharp.
    Window,
    /// On a render target, in its pixels. Targets are drawn before the world, in order of first use.
    Target(Texture),
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) color: Color,
    pub(crate) layer: i16,
    pub(crate) y: f32,
    pub(crate) sequence: u64,
    pub(crate) blend: Blend,
    pub(crate) emissive: bool,
    pub(crate) shader: Option<Shader>,
    pub(crate) clip: Option<Rect>,
    pub(crate) view: Option<u16>,
    pub(crate) space: Space,
    pub(crate) transform: Option<Transform>,
}

impl Style {
    pub(crate) fn new(space: Space, y: f32, sequence: u64) -> Self {
        Self {
            color: Color::WHITE,
            layer: 0,
            y,
            sequence,
            blend: Blend::Alpha,
            emissive: false,
            shader: None,
            clip: None,
            view: None,
            space,
            transform: None,
        }
    }
}

pub(crate) struct Command {
    pub(crate) figure: Figure,
    pub(crate) style: Style,
}

/// One drawing, whose options are set by chaining. It joins the frame at the end of the statement.
pub struct Call<'a, K> {
    pub(super) draw: &'a mut Draw,
    /// `None` once it is known to draw nothing.
    pub(super) kind: Option<K>,
    figure: fn(K) -> Figure,
    style: Style,
}

impl<'a, K> Call<'a, K> {
    pub(super) fn new(draw: &'a mut Draw, kind: K, figure: fn(K) -> Figure, style: Style) -> Self {
        Self {
            draw,
            kind: Some(kind),
            figure,
            style,
        }
    }

    pub(super) fn with(mut self, change: impl FnOnce(&mut K)) -> Self {
        self.kind.as_mut().map(change);
        self
    }

    pub(super) fn styled_as(mut self, sprite: &Sprite) -> Self {
        (self.style.shader, self.style.emissive) = (sprite.shader, sprite.emissive);
        self.kind.take_if(|_| !sprite.visible);
        self.color(sprite.tint)
            .layer(sprite.layer)
            .blend(sprite.blend)
            .y_offset(sprite.y_offset)
    }

    /// Sets the colour, or the tint of a picture.
    pub fn color(mut self, color: Color) -> Self {
        self.style.color = color;
        self
    }

    /// Sets the layer; 0 by default. On its layer a call comes after the sprites of entities.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.circle(vec2(16.0, 16.0), 4.0, Color::RED).layer(1);
    /// draw.circle(vec2(16.0, 16.0), 8.0, Color::WHITE);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(16, 16), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn layer(mut self, layer: i16) -> Self {
        self.style.layer = layer;
        self
    }

    /// Sorts it among the sprites of entities, as if it were one with this sequence number.
    /// See [`Draw::sprite_table`].
    pub fn sequence(mut self, number: u64) -> Self {
        self.style.sequence = number % Order::FIRST_CALL;
        self
    }

    /// Adds to the y by which a y-sorted layer sorts the call. That y comes from its first position.
    pub fn y_offset(mut self, offset: f32) -> Self {
        self.style.y += offset;
        self
    }

    /// Sets how it combines with what is under it.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.set_background(Color::rgb8(200, 100, 50));
    /// draw.rect(Rect::new(0.0, 0.0, 8.0, 8.0), Color::RED).blend(Blend::Multiply);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(4, 4), [200, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// Keeps its colours in the dark, as suits a health bar or a label in the world.
    pub fn emissive(mut self) -> Self {
        self.style.emissive = true;
        self
    }

    /// Colours its pixels with a shader.
    pub fn shader(mut self, shader: Shader) -> Self {
        self.style.shader = Some(shader);
        self
    }

    /// Hides what lies outside `rect`, which is in the call's own space. Under a turned camera the
    /// upright rectangle around it is used. A second clip narrows the first.
    pub fn clip(mut self, rect: Rect) -> Self {
        self.kind.take_if(|_| rect.max().is_nan());
        let rect = (self.style.transform).map_or(rect, |at| bounds_under(affine(at), rect));
        let narrowed = |outer: Rect| outer.intersection(rect).unwrap_or_default();
        self.style.clip = Some(self.style.clip.map_or(rect, narrowed));
        self
    }

    /// Shows a drawing in the world only to the camera at this index of [`Draw::views`].
    pub fn view(mut self, index: usize) -> Self {
        self.style.view = Some(index.try_into().unwrap_or(u16::MAX));
        self
    }

    /// Draws in this space, whatever the phase.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let canvas = graphics.add_target(32, 32, TextureOptions::new())?;
    /// draw.circle(vec2(8.0, 8.0), 4.0, Color::RED).space(Space::Target(canvas));
    /// renderer.render(&mut draw)?;
    ///
    /// draw.begin_frame(0.0); // the target keeps its pixels
    /// draw.sprite(canvas, vec2(16.0, 16.0));
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(8, 8), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn space(mut self, space: Space) -> Self {
        self.style.space = space;
        self
    }
}

impl Call<'_, RoundBox> {
    /// Rounds the corners.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.rect(Rect::new(0.0, 0.0, 32.0, 32.0), Color::RED).radius(8.0);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(0, 0), [0, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn radius(self, radius: f32) -> Self {
        self.with(|shape| shape.radius = radius)
    }

    /// Draws only a band of this width, inside the edge.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.circle(vec2(16.0, 16.0), 12.0, Color::RED).outline(4.0);
    /// let picture = renderer.capture(&mut draw)?;
    /// assert_eq!([picture.pixel(16, 6), picture.pixel(16, 16)], [[255, 0, 0, 255], [0, 0, 0, 255]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn outline(self, width: f32) -> Self {
        self.with(|shape| shape.outline = Some(width))
    }

    /// Turns it clockwise about its centre.
    pub fn rotation(self, radians: f32) -> Self {
        self.with(|shape| shape.rotation = radians)
    }
}

impl Call<'_, Stroke> {
    /// Sets the width.
    pub fn width(self, width: f32) -> Self {
        self.with(|line| line.width = width)
    }

    /// Adds a half circle to each end.
    pub fn round_ends(self) -> Self {
        self.with(|line| line.round = true)
    }
}

impl Call<'_, Path> {
    /// Draws only a line of this width, centred on the edge.
    pub fn outline(self, width: f32) -> Self {
        self.with(|path| path.outline = Some(width))
    }
}

impl Call<'_, NineSlice> {
    /// Sets the sizes in texels of two opposite corners, for borders that differ.
    pub fn corners(self, top_left: Vec2, bottom_right: Vec2) -> Self {
        self.with(|slice| (slice.top_left, slice.bottom_right) = (top_left, bottom_right))
    }

    /// Sets how many units one texel of the border covers.
    pub fn border_scale(self, scale: f32) -> Self {
        self.with(|slice| slice.border_scale = scale)
    }
}

impl<K> Drop for Call<'_, K> {
    fn drop(&mut self) {
        if let Some(kind) = self.kind.take() {
            self.draw.commands.push(Command {
                figure: (self.figure)(kind),
                style: self.style,
            });
        }
    }
}
