//! Plays a scale made in code, or streams the file named on the command line.
//!
//! `cargo run -p njin-audio --example jukebox [FILE]`

use njin_audio::{Audio, AudioError, MusicData, Play, SoundData, Sounds, Voice};
use njin_core::math;
use std::{
    error::Error,
    f32::consts::TAU,
    process::ExitCode,
    time::{Duration, Instant},
};

const RATE: u32 = 48_000;

fn main() -> ExitCode {
    tracing_subscriber::fmt().init();
    let mut audio = Audio::device(Sounds::new());
    let result = match std::env::args().nth(1) {
        Some(path) => play_file(&mut audio, &path).map_err(|error| format!("{path}: {error}")),
        None => play_scale(&mut audio).map_err(|error| error.to_string()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn play_file(audio: &mut Audio, path: &str) -> Result<(), Box<dyn Error>> {
    let data = MusicData::new(std::fs::read(path)?)?;
    println!("{path}: {:.1?}", data.duration());
    let music = audio.sounds().add_music(data);
    let voice = audio.play_music_with(music, Play::new().once());
    wait_for(audio, voice);
    Ok(())
}

fn play_scale(audio: &mut Audio) -> Result<(), AudioError> {
    for semitones in [0.0, 2.0, 4.0, 7.0, 9.0, 12.0] {
        let hertz = 440.0 * math::exp2(semitones / 12.0);
        println!("{hertz:.0} Hz");
        let note = audio.sounds().add(pluck(hertz)?);
        let voice = audio.play_with(note, Play::new().volume(0.3));
        wait_for(audio, voice);
    }
    Ok(())
}

fn pluck(hertz: f32) -> Result<SoundData, AudioError> {
    let times = (0..RATE / 4).map(|frame| frame as f32 / RATE as f32);
    SoundData::mono(
        RATE,
        times.map(|t| math::sin(TAU * hertz * t) * math::exp(-20.0 * t)),
    )
}

/// Stands in for a game loop.
fn wait_for(audio: &mut Audio, voice: Voice) {
    let mut last = Instant::now();
    while audio.is_playing(voice) {
        std::thread::sleep(Duration::from_millis(16));
        let now = Instant::now();
        audio.update(now - last);
        last = now;
    }
}
