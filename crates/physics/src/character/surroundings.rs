//! What could block one character, gathered as it moves.

use super::obstacle::{Outline, Side, grow};
use crate::parts::Rank;
use crate::shape::{Convex, plain, vector};
use crate::{BodyKind, Physics};
use njin_core::{Rect, Transform, Vec2, vec2};
use njin_ecs::{Entity, Registry};
use rapier2d::math::Pose;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Gathering this many pixels more than is asked for serves most ticks with one search.
const MARGIN: f32 = 5.0;
/// Ground that goes farther in one tick has teleported, and leaves its rider behind.
const LONGEST_RIDE: f32 = 128.0;

/// What an obstacle is part of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) entity: Entity,
    pub(super) velocity: Vec2,
    /// Its body, if that is dynamic.
    pub(super) dynamic: Option<Entity>,
}

pub(super) struct Obstacle {
    pub(super) surface: Surface,
    pub(super) one_way: bool,
    rank: (Rank, usize),
    sides: Range<usize>,
    radius: f32,
}

/// Kept between ticks, so that a steady one allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    /// The characters that block no other.
    pub(super) passable: FxHashSet<Entity>,
    own_corners: Vec<Vec2>,
    /// The corners and radius of each of the character's own pieces.
    own_pieces: Vec<(Range<usize>, f32)>,
    corners: Vec<Vec2>,
    sides: Vec<Side>,
    obstacles: Vec<Obstacle>,
}

/// All its points are relative to `origin`, where the character began the tick.
pub(super) struct Surroundings<'a> {
    physics: &'a Physics,
    world: &'a Registry,
    scratch: &'a mut Scratch,
    entity: Entity,
    origin: Vec2,
    bounds: Rect,
    covered: Option<Rect>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(
        physics: &'a Physics,
        world: &'a Registry,
        scratch: &'a mut Scratch,
        entity: Entity,
        origin: Vec2,
    ) -> Self {
        scratch.own_corners.clear();
        scratch.own_pieces.clear();
        let mut bounds = Rect::at(Vec2::ZERO, Vec2::ZERO);
        if let Some(part) = physics.mirror.part_of(entity) {
            let turned = Pose::from_parts(vector(Vec2::ZERO), part.pose.rotation);
            for piece in &part.pieces {
                let first = scratch.own_corners.len();
                let pose = turned.prepend_translation(piece.offset);
                let radius = add_corners(&piece.convex, pose, &mut scratch.own_corners);
                scratch
                    .own_pieces
                    .push((first..scratch.own_corners.len(), radius));
            }
            let all = part.bounds.transform_by(&turned);
            bounds = Rect::from_corners(plain(all.mins), plain(all.maxs));
        }
        Self {
            physics,
            world,
            scratch,
            entity,
            origin,
            bounds,
            covered: None,
        }
    }

    /// Makes sure of every obstacle to a character anywhere between two corners.
    pub(super) fn cover(&mut self, a: Vec2, b: Vec2) {
        if self
            .covered
            .is_some_and(|area| area.contains(a) && area.contains(b))
        {
            return;
        }
        let area = *self.covered.insert(Rect::from_corners(a, b).grown(MARGIN));
        let (low, high) = (self.bounds.min(), self.bounds.max());
        // A rounded character that drops through a platform would catch on the corner of the next.
        let own_box = [low, vec2(high.x, low.y), high, vec2(low.x, high.y)];
        let Scratch {
            passable,
            own_corners,
            own_pieces,
            corners,
            sides,
            obstacles,
        } = self.scratch;
        sides.clear();
        obstacles.clear();
        let (min, max) = (
            self.origin + area.min() + low,
            self.origin + area.max() + high,
        );
        self.physics.solids_near(self.entity, min, max, |found| {
            let owner = found.part.owner.map(|(owner, _)| owner);
            if owner.is_some_and(|owner| passable.contains(&owner)) {
                return;
            }
            let surface = Surface {
                entity: found.part.entity,
                velocity: self.physics.surface_velocity(found.part, self.origin),
                dynamic: owner.filter(|_| found.part.kind() == BodyKind::Dynamic),
            };
            corners.clear();
            let radius = add_corners(&found.piece.convex, found.pose_from(self.origin), corners);
            let (one_way, rank) = (found.piece.one_way, found.rank());
            let mut add = |own: &[Vec2], own_radius: f32| {
                let first = sides.len();
                grow(corners, own, sides);
                let (sides, radius) = (first..sides.len(), radius + own_radius);
                obstacles.push(Obstacle {
                    surface,
                    one_way,
                    rank,
                    sides,
                    radius,
                });
            };
            if one_way {
                return add(&own_box, 0.0);
            }
            for (piece, radius) in own_pieces.iter() {
                add(&own_corners[piece.clone()], *radius);
            }
        });
        // The order of finding depends on the frame rate, and the first of two equal hits wins.
        obstacles.sort_unstable_by_key(|obstacle| (obstacle.rank, obstacle.sides.start));
    }

    pub(super) fn obstacles(&self) -> impl Iterator<Item = (&Obstacle, Outline<'_>)> {
        self.scratch.obstacles.iter().map(|obstacle| {
            let sides = &self.scratch.sides[obstacle.sides.clone()];
            (
                obstacle,
                Outline {
                    sides,
                    radius: obstacle.radius,
                },
            )
        })
    }

    pub(super) fn place_of(&self, entity: Entity) -> Option<Transform> {
        self.world.global_transform(entity)
    }

    /// How far the point of `ground` under the character's feet has moved since it was at `before`.
    pub(super) fn ride(&self, ground: Entity, before: Transform) -> Option<Vec2> {
        let now = self.place_of(ground).filter(|now| *now != before)?;
        let lever =
            self.origin - before.position + vec2(self.bounds.center().x, self.bounds.max().y);
        let swing = Vec2::from_angle(now.rotation - before.rotation).rotate(lever) - lever;
        Some(now.position - before.position + swing).filter(|ride| ride.length() <= LONGEST_RIDE)
    }
}

/// Appends the corners of a piece, and returns the radius that rounds them.
fn add_corners(convex: &Convex, pose: Pose, corners: &mut Vec<Vec2>) -> f32 {
    let mut add = |points: &[_]| corners.extend(points.iter().map(|&point| plain(pose * point)));
    match convex {
        Convex::Rect(rect) => {
            let (half, mirrored) = (
                rect.half_extents,
                rect.half_extents * vector(vec2(-1.0, 1.0)),
            );
            add(&[-half, -mirrored, half, mirrored]);
            0.0
        }
        Convex::Circle(circle) => {
            add(&[vector(Vec2::ZERO)]);
            circle.radius
        }
        Convex::Capsule(capsule) => {
            add(&[capsule.segment.a, capsule.segment.b]);
            capsule.radius
        }
        Convex::Polygon(polygon) => {
            add(polygon.points());
            0.0
        }
    }
}
