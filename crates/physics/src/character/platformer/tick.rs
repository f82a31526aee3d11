//! One tick of a platformer.

use super::{Ground, JumpKind, Jumped, Landed, Platformer};
use crate::character::ground_mover::GroundMover;
use crate::character::mover::Mover;
use crate::character::{Controller, Remainder, TIME_EPSILON, TickOutput, count_down, or_zero};
use njin_core::{Vec2, math, vec2};

impl Controller for Platformer {
    fn tick(&mut self, mover: &mut Mover<'_>, placed: bool, output: &mut TickOutput<'_>) {
        let (entity, delta) = (output.entity, mover.delta);
        let min_up = (math::cos(self.max_slope) - 1e-4).max(0.05);
        mover.one_way = Some(min_up);
        let walker = &mut GroundMover { mover, min_up };

        self.follow_ground(walker, placed);
        // In the tick that it leaves a platform, it has been carried already.
        let drift = self.state.drift;
        self.run(delta);
        if std::mem::take(&mut self.intent.drop) {
            self.drop(walker);
        }
        if let Some(kind) = self.try_jump(delta) {
            output.events.trigger(Jumped { entity, kind });
        }
        if self.state.jumping && self.intent.released {
            self.velocity.y *= self.jump_cut;
            self.state.jumping = false;
        }

        self.velocity = or_zero(self.velocity);
        let was_grounded = self.is_grounded();
        let down = if was_grounded { 0.0 } else { self.fall(delta) };
        let across = (self.velocity.x + drift) * delta;
        if down < 0.0 && walker.rise(-down, self.corner_reach) {
            self.velocity.y = 0.0;
        }
        let step = if was_grounded { self.step_height } else { 0.0 };
        if let Some(wall) = walker.walk(across, step) {
            let pushes = output.push(&wall, vec2(across.signum(), 0.0), self.push_speed);
            let kept = if pushes {
                self.push_speed.min(self.velocity.x.abs())
            } else {
                0.0
            };
            (self.velocity.x, self.state.drift) = (kept * self.velocity.x.signum(), 0.0);
        }
        if down > 0.0 {
            walker.fall(down);
        }

        let ground = match was_grounded {
            true => walker.snap_to_ground(walker.steepest_drop(across) + self.step_height),
            false if self.velocity.y >= 0.0 => walker.snap_to_ground(0.0),
            false => None,
        };
        match ground {
            Some(hit) => {
                if !was_grounded {
                    let (ground, speed) = (hit.surface.entity, self.velocity.y);
                    output.events.trigger(Landed {
                        entity,
                        ground,
                        speed,
                    });
                }
                self.state.ground = Some(Ground {
                    place: walker.mover.around.place_of(hit.surface.entity),
                    ..hit.into()
                });
                self.stand();
            }
            None => self.leave_ground(),
        }
        self.update_timers(walker.wall(self.facing), delta);
    }

    fn remainder(&mut self) -> &mut Remainder {
        &mut self.state.remainder
    }
}

impl Platformer {
    /// Moves with the platform that it stands on, and leaves any solid that has moved into it.
    fn follow_ground(&mut self, walker: &mut GroundMover<'_, '_>, placed: bool) {
        if let Some(ground) = self.state.ground.filter(|_| !placed)
            && let Some(before) = ground.place
            && let Some(carried) = walker.mover.around.platform_motion(ground.entity, before)
        {
            walker.mover.ignored = Some(ground.entity);
            walker.mover.slide(carried, |_| ());
            walker.mover.ignored = None;
        }
        self.state.crushed = walker.mover.depenetrate();
        if placed {
            let ground = (self.velocity.y >= 0.0)
                .then(|| walker.snap_to_ground(0.0))
                .flatten();
            self.state.ground = ground.map(Ground::from);
            (self.state.off_ground, self.state.off_wall, self.state.drift) = (None, None, 0.0);
            if self.is_grounded() {
                self.stand();
            }
        }
    }

    fn stand(&mut self) {
        self.velocity.y = 0.0;
        let state = &mut self.state;
        (state.off_ground, state.air_jumps_used) = (Some(0.0), 0);
        (state.drift, state.no_steering) = (0.0, 0.0);
    }

    fn leave_ground(&mut self) {
        if let Some(ground) = self.state.ground.take() {
            self.state.drift = ground.velocity.x;
        }
    }

