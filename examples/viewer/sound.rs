//! A sound, played once through the mixer.

use crate::Options;
use njin::{audio::Audio, prelude::*};
use std::path::Path;

struct Playback {
    music: Music,
    voice: Voice,
    started: f64,
}

fn start(ctx: &mut Context, music: Music) {
    let voice = ctx.audio.play_music_with(music, Play::new().once());
    ctx.state.insert(Playback {
        music,
        voice,
        started: ctx.time.elapsed(),
    });
}

fn length(ctx: &Context) -> Duration {
    ctx.assets
        .sounds
        .music_duration(ctx.state.get::<Playback>().music)
        .unwrap_or_default()
}

fn app(options: &Options) -> App {
    let file = options.file.clone();
    njin::create(options.config().size(640, 160)).register(Module::new("file", |systems| {
        let load = move |ctx: &mut Context| ctx.assets.music(&file).map(|music| start(ctx, music));
        systems.add(Phase::Startup, load).named("loading");
    }))
}

pub(crate) fn save(options: &Options, out: &Path) -> Result {
    let mut game = app(options).headless()?;
    game.context().audio.start_capture();
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: Audio::OFFLINE_SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let unsaved = |error| Error::from(error).context(format_args!("cannot save {}", out.display()));
    let mut wav = hound::WavWriter::create(out, format).map_err(unsaved)?;
    let mut left = length(game.context());
    while !left.is_zero() {
        let step = left.min(Duration::from_millis(100));
        left -= step;
        game.step_by(step)?;
        let samples = game.context().audio.take_samples();
        samples
            .iter()
            .flatten()
            .try_for_each(|sample| wav.write_sample(*sample))
            .map_err(unsaved)?;
    }
    wav.finalize().map_err(unsaved)?;
    game.finish()
}

pub(crate) fn play(options: &Options) -> Result {
    let controls = Module::new("controls", |systems| {
        systems.add(Phase::Update, keys);
        systems.add(Phase::PostRender, progress);
    });
    app(options).register(controls).run()
}

fn keys(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::Space) {
        let Playback { music, voice, .. } = *ctx.state.get();
        ctx.audio.stop(voice);
        start(ctx, music);
    }
    if ctx.input.just_pressed(Key::Escape) {
        ctx.quit();
    }
}

fn progress(ctx: &mut Context) {
    let total = length(ctx).as_secs_f32();
    let played = ((ctx.time.elapsed() - ctx.state.get::<Playback>().started) as f32).min(total);
    let middle = ctx.window.size() / 2.0;
    let track = Rect::centered(middle, vec2(1.7 * middle.x, 12.0));
    ctx.draw.rect(track, Color::hex(0x2b2d36)).radius(6.0);
    ctx.draw
        .rect(
            Rect {
                width: track.width * played / total,
                ..track
            },
            Color::hex(0x5fcde4),
        )
        .radius(6.0);
    ctx.draw
        .text(
            format_args!("{played:.1} of {total:.1} s"),
            middle - vec2(0.0, 32.0),
        )
        .size(22.0)
        .centered();
    ctx.draw
        .text("Space plays it again", middle + vec2(0.0, 32.0))
        .color(Color::GRAY)
        .centered();
}
