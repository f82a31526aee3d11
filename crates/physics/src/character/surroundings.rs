//! What could block one character, gathered as it moves.

use super::obstacle::{Outline, Side, expand};
use super::shape::{CharacterShape, add_corners};
use crate::parts::Rank;
use crate::{BodyKind, Physics};
use njin_core::{Rect, Transform, Vec2, vec2};
use njin_ecs::{Entity, Registry};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The search covers this many extra pixels, so that most ticks need only one.
const MARGIN: f32 = 5.0;
/// Ground that goes farther in one tick has teleported, and leaves its rider behind.
const MAX_PLATFORM_MOVE: f32 = 128.0;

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
    /// The character or the descendant that it is in the way of.
    pub(super) own: Entity,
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
    own: CharacterShape,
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
        let bounds = scratch.own.gather(&physics.mirror, world, entity);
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

    /// Collects the obstacles that the character could hit in the box from `a` to `b`, unless they
    /// are already collected.
    pub(super) fn cover(&mut self, a: Vec2, b: Vec2) {
        if self
            .covered
            .is_some_and(|area| area.contains(a) && area.contains(b))
        {
            return;
        }
        let area = *self.covered.insert(Rect::from_corners(a, b).grown(MARGIN));
        let (low, high) = (self.bounds.min(), self.bounds.max());
        let Scratch {
            passable,
            own,
            corners,
            sides,
            obstacles,
        } = self.scratch;
        sides.clear();
        obstacles.clear();
        let min = self.origin + area.min() + low;
        let max = self.origin + area.max() + high;
        self.physics.solids_near(self.entity, min, max, |found| {
            let owner = found.part.owner.map(|(owner, _)| owner);
            let mut lineage = self.world.lineage(found.part.entity);
            // A character's own descendants move with it, so they would push it along for ever.
            if owner.is_some_and(|owner| passable.contains(&owner))
                || found.part.kind() != BodyKind::Dynamic && lineage.any(|e| e == self.entity)
            {
                return;
            }
            let Some(met) = own.bounds_meeting(found.part) else {
                return;
            };
            let surface = Surface {
                entity: found.part.entity,
                velocity: self.physics.surface_velocity(found.part, self.origin),
                dynamic: owner.filter(|_| found.part.kind() == BodyKind::Dynamic),
            };
            corners.clear();
            let radius = add_corners(&found.piece.convex, found.pose_from(self.origin), corners);
            let (one_way, rank) = (found.piece.one_way, found.rank());
            let mut add = |own: Entity, own_corners: &[Vec2], own_radius: f32| {
                let first = sides.len();
                expand(corners, own_corners, sides);
                let (sides, radius) = (first..sides.len(), radius + own_radius);
                obstacles.push(Obstacle {
                    surface,
                    own,
                    one_way,
                    rank,
                    sides,
                    radius,
                });
            };
            if one_way {
                // A rounded character that drops through a platform would catch on the corner of
                // the next.
                let (low, high) = (met.min(), met.max());
                return add(
                    self.entity,
                    &[low, vec2(high.x, low.y), high, vec2(low.x, high.y)],
                    0.0,
                );
            }
            for (entity, corners, radius) in own.pieces_meeting(found.part) {
                add(entity, corners, radius);
            }
        });
        // The order of finding depends on the frame rate, and the first of two equal hits wins.
        obstacles.sort_unstable_by_key(|obstacle| (obstacle.rank, obstacle.sides.start));
    }

    pub(super) fn obstacles(&self) -> impl Iterator<Item = (&Obstacle, Outline<'_>)> {
        self.scratch.obstacles.iter().map(|obstacle| {
            let sides = &self.scratch.sides[obstacle.sides.clone()];
            let radius = obstacle.radius;
            (obstacle, Outline { sides, radius })
        })
    }

    pub(super) fn place_of(&self, entity: Entity) -> Option<Transform> {
        self.world.global_transform(entity)
    }

    /// How far the point of `ground` under the character's feet has moved since it was at `before`.
    pub(super) fn platform_motion(&self, ground: Entity, before: Transform) -> Option<Vec2> {
        let now = self.place_of(ground).filter(|now| *now != before)?;
        let lever =
            self.origin - before.position + vec2(self.bounds.center().x, self.bounds.max().y);
        let swing = Vec2::from_angle(now.rotation - before.rotation).rotate(lever) - lever;
        Some(now.position - before.position + swing)
            .filter(|platform_motion| platform_motion.length() <= MAX_PLATFORM_MOVE)
    }
}
