//! How a platformer moves over floors, slopes, steps and ceilings.

use super::mover::{Hit, Mover};
use njin_core::{Vec2, vec2};

/// A [`Mover`] that tells ground from walls by their slope.
pub(super) struct GroundMover<'m, 'a> {
    pub(super) mover: &'m mut Mover<'a>,
    /// The smallest upward component that a surface's normal may have to count as ground.
    pub(super) min_up: f32,
}

impl GroundMover<'_, '_> {
    fn is_ground(&self, hit: &Hit) -> bool {
        -hit.normal.y >= self.min_up
    }

    /// Moves horizontally by `across`, up slopes and steps of `step_height`. Returns the wall that
    /// stopped it.
    pub(super) fn walk(&mut self, across: f32, step_height: f32) -> Option<Hit> {
        let mut left = vec2(across, 0.0);
        for _ in 0..6 {
            let (hit, rest) = self.mover.advance(left)?;
            if !self.is_ground(&hit) {
                return (!self.step_up(rest.x, step_height)).then_some(hit);
            }
            left = vec2(rest.x, -rest.x * hit.normal.x / hit.normal.y);
        }
        None
    }

    fn step_up(&mut self, across: f32, height: f32) -> bool {
        let start = self.mover.at;
        if height > 0.0 {
            self.mover.advance(vec2(0.0, -height));
            let risen = start.y - self.mover.at.y;
            if self.mover.advance(vec2(across, 0.0)).is_none()
                && self.snap_to_ground(risen).is_some()
            {
                return true;
            }
        }
        self.mover.at = start;
        false
    }

    /// How far the steepest walkable slope descends over a horizontal distance.
    pub(super) fn steepest_drop(&self, across: f32) -> f32 {
        across.abs() * (1.0 - self.min_up * self.min_up).sqrt() / self.min_up
    }

    /// Puts the character on the ground, if that is at most `reach` below.
    pub(super) fn snap_to_ground(&mut self, reach: f32) -> Option<Hit> {
        let (start, slack) = (self.mover.at, self.mover.tolerance * 3.0);
        let hit = self.mover.cast(Vec2::Y, reach + slack / self.min_up)?;
        if self.is_ground(&hit) {
            self.mover.at.y += hit.distance.max(-slack);
            return Some(hit);
        }
        // At the foot of a steep slope, or wedged between two, something else holds it up.
        self.mover.at.y += hit.distance.max(0.0);
        let downhill = Vec2::Y
            .reject_from_normalized(hit.normal)
            .normalize_or(Vec2::Y);
        match self.mover.cast(downhill, slack * 2.0) {
            Some(other) if self.is_ground(&other) => Some(other),
            Some(mut other) => {
                other.normal = Vec2::NEG_Y;
                Some(other)
            }
            None => {
                self.mover.at = start;
                None
            }
        }
    }

    /// Goes down by `depth`, sliding down steep slopes.
    pub(super) fn fall(&mut self, depth: f32) {
        if let Some((hit, rest)) = self.mover.advance(vec2(0.0, depth))
            && !self.is_ground(&hit)
        {
            self.mover.advance(rest.reject_from_normalized(hit.normal));
        }
    }

    /// Goes up by `height`, round corners within `corner_reach`. Returns whether a ceiling stopped it.
    pub(super) fn rise(&mut self, height: f32, corner_reach: f32) -> bool {
        let Some((hit, rest)) = self.mover.advance(vec2(0.0, -height)) else {
            return false;
        };
        let onward = if hit.normal.y < self.min_up {
            rest.reject_from_normalized(hit.normal)
        } else if let Some(step) = self.mover.sidestep(&hit, corner_reach) {
            self.mover.at += step;
            rest
        } else {
            return true;
        };
        self.mover.advance(onward).is_some()
    }

    /// The side, -1 or 1, on which it touches a wall, trying `first` first.
    pub(super) fn wall(&mut self, first: f32) -> Option<f32> {
        [first, -first].into_iter().find(|&side| {
            let hit = self.mover.cast(vec2(side, 0.0), 0.5);
            hit.is_some_and(|hit| hit.normal.y.abs() < 0.25)
        })
    }
}
