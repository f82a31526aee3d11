use super::{Draw, figures::Figure};
use crate::{Blend, Shader, Sprite, Texture};
use njin_core::{Color, Rect};

/// The coordinates that a drawing is in, and the surface it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// Seen through the cameras and the full-screen passes.
    World,
    /// Above the world, in screen coordinates.
    Screen,
    /// Above everything, bars included, in logical pixels of the window. A virtual size does not
    /// apply, so tools stay sharp.
    Window,
    /// On a render target, in its pixels. Targets are drawn before the world, in order of first use.
    Target(Texture),
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) color: Color,
    pub(super) layer: i16,
    pub(super) y: f32,
    pub(super) age: u64,
    pub(super) blend: Blend,
    pub(super) shader: Option<Shader>,
    pub(super) clip: Option<Rect>,
    pub(super) view: Option<u16>,
    pub(super) space: Space,
}

impl Style {
    pub(super) fn new(space: Space, y: f32, age: u64) -> Self {
        Self {
            color: Color::WHITE,
            layer: 0,
            y,
            age,
            blend: Blend::Alpha,
            shader: None,
            clip: None,
            view: None,
            space,
        }
    }
}

pub(super) struct Command {
    pub(super) figure: Figure,
    pub(super) style: Style,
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
        self.style.shader = sprite.shader;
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
    pub fn layer(mut self, layer: i16) -> Self {
        self.style.layer = layer;
        self
    }

    /// Adds to the y that a y-sorted layer goes by, which is that of the call's first position.
    pub fn y_offset(mut self, offset: f32) -> Self {
        self.style.y += offset;
        self
    }

    /// Sets how it combines with what is under it.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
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
    pub fn space(mut self, space: Space) -> Self {
        self.style.space = space;
        self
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
