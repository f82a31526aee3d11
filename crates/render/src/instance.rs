//! The 40 bytes that the GPU gets for each sprite, glyph, shape or triangle.
//! `gpu/standard.wgsl` unpacks them.

use crate::{Blend, Sprite, Texture};
use bytemuck::{Pod, Zeroable};
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use wide::f32x4;

pub(crate) mod flags {
    pub(crate) const LINEAR: u8 = 1;
    /// `source` starts with a fraction of the texture, in 65,536ths.
    pub(crate) const REPEAT: u8 = 2;
    /// A rounded box: `source` holds its corner radius and the thickness of its outline.
    pub(crate) const SHAPE: u8 = 4;
    /// `position`, `size` and `source` are three corners, and `flash` their coverage.
    pub(crate) const TRIANGLE: u8 = 8;
    pub(crate) const FLASH: u8 = 16;
    pub(crate) const ADDITIVE: u8 = 32;
    pub(crate) const MIPMAPPED: u8 = 64;
    /// `source` is all of a mipmapped texture, so no other picture lies just past its edges.
    pub(crate) const WHOLE: u8 = 128;
}

/// Where a texture's texels are on the GPU: all that packing a sprite needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Region {
    pub(crate) size: Vec2,
    /// Left, top, width and height.
    pub(crate) texels: [u16; 4],
    pub(crate) page: u8,
    pub(crate) flags: u8,
    /// The texture itself, if it is not in the atlas.
    pub(crate) standalone: Option<Texture>,
}

impl Region {
    pub(crate) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    /// The centre.
    pub(crate) position: [f32; 2],
    /// Negative when mirrored.
    pub(crate) size: [f32; 2],
    /// Left, top, width and height in texels.
    pub(crate) source: [u16; 4],
    pub(crate) rotation: f32,
    pub(crate) tint: u32,
    pub(crate) flash: [u8; 4],
    /// With the [`emissive_bit`] above it.
    pub(crate) page: u8,
    pub(crate) flags: u8,
    /// Which of its chunk's materials it has, from 1; 0 is the default. The GPU ignores it.
    pub(crate) material: u16,
}

impl Instance {
    pub(crate) const BYTES: usize = size_of::<Self>();

    #[inline(always)]
    pub(crate) fn sprite(transform: &Transform, sprite: &Sprite, region: &Region) -> Self {
        let (extent, source, kept_flags) = match sprite.source {
            None => (region.size, region.texels, u8::MAX),
            Some(rect) => {
                let source = source_texels(rect, region);
                let lost = u8::from(source != region.texels) * flags::WHOLE;
                (rect.size().max(Vec2::ZERO), source, !lost)
            }
        };
        let size = extent * transform.scale;
        let mut to_centre = (0.5 - sprite.origin) * size;
        if transform.rotation != 0.0 && to_centre != Vec2::ZERO {
            to_centre = Vec2::from_angle(transform.rotation).rotate(to_centre);
        }
        let mirrored = |side: f32, flip| f32::from_bits(side.to_bits() ^ u32::from(flip) << 31);
        let mut instance = Self {
            position: (transform.position + to_centre).into(),
            size: [
                mirrored(size.x, sprite.flip_x),
                mirrored(size.y, sprite.flip_y),
            ],
            source,
            rotation: transform.rotation,
            tint: pack_color(sprite.tint),
            flash: [0; 4],
            page: region.page | emissive_bit(sprite.emissive),
            flags: (region.flags & kept_flags) | blend_flag(sprite.blend),
            material: 0,
        };
        if sprite.flash > 0.0 {
            let [r, g, b] = sprite.flash_color;
            instance.flash = [r, g, b, (sprite.flash * 255.0 + 0.5) as u8];
            instance.flags |= flags::FLASH;
        }
        instance
    }

    /// All of a texture, stretched over `rect`.
    pub(crate) fn stretched(rect: Rect, region: &Region, color: Color) -> Self {
        Self {
            position: rect.center().into(),
            size: rect.size().into(),
            source: region.texels,
            tint: pack_color(color),
            page: region.page,
            flags: region.flags,
            ..Self::zeroed()
        }
    }

    /// An anti-aliased box with round corners, filled from its edge inwards to `thickness`.
    pub(crate) fn shape(rect: Rect, radius: f32, thickness: f32, color: Color) -> Self {
        Self {
            source: bytemuck::cast([radius, thickness]),
            flags: flags::SHAPE,
            ..Self::stretched(rect, &Region::default(), color)
        }
    }

