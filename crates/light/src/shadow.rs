//! How much of a light one point sees. `light.wgsl` does the same for pixels.

use crate::edges::Edge;
use crate::placed::{Placed, smoothstep};
use njin_core::{Vec2, vec2};

/// An edge is cut off this far in front of the point, so that nothing is divided by zero.
const NEAR: f32 = 1e-12;

/// From 0 in shadow to 1.
///
/// The light's source is a line across the way to it, in 32 parts. A ray is blocked where it leaves
/// an occluder, and fades while it is inside one.
pub(crate) fn visibility(
    light: &Placed,
    point: Vec2,
    edges: &[Edge],
    softness: f32,
    wall_depth: f32,
) -> f32 {
    let (toward, distance) = light.seen_from(point).normalize_and_length();
    let (mut blocked, mut inside, mut travelled) = (0_u32, 0, 0.0_f32);
    for edge in edges {
        let [a, b] = edge.map(|end| end - point);
        let along = vec2(a.dot(toward), b.dot(toward));
        let side = vec2(toward.perp_dot(a), toward.perp_dot(b));
        let is_exit = a.perp_dot(b) < 0.0;
        let at = along.x + (along.y - along.x) * side.x / (side.x - side.y);
        if (side.x > 0.0) != (side.y > 0.0) && at > 0.0 && at < distance {
            inside += if is_exit { -1 } else { 1 };
            travelled = travelled.max(at);
            if is_exit && softness == 0.0 {
                return 0.0;
            }
        }
        if is_exit && softness > 0.0 {
            blocked |= covered(along, side, distance, softness);
        }
    }
    let fade = match inside > 0 && !light.is_directional {
        true => 1.0 - smoothstep(travelled / wall_depth),
        false => 1.0,
    };
    fade * blocked.count_zeros() as f32 / 32.0
}

/// The parts of the source that an edge hides.
fn covered(along: Vec2, side: Vec2, distance: f32, softness: f32) -> u32 {
    if along.max_element() <= NEAR || along.min_element() >= distance {
        return 0;
    }
    let slope = (side.y - side.x) / (along.y - along.x);
    let below = |along: f32, side: f32| {
        let cut = along.min(distance).max(NEAR);
        let side = if cut == along {
            side
        } else {
            side + (cut - along) * slope
        };
        let place = (side * distance / (cut * softness)).clamp(-1.0, 1.0);
        // The parts are narrower in the middle, so that the line acts as a disc.
        let parts = (16.5 + place * (24.0 - 8.0 * place * place)) as u32;
        ((1_u64 << parts) - 1) as u32
    };
    below(along.x, side.x) ^ below(along.y, side.y)
}
