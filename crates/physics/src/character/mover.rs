//! Collide-and-slide movement for one character.

use super::obstacle::Outline;
use super::surroundings::{Obstacle, Surface, Surroundings};
use njin_core::{Vec2, vec2};
use njin_ecs::Entity;

/// How far a buried character looks for a free place, in pixels.
const ESCAPE_REACH: [f32; 3] = [16.0, 96.0, 512.0];

/// What stopped a movement.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The distance to the contact; negative if the two already overlap a little.
    pub(super) distance: f32,
    pub(super) normal: Vec2,
    pub(super) surface: Surface,
    /// The character or the descendant whose collider was stopped.
    pub(super) own: Entity,
    /// How far the obstacle extends along `normal.perp()`, and the other way.
    extents: [f32; 2],
}

/// One character during one tick.
///
/// The character rests exactly against what it touches, and an overlap within the tolerance is not
/// a collision. So it does not catch on the seams between colliders, and it fits a gap of its own
/// size.
pub(super) struct Mover<'a> {
    pub(super) around: Surroundings<'a>,
    /// Relative to where the character began the tick.
    pub(super) at: Vec2,
    pub(super) tolerance: f32,
    pub(super) delta: f32,
    /// The smallest upward component of the normal at which a one-way platform supports the
    /// character. With `None`, it passes through them all.
    pub(super) one_way: Option<f32>,
    pub(super) ignored: Option<Entity>,
}

impl Mover<'_> {
    /// What the character would hit within `length` along the unit vector `way`.
    pub(super) fn cast(&mut self, way: Vec2, length: f32) -> Option<Hit> {
        self.around.cover(self.at, self.at + way * length);
        let mut first: Option<(f32, Vec2, &Obstacle, Outline<'_>)> = None;
        for (obstacle, outline) in self.around.obstacles() {
            let Some((distance, normal)) = outline.enter(self.at, way, length, self.tolerance)
            else {
                continue;
            };
            let passes = obstacle.one_way
                && !(self.holds(normal) && outline.gap(self.at).0 > -1.5 * self.tolerance);
            if !passes
                && self.ignored != Some(obstacle.surface.entity)
                && first.is_none_or(|(nearest, ..)| distance < nearest)
            {
                first = Some((distance, normal, obstacle, outline));
            }
        }
        let (distance, normal, obstacle, outline) = first?;
        let distance = distance + self.tolerance / normal.dot(way);
        let contact = self.at + way * distance.max(0.0);
        let extents = [normal.perp(), -normal.perp()].map(|side| outline.extent(contact, side));
        Some(Hit {
            distance,
            normal,
            surface: obstacle.surface,
            own: obstacle.own,
            extents,
        })
    }

    fn holds(&self, normal: Vec2) -> bool {
        self.one_way.is_some_and(|least| -normal.y >= least)
    }

    /// Moves until something is hit, and returns that with the rest of the motion.
    pub(super) fn advance(&mut self, motion: Vec2) -> Option<(Hit, Vec2)> {
        let (way, length) = (motion.try_normalize()?, motion.length());
        let Some(hit) = self.cast(way, length) else {
            self.at += motion;
            return None;
        };
        let done = way * hit.distance.max(0.0);
        self.at += done;
        Some((hit, motion - done))
    }

    /// Moves, sliding along whatever is hit, and tells `touched` of each.
    pub(super) fn slide(&mut self, motion: Vec2, mut touched: impl FnMut(&Hit)) {
        let mut left = motion;
        for _ in 0..4 {
            let Some((hit, rest)) = self.advance(left) else {
                return;
            };
            touched(&hit);
            left = rest.reject_from_normalized(hit.normal);
            // Sliding backwards would shake it in a sharp corner.
            if left.dot(motion) <= 1e-6 {
                return;
            }
        }
    }

    /// The sideways step of at most `reach` that clears the obstacle just hit, if nothing blocks
    /// the character after that step.
    pub(super) fn sidestep(&mut self, hit: &Hit, reach: f32) -> Option<Vec2> {
        let start = self.at;
        let sides = [hit.normal.perp(), -hit.normal.perp()];
        sides
            .into_iter()
            .zip(hit.extents)
            .find_map(|(side, extent)| {
                let step = side * extent;
                let free = extent <= reach
                    && self.advance(step).is_none()
                    && self.cast(-hit.normal, 1.0).is_none();
                self.at = start;
                free.then_some(step)
            })
    }

    /// Pushes the character out of whatever overlaps it. Returns whether it was crushed between
    /// solids and had to search for a free place.
    pub(super) fn depenetrate(&mut self) -> bool {
        let start = self.at;
        for _ in 0..8 {
            match self.deepest(self.tolerance / 4.0) {
                Some((depth, normal)) => self.at += normal * depth,
                None => return false,
            }
        }
        if self.deepest(self.tolerance).is_none() {
            return false;
        }
        self.at = start;
        self.at = ESCAPE_REACH
            .into_iter()
            .find_map(|reach| self.nearest_free(reach))
            .unwrap_or(start);
        true
    }

    /// The deepest overlap of more than `least`, and the way out of it.
    fn deepest(&mut self, least: f32) -> Option<(f32, Vec2)> {
        self.around.cover(self.at, self.at);
        let mut deepest = None;
        for (obstacle, outline) in self.around.obstacles() {
            let (gap, normal) = outline.gap(self.at);
            // A one-way platform lifts only what was above it before it moved.
            let risen = obstacle.surface.velocity.dot(normal) * self.delta;
            let lifts = self.holds(normal) && risen > 0.0 && -gap <= risen + self.tolerance;
            // The solver moves a dynamic body out of the character.
            let pushes = if obstacle.one_way {
                lifts
            } else {
                obstacle.surface.dynamic.is_none()
            };
            if pushes && -gap > deepest.map_or(least, |(depth, _)| depth) {
                deepest = Some((-gap, normal));
            }
        }
        deepest
    }

    /// The nearest free place in eight directions. On a tie, up wins.
    fn nearest_free(&mut self, mut reach: f32) -> Option<Vec2> {
        let (start, mut found) = (self.at, None);
        self.around.cover(start - reach, start + reach);
        for (x, y) in [
            (0, -1),
            (-1, 0),
            (1, 0),
            (0, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ] {
            let way = vec2(x as f32, y as f32).normalize();
            let mut distance = 0.0;
            while distance < reach {
                self.at = start + way * distance;
                match self.deepest(self.tolerance) {
                    // Landing exactly on the far side finds a gap of the character's own size.
                    Some((depth, normal)) => {
                        distance += if normal.dot(way) > 0.5 {
                            depth
                        } else {
                            depth.max(1.0)
                        }
                    }
                    None => (reach, found) = (distance, Some(self.at)),
                }
            }
        }
        self.at = start;
        found
    }
}
