//! Everything that only tells the player: sound, music, particles, shake and rumble.

use crate::{ENDING, GAME_OVER, PLAY, TITLE, bell::Night, hud};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// Something to be seen, heard or felt. The rules send these, and know nothing of how.
#[derive(Clone)]
pub(crate) enum Cue {
    Swing,
    /// The sword met something.
    Impact,
    Wound(Vec2),
    Burst(Vec2),
    Hurt(Vec2),
    Dash(Vec2),
    Collect(Vec2),
    Gate(Vec2),
    LevelUp,
    Nightfall,
    Toll,
    Dawn,
}

/// Despawns when its clip ends.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Fleeting {}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Fleeting>("Fleeting");
    systems.snapshot_component::<Fleeting>();
    systems.snapshot_event::<Cue>();
    systems.on_event(vanish);
    systems.on_event(perform);
    systems.on_enter(TITLE, |ctx: &mut Context| music(ctx, "audio/title.ogg"));
    systems.on_enter(ENDING, |ctx: &mut Context| music(ctx, "audio/title.ogg"));
    systems.on_enter(GAME_OVER, |ctx: &mut Context| ctx.audio.fade_out_music(1.5));
    systems.on_enter(PLAY, |ctx: &mut Context| {
        // A loaded game may be in the middle of the night.
        match ctx.state.contains::<Night>() {
            true => music(ctx, "audio/horde.ogg"),
            false => music(ctx, "audio/explore.ogg"),
        }
    });
}

fn vanish(ctx: &mut Context, finished: &ClipFinished) {
    if ctx.world.has::<Fleeting>(finished.entity) {
        ctx.world.despawn(finished.entity);
    }
}

fn perform(ctx: &mut Context, cue: &Cue) -> Result {
    match *cue {
        Cue::Swing => sound(ctx, "audio/swing.wav", 0.6),
        Cue::Impact => {
            // In the horde every swing lands, and a full stop for each would feel like lag.
            let in_horde = ctx.state.contains::<Night>();
            ctx.time.hit_stop(if in_horde { 0.015 } else { 0.06 });
            jolt(ctx, 0.35);
            sound(ctx, "audio/hit.wav", 0.8)
        }
        Cue::Wound(at) => burst(ctx, "effects/sparks.toml", at),
        Cue::Burst(at) => {
            burst(ctx, "effects/burst.toml", at)?;
            let crowded = ctx.audio.voice_count() > 5;
            if crowded {
                Ok(())
            } else {
                sound(ctx, "audio/kill.wav", 0.5)
            }
        }
        Cue::Hurt(at) => {
            ctx.time.hit_stop(0.12);
            jolt(ctx, 0.8);
            ctx.state
                .get_mut::<ScreenFlash>()
                .start(hud::RED.alpha(0.35), 0.3);
            burst(ctx, "effects/sparks.toml", at)?;
            sound(ctx, "audio/hurt.wav", 1.0)
        }
        Cue::Dash(at) => {
            burst(ctx, "effects/dust.toml", at)?;
            sound(ctx, "audio/dash.wav", 0.7)
        }
        Cue::Collect(at) => {
            burst(ctx, "effects/glint.toml", at)?;
            sound(ctx, "audio/gem.wav", 0.5)
        }
        Cue::Gate(at) => {
            jolt(ctx, 0.6);
            burst(ctx, "effects/dust.toml", at)?;
            sound(ctx, "audio/gate.wav", 1.0)
        }
        Cue::LevelUp => sound(ctx, "audio/level_up.wav", 0.9),
        Cue::Nightfall => music(ctx, "audio/horde.ogg"),
        Cue::Toll => {
            jolt(ctx, 0.7);
            ctx.state
                .get_mut::<ScreenFlash>()
                .start(hud::GOLD.alpha(0.15), 0.4);
            let bell = ctx.assets.sound("audio/bell.ogg")?;
            ctx.audio.play(bell);
            Ok(())
        }
        Cue::Dawn => {
            ctx.audio.fade_out_music(2.0);
            Ok(())
        }
    }
}

/// At a slightly different pitch each time, so that it does not tire the ear.
fn sound(ctx: &mut Context, path: &str, volume: f32) -> Result {
    // Not from `ctx.rng`, so that what is heard has no say in what happens.
    let pitch = Rng::new(ctx.time.frame()).range(0.94..1.06);
    let sound = ctx.assets.sound(path)?;
    ctx.audio
        .play_with(sound, Play::new().volume(volume).pitch(pitch));
    Ok(())
}

fn music(ctx: &mut Context, path: &str) -> Result {
    let music = ctx.assets.music(path)?;
    if ctx.audio.current_music() != Some(music) {
        ctx.audio.crossfade_music(music, 1.0);
    }
    Ok(())
}

fn burst(ctx: &mut Context, path: &str, feet: Vec2) -> Result {
    let effect = ctx.assets.load::<ParticleEffect>(path)?;
    ctx.state
        .get_mut::<Particles>()
        .burst(effect, feet - vec2(0.0, 6.0));
    Ok(())
}

fn jolt(ctx: &mut Context, strength: f32) {
    for mut shake in ctx.world.query::<&mut Shake>() {
        let missing = strength - shake.trauma();
        shake.add_trauma(missing.max(0.0));
    }
    ctx.input.rumble(1, Rumble::new(strength, strength * 0.3));
}
