use njin_app::Context;
use njin_core::{Rng, Transform, Vec2};
use njin_ecs::{Component, Spawned, bevy_ecs};
use njin_render::Camera;

/// How often a second the shake takes a new direction, at any frame rate.
const JOLTS_PER_SECOND: f64 = 30.0;

/// Shakes a camera's picture by the square of its trauma. Neither the camera's `Transform` nor
/// `screen_to_world` moves.
///
/// It runs in real time, so it goes on through a hit-stop, and it leaves `ctx.rng` alone.
#[derive(Component, Clone, Copy, Debug)]
#[require(Camera)]
pub struct Shake {
    /// The trauma lost each second; 1.5 by default.
    pub decay: f32,
    /// The furthest the picture shifts, in screen units; 16 by default.
    pub max_offset: f32,
    /// The furthest the picture turns, in radians; 3 degrees by default.
    pub max_angle: f32,
    trauma: f32,
    jolt: Transform,
}

impl Default for Shake {
    fn default() -> Self {
        Self::new()
    }
}

impl Shake {
    /// At rest.
    ///
    /// ```
    /// # use njin_builtin::camera::Shake;
    /// let mut shake = Shake::new();
    /// shake.add_trauma(0.6);
    /// assert_eq!(shake.trauma(), 0.6);
    /// ```
    pub const fn new() -> Self {
        Self {
            decay: 1.5,
            max_offset: 16.0,
            max_angle: 3_f32.to_radians(),
            trauma: 0.0,
            jolt: Transform::IDENTITY,
        }
    }

    njin_core::setters!(decay: f32, max_offset: f32, max_angle: f32);

    /// Adds trauma, which stays between 0 and 1. About 0.3 is a bump and 1 an explosion.
    pub fn add_trauma(&mut self, amount: f32) {
        if !amount.is_nan() {
            self.trauma = (self.trauma + amount).clamp(0.0, 1.0);
        }
    }

    /// The trauma left, from 0 to 1.
    pub fn trauma(&self) -> f32 {
        self.trauma
    }

    /// How this frame's picture is shifted and turned.
    pub(super) fn jolt(&self) -> Transform {
        self.jolt
    }
}

pub(super) fn shake_cameras(ctx: &mut Context) {
    for (spawned, mut shake) in ctx.world.query::<(&Spawned, &mut Shake)>() {
        if shake.trauma == 0.0 && shake.jolt == Transform::IDENTITY {
            continue;
        }
        let (shift, turn) = noise(spawned.order(), ctx.time.elapsed() * JOLTS_PER_SECOND);
        let strength = shake.trauma * shake.trauma;
        shake.jolt = Transform::from(shift * shake.max_offset * strength)
            .rotation(turn * shake.max_angle * strength);
        // Afterwards, so that even a small bump shows for a frame.
        let lost = shake.decay * ctx.time.delta_real();
        shake.add_trauma(-lost);
    }
}

/// A shift and a turn, each at most 1 in size, that wander between random values at whole times.
fn noise(seed: u64, time: f64) -> (Vec2, f32) {
    let [from, to] = [0, 1].map(|step| {
        let mut rng = Rng::new(Rng::new(seed).u64() ^ (time as u64 + step)).fork();
        (rng.direction(), rng.f32() * 2.0 - 1.0)
    });
    let share = time.fract() as f32;
    (from.0.lerp(to.0, share), from.1 + (to.1 - from.1) * share)
}