    /// A triangle whose corners are each opaque or clear.
    pub(crate) fn triangle([a, b, c]: [(Vec2, bool); 3], color: Color) -> Self {
        Self {
            position: a.0.into(),
            size: b.0.into(),
            source: bytemuck::cast(c.0.to_array()),
            tint: pack_color(color),
            flash: [a.1, b.1, c.1, false].map(|opaque| 255 * u8::from(opaque)),
            flags: flags::TRIANGLE,
            ..Self::zeroed()
        }
    }

    /// How far a quad may extend from its centre.
    #[inline(always)]
    pub(crate) fn reach(&self) -> Vec2 {
        let half = Vec2::from(self.size).abs() * 0.5;
        if self.rotation == 0.0 {
            half
        } else {
            Vec2::splat(half.x + half.y)
        }
    }

    /// Whether a quad may show between the corners `min` and `max`. Never, if its place is NaN.
    #[inline(always)]
    pub(crate) fn touches(&self, min: Vec2, max: Vec2) -> bool {
        let centre = Vec2::from(self.position);
        let overlaps = |low: Vec2, high: Vec2| {
            let lesser = f32x4::from([min.x, min.y, low.x, low.y]);
            (lesser.simd_le(f32x4::from([high.x, high.y, max.x, max.y]))).all()
        };
        // Most have their centre in view, which is quicker to tell.
        overlaps(centre, centre) || overlaps(centre - self.reach(), centre + self.reach())
    }

    #[inline(always)]
    pub(crate) fn needs_full_shader(&self) -> bool {
        needs_full_shader(self.flags)
    }
}

#[inline(always)]
pub(crate) fn needs_full_shader(instance_flags: u8) -> bool {
    instance_flags & !flags::ADDITIVE != 0
}

#[inline(always)]
pub(crate) fn blend_flag(blend: Blend) -> u8 {
    if blend == Blend::Additive {
        flags::ADDITIVE
    } else {
        0
    }
}

#[inline(always)]
pub(crate) fn emissive_bit(is_emissive: bool) -> u8 {
    u8::from(is_emissive) << 7
}

/// Added to a small number, it leaves that number, rounded, in the low bits of the sum. Unlike a
/// cast, that takes one instruction.
const ROUNDER: f32 = 8_388_608.0;

/// Rounds to a whole number from 0 to `max`, which is at most 65,535.
#[inline(always)]
fn round_within(value: f32, max: f32) -> u32 {
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < max { value } else { max };
    (value + ROUNDER).to_bits() & 0xffff
}

#[inline(always)]
pub(crate) fn pack_color(color: Color) -> u32 {
    let scaled = f32x4::from(color.to_array()) * 255.0;
    // The mask also turns a NaN into zero.
    let scaled = (scaled & scaled.simd_gt(f32x4::ZERO)).fast_min(f32x4::splat(255.0));
    let [red_green, blue_alpha] = bytemuck::cast::<_, [u64; 2]>((scaled + ROUNDER).to_array());
    // Each channel is now the low byte of its word, with zeroes just above it.
    let bytes = (red_green | blue_alpha << 16) & 0x00ff_00ff_00ff_00ff;
    (bytes | bytes >> 24) as u32
}

/// `rect` as texels of the GPU's texture, kept inside the region so that no neighbour shows.
#[inline(always)]
fn source_texels(rect: Rect, region: &Region) -> [u16; 4] {
    let whole = |value: Vec2, max: Vec2| {
        (
            round_within(value.x, max.x) as u16,
            round_within(value.y, max.y) as u16,
        )
    };
    if region.has(flags::REPEAT) {
        let most = vec2(65_535.0, 65_535.0);
        let (x, y) = whole((rect.min() / region.size).fract_gl() * 65_536.0, most);
        let (width, height) = whole(rect.size(), most);
        return [x, y, width, height];
    }
    let (left, top) = whole(rect.min(), region.size - 1.0);
    let (right, bottom) = whole(rect.max(), region.size);
    let (width, height) = (
        right.saturating_sub(left).max(1),
        bottom.saturating_sub(top).max(1),
    );
    [
        region.texels[0] + left,
        region.texels[1] + top,
        width,
        height,
    ]
}

/// One corner of a mesh's triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MeshVertex {
    pub(crate) position: [f32; 2],
    /// From 0 to 1 across `source`.
    pub(crate) uv: [f32; 2],
    pub(crate) source: [u16; 4],
    pub(crate) tint: u32,
    pub(crate) page: u8,
    pub(crate) flags: u8,
    pub(crate) padding: u16,
}
