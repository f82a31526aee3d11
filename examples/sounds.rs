//! A hum that circles the listener, blips at any pitch, and two tunes that crossfade.

use njin::{audio::MusicData, prelude::*};
use std::f32::consts::TAU;

const RATE: u32 = 24_000;
const NOTE_SECONDS: f32 = 0.25;
const NEAR: f32 = 60.0;
const FAR: f32 = 280.0;

struct Band {
    blip: Sound,
    tunes: [Music; 2],
    hum: Voice,
}

/// One plucked note for each frequency.
fn notes(hertz: &[f32]) -> impl Iterator<Item = f32> {
    hertz.iter().flat_map(|hertz| {
        (0..(NOTE_SECONDS * RATE as f32) as u32).map(move |frame| {
            let time = frame as f32 / RATE as f32;
            0.3 * math::sin(TAU * hertz * time) * (1.0 - time / NOTE_SECONDS)
        })
    })
}

/// Makes a 16-bit WAV file. A game would call `ctx.assets.music("tune.ogg")`.
fn tune(hertz: &[f32]) -> Result<MusicData> {
    let sample = |sample| ((sample * 32_767.0) as i16).to_le_bytes();
    let data: Vec<u8> = notes(hertz).flat_map(sample).collect();
    let size = data.len() as u32;
    let format = [16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002].map(u32::to_le_bytes);
    let file: [&[u8]; 7] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &size.to_le_bytes(),
        &data,
    ];
    Ok(MusicData::new(file.concat())?)
}

/// The first two notes are an intro, heard once.
fn after_intro() -> Play {
    Play::new().loop_region(2.0 * f64::from(NOTE_SECONDS)..)
}

fn start(ctx: &mut Context) -> Result {
    let blip = ctx
        .assets
        .add_sound(SoundData::mono(RATE, notes(&[880.0]))?);
    let wave = (0..RATE).map(|frame| 0.3 * math::sin(TAU * 150.0 * frame as f32 / RATE as f32));
    let hum = ctx.assets.add_sound(SoundData::mono(RATE, wave)?);
    let tunes = [
        tune(&[131.0, 196.0, 262.0, 330.0, 392.0, 330.0])?,
        tune(&[110.0, 165.0, 220.0, 262.0, 330.0, 440.0])?,
    ]
    .map(|data| ctx.audio.sounds().add_music(data));

    ctx.audio.set_range(NEAR, FAR);
    ctx.audio
        .play_music_with(tunes[0], after_intro().fade_in(1.0));
    let hum = ctx.audio.play_with(hum, Play::new().looping().fade_in(1.0));
    ctx.state.insert(Band { blip, tunes, hum });
    Ok(())
}

fn conduct(ctx: &mut Context, band: &mut Band) {
    if ctx.input.just_pressed(MouseButton::Left)
        && let Some(cursor) = ctx.input.cursor()
    {
        let pitch = 2.0 - 1.5 * cursor.y / ctx.draw.screen().rect().height;
        let play = Play::new()
            .pitch(pitch)
            .at(ctx.draw.screen_to_world(cursor));
        ctx.audio.play_with(band.blip, play);
    }
    if ctx.input.just_pressed(Key::Space) {
        band.tunes.reverse();
        ctx.audio
            .crossfade_music_with(band.tunes[0], 2.0, after_intro());
    }
    if ctx.input.just_pressed(Key::Escape) {
        ctx.audio.fade_out_music(2.0);
    }
    if ctx.input.just_pressed(Key::Enter) {
        if ctx.audio.is_paused(band.hum) {
            ctx.audio.resume(band.hum);
        } else {
            ctx.audio.pause(band.hum);
        }
    }
    ctx.audio.set_position(band.hum, hum_position(ctx));
}

/// With no camera, the middle of the screen hears.
fn listener(ctx: &Context) -> Vec2 {
    ctx.draw.screen().rect().center()
}

fn hum_position(ctx: &Context) -> Vec2 {
    listener(ctx) + Vec2::from_angle(ctx.time.elapsed() as f32) * vec2(240.0, 70.0)
}

fn draw(ctx: &mut Context) {
    let (listener, hum) = (listener(ctx), hum_position(ctx));
    ctx.draw.circle(listener, FAR, Color::rgb8(24, 30, 52));
    ctx.draw.circle(listener, NEAR, Color::rgb8(48, 64, 110));
    ctx.draw.circle(hum, 10.0, Color::rgb8(255, 200, 80));
}

fn help(ctx: &mut Context) {
    let keys = "Click: blip    Space: crossfade    Escape: fade out    Enter: pause the hum";
    ctx.draw.text(keys, vec2(12.0, 8.0)).size(18.0);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::Update, with_state(conduct));
    systems.add(Phase::Render, draw);
    systems.add(Phase::PostRender, help);
}

fn main() -> Result {
    njin::create(Config::new("sounds").size(800, 640))
        .register(Module::new("sounds", setup))
        .run()
}
