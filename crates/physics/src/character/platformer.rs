use super::mover::Hit;
use super::{Remainder, or_zero};
use crate::{Body, Collider};
use njin_core::{Transform, Vec2, setters, vec2};
use njin_ecs::{Component, Entity, bevy_ecs};
use serde::{Deserialize, Serialize};

mod tick;

/// A character seen from the side, which runs, jumps and falls. Its shape is its [`Collider`] and
/// the solid ones of its descendants.
///
/// The fields tune it, in pixels, seconds and radians. The methods steer it, from `Update` or
/// `FixedUpdate`; it acts on them in the next tick.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Collider, Body = Body::kinematic())]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Platformer {
    /// The top horizontal speed, on slopes too. Default: 110.
    pub run_speed: f32,
    /// On the ground, while steered. Default: 1200.
    pub acceleration: f32,
    /// On the ground, while not steered. Default: 1600.
    pub braking: f32,
    /// In the air, while steered. Default: 800.
    pub air_acceleration: f32,
    /// In the air, while not steered. Default: 500.
    pub air_braking: f32,
    /// While rising. Default: 1000.
    pub gravity: f32,
    /// While falling. Default: 1600.
    pub fall_gravity: f32,
    /// The top speed downwards. Default: 360.
    pub max_fall_speed: f32,
    /// The upward speed at the start of a jump, which rises `jump_speed² / (2 × gravity)`. Default:
    /// 300.
    pub jump_speed: f32,
    /// The part of that speed which is kept when the button is let go early. Default: 0.45.
    pub jump_cut: f32,
    /// How long after leaving a ledge or a wall it can still jump. Default: 0.09.
    pub coyote_time: f32,
    /// How long a press waits for a chance to jump. Default: 0.12.
    pub jump_buffer: f32,
    /// How many more jumps it has in the air. Default: 0.
    pub air_jumps: u32,
    /// The top speed downwards while steered into a wall. Default: `None`.
    pub wall_slide_speed: Option<f32>,
    /// Lets it jump off walls, at this speed away from them. Default: `None`.
    pub wall_jump_speed: Option<f32>,
    /// How long steering is ignored after a wall jump. Default: 0.15.
    pub wall_jump_time: f32,
    /// The steepest ground; anything steeper is a wall. Default: 50°.
    pub max_slope: f32,
    /// The highest step that it walks up. Default: 2.
    pub step_height: f32,
    /// How far a jump is shifted to miss the corner of a ceiling. Default: 3.
    pub corner_reach: f32,
    /// The speed at which it pushes dynamic bodies. Default: 40.
    pub push_speed: f32,
    /// Whether it blocks other characters. Default: `false`.
    pub solid: bool,
    velocity: Vec2,
    facing: f32,
    intent: Intent,
    state: State,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Intent {
    steer: f32,
    /// How long ago the waiting press was made.
    jump: Option<f32>,
    released: bool,
    drop: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Ground {
    entity: Entity,
    normal: Vec2,
    velocity: Vec2,
    /// Where the entity was at the end of the last tick.
    place: Option<Transform>,
}

impl From<Hit> for Ground {
    fn from(hit: Hit) -> Self {
        Self {
            entity: hit.surface.entity,
            normal: hit.normal,
            velocity: hit.surface.velocity,
            place: None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    ground: Option<Ground>,
    /// Seconds since it left the ground, unless that was by a jump.
    off_ground: Option<f32>,
    /// The side of the last wall, and the seconds since it touched it.
    off_wall: Option<(f32, f32)>,
    air_jumps_used: u32,
    /// Whether releasing the jump button would cut this jump short.
    jumping: bool,
    /// The horizontal speed of the platform that it left.
    drift: f32,
    no_steering: f32,
    stunned: f32,
    wall_sliding: bool,
    crushed: bool,
    remainder: Remainder,
}

impl Default for Platformer {
    fn default() -> Self {
        Self {
            run_speed: 110.0,
            acceleration: 1200.0,
            braking: 1600.0,
            air_acceleration: 800.0,
            air_braking: 500.0,
            gravity: 1000.0,
            fall_gravity: 1600.0,
            max_fall_speed: 360.0,
            jump_speed: 300.0,
            jump_cut: 0.45,
            coyote_time: 0.09,
            jump_buffer: 0.12,
            air_jumps: 0,
            wall_slide_speed: None,
            wall_jump_speed: None,
            wall_jump_time: 0.15,
            max_slope: 50f32.to_radians(),
            step_height: 2.0,
            corner_reach: 3.0,
            push_speed: 40.0,
            solid: false,
            velocity: Vec2::ZERO,
            facing: 1.0,
            intent: Intent::default(),
            state: State::default(),
        }
    }
}

impl Platformer {
    /// With the default tuning, at rest and facing right.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let world = &mut game.context().world;
    /// world.spawn((Transform::at(0.0, 40.0), Collider::rect(vec2(400.0, 20.0))));
    /// let hero = world.spawn((Platformer::new(), Collider::rect(vec2(10.0, 14.0))));
    /// game.steps(30)?;
    /// assert!(game.context().world.get::<Platformer>(hero).unwrap().is_grounded());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        run_speed: f32,
        jump_speed: f32,
        air_jumps: u32,
        wall_slide_speed: f32 => Some(wall_slide_speed),
        wall_jump_speed: f32 => Some(wall_jump_speed),
    }

    /// Runs left (-1) to right (1), until told otherwise.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let hero = game.context().world.spawn(Platformer::new());
    /// game.context().world.get_mut::<Platformer>(hero).unwrap().steer(-1.0);
    /// game.steps(10)?;
    /// assert!(game.context().world.get::<Transform>(hero).unwrap().position.x < 0.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn steer(&mut self, across: f32) {
        self.intent.steer = or_zero(vec2(across, 0.0)).x.clamp(-1.0, 1.0);
    }

    /// Jumps once, in the next tick or as soon as it can within the jump buffer. Call it on the press.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// # game.context().world.spawn((Transform::at(0.0, 18.0), Collider::rect(vec2(400.0, 20.0))));
    /// let hero = game.context().world.spawn(Platformer::new());
    /// game.steps(10)?; // It stands on a floor.
    /// game.context().world.get_mut::<Platformer>(hero).unwrap().jump();
    /// game.steps(10)?;
    /// assert!(game.context().world.get::<Transform>(hero).unwrap().position.y < -20.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn jump(&mut self) {
        self.intent.jump = Some(0.0);
    }

    /// Says whether the jump button is down; letting go cuts a jump short. If this is never
    /// called, every jump is a full one.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// # game.context().world.spawn((Transform::at(0.0, 18.0), Collider::rect(vec2(400.0, 20.0))));
    /// let heroes = [true, false].map(|held| {
    ///     let mut hero = Platformer::new();
    ///     hero.jump();
    ///     hero.hold_jump(held);
    ///     game.context().world.spawn(hero)
    /// });
    /// game.steps(10)?;
    /// let world = &game.context().world;
    /// let [full, cut] = heroes.map(|hero| -world.get::<Transform>(hero).unwrap().position.y);
    /// assert!(full > cut);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn hold_jump(&mut self, held: bool) {
        self.intent.released = !held;
    }

    /// Drops through the one-way platform that it stands on in the next tick, if any.
    pub fn drop_through(&mut self) {
        self.intent.drop = true;
    }

    /// Sets the velocity, as a spring does. Letting go of jump does not cut it short, and the air
    /// jumps are given back.
    pub fn launch(&mut self, velocity: Vec2) {
        self.velocity = or_zero(velocity);
        let state = &mut self.state;
        (state.jumping, state.air_jumps_used, state.drift) = (false, 0, 0.0);
        if self.velocity.y < 0.0 {
            (state.ground, state.off_ground) = (None, None);
        }
    }

    /// [Launches](Self::launch) it, and for `seconds` it neither steers, brakes nor jumps.
    pub fn knock_back(&mut self, velocity: Vec2, seconds: f32) {
        self.launch(velocity);
        self.state.stunned = seconds.max(0.0);
    }

    /// Its own velocity: without that of a platform, and with no upward part on a slope.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// -1 for left or 1 for right: the way it was last steered, or jumped off a wall.
    pub fn facing(&self) -> f32 {
        self.facing
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.state.ground.is_some()
    }

    /// The entity that it stands on.
    pub fn ground(&self) -> Option<Entity> {
        self.state.ground.map(|ground| ground.entity)
    }

    /// The unit vector out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.state.ground.map(|ground| ground.normal)
    }

    /// The side, -1 or 1, on which it touches a wall.
    pub fn wall(&self) -> Option<f32> {
        self.state
            .off_wall
            .and_then(|(side, since)| (since == 0.0).then_some(side))
    }

    /// Whether a wall is slowing its fall.
    pub fn is_wall_sliding(&self) -> bool {
        self.state.wall_sliding
    }

    /// Whether it is still stunned by [`knock_back`](Self::knock_back).
    pub fn is_stunned(&self) -> bool {
        self.state.stunned > 0.0
    }

    /// Whether the last tick found it squeezed between solids, or buried, and had to look for a
    /// free place for it.
    pub fn is_crushed(&self) -> bool {
        self.state.crushed
    }
}

/// Triggered in the tick in which a [`Platformer`] jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The character.
    pub entity: Entity,
    /// What it jumped from.
    pub kind: JumpKind,
}

/// What a jump was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JumpKind {
    /// The ground, or the air within the coyote time.
    Ground,
    /// The air.
    Air,
    /// A wall.
    Wall,
}

/// Triggered in the tick in which a [`Platformer`] lands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// The character.
    pub entity: Entity,
    /// What it landed on.
    pub ground: Entity,
    /// How fast it was falling.
    pub speed: f32,
}
