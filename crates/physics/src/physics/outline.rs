//! The edges of colliders, for debugging and for shadows.

use crate::shape::{to_vec2, vector};
use crate::{BodyKind, Collider, Physics, Shape};
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use rapier2d::math::Vector;
use std::f32::consts::PI;

const ARC_STEPS: usize = 8;

impl Physics {
    /// Calls `draw` with the corners and colour of each convex piece in `view`.
    pub fn outlines(
        &self,
        view: Rect,
        mut draw: impl FnMut(&mut dyn Iterator<Item = Vec2>, Color),
    ) {
        self.pieces_in(view, |found| {
            let color = match found.part.kind() {
                _ if found.part.sensor => Color::rgb8(255, 220, 0),
                _ if found.piece.one_way => Color::rgb8(255, 140, 0),
                BodyKind::Static => Color::rgb8(0, 255, 0),
                BodyKind::Kinematic => Color::rgb8(0, 200, 255),
                BodyKind::Dynamic => Color::rgb8(255, 0, 255),
            };
            let pose = found.pose_from(Vec2::ZERO);
            let placed = |corner: Vector| to_vec2(pose * corner);
            let convex = &found.piece.convex;
            convex.with_corners(|corners, radius| {
                if radius > 0.0 {
                    let rounded = stadium(radius, corners[0].y.abs());
                    draw(&mut rounded.map(vector).map(placed), color);
                } else {
                    draw(&mut corners.iter().copied().map(placed), color);
                }
            });
        });
    }
}

impl Collider {
    /// Appends its corners in the world, for an entity at `at`. A curve has 16 sides to the circle.
    pub fn append_outline(&self, at: Transform, corners: &mut Vec<Vec2>) {
        let (axis, size) = (Vec2::from_angle(at.rotation), at.scale.abs());
        let place = |corner: Vec2| at.position + axis.rotate(self.offset * at.scale + corner);
        match self.shape {
            Shape::Rect(full) => {
                let signs = [Vec2::NEG_ONE, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
                corners.extend(signs.map(|sign| place(sign * full * size / 2.0)));
            }
            Shape::Circle(radius) => {
                corners.extend(stadium(radius * size.max_element(), 0.0).map(place));
            }
            Shape::Capsule { radius, height } => {
                let stem = height * size.y / 2.0 - radius * size.x;
                corners.extend(stadium(radius * size.x, stem.max(0.0)).map(place));
            }
            Shape::Polygon(ref own) => corners.extend(own.iter().map(|it| place(*it * at.scale))),
        }
    }
}

/// Two half circles, `stem` below and above the origin.
fn stadium(radius: f32, stem: f32) -> impl Iterator<Item = Vec2> {
    [1.0, -1.0].into_iter().flat_map(move |side| {
        let angles = (0..=ARC_STEPS).map(|step| step as f32 * PI / ARC_STEPS as f32);
        angles.map(move |angle| (Vec2::from_angle(angle) * radius + Vec2::Y * stem) * side)
    })
}
