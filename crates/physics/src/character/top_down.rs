use super::mover::Mover;
use super::{Controller, Remainder, TickOutput, count_down, or_zero};
use crate::{Body, Collider};
use njin_core::{Vec2, setters};
use njin_ecs::{Component, Entity, bevy_ecs};
use serde::{Deserialize, Serialize};

/// A character seen from above, which walks and dashes. Its shape is its [`Collider`] and
/// the solid ones of its descendants.
///
/// The fields tune it, in pixels and seconds. The methods steer it, from `Update` or
/// `FixedUpdate`; it acts on them in the next tick.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Collider, Body = Body::kinematic())]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TopDown {
    /// The top speed, in any direction. Default: 90.
    pub speed: f32,
    /// While steered. Default: 900.
    pub acceleration: f32,
    /// While not steered. Default: 1300.
    pub braking: f32,
    /// The speed of a dash. Default: 300.
    pub dash_speed: f32,
    /// How long a dash lasts. Default: 0.14.
    pub dash_time: f32,
    /// The wait from the end of one dash to the next. Default: 0.35.
    pub dash_cooldown: f32,
    /// How far it steps aside to round a corner that it walks straight into. Default: 4.
    pub corner_reach: f32,
    /// The speed at which it pushes dynamic bodies. Default: 40.
    pub push_speed: f32,
    /// Whether it blocks other characters. Default: `false`.
    pub solid: bool,
    velocity: Vec2,
    facing: Vec2,
    state: State,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    steer: Vec2,
    wants_dash: bool,
    dashing: f32,
    cooldown: f32,
    stunned: f32,
    wall: Option<Vec2>,
    crushed: bool,
    remainder: Remainder,
}

/// Triggered in the tick in which a [`TopDown`] starts a dash.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dashed {
    /// The character.
    pub entity: Entity,
    /// The unit vector that it dashes along.
    pub direction: Vec2,
}

impl Default for TopDown {
    fn default() -> Self {
        Self {
            speed: 90.0,
            acceleration: 900.0,
            braking: 1300.0,
            dash_speed: 300.0,
            dash_time: 0.14,
            dash_cooldown: 0.35,
            corner_reach: 4.0,
            push_speed: 40.0,
            solid: false,
            velocity: Vec2::ZERO,
            facing: Vec2::X,
            state: State::default(),
        }
    }
}

impl TopDown {
    /// With the default tuning, at rest and facing right.
    pub fn new() -> Self {
        Self::default()
    }

    setters!(speed: f32, dash_speed: f32);

    /// Walks this way until told otherwise. A length of 1 or more is the top speed.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let hero = game.context().world.spawn(TopDown::new());
    /// game.context().world.get_mut::<TopDown>(hero).unwrap().steer(Vec2::Y);
    /// game.steps(10)?;
    /// assert!(game.context().world.get::<Transform>(hero).unwrap().position.y > 0.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn steer(&mut self, direction: Vec2) {
        self.state.steer = or_zero(direction).clamp_length_max(1.0);
    }

    /// Dashes the way it faces in the next tick, if it [can](Self::can_dash). Call it on the press.
    pub fn dash(&mut self) {
        self.state.wants_dash = true;
    }

    /// Sets the velocity and ends any dash. For `seconds` it neither steers, brakes nor dashes.
    pub fn knock_back(&mut self, velocity: Vec2, seconds: f32) {
        if self.is_dashing() {
            (self.state.dashing, self.state.cooldown) = (0.0, self.dash_cooldown);
        }
        (self.velocity, self.state.stunned) = (or_zero(velocity), seconds.max(0.0));
    }

    /// Its velocity, less what walls have stopped.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The unit vector along which it was last steered.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.state.dashing > 0.0
    }

    /// Whether it is not dashing, cooling down or stunned.
    pub fn can_dash(&self) -> bool {
        !self.is_dashing() && self.state.cooldown <= 0.0 && !self.is_stunned()
    }

    /// Whether it is still stunned by [`knock_back`](Self::knock_back).
    pub fn is_stunned(&self) -> bool {
        self.state.stunned > 0.0
    }

    /// The unit vector out of what it ran into in the last tick.
    pub fn wall_normal(&self) -> Option<Vec2> {
        self.state.wall
    }

    /// Whether the last tick found it squeezed between solids, or buried, and had to look for a
    /// free place for it.
    pub fn is_crushed(&self) -> bool {
        self.state.crushed
    }

    /// Changes the velocity, and returns the motion of this tick.
    fn drive(&mut self, delta: f32) -> Vec2 {
        let state = &mut self.state;
        count_down(&mut state.cooldown, delta);
        if state.stunned > 0.0 {
            count_down(&mut state.stunned, delta);
        } else if state.dashing > 0.0 {
            // It is walking again for what is left of the last tick.
            let dashed = state.dashing.min(delta);
            let walk = self.facing * self.speed;
            self.velocity = self.facing * self.dash_speed;
            let motion = self.velocity * dashed + walk * (delta - dashed);
            count_down(&mut state.dashing, delta);
            if state.dashing <= 0.0 {
                (self.velocity, state.cooldown) = (walk, self.dash_cooldown - (delta - dashed));
            }
            return motion;
        } else {
            let rate = if state.steer == Vec2::ZERO {
                self.braking
            } else {
                self.acceleration
            };
            self.velocity = self
                .velocity
                .move_towards(state.steer * self.speed, rate * delta);
        }
        self.velocity * delta
    }

    /// Moves and slides along walls. If it is steered straight into the edge of a wall, it steps
    /// around the corner.
    fn travel(&mut self, mover: &mut Mover<'_>, motion: Vec2, output: &mut TickOutput<'_>) {
        let Some((hit, rest)) = mover.advance(motion) else {
            return;
        };
        let steered = self.state.steer != Vec2::ZERO && !self.is_stunned();
        if steered
            && hit.surface.dynamic.is_none()
            && self.facing.dot(hit.normal) < -0.9
            && let Some(step) = mover.sidestep(&hit, self.corner_reach)
            && step.normalize_or_zero().dot(self.facing) > -0.2
        {
            mover.at += step.clamp_length_max(rest.length());
            return;
        }
        mover.slide(rest, |hit| {
            let pushes = output.push(hit, -hit.normal, self.push_speed);
            let kept = if pushes { self.push_speed } else { 0.0 };
            self.velocity -= hit.normal * (self.velocity.dot(hit.normal) + kept).min(0.0);
            self.state.wall = Some(hit.normal);
        });
    }
}

impl Controller for TopDown {
    fn tick(&mut self, mover: &mut Mover<'_>, _placed: bool, output: &mut TickOutput<'_>) {
        (self.state.crushed, self.state.wall) = (mover.depenetrate(), None);
        if !self.is_dashing() && !self.is_stunned() {
            self.facing = self.state.steer.normalize_or(self.facing);
        }
        if std::mem::take(&mut self.state.wants_dash) && self.can_dash() {
            self.state.dashing = self.dash_time;
            let (entity, direction) = (output.entity, self.facing);
            output.events.trigger(Dashed { entity, direction });
        }
        let motion = or_zero(self.drive(mover.delta));
        self.velocity = or_zero(self.velocity);
        self.travel(mover, motion, output);
    }

    fn remainder(&mut self) -> &mut Remainder {
        &mut self.state.remainder
    }
}
