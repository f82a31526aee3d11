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
    /// The bursts that were requested since the last frame.
    pub(crate) bursts: u32,
    /// The entity and frame in which it was last matched with a cloud, so that a copy of the
    /// component gets a cloud of its own.
    pub(crate) matched: Option<(Entity, u64)>,
}

impl Emitter {
    /// Emits a [`ParticleEffect`](crate::ParticleEffect), or the one in a file, given its handle.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Color, Transform, vec2}, njin_fx::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// game.context().world.spawn((Transform::at(80.0, 60.0), Emitter::new(ParticleEffect::fire())));
    /// game.steps(10)?;
    /// assert!(!game.context().state.get::<Particles>().is_empty());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn new(effect: impl Into<ParticleSource>) -> Self {
        Self {
            emitting: true,
            intensity: 1.0,
            source: effect.into(),
            bursts: 0,
            matched: None,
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
