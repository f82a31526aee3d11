//! The names by which drawings refer to what a `Graphics` holds.

use njin_core::Slot;

/// A picture that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture(pub(crate) Slot);

impl Texture {
    /// One white pixel, which always exists and never changes.
    pub const WHITE: Self = Self(Slot::FIRST);
}

/// A typeface that text can be drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font(pub(crate) Slot);

/// WGSL code that colours pixels, with its uniform values and extra textures.
///
/// ```wgsl
/// struct Params { strength: f32 }
/// @group(2) @binding(0) var<uniform> params: Params;   // optional
///
/// fn shade(pixel: Pixel) -> vec4f {
///     let wave = sin(pixel.uv.y * 20.0 + engine.time) * params.strength;
///     return sample(pixel.uv + vec2f(wave, 0.0)) * pixel.tint;
/// }
/// ```
///
/// Colours, given and returned, are sRGB with straight alpha. The code can use:
///
/// | Name | What it is |
/// |---|---|
/// | `pixel.color` | What the standard shader would draw, tint and flash included |
/// | `pixel.tint` | The tint, or the colour of the draw call |
/// | `pixel.uv` | From 0 to 1 across the source rectangle or the shape; a mesh's own coordinates |
/// | `pixel.position` | Where it is, in the world or screen coordinates that it was drawn in |
/// | `pixel.screen` | Where it is on the screen or target, in pixels |
/// | `sample(uv)` | The drawing's own texture, untinted, from the mipmap that suits the drawing's size |
/// | `texture_size()` | The size of the source rectangle in texels |
/// | `extra(slot, uv)` | An extra texture, at full size; white if none is set |
/// | `engine.time` | Real seconds since the start |
/// | `engine.resolution` | The size of the screen or target in pixels |
/// | `engine.view` | The matrix from `pixel.position` to clip space |
///
/// Names that begin with `njin_` or `Njin` are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader(pub(crate) Slot);

/// Sprites that stay on the GPU, for things that seldom change, such as the chunks of a tilemap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Batch(pub(crate) Slot);

impl Batch {
    /// The most sprites in a batch: as many as fill 256 MiB on the GPU.
    pub const MAX_SPRITES: usize = (256 << 20) / 40;
}

#[cfg(feature = "serde")]
njin_core::serde_for_handles! {
    Texture "njin::Texture",
    Shader "njin::Shader",
    Font "njin::Font",
}
