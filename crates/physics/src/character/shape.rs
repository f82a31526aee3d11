//! A character's own shape.

use crate::GridCollider;
use crate::mirror::Mirror;
use crate::parts::Part;
use crate::shape::{Convex, to_vec2};
use njin_core::{Rect, Vec2};
use njin_ecs::{Children, Entity, Registry};
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use std::ops::Range;

/// The convex pieces of one character, relative to its position. The buffers are reused for each
/// character.
#[derive(Default)]
pub(super) struct CharacterShape {
    corners: Vec<Vec2>,
    pieces: Vec<Piece>,
    unvisited: Vec<Entity>,
}

struct Piece {
    entity: Entity,
    corners: Range<usize>,
    radius: f32,
    bounds: Aabb,
    surface: GridCollider,
}

impl CharacterShape {
    /// Collects the collider of `character` and the solid colliders of the descendants that share
    /// its body. Returns their bounds.
    pub(super) fn gather(&mut self, mirror: &Mirror, world: &Registry, character: Entity) -> Rect {
        self.corners.clear();
        self.pieces.clear();
        if let Some(part) = mirror.part_of(character) {
            self.add(part, Pose::from_parts(Vector::ZERO, part.pose.rotation));
        }
        let children = |entity| world.get::<Children>(entity).into_iter().flatten();
        self.unvisited.extend(children(character));
        while let Some(entity) = self.unvisited.pop() {
            self.unvisited.extend(children(entity));
            if let Some(part) = mirror.part_of(entity)
                && part.belongs_to(character)
                && !part.sensor
                && part.pieces.iter().all(|piece| !piece.one_way)
                && let Some(body) = mirror.bodies.get(character)
            {
                self.add(
                    part,
                    Pose::new(Vector::ZERO, body.place.rotation) * part.local,
                );
            }
        }
        bounds(self.pieces.iter()).unwrap_or(Rect::at(Vec2::ZERO, Vec2::ZERO))
    }

    fn add(&mut self, part: &Part, frame: Pose) {
        for piece in part.pieces.iter() {
            let (first, pose) = (self.corners.len(), frame.prepend_translation(piece.offset));
            let radius = add_corners(&piece.convex, pose, &mut self.corners);
            self.pieces.push(Piece {
                entity: part.entity,
                corners: first..self.corners.len(),
                bounds: piece.bounds.transform_by(&frame),
                surface: part.surface,
                radius,
            });
        }
    }

    /// The entity, corners and radius of each piece that `other` blocks.
    pub(super) fn pieces_meeting(
        &self,
        other: &Part,
    ) -> impl Iterator<Item = (Entity, &[Vec2], f32)> {
        self.meeting(other.surface).map(|piece| {
            let corners = &self.corners[piece.corners.clone()];
            (piece.entity, corners, piece.radius)
        })
    }

    /// The bounds of the pieces that `other` blocks, if there are any.
    pub(super) fn bounds_meeting(&self, other: &Part) -> Option<Rect> {
        bounds(self.meeting(other.surface))
    }

    fn meeting(&self, other: GridCollider) -> impl Iterator<Item = &Piece> {
        let pieces = self.pieces.iter();
        pieces.filter(move |piece| piece.surface.meets(other))
    }
}

fn bounds<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<Rect> {
    let each = pieces.map(|piece| piece.bounds);
    let all = each.reduce(|all, next| all.merged(&next))?;
    Some(Rect::from_corners(to_vec2(all.mins), to_vec2(all.maxs)))
}

/// Appends the corners of a piece, and returns the radius that rounds them.
pub(super) fn add_corners(convex: &Convex, pose: Pose, corners: &mut Vec<Vec2>) -> f32 {
    convex.with_corners(|points, radius| {
        corners.extend(points.iter().map(|&point| to_vec2(pose * point)));
        radius
    })
}
