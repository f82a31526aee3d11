//! The particles of one emitter or burst.

use crate::prepared::{Prepared, RecentEffects, STAGES};
use crate::{ParticleEffect, ParticleSource};
use njin_app::SceneId;
use njin_core::{
    Rng, Transform, Vec2,
    glam::{Mat2, Vec4, Vec4Swizzles},
    math, vec2,
};
use njin_ecs::Entity;
use std::{ops::Range, sync::Arc};

#[derive(Clone, Copy)]
struct Particle {
    /// Position and velocity, so that one vector operation moves it. A `Vec4` would add padding.
    motion: [f32; 4],
    /// From 0 to 1.
    life: f32,
    life_per_second: f32,
    rotation: f32,
    spin: f32,
    size: f32,
}

/// Advances a particle by a span of time. It uses the exact solution, so the path is the same at
/// any frame rate.
struct Step {
    seconds: f32,
    from_velocity: Vec4,
    from_gravity: Vec4,
}

impl Step {
    fn new(effect: &ParticleEffect, seconds: f32) -> Self {
        let (drag, time) = (f64::from(effect.drag), f64::from(seconds));
        let (glide, fall) = if drag * time < 1e-6 {
            (time, time * time / 2.0)
        } else {
            let glide = -math::exp_m1(-drag * time) / drag;
            (glide, (time - glide) / drag)
        };
        let [glide, fall, lost] = [glide, fall, drag * glide].map(|value| value as f32);
        let gravity = effect.gravity * effect.scale;
        Self {
            seconds,
            from_velocity: Vec4::new(glide, glide, -lost, -lost),
            from_gravity: (gravity * fall, gravity * glide).into(),
        }
    }

    /// Whether it is still alive.
    #[inline(always)]
    fn apply(&self, particle: &mut Particle) -> bool {
        let motion = Vec4::from(particle.motion);
        let change = motion.zwzw() * self.from_velocity + self.from_gravity;
        particle.motion = (motion + change).into();
        particle.rotation += particle.spin * self.seconds;
        particle.life += particle.life_per_second * self.seconds;
        particle.life < 1.0
    }
}

/// The memory of a cloud, which a later one reuses.
#[derive(Clone, Default)]
pub(crate) struct Buffers {
    particles: Vec<Particle>,
}

impl Buffers {
    pub(crate) fn capacity(&self) -> usize {
        self.particles.capacity()
    }
}

#[derive(Clone)]
pub(crate) struct Cloud {
    pub(crate) source: ParticleSource,
    /// Whether `effect` may differ from the source's: that has changed, or is a file.
    pub(crate) may_be_stale: bool,
    /// Whether its scene is hidden.
    pub(crate) is_dormant: bool,
    /// The entity with the emitter, or `None` for a burst and once the emitter has gone.
    pub(crate) owner: Option<Entity>,
    /// The scene that it ends with.
    pub(crate) scene: SceneId,
    pub(crate) at: Transform,
    /// How often its owner and the owner's ancestors had teleported by the last frame.
    pub(crate) teleports: u32,
    /// The source's effect, or `None` if that is not valid. Without one the cloud makes no
    /// particles.
    pub(crate) effect: Option<Arc<Prepared>>,
    /// Its picture's height over its width.
    pub(crate) aspect: f32,
    /// The fraction of a particle that is carried over to the next frame.
    carry: f64,
    buffers: Buffers,
}

