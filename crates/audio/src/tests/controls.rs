//! Pitch, pan and pause.

use super::*;

#[test]
fn pitch_changes_the_frequency_and_the_length_together() {
    let (_, bytes, _) = &fixtures()[0];
    for is_music in [false, true] {
        let mut audio = capturing();
        let voice = play_as(is_music, &mut audio, bytes, Play::new().pitch(2.0).once());
        let mut samples = run_ms(&mut audio, 499);
        assert!(audio.is_playing(voice));
        samples.extend(run_ms(&mut audio, 1));
        assert!(!audio.is_playing(voice));
        assert!(worst_error(&samples, |frame| tones(2 * frame)) < 1e-6);
        assert_eq!(worst_error(&run(&mut audio, 1), |_| [0.0; 2]), 0.0);
    }
}

#[test]
fn a_change_of_pitch_applies_to_what_is_left() {
    let mut audio = capturing();
    let voice = play_as(false, &mut audio, &ramp_wav(), Play::new());
    run_ms(&mut audio, 800);
    audio.set_pitch(voice, 0.5);
    let expected = |frame| [0.8 + frame as f32 / 96_000.0; 2];
    assert!(worst_error(&run_ms(&mut audio, 399), expected) < 1e-5);
    assert!(audio.is_playing(voice));
    audio.update(ms(1));
    assert!(!audio.is_playing(voice));
}

#[test]
fn a_wild_pitch_is_limited_so_the_voice_still_ends() {
    for (pitch, length) in [
        (0.0, 1000),
        (-1.0, 1000),
        (f32::NAN, 100),
        (f32::INFINITY, 10),
    ] {
        let mut audio = capturing();
        let voice = audio.play_with(flat_sound(&audio, 0.5, 100), Play::new().pitch(pitch));
        assert_eq!(run_ms(&mut audio, length - 1).last(), Some(&[0.5; 2]));
        assert!(audio.is_playing(voice), "{pitch}");
        audio.update(ms(1));
        assert!(!audio.is_playing(voice), "{pitch}");
    }
}

#[test]
fn pan_turns_down_the_far_side_without_a_click() {
    let mut audio = capturing();
    let voice = audio.play_with(flat_sound(&audio, 0.8, 1000), Play::new().pan(-1.0));
    let mut samples = run(&mut audio, 1);
    assert_eq!(samples, [[0.8, 0.0]; 800]);
    audio.set_pan(voice, 7.0);
    samples.extend(run(&mut audio, 1));
    assert!(largest_step(&samples) < 0.002);
    assert_ears(&mut audio, [0.0, 0.8]);
    audio.set_pan(voice, 0.25);
    assert_ears(&mut audio, [0.6, 0.8]);
    audio.set_pan(voice, f32::NAN);
    assert_ears(&mut audio, [0.8, 0.8]);
}

#[test]
fn pauses_are_silent_do_not_click_and_lose_no_time() {
    for is_music in [false, true] {
        let mut audio = capturing();
        let voice = play_as(is_music, &mut audio, &ramp_wav(), Play::new().once());
        let mut samples = Vec::new();
        for _ in 0..9 {
            samples.extend(run_ms(&mut audio, 100));
            audio.pause(voice);
            samples.extend(run_ms(&mut audio, 300));
            assert_eq!(samples.last(), Some(&[0.0; 2]));
            assert!(audio.is_playing(voice) && audio.is_paused(voice));
            audio.resume(voice);
        }
        assert!(largest_step(&samples) < 0.003);
        let last = run_ms(&mut audio, 100);
        assert!(worst_error(&last[1000..], |frame| ramp(44_200 + frame)) < 1e-6);
        assert!(!audio.is_playing(voice) && !audio.is_paused(voice));
    }
}

#[test]
fn a_voice_paused_as_it_starts_is_not_heard_and_can_be_stopped() {
    let mut audio = capturing();
    let voice = audio.play(flat_sound(&audio, 0.5, 5));
    audio.pause(voice);
    let mut samples = run(&mut audio, 3);
    assert!(audio.is_playing(voice));
    audio.stop(voice);
    samples.extend(run(&mut audio, 1));
    assert_eq!(worst_error(&samples, |_| [0.0; 2]), 0.0);
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn steered_voices_repeat_exactly_and_end_alike_on_every_output() {
    let play = |mut audio: Audio| {
        let mut rng = njin_core::Rng::new(7);
        let sound = audio.sounds().add(SoundData::decode(MP3).unwrap());
        let music = music_from(&audio, OGG);
        let (mut voices, mut seen) = (vec![Voice::default()], Vec::new());
        for _ in 0..300 {
            let voice = voices[voices.len() - 1 - rng.u64() as usize % voices.len().min(4)];
            let value = (rng.u64() % 100) as f32 / 100.0;
            match rng.u64() % 9 {
                0 => voices.push(audio.play_with(sound, Play::new().fade_in(value))),
                1 => voices.push(audio.crossfade_music(music, value)),
                2 => audio.set_pitch(voice, 4.0 * value),
                3 => audio.set_position(voice, njin_core::vec2(900.0 * value, 0.0)),
                4 => audio.pause(voice),
                5 => audio.fade_out(voice, value),
                6 => audio.fade_to(voice, value, 0.1),
                _ => audio.resume(voice),
            }
            audio.update(ms(rng.u64() % 20));
            seen.extend(voices.iter().map(|&voice| audio.is_playing(voice)));
        }
        (seen, audio.take_samples())
    };
    let (seen, samples) = play(capturing());
    assert!(worst_error(&samples, |_| [0.0; 2]) > 0.3);
    assert!((seen.clone(), samples) == play(capturing()));
    assert!(seen == play(Audio::offline(Sounds::new())).0);
    assert!(seen == play(device::with_sound_card().0).0);
}
