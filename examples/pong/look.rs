//! The colours, and the two pictures, which are made in code.

use super::{ball, paddle};
use njin::prelude::*;

pub(crate) const NIGHT: Color = Color::hex(0x080a18);
pub(crate) const FLOOR: Color = Color::hex(0x11152e);
pub(crate) const LINES: Color = Color::hex(0x2c3566);
pub(crate) const MUTED: Color = Color::hex(0x8d97c9);
pub(crate) const BRIGHT: Color = Color::hex(0xf4f6ff);
pub(crate) const CYAN: Color = Color::hex(0x3de0f5);
pub(crate) const PINK: Color = Color::hex(0xff5c9d);

/// Sprites and effects are on layer 0, between these two.
pub(crate) const FLOOR_LAYER: i16 = -1;
pub(crate) const MENU_LAYER: i16 = 1;

/// Texels to a world unit, so that the pictures stay sharp in a large window.
const DETAIL: f32 = 2.0;
/// How far the light around a shape reaches.
const GLOW: f32 = 26.0;

/// White shapes, to be tinted.
pub(crate) struct Art {
    pub(crate) paddle: Texture,
    pub(crate) ball: Texture,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_keep::<Art>();
    systems.add(Phase::Startup, paint);
}

/// The transform that shows a piece of [`Art`] at its true size.
pub(crate) fn art_at(x: f32, y: f32) -> Transform {
    Transform::at(x, y).scale(Vec2::splat(1.0 / DETAIL))
}

fn paint(ctx: &mut Context) -> Result {
    let smooth = TextureOptions::new().filter(Filter::Linear);
    let add = |size| ctx.assets.graphics.add_texture(capsule(size), smooth);
    let art = Art {
        paddle: add(paddle::SIZE)?,
        ball: add(Vec2::splat(2.0 * ball::RADIUS))?,
    };
    ctx.state.insert(art);
    Ok(())
}

/// An upright, glowing bar with round ends. If `size` is square, that is a disc.
fn capsule(size: Vec2) -> Image {
    let texels = ((size + 2.0 * GLOW) * DETAIL).as_uvec2();
    let radius = size.x / 2.0;
    let spine = vec2(0.0, size.y / 2.0 - radius);
    Image::from_fn(texels.x, texels.y, |x, y| {
        let point = (uvec2(x, y).as_vec2() + 0.5 - texels.as_vec2() / 2.0) / DETAIL;
        let outside = point.distance(point.clamp(-spine, spine)) - radius;
        let body = (0.5 - outside * DETAIL).clamp(0.0, 1.0);
        let glow = 0.4 * math::powi((1.0 - outside / GLOW).clamp(0.0, 1.0), 3);
        Color::WHITE.alpha(body.max(glow))
    })
}
