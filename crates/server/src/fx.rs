//! Particles, post effects and screen flash.

pub use njin_fx::{
    Between, Emitter, LifeCurve, ParticleEffect, ParticleLook, ParticleSource, Particles,
    PostEffects, ScreenFlash, SpawnArea, module,
};
