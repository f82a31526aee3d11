//! How each moment looks, sounds and feels.

use njin::physics::{Jumped, Landed};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub(crate) enum What {
    Jump,
    Land,
    Ember,
    Spring,
    Stomp,
    Hurt,
    Checkpoint,
    Goal,
}

/// What happened, and where.
pub(crate) struct Moment(pub(crate) What, pub(crate) Vec2);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Comfort {
    pub(crate) shake: bool,
    pub(crate) rumble: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            shake: true,
            rumble: true,
        }
    }
}

impl GameSettings for Comfort {
    const NAME: &str = "comfort";
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.on_event(jumped);
    systems.on_event(landed);
    systems.on_event(show);
}

fn start(ctx: &mut Context) -> Result {
    let glow = PostEffects::default().bloom(0.12).bloom_threshold(0.9);
    ctx.state
        .insert(glow.vignette(0.3).vignette_color(crate::hud::INK));
    ctx.scenes.set_fade_color(crate::hud::INK);
    ctx.settings.register::<Comfort>()
}

fn jumped(ctx: &mut Context, jumped: &Jumped) {
    if let Some(at) = ctx.world.get::<Transform>(jumped.entity) {
        ctx.events.trigger(Moment(What::Jump, at.position));
    }
}

fn landed(ctx: &mut Context, landed: &Landed) {
    if let Some(at) = ctx
        .world
        .get::<Transform>(landed.entity)
        .filter(|_| landed.speed > 150.0)
    {
        ctx.events.trigger(Moment(What::Land, at.position));
    }
}

fn show(ctx: &mut Context, &Moment(what, place): &Moment) -> Result {
    const DUST: &str = "effects/dust.toml";
    const SPARKLE: &str = "effects/sparkle.toml";
    // The sound; the particles, their number and their height above the place; the jolt.
    let (sound, effect, count, height, jolt) = match what {
        What::Jump => ("audio/jump.wav", DUST, 4, 0.0, 0.0),
        What::Land => ("audio/land.wav", DUST, 7, 0.0, 0.0),
        What::Ember => ("audio/ember.wav", SPARKLE, 8, 8.0, 0.0),
        What::Spring => ("audio/spring.wav", DUST, 10, 4.0, 0.35),
        What::Stomp => ("audio/stomp.wav", DUST, 14, 0.0, 0.55),
        What::Hurt => ("audio/hurt.wav", SPARKLE, 14, 8.0, 0.9),
        What::Checkpoint => ("audio/checkpoint.wav", SPARKLE, 24, 22.0, 0.0),
        What::Goal => ("audio/goal.wav", SPARKLE, 48, 24.0, 0.5),
    };
    let sound = ctx.assets.sound(sound)?;
    ctx.audio.play(sound);
    let effect = ctx.assets.load::<ParticleEffect>(effect)?;
    let effect = ctx.assets.get(effect).count(count);
    ctx.state
        .get_mut::<Particles>()
        .burst(effect, place - vec2(0.0, height));

    let flash = ctx.state.get_mut::<ScreenFlash>();
    match what {
        What::Stomp => ctx.time.hit_stop(0.05),
        What::Hurt => flash.start(Color::hex(0xe0452b).alpha(0.35), 0.25),
        What::Goal => flash.start(crate::hud::CREAM.alpha(0.6), 0.6),
        _ => {}
    }

    let comfort = ctx.settings.get::<Comfort>();
    if comfort.shake {
        for mut shake in ctx.world.query::<&mut Shake>() {
            shake.add_trauma(jolt);
        }
    }
    if comfort.rumble && jolt > 0.0 {
        ctx.input.rumble(1, Rumble::new(jolt, 0.15));
    }
    Ok(())
}
