//! What makes an entity move.

use njin_builtin::Interpolated;
use njin_core::{Transform, Vec2, setters};
use njin_ecs::{Component, bevy_ecs};
use serde::{Deserialize, Serialize};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyKind {
    /// Nothing. Moving its `Transform` teleports it.
    Static,
    /// Its velocity, and changes to its `Transform`. It pushes dynamic bodies and nothing stops it.
    Kinematic,
    /// Gravity, forces, joints and collisions. Moving its `Transform` teleports it.
    #[default]
    Dynamic,
}

/// A rigid body. Physics moves the entity together with its [`Collider`](crate::Collider)s and
/// those of its descendants, and its drawn position is interpolated between ticks. A change to any
/// field takes effect in the next step.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform, Interpolated)]
#[serde(default)]
#[non_exhaustive]
pub struct Body {
    /// Dynamic by default.
    pub kind: BodyKind,
    /// In pixels a second. Each step updates that of a dynamic body.
    pub velocity: Vec2,
    /// In radians a second, clockwise.
    pub angular_velocity: f32,
    /// 1 by default, whatever the size. It is spread evenly over the solid colliders.
    pub mass: f32,
    /// Multiplies [gravity](crate::Physics::gravity); 1 by default.
    pub gravity_scale: f32,
    /// How fast the velocity fades: with 1 it falls to about a third in a second.
    pub damping: f32,
    /// The same for the angular velocity.
    pub angular_damping: f32,
    /// Whether collisions and torques leave its rotation alone.
    pub lock_rotation: bool,
    /// Whether continuous collision detection against moving bodies covers its rotation too, at
    /// some cost. It always covers its translation.
    pub bullet: bool,
    #[serde(skip_serializing_if = "Pushes::is_none")]
    pub(crate) pushes: Pushes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_step: Option<LastStep>,
}

/// The forces and impulses that the next step applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pushes {
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
    pub(crate) angular_impulse: f32,
}

impl Pushes {
    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// The part of rapier's state for a body that a save needs. A [`Body`] holds it only while it is
/// being saved or loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LastStep {
    /// How many seconds a dynamic body has been still, up to the time that puts it to sleep.
    pub(crate) rested: f32,
    /// The position and angle of a kinematic body, which the next step drives it from.
    pub(crate) place: Option<(Vec2, f32)>,
}

impl Default for Body {
    fn default() -> Self {
        Self::dynamic()
    }
}

impl Body {
    /// A body at rest.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            mass: 1.0,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            lock_rotation: false,
            bullet: false,
            pushes: Pushes::default(),
            last_step: None,
        }
    }

    /// A body that the simulation moves.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let rock = game.context().world.spawn((Transform::at(0.0, 0.0), Body::dynamic()));
    /// game.steps(30)?;
    /// assert!(game.context().world.get::<Transform>(rock).unwrap().position.y > 100.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A body that the game moves.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A static body, to hold a [`Joint`](crate::Joint). A wall needs only a collider.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    setters!(velocity: Vec2, angular_velocity: f32, mass: f32, gravity_scale: f32);
    setters!(damping: f32, angular_damping: f32);

    /// Sets the field `lock_rotation` to true.
    #[must_use]
    pub fn lock_rotation(mut self) -> Self {
        self.lock_rotation = true;
        self
    }

    /// Sets the field `bullet` to true.
    #[must_use]
    pub fn bullet(mut self) -> Self {
        self.bullet = true;
        self
    }

    /// Changes a dynamic body's velocity at once, by `impulse / mass`.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        if self.kind == BodyKind::Dynamic {
            self.velocity += impulse / self.usable_mass();
        }
    }

    /// Applies an impulse at `lever` from the centre of mass, in the world's axes, so that the body
    /// also spins.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, lever: Vec2) {
        if self.kind == BodyKind::Dynamic {
            self.apply_impulse(impulse);
            self.pushes.angular_impulse += lever.perp_dot(impulse);
        }
    }

    /// Pushes a dynamic body during the next step. Call it on every tick that the force lasts.
    pub fn apply_force(&mut self, force: Vec2) {
        if self.kind == BodyKind::Dynamic {
            self.pushes.force += force;
        }
    }

    /// Applies a clockwise torque to a dynamic body during the next step.
    pub fn apply_torque(&mut self, torque: f32) {
        if self.kind == BodyKind::Dynamic {
            self.pushes.torque += torque;
        }
    }

    pub(crate) fn usable_mass(&self) -> f32 {
        finite(self.mass).clamp(1e-6, 1e12)
    }
}

/// The value, or zero if it is not finite. One NaN would spread to everything that a body touches.
pub(crate) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
