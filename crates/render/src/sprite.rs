use crate::{Shader, Texture};
use njin_core::{Color, Rect, Vec2, setters};

/// How a drawing combines with what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Blend {
    /// Covers it as far as the drawing is opaque.
    #[default]
    Alpha,
    /// Adds light to it. Shares a draw call with `Alpha`.
    Additive,
    /// Darkens it, as a shadow or a stain does.
    Multiply,
    /// Lightens it: the opposite of `Multiply`.
    Screen,
    /// Like `Difference`, with less contrast.
    Exclusion,
    /// Multiplies where it is dark, and screens where it is light. This mode and those after it
    /// read what is under the drawing, which costs a copy of it.
    Overlay,
    /// Keeps the darker of the two, in each channel.
    Darken,
    /// Keeps the lighter of the two, in each channel.
    Lighten,
    /// Brightens it as far as the drawing is light.
    ColorDodge,
    /// Darkens it as far as the drawing is dark.
    ColorBurn,
    /// Multiplies where the drawing is dark, and screens where the drawing is light.
    HardLight,
    /// Like `HardLight`, but gentler.
    SoftLight,
    /// Subtracts the darker of the two from the lighter.
    Difference,
}

impl Blend {
    /// The mode of the draw call. `Additive` is a flag of each instance.
    #[inline(always)]
    pub(crate) fn pipeline_mode(self) -> Self {
        match self {
            Self::Additive => Self::Alpha,
            other => other,
        }
    }

    /// Its number in `njin_blend`, if a GPU cannot blend it without reading what is under it.
    #[inline]
    pub(crate) fn formula(self) -> Option<u32> {
        (self as u32).checked_sub(Self::Overlay as u32)
    }
}

/// A picture to draw at a `Transform`. Unscaled, one texel covers one unit.
///
/// ```
/// # use njin_core::{Color, Rect};
/// # use njin_render::{Sprite, Texture};
/// # let sheet = Texture::WHITE;
/// let mut hero = Sprite::new(sheet).source(Rect::new(16.0, 0.0, 16.0, 16.0)).layer(2);
/// hero.flip_x = true;
/// assert_eq!((hero.layer, hero.origin.x), (2, 0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
#[cfg_attr(feature = "bevy_ecs", require(njin_core::Transform))]
#[cfg_attr(feature = "bevy_ecs", component(summary_tick))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default = "serial::plain_sprite"))]
#[non_exhaustive]
pub struct Sprite {
    /// A sprite whose texture has been removed is not drawn.
    pub texture: Texture,
    /// The part of the texture to show, in whole texels; `None` is all of it. On a repeating
    /// texture it may start anywhere and be up to 65,535 texels across.
    pub source: Option<Rect>,
    /// The point that sits at the position and stays there when turned or scaled, from (0, 0) at
    /// the top left to (1, 1) at the bottom right. The centre by default.
    pub origin: Vec2,
    /// Multiplies every texel.
    pub tint: Color,
    /// How far the picture is replaced by `flash_color`, from 0 to 1. Its outline stays.
    pub flash: f32,
    /// Red, green and blue of the flash; white by default.
    #[cfg_attr(feature = "serde", serde(with = "serial"))]
    pub flash_color: [u8; 3],
    /// Higher layers are drawn on top.
    pub layer: i16,
    /// Added to the position's y when the layer is sorted by y, to sort by the feet.
    pub y_offset: f32,
    /// Mirrors the picture left to right, in place. A negative scale mirrors about the origin.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, in place.
    pub flip_y: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// Whether it keeps its colours in the dark, as a flame or a screen does. It lights nothing else.
    pub emissive: bool,
    /// Colours its pixels in place of the standard shader.
    pub shader: Option<Shader>,
}

impl Sprite {
    /// All of `texture`, centred, on layer 0.
    #[inline]
    pub const fn new(texture: Texture) -> Self {
        Self {
            texture,
            source: None,
            origin: Vec2::splat(0.5),
            tint: Color::WHITE,
            flash: 0.0,
            flash_color: [255; 3],
            layer: 0,
            y_offset: 0.0,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: Blend::Alpha,
            emissive: false,
            shader: None,
        }
    }

    /// A rectangle of one colour, for when there is no art yet.
    pub const fn solid(size: Vec2, color: Color) -> Self {
        Self::new(Texture::WHITE)
            .source(Rect::at(Vec2::ZERO, size))
            .tint(color)
    }

    /// Shows one of a row of frames of `size`, counted from 0 at the texture's left. For frames that
    /// follow a clock, with names and events, use an `Animator`.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// let mut walker = Sprite::new(Texture::WHITE).frame(vec2(16.0, 16.0), 7);
    /// walker.next_frame(4); // frames 4 to 7 are one cycle
    /// assert_eq!(walker.source, Some(Rect::new(64.0, 0.0, 16.0, 16.0)));
    /// ```
    #[must_use]
    pub const fn frame(self, size: Vec2, index: u32) -> Self {
        self.source(Rect::new(size.x * index as f32, 0.0, size.x, size.y))
    }

    /// Moves its source rectangle one frame to the right, and back to the first of each `cycle`
    /// frames in the row. It suits a crowd that all steps at once.
    pub fn next_frame(&mut self, cycle: u32) {
        if let Some(frame) = self
            .source
            .as_mut()
            .filter(|it| it.width > 0.0 && cycle > 0)
        {
            let cycle = cycle as f32 * frame.width;
            frame.x += (frame.x + frame.width) % cycle - frame.x % cycle;
        }
    }

    setters! {
        source: Rect => Some(source),
        origin: Vec2,
        tint: Color,
        flash: f32,
        flash_color: [u8; 3],
        layer: i16,
        y_offset: f32,
        flip_x: bool,
        flip_y: bool,
        visible: bool,
        blend: Blend,
        emissive: bool,
        shader: Shader => Some(shader),
    }
}

impl From<Texture> for Sprite {
    fn from(texture: Texture) -> Self {
        Self::new(texture)
    }
}

#[cfg(feature = "serde")]
mod serial {
    use njin_core::Color;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn plain_sprite() -> super::Sprite {
        crate::Texture::WHITE.into()
    }

    /// Writes the flash's three bytes as any other colour is written.
    pub(super) fn serialize<S: Serializer>(rgb: &[u8; 3], to: S) -> Result<S::Ok, S::Error> {
        Color::rgb8(rgb[0], rgb[1], rgb[2]).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u8; 3], D::Error> {
        let [r, g, b, _] = Color::deserialize(from)?.to_rgba8();
        Ok([r, g, b])
    }
}
