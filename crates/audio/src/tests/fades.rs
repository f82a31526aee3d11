use super::*;
use crate::Bus;
use njin_core::math;

fn hum(audio: &mut Audio, play: Play) -> Voice {
    audio.play_with(flat_sound(audio, 1.0, 50), play.looping())
}

/// From one level to another over N frames, and then level.
fn line(from: f32, to: f32, frames: usize) -> impl Fn(usize) -> [f32; 2] {
    move |frame| [from + (to - from) * frame.min(frames) as f32 / frames as f32; 2]
}

/// Music in one ear, so that two tracks can be told apart.
fn one_sided(audio: &Audio, ears: [f32; 2]) -> Music {
    music_from(audio, &wav(RATE, 2, &ears.repeat(480)))
}

#[test]
fn fades_are_straight_lines_at_any_frame_rate() {
    for frame_length in [1, 20, 200] {
        let mut audio = capturing();
        let run = |audio: &mut Audio| -> Vec<_> {
            let frames = 0..200 / frame_length;
            frames.flat_map(|_| run_ms(audio, frame_length)).collect()
        };
        let voice = hum(&mut audio, Play::new().volume(0.8).fade_in(0.1));
        assert!(worst_error(&run(&mut audio), line(0.0, 0.8, 4800)) < 1e-5);
        audio.fade_to(voice, 0.2, 0.15);
        assert!(worst_error(&run(&mut audio), line(0.8, 0.2, 7200)) < 1e-5);
        audio.fade_out(voice, 0.05);
        assert!(worst_error(&run(&mut audio), line(0.2, 0.0, 2400)) < 1e-5);
        assert!(!audio.is_playing(voice));
    }
}

#[test]
fn a_fade_out_ends_on_time_whatever_the_pitch_and_however_often_it_is_asked_for() {
    let mut audio = Audio::offline(Sounds::new());
    let voice = hum(&mut audio, Play::new().pitch(3.0));
    audio.fade_out(voice, 60.0);
    for _ in 0..100 {
        assert!(audio.is_playing(voice));
        audio.fade_out(voice, 0.1);
        audio.set_volume(voice, 0.5);
        audio.update(ms(1));
    }
    assert!(!audio.is_playing(voice));
}

#[test]
fn a_fade_sets_off_from_where_the_last_had_got_to() {
    let mut audio = capturing();
    let voice = hum(&mut audio, Play::new().fade_in(0.2));
    run_ms(&mut audio, 100);
    audio.fade_out(voice, 0.1);
    assert!(worst_error(&run_ms(&mut audio, 200), line(0.5, 0.0, 4800)) < 1e-5);
}

