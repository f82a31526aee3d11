use crate::ParticleSource;
use njin_core::{Transform, setters};
use njin_ecs::{Component, Entity, bevy_ecs};

/// Makes particles at its entity's place. When it goes they live out their lives, unless the
/// effect is [`local`](crate::ParticleEffect::local).
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct Emitter {
    /// Whether it makes particles at the effect's rate. Bursts happen either way.
    pub emitting: bool,
    /// Multiplies the rate.
    pub intensity: f32,
    pub(crate) source: ParticleSource,
    /// Asked for and not yet thrown.
    pub(crate) bursts: u32,
    /// The entity and frame in which it last had a cloud, so that a copy gets its own.
    pub(crate) served: Option<(Entity, u64)>,
}

impl Emitter {
    /// Emits a [`ParticleEffect`](crate::ParticleEffect), or the one in a file, given its handle.
    pub fn new(effect: impl Into<ParticleSource>) -> Self {
        Self {
            emitting: true,
            intensity: 1.0,
            source: effect.into(),
            bursts: 0,
            served: None,
        }
    }

    setters!(emitting: bool, intensity: f32);

    /// Changes the effect, for the living particles too.
    pub fn set_effect(&mut self, effect: impl Into<ParticleSource>) {
        self.source = effect.into();
    }

    /// Throws the effect's `count` of particles at once.
    pub fn burst(&mut self) {
        self.bursts = self.bursts.saturating_add(1);
    }
}