    fn ground_velocity(&self) -> Vec2 {
        self.state
            .ground
            .map_or(Vec2::ZERO, |ground| ground.velocity)
    }

    fn run(&mut self, delta: f32) {
        if self.is_stunned() || self.state.no_steering > 0.0 {
            return;
        }
        let steer = self.intent.steer;
        let rate = match (self.is_grounded(), steer != 0.0) {
            (true, true) => self.acceleration,
            (true, false) => self.braking,
            (false, true) => self.air_acceleration,
            (false, false) => self.air_braking,
        };
        let (target, change) = (steer * self.run_speed, (rate * delta).max(0.0));
        self.velocity.x = target
            .max(self.velocity.x - change)
            .min(self.velocity.x + change);
        if steer != 0.0 {
            self.facing = steer.signum();
        }
    }

    /// Sinks far enough into a one-way platform that it no longer holds.
    fn drop(&mut self, walker: &mut GroundMover<'_, '_>) {
        if !self.is_grounded() || self.is_stunned() {
            return;
        }
        let (start, one_way) = (walker.mover.at, walker.mover.one_way.take());
        let depth = walker.mover.tolerance * 4.0 / walker.min_up;
        let blocked = walker.mover.advance(vec2(0.0, depth)).is_some();
        walker.mover.one_way = one_way;
        if blocked {
            walker.mover.at = start;
            return;
        }
        self.velocity.y = self.ground_velocity().y.max(0.0);
        self.leave_ground();
        // Games usually bind dropping to down plus jump, which must not also jump.
        (self.state.off_ground, self.intent.jump) = (None, None);
    }

    fn try_jump(&mut self, delta: f32) -> Option<JumpKind> {
        let age = self.intent.jump? + delta;
        self.intent.jump = (age <= self.jump_buffer + TIME_EPSILON).then_some(age);
        if self.is_stunned() {
            return None;
        }
        let recent = |since: f32| since <= self.coyote_time.max(0.0) + TIME_EPSILON;
        let wall = self.state.off_wall.filter(|(_, since)| recent(*since));
        let kind = if self.state.off_ground.is_some_and(recent) {
            JumpKind::Ground
        } else if let Some(((side, _), speed)) = wall.zip(self.wall_jump_speed) {
            (self.velocity.x, self.facing) = (-side * speed, -side);
            self.state.no_steering = self.wall_jump_time;
            JumpKind::Wall
        } else if self.state.air_jumps_used < self.air_jumps {
            self.state.air_jumps_used += 1;
            JumpKind::Air
        } else {
            return None;
        };
        self.velocity.y = self.ground_velocity().y.min(0.0) - self.jump_speed;
        self.leave_ground();
        (self.intent.jump, self.state.off_ground, self.state.off_wall) = (None, None, None);
        self.state.jumping = true;
        Some(kind)
    }

    /// Applies gravity, and returns the distance fallen. That uses the mean speed, so that a jump
    /// is as high at any tick rate.
    fn fall(&mut self, delta: f32) -> f32 {
        let mut before = self.velocity.y;
        let gravity = if before < -1e-2 {
            self.gravity
        } else {
            self.fall_gravity
        };
        let mut cap = self.max_fall_speed;
        if let Some(speed) = self.wall_slide_speed.filter(|_| self.leans_on_wall()) {
            cap = cap.min(speed);
            before = before.min(cap);
        }
        self.velocity.y = (before + gravity * delta).min(cap);
        (before + self.velocity.y) / 2.0 * delta
    }

    fn leans_on_wall(&self) -> bool {
        !self.is_stunned()
            && self
                .wall()
                .is_some_and(|side| side * self.intent.steer > 0.0)
    }

    fn update_timers(&mut self, wall: Option<f32>, delta: f32) {
        let state = &mut self.state;
        if state.ground.is_none() {
            state.off_ground = state.off_ground.map(|since| since + delta);
        }
        let earlier = state.off_wall.map(|(side, since)| (side, since + delta));
        state.off_wall = wall.map(|side| (side, 0.0)).or(earlier);
        state.jumping &= self.velocity.y < 0.0;
        count_down(&mut state.stunned, delta);
        count_down(&mut state.no_steering, delta);
        self.state.wall_sliding =
            self.wall_slide_speed.is_some() && self.velocity.y > 0.0 && self.leans_on_wall();
    }
}
