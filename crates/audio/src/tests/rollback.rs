use crate::{Audio, Play, Sound, SoundData, Sounds};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(10);

/// An output, and a sound of ten frames.
fn capturing() -> (Audio, Sound) {
    let mut audio = Audio::offline(Sounds::new());
    audio.start_capture();
    let data = SoundData::mono(48_000, vec![0.5; 4800]).unwrap();
    let sound = audio.sounds().add(data);
    (audio, sound)
}

fn run(audio: &mut Audio, frames: u32) {
    (0..frames).for_each(|_| audio.update(FRAME));
}

/// In frames at full volume.
fn heard(audio: &mut Audio) -> f32 {
    let sum: f32 = audio.take_samples().iter().map(|[left, _]| left).sum();
    (sum / 0.5 / 480.0).round()
}

#[test]
fn a_sound_that_moves_by_a_few_frames_is_heard_once() {
    for (first, second) in [(3, 3), (3, 0), (0, 4), (4, 7)] {
        let (mut audio, sound) = capturing();
        let start = audio.snapshot();
        run(&mut audio, first);
        let voice = audio.play(sound);
        run(&mut audio, 6 - first);
        audio.roll_back(&start);
        run(&mut audio, second);
        assert_eq!(audio.play(sound), voice);
        run(&mut audio, 30);
        assert_eq!(heard(&mut audio), 10.0, "from {first} to {second}");
    }
}

#[test]
fn a_repeated_stop_spares_what_started_after_it() {
    let (mut audio, sound) = capturing();
    let start = audio.snapshot();
    for _ in 0..3 {
        audio.roll_back(&start);
        audio.stop_all();
        run(&mut audio, 1);
        audio.play(sound);
        run(&mut audio, 4);
    }
    run(&mut audio, 30);
    assert_eq!(heard(&mut audio), 10.0);
}

#[test]
fn a_loop_comes_back_if_its_stop_is_undone_and_ends_if_a_repeated_frame_stops_it() {
    let (mut audio, sound) = capturing();
    let voice = audio.play_with(sound, Play::new().looping());
    let start = audio.snapshot();
    audio.stop(voice);
    run(&mut audio, 5);
    audio.roll_back(&start);
    run(&mut audio, 5);
    assert_eq!(heard(&mut audio), 0.0);

    let later = audio.snapshot();
    run(&mut audio, 20);
    assert_eq!(heard(&mut audio), 20.0);
    audio.roll_back(&later);
    audio.stop(voice);
    run(&mut audio, 40);
    assert!(heard(&mut audio) <= 1.0);
}
