//! Beeps, made in code and played when something happens.

use super::{
    GAME_OVER, PLAY,
    ball::{Bounce, Counted, Goal, Hit},
    paddle::own_side,
    score::Score,
};
use njin::prelude::*;
use std::f32::consts::TAU;

const SAMPLE_RATE: u32 = 44_100;

struct Beeps {
    count: Sound,
    serve: Sound,
    bounce: Sound,
    /// A scale, which a rally climbs.
    hits: Vec<Sound>,
    point_won: Sound,
    point_lost: Sound,
    match_won: Sound,
    match_lost: Sound,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_keep::<Beeps>();
    systems.add(Phase::Startup, compose);
    systems.on_event(on_count).in_scene(PLAY);
    systems.on_event(on_bounce).in_scene(PLAY);
    systems.on_event(on_hit).in_scene(PLAY);
    systems.on_event(on_goal).in_scene(PLAY);
    systems.on_enter(GAME_OVER, on_game_over);
}

fn compose(ctx: &mut Context) -> Result {
    let mut tune = |notes: &[i8], seconds_each: f32| -> Result<Sound> {
        let samples = notes.iter().flat_map(|note| pluck(*note, seconds_each));
        Ok(ctx.assets.add_sound(SoundData::mono(SAMPLE_RATE, samples)?))
    };
    let scale = [0, 2, 4, 7, 9, 12, 14, 16, 19];
    let beeps = Beeps {
        count: tune(&[-5], 0.08)?,
        serve: tune(&[7], 0.16)?,
        bounce: tune(&[-12], 0.07)?,
        hits: scale
            .iter()
            .map(|note| tune(&[*note], 0.12))
            .collect::<Result<_>>()?,
        point_won: tune(&[4, 7, 12], 0.08)?,
        point_lost: tune(&[-5, -9, -12], 0.08)?,
        match_won: tune(&[0, 4, 7, 12, 7, 12, 16], 0.14)?,
        match_lost: tune(&[0, -2, -5, -9, -12], 0.2)?,
    };
    ctx.state.insert(beeps);
    Ok(())
}

/// The samples of one note, N semitones above concert A.
fn pluck(note: i8, seconds: f32) -> impl Iterator<Item = f32> {
    let pitch = 440.0 * math::exp2(f32::from(note) / 12.0);
    (0..(seconds * SAMPLE_RATE as f32) as u32).map(move |sample| {
        let time = sample as f32 / SAMPLE_RATE as f32;
        let phase = TAU * pitch * time;
        // A note that starts or stops at once clicks.
        let loudness = (time / 0.003).min(1.0) * math::powi(1.0 - time / seconds, 2);
        0.3 * loudness * (math::sin(phase) + math::sin(3.0 * phase) / 4.0)
    })
}

fn on_count(ctx: &mut Context, counted: &Counted) {
    let beeps = ctx.state.get::<Beeps>();
    ctx.audio.play(match counted.0 {
        0 => beeps.serve,
        _ => beeps.count,
    });
}

fn on_bounce(ctx: &mut Context, _: &Bounce) {
    ctx.audio.play(ctx.state.get::<Beeps>().bounce);
}

fn on_hit(ctx: &mut Context, _: &Hit) {
    let hits = &ctx.state.get::<Beeps>().hits;
    let step = ctx.state.get::<Score>().rally as usize / 2;
    ctx.audio.play(hits[step.min(hits.len() - 1)]);
}

fn on_goal(ctx: &mut Context, goal: &Goal) {
    let beeps = ctx.state.get::<Beeps>();
    ctx.audio.play(match goal.scorer == own_side(ctx) {
        true => beeps.point_won,
        false => beeps.point_lost,
    });
}

fn on_game_over(ctx: &mut Context) {
    let beeps = ctx.state.get::<Beeps>();
    // The last goal's tune would clash with this one.
    ctx.audio.stop_all();
    ctx.audio.play(
        match ctx.state.get::<Score>().winner() == Some(own_side(ctx)) {
            true => beeps.match_won,
            false => beeps.match_lost,
        },
    );
}