#[test]
fn a_voice_faded_to_zero_plays_on_and_set_volume_ends_a_fade() {
    let mut audio = capturing();
    let voice = hum(&mut audio, Play::new());
    audio.fade_to(voice, 0.0, 0.01);
    assert_settles_at(&mut audio, 0.0);
    audio.fade_to(voice, 1.0, 1.0);
    run(&mut audio, 3);
    audio.set_volume(voice, 0.5);
    assert_settles_at(&mut audio, 0.5);
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn a_pause_holds_a_fade_and_a_paused_voice_fades_out_at_once() {
    let mut audio = capturing();
    let voice = hum(&mut audio, Play::new().fade_in(0.2));
    run_ms(&mut audio, 100);
    audio.pause(voice);
    run_ms(&mut audio, 500);
    audio.resume(voice);
    assert!(worst_error(&run_ms(&mut audio, 100)[2400..], line(0.75, 1.0, 2400)) < 1e-5);
    audio.pause(voice);
    audio.fade_out(voice, 5.0);
    assert!(!audio.is_playing(voice));
}

#[test]
fn a_fade_of_no_length_is_a_stop_and_an_endless_one_holds() {
    for seconds in [0.0, -1.0, f32::NAN] {
        let mut audio = capturing();
        let voice = hum(&mut audio, Play::new().fade_in(seconds));
        assert_eq!(run(&mut audio, 1)[0], [1.0; 2]);
        audio.fade_out(voice, f32::INFINITY);
        assert_settles_at(&mut audio, 1.0);
        audio.fade_out(voice, seconds);
        assert!(!audio.is_playing(voice));
        assert_settles_at(&mut audio, 0.0);
    }
}

#[test]
fn a_fade_runs_on_through_a_stalled_frame_and_is_not_cut_short_by_it() {
    let (mut audio, mut card) = device::with_sound_card();
    let voice = hum(&mut audio, Play::new());
    audio.update(TICK);
    device::pull(&mut card, 800);
    audio.fade_out(voice, 0.1);
    audio.update(ms(5000));
    audio.update(TICK);
    assert!(!audio.is_playing(voice));
    assert!(worst_error(&device::pull(&mut card, 9600), line(1.0, 0.0, 4800)) < 1e-5);
}

#[test]
fn a_crossfade_keeps_constant_power() {
    let mut audio = capturing();
    let old = audio.play_music(one_sided(&audio, [1.0, 0.0]));
    run(&mut audio, 1);
    let next = one_sided(&audio, [0.0, 1.0]);
    let new = audio.crossfade_music(next, 0.5);
    assert_eq!(
        (audio.current_music(), audio.music_voice()),
        (Some(next), new)
    );
    let mut samples = run_ms(&mut audio, 499);
    assert!(audio.is_playing(old));
    samples.extend(run_ms(&mut audio, 1));
    assert!(!audio.is_playing(old) && audio.is_playing(new));
    let quarter_circle = |frame| {
        let angle = frame as f32 / 24_000.0 * std::f32::consts::FRAC_PI_2;
        [math::cos(angle), math::sin(angle)]
    };
    assert!(worst_error(&samples, quarter_circle) < 1e-5);
}

#[test]
fn an_interrupted_crossfade_keeps_constant_power_too() {
    // One track at a time is made audible, to measure it alone.
    let track = |heard: usize| {
        let mut audio = capturing();
        let [a, b, c] = [0, 1, 2].map(|index| flat_music(&audio, f32::from(index == heard)));
        audio.play_music(a);
        audio.crossfade_music(b, 0.2);
        audio.update(ms(70));
        audio.crossfade_music(c, 0.3);
        let samples = run_ms(&mut audio, 300);
        assert_eq!(audio.voice_count(), 1);
        samples
    };
    let tracks = [0, 1, 2].map(track);
    for frame in 0..tracks[0].len() {
        let power: f32 = tracks
            .iter()
            .map(|track| math::powi(track[frame][0], 2))
            .sum();
        assert!((power - 1.0).abs() < 1e-4, "{power} at {frame}");
    }
}

#[test]
fn crossfading_every_frame_keeps_four_tracks_and_the_loudest() {
    let mut audio = Audio::offline(Sounds::new());
    let music = flat_music(&audio, 0.5);
    let first = audio.play_music(music);
    for _ in 0..100 {
        audio.crossfade_music(music, 2.0);
        audio.update(TICK);
    }
    assert_eq!(audio.voice_count(), 4);
    assert!(audio.is_playing(first));
}

#[test]
fn stopping_fading_or_replacing_the_music_ends_both_sides_of_a_crossfade() {
    let ends: [fn(&mut Audio); 3] = [
        Audio::stop_music,
        |audio| audio.fade_out_music(0.01),
        |audio| _ = audio.play_music(flat_music(audio, 0.0)),
    ];
    for end in ends {
        let mut audio = capturing();
        let old = audio.play_music(flat_music(&audio, 0.5));
        let new = audio.crossfade_music(flat_music(&audio, 0.25), 1.0);
        run(&mut audio, 10);
        end(&mut audio);
        assert_settles_at(&mut audio, 0.0);
        assert!(!audio.is_playing(old) && !audio.is_playing(new));
    }
}

#[test]
fn a_crossfade_to_removed_music_changes_nothing() {
    let mut audio = capturing();
    audio.play_music(flat_music(&audio, 0.5));
    let removed = flat_music(&audio, 0.25);
    audio.sounds().remove_music(removed);
    assert_eq!(audio.crossfade_music(removed, 0.01), Voice::default());
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn a_bus_gain_multiplies_the_bus_volume_and_leaves_it_and_other_buses_alone() {
    let mut audio = capturing();
    hum(&mut audio, Play::new());
    hum(&mut audio, Play::new().bus(Bus::Ui).volume(0.1));
    audio.set_bus_volume(Bus::Sfx, 0.5);
    audio.fade_bus_gain(Bus::Sfx, 0.0, 9.0);
    audio.set_bus_gain(Bus::Sfx, 0.4);
    assert_settles_at(&mut audio, 0.3);
    assert_eq!(audio.bus_volume(Bus::Sfx), 0.5);
    assert_eq!(audio.bus_gain(Bus::Sfx), 0.4);
}

#[test]
fn a_bus_fade_is_a_straight_line_even_for_a_voice_that_starts_or_resumes_during_it() {
    let mut audio = capturing();
    let first = hum(&mut audio, Play::new());
    audio.fade_bus_gain(Bus::Sfx, 0.0, 1.0);
    assert!(worst_error(&run_ms(&mut audio, 200), line(1.0, 0.8, 9600)) < 1e-5);
    audio.pause(first);
    run_ms(&mut audio, 300);
    assert_eq!(audio.bus_gain(Bus::Sfx), 0.5);
    hum(&mut audio, Play::new());
    assert!(worst_error(&run_ms(&mut audio, 100), line(0.5, 0.4, 4800)) < 1e-5);
    audio.resume(first);
    run_ms(&mut audio, 100);
    assert!(worst_error(&run_ms(&mut audio, 400), line(0.6, 0.0, 14_400)) < 1e-5);
}
