#![doc = include_str!("../README.md")]

mod cloud;
mod effect;
mod emitter;
mod file;
mod flash;
mod paint;
mod particles;
mod post;
mod prepared;
mod values;

pub use effect::{ParticleEffect, ParticleLook, ParticleSource, SpawnArea};
pub use emitter::Emitter;
pub use flash::ScreenFlash;
pub use particles::Particles;
pub use post::PostEffects;
pub use values::{Between, LifeCurve};

use file::EmitterForm;
use njin_app::{Context, Module, SnapshotSystems};
use njin_data::DataSystems;
use njin_schedule::Phase;

/// The kit's systems. Register it after the built-in modules.
pub fn module() -> Module {
    Module::new("njin.fx", |systems| {
        systems.register_component_as("Emitter", EmitterForm::of, EmitterForm::into_emitter);
        systems.snapshot_component::<Emitter>();
        systems.checksum_ignore::<Emitter>();
        systems.snapshot_state_with(|particles: &Particles| Ok(particles.copy()));
        systems.add_snapshot_size(|ctx| ctx.state.try_get().map_or(0, Particles::bytes));
        systems.snapshot_state::<PostEffects>();
        systems.on_event(|ctx: &mut njin_app::Context, _: &njin_app::SceneEntering| {
            ctx.state.stand_in_for_hidden::<PostEffects>(&ctx.scenes)
        });
        systems.snapshot_state::<ScreenFlash>();
        systems.add(Phase::Startup, insert_state);
        systems.on_event(particles::exit_scene);
        systems.add(Phase::PreRender, particles::simulate);
        let mut painter = paint::Painter::default();
        let draw = move |ctx: &mut Context| painter.draw(ctx);
        systems.add(Phase::Render, draw).named("draw_particles");
        let mut chain = post::Chain::default();
        let post = move |ctx: &mut Context| chain.run(ctx);
        systems.add(Phase::PostRender, post).named("post_effects");
        systems.add(Phase::PostRender, flash::draw_flash);
    })
}

fn insert_state(ctx: &mut Context) {
    ctx.state.insert(Particles::new(ctx.scenes.owner().clone()));
    ctx.state.get_or_default::<PostEffects>();
    ctx.state.get_or_default::<ScreenFlash>();
}