impl Cloud {
    pub(crate) fn new(
        source: ParticleSource,
        at: Transform,
        scene: SceneId,
        buffers: Buffers,
    ) -> Self {
        Self {
            source,
            may_be_stale: true,
            is_dormant: false,
            owner: None,
            scene,
            at,
            teleports: 0,
            effect: None,
            aspect: 1.0,
            carry: 0.0,
            buffers,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.buffers.particles.len()
    }

    pub(crate) fn clear(&mut self) {
        self.buffers.particles.clear();
    }

    pub(crate) fn take_buffers(&mut self) -> Buffers {
        self.clear();
        std::mem::take(&mut self.buffers)
    }

    pub(crate) fn set_effect(&mut self, effect: &ParticleEffect, recent: &mut RecentEffects) {
        let old = self.effect.take();
        // Living particles have their positions in the other coordinate space.
        if old.as_ref().is_some_and(|old| old.local != effect.local) {
            self.clear();
        }
        self.effect = Some(recent.prepare(effect, old));
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        if let Some(effect) = &self.effect
            && seconds > 0.0
        {
            let step = Step::new(effect, seconds);
            // The order is kept, or overlapping particles would flicker.
            let particles = &mut self.buffers.particles;
            // `retain_mut` would change each in memory and then stall on reading it back to move it.
            let (all, mut kept) = (particles.as_mut_slice(), 0);
            for index in 0..all.len() {
                let mut particle = all[index];
                let alive = step.apply(&mut particle);
                all[kept] = particle;
                kept += usize::from(alive);
            }
            particles.truncate(kept);
        }
    }

    /// Emits `bursts` bursts, up to `room` particles, and subtracts them from `room`.
    pub(crate) fn burst(&mut self, bursts: u32, room: &mut usize, rng: &mut Rng) {
        let Some(effect) = &self.effect else { return };
        let wanted = effect.count.saturating_mul(bursts) as usize;
        let count = wanted.min(self.room(effect, *room));
        let born = (0..count).map(|_| birth(effect, self.at, rng));
        self.buffers.particles.extend(born);
        *room -= count;
    }

    /// Makes the particles that fell due over `seconds`, while the emitter came here from `from`.
    pub(crate) fn emit(
        &mut self,
        (from, seconds, intensity): (Vec2, f32, f32),
        room: &mut usize,
        rng: &mut Rng,
    ) {
        let Some(effect) = &self.effect else { return };
        let rate = f64::from(effect.rate) * f64::from(intensity);
        if !(rate > 0.0 && rate.is_finite() && seconds > 0.0) {
            return;
        }
        let due = self.carry + rate * f64::from(seconds);
        self.carry = due.fract();
        let count = (due as usize).min(self.room(effect, *room));
        for newer in (0..count).rev() {
            // Each starts when and where it fell due, so that a slow frame leaves no clumps.
            let age = ((self.carry + newer as f64) / rate) as f32;
            let position = self.at.position.lerp(from, age / seconds);
            let at = Transform {
                position,
                ..self.at
            };
            let mut particle = birth(effect, at, rng);
            if Step::new(effect, age).apply(&mut particle) {
                self.buffers.particles.push(particle);
                *room -= 1;
            }
        }
    }

    fn room(&self, effect: &ParticleEffect, shared: usize) -> usize {
        shared.min((effect.limit as usize).saturating_sub(self.len()))
    }

    /// The place, size and colour of some of its particles. It needs an effect.
    pub(crate) fn quads(&self, part: Range<usize>) -> impl Iterator<Item = (Transform, [u8; 4])> {
        let effect = self.effect.as_ref().expect("the caller has checked");
        let stages = &effect.stages;
        let (shape, carrier) = (vec2(1.0, self.aspect), self.at);
        let axes = effect
            .local
            .then(|| Mat2::from_scale_angle(carrier.scale, carrier.rotation));
        let handedness = (carrier.scale.x * carrier.scale.y).signum();
        self.buffers.particles[part].iter().map(move |particle| {
            let (width, color) = stages[usize::from((particle.life * STAGES as f32) as u8)];
            let mut at = Transform {
                position: vec2(particle.motion[0], particle.motion[1]),
                rotation: particle.rotation,
                scale: shape * (width * particle.size),
            };
            // `Transform::then`, without a sine for each particle.
            if let Some(axes) = axes {
                at.position = carrier.position + axes * at.position;
                at.rotation = carrier.rotation + at.rotation * handedness;
                at.scale *= carrier.scale;
            }
            (at, color)
        })
    }
}

fn birth(effect: &ParticleEffect, at: Transform, rng: &mut Rng) -> Particle {
    let turn = Vec2::from_angle((rng.f32() - 0.5) * effect.spread);
    let heading = turn.rotate(effect.direction.normalize_or(Vec2::NEG_Y));
    let mut velocity = heading * effect.speed.pick(rng) * effect.scale;
    let mut position = effect.area.pick(rng) * effect.scale;
    if !effect.local {
        let axis = Vec2::from_angle(at.rotation);
        position = at.position + axis.rotate(position * at.scale);
        velocity = axis.rotate(velocity * at.scale);
    }
    Particle {
        motion: [position.x, position.y, velocity.x, velocity.y],
        life: 0.0,
        life_per_second: effect.lifetime.pick(rng).max(1e-6).recip(),
        rotation: effect.rotation.pick(rng),
        spin: effect.spin.pick(rng),
        size: 1.0 - effect.size_variation * rng.f32(),
    }
}
