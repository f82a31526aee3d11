//! Behaviour tests and what they share. They live in the crate to stand in for the sound card.

mod bad_data;
mod controls;
mod damage;
mod device;
mod fades;
mod library;
mod loops;
mod mixing;
mod panics;
mod position;
mod recovery;
mod rollback;
mod voices;
mod wav_files;

use crate::{Audio, Music, MusicData, Play, Sound, SoundData, Sounds, Voice};
use njin_core::math;
use std::{f64::consts::TAU, time::Duration};

const RATE: u32 = Audio::OFFLINE_SAMPLE_RATE;
const SECOND: usize = RATE as usize;
const TICK: Duration = Duration::from_nanos(16_666_666);

const FLAC: &[u8] = include_bytes!("tests/fixtures/tones.flac");
const OGG: &[u8] = include_bytes!("tests/fixtures/tones.ogg");
const MP3: &[u8] = include_bytes!("tests/fixtures/tones.mp3");

/// What every fixture holds, continued for ever: one second is a whole number of periods.
fn tones(frame: usize) -> [f32; 2] {
    let time = frame as f64 / f64::from(RATE);
    [300.0, 500.0].map(|hertz| (0.5 * math::sin(TAU * hertz * time)) as f32)
}

/// The tones in each format, with the error that the format may add.
fn fixtures() -> [(&'static str, Vec<u8>, f32); 4] {
    let samples: Vec<_> = (0..SECOND).flat_map(tones).collect();
    [
        ("wav", wav(RATE, 2, &samples), 1e-6),
        ("flac", FLAC.into(), 1e-4),
        ("ogg", OGG.into(), 0.04),
        ("mp3", MP3.into(), 0.04),
    ]
}

/// A WAV file of interleaved 32-bit floats.
fn wav(rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let size = 4 * samples.len() as u32;
    let frame_size = 4 * channels;
    let header: [&[u8]; 12] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &3_u16.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.wrapping_mul(frame_size.into()).to_le_bytes(),
        &frame_size.to_le_bytes(),
        &32_u16.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
    ];
    let mut bytes = header.concat();
    bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    bytes
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn capturing() -> Audio {
    let mut audio = Audio::offline(Sounds::new());
    audio.start_capture();
    audio
}

fn flat_data(level: f32, milliseconds: usize) -> SoundData {
    SoundData::mono(RATE, vec![level; milliseconds * SECOND / 1000]).unwrap()
}

/// A sound that holds one level, so that the mix shows the sum of the gains.
fn flat_sound(audio: &Audio, level: f32, milliseconds: usize) -> Sound {
    audio.sounds().add(flat_data(level, milliseconds))
}

fn flat_music_data(level: f32) -> MusicData {
    MusicData::new(wav(RATE, 1, &vec![level; SECOND / 10])).unwrap()
}

/// A tenth of a second of music that holds one level.
fn flat_music(audio: &Audio, level: f32) -> Music {
    audio.sounds().add_music(flat_music_data(level))
}

fn music_from(audio: &Audio, bytes: &[u8]) -> Music {
    audio.sounds().add_music(MusicData::new(bytes).unwrap())
}

fn run(audio: &mut Audio, ticks: usize) -> Vec<[f32; 2]> {
    for _ in 0..ticks {
        audio.update(TICK);
    }
    audio.take_samples()
}

/// Runs one tick, which outlasts any ramp, and checks the level it ends on.
#[track_caller]
fn assert_settles_at(audio: &mut Audio, level: f32) {
    let [left, right] = *run(audio, 1).last().unwrap();
    assert!(
        (left - level).abs() < 1e-5 && left == right,
        "{left} and {right}, not {level}"
    );
}

fn worst_error(samples: &[[f32; 2]], expected: impl Fn(usize) -> [f32; 2]) -> f32 {
    assert!(!samples.is_empty());
    let errors = samples
        .iter()
        .enumerate()
        .flat_map(|(frame, [left, right])| {
            let [expected_left, expected_right] = expected(frame);
            [(left - expected_left).abs(), (right - expected_right).abs()]
        });
    errors.max_by(f32::total_cmp).unwrap()
}

/// A second that rises from 0 to 1, so that a sample tells where it came from.
fn ramp(frame: usize) -> [f32; 2] {
    [frame as f32 / SECOND as f32; 2]
}

/// Starts the same audio as a sound or as music.
fn play_as(is_music: bool, audio: &mut Audio, bytes: &[u8], play: Play) -> Voice {
    if is_music {
        audio.play_music_with(music_from(audio, bytes), play)
    } else {
        audio.play_with(audio.sounds().add(SoundData::decode(bytes).unwrap()), play)
    }
}

fn ramp_wav() -> Vec<u8> {
    wav(RATE, 2, &(0..SECOND).flat_map(ramp).collect::<Vec<_>>())
}

fn run_ms(audio: &mut Audio, milliseconds: u64) -> Vec<[f32; 2]> {
    audio.update(ms(milliseconds));
    audio.take_samples()
}

/// Like [`assert_settles_at`], for each ear.
#[track_caller]
fn assert_ears(audio: &mut Audio, ears: [f32; 2]) {
    let last = *run(audio, 1).last().unwrap();
    assert!(
        worst_error(&[last], |_| ears) < 1e-5,
        "{last:?}, not {ears:?}"
    );
}

fn largest_step(samples: &[[f32; 2]]) -> f32 {
    worst_error(&samples[1..], |frame| samples[frame])
}
