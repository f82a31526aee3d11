use super::*;
use crate::Bus;

#[test]
fn volume_one_plays_the_samples_unchanged() {
    let mut audio = capturing();
    let data = SoundData::stereo(RATE, (0..1000).map(tones)).unwrap();
    audio.play(audio.sounds().add(data));
    let expected = |frame| if frame < 1000 { tones(frame) } else { [0.0; 2] };
    assert_eq!(worst_error(&run(&mut audio, 2), expected), 0.0);
}

#[test]
fn every_format_plays_alike_as_a_sound_and_as_music() {
    for (format, bytes, tolerance) in fixtures() {
        let mut audio = capturing();
        let sound = audio.sounds().add(SoundData::decode(&bytes).unwrap());
        let music = music_from(&audio, &bytes);
        assert_eq!(audio.sounds().duration(sound), Some(ms(1000)), "{format}");
        assert_eq!(
            audio.sounds().music_duration(music),
            Some(ms(1000)),
            "{format}"
        );

        audio.play(sound);
        let as_sound = run(&mut audio, 62);
        audio.play_music_with(music, Play::new().once());
        assert!(run(&mut audio, 62) == as_sound, "{format}");
        let error = worst_error(&as_sound[..SECOND], tones);
        assert!(error < tolerance, "{format}: {error}");
        assert_eq!(worst_error(&as_sound[SECOND..], |_| [0.0; 2]), 0.0);
        assert_eq!(audio.voice_count(), 0);
    }
}

#[test]
fn other_sample_rates_keep_their_pitch() {
    for (rate, stride) in [(16_000, 3), (24_000, 2)] {
        let samples: Vec<_> = (0..SECOND).step_by(stride).flat_map(tones).collect();
        let bytes = wav(rate, 2, &samples);
        let mut audio = capturing();
        audio.play(audio.sounds().add(SoundData::decode(&bytes).unwrap()));
        audio.play_music(music_from(&audio, &bytes));
        audio.set_master_volume(0.5);
        // The first few frames are interpolated from the silence before them.
        let error = worst_error(&run(&mut audio, 30)[4..], |frame| tones(frame + 4));
        assert!(error < 1e-3, "{rate}: {error}");
    }
}

#[test]
fn volume_is_sound_times_bus_times_master() {
    for &bus in Bus::ALL {
        let mut audio = capturing();
        let play = Play::new().volume(0.5).bus(bus);
        audio.play_with(flat_sound(&audio, 0.6, 100), play);
        audio.play_music_with(flat_music(&audio, 0.2), play);
        for &other in Bus::ALL {
            audio.set_bus_volume(other, if other == bus { 0.25 } else { 0.9 });
        }
        audio.set_master_volume(0.4);
        assert_eq!((audio.bus_volume(bus), audio.master_volume()), (0.25, 0.4));
        let level = 0.8 * 0.5 * 0.25 * 0.4;
        assert!(worst_error(&run(&mut audio, 1), |_| [level; 2]) < 1e-6);
    }
}

#[test]
fn volume_changes_reach_playing_voices_on_their_default_buses() {
    let mut audio = capturing();
    let sound = audio.play(flat_sound(&audio, 0.4, 1000));
    let music = audio.play_music(flat_music(&audio, 0.2));
    assert_settles_at(&mut audio, 0.6);
    audio.set_bus_volume(Bus::Sfx, 0.5);
    assert_settles_at(&mut audio, 0.4);
    audio.set_bus_volume(Bus::Music, 0.5);
    assert_settles_at(&mut audio, 0.3);
    audio.set_volume(sound, 0.0);
    assert_settles_at(&mut audio, 0.1);
    audio.set_volume(music, 2.0);
    assert_settles_at(&mut audio, 0.2);
    audio.set_master_volume(0.0);
    assert_settles_at(&mut audio, 0.0);
}

#[test]
fn nothing_leaks_from_a_bus_muted_in_the_same_frame() {
    let mut audio = capturing();
    run(&mut audio, 1);
    audio.play(flat_sound(&audio, 1.0, 100));
    audio.set_bus_volume(Bus::Sfx, 0.0);
    assert_eq!(worst_error(&run(&mut audio, 2), |_| [0.0; 2]), 0.0);
}

#[test]
fn wild_volumes_and_samples_do_not_spoil_the_mix() {
    let mut audio = capturing();
    audio.play_music(flat_music(&audio, 0.25));
    let sound = flat_sound(&audio, 0.5, 100);
    audio.play_with(sound, Play::new().volume(f32::NAN));
    audio.play_with(sound, Play::new().volume(-1.0));
    let wild = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN];
    audio.play(audio.sounds().add(SoundData::mono(RATE, wild).unwrap()));
    audio.play(
        audio
            .sounds()
            .add(SoundData::decode(wav(RATE, 1, &wild)).unwrap()),
    );
    assert_eq!(worst_error(&run(&mut audio, 1), |_| [0.25; 2]), 0.0);
    audio.set_master_volume(f32::INFINITY);
    assert_settles_at(&mut audio, 1.0);
}

#[test]
fn stopping_does_not_click() {
    let mut audio = capturing();
    audio.play(flat_sound(&audio, 0.5, 1000));
    audio.play_music(flat_music(&audio, 0.5));
    let mut samples = run(&mut audio, 1);
    audio.stop_all();
    samples.extend(run(&mut audio, 1));
    assert!(worst_error(&samples[1..], |frame| samples[frame]) < 0.02);
    assert_eq!(samples.last(), Some(&[0.0; 2]));
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn sound_loops_have_no_gap_or_click() {
    let mut audio = capturing();
    let periods = SoundData::stereo(RATE, (0..4800).map(tones)).unwrap();
    audio.play_with(audio.sounds().add(periods), Play::new().looping());
    assert!(worst_error(&run(&mut audio, 19), tones) < 1e-6);
}

#[test]
fn music_loops_have_no_gap_or_click_in_any_format() {
    let tiny: Vec<_> = (0..480).flat_map(tones).collect();
    let tiny = ("tiny wav", wav(RATE, 2, &tiny), 1e-6);
    for (format, bytes, tolerance) in fixtures().into_iter().chain([tiny]) {
        let mut audio = capturing();
        audio.play_music(music_from(&audio, &bytes));
        let error = worst_error(&run(&mut audio, 181), tones);
        assert!(error < tolerance, "{format}: {error}");
    }
}

#[test]
fn the_offline_mixer_gives_the_same_samples_every_time() {
    let render = || {
        let mut audio = capturing();
        audio.play_music(music_from(&audio, OGG));
        let sound = audio.sounds().add(SoundData::decode(MP3).unwrap());
        for frame in 0..40 {
            audio.play_with(sound, Play::new().volume(0.1));
            audio.set_master_volume(1.0 - frame as f32 / 80.0);
            audio.update(ms(frame));
        }
        audio.take_samples()
    };
    let first = render();
    assert!(worst_error(&first, |_| [0.0; 2]) > 0.3);
    assert!(first == std::thread::spawn(render).join().unwrap());
}

#[test]
fn the_offline_mixer_does_not_drift() {
    let mut audio = capturing();
    assert_eq!(run(&mut audio, 60).len(), SECOND);
    // Each of these is a fraction over 33 frames.
    for _ in 0..10_000 {
        audio.update(Duration::from_micros(700));
    }
    assert_eq!(audio.take_samples().len(), 7 * SECOND);
}

#[test]
fn samples_are_kept_only_while_capturing() {
    let mut audio = Audio::offline(Sounds::new());
    audio.play_music(flat_music(&audio, 0.5));
    assert!(run(&mut audio, 2).is_empty());
    audio.start_capture();
    audio.update(TICK);
    audio.start_capture();
    assert_eq!(run(&mut audio, 1), [[0.5; 2]; 1600]);
    audio.stop_capture();
    assert!(run(&mut audio, 2).is_empty());
}

#[test]
fn a_late_capture_hears_voices_from_where_they_have_got_to() {
    for (format, bytes, _) in fixtures() {
        let data = SoundData::decode(&bytes).unwrap();
        for late in [1, 333, 777, 999, 5432] {
            let mut audio = Audio::offline(Sounds::new());
            audio.play_with(audio.sounds().add(data.clone()), Play::new().looping());
            audio.play_music(music_from(&audio, &bytes));
            audio.set_master_volume(0.5);
            audio.update(ms(late));
            audio.start_capture();
            let error = worst_error(&run(&mut audio, 3), |frame| {
                data.frames[(frame + 48 * late as usize) % SECOND]
            });
            assert!(error < 1e-5, "{format} at {late} ms: {error}");
        }
    }
}

#[test]
fn a_frame_of_an_hour_captures_a_minute_and_the_next_is_normal() {
    let mut audio = capturing();
    let data = SoundData::stereo(RATE, (0..SECOND).map(tones)).unwrap();
    audio.play_with(audio.sounds().add(data), Play::new().looping());
    audio.update(ms(3_600_001));
    assert_eq!(audio.take_samples().len(), 60 * SECOND);
    assert!(worst_error(&run(&mut audio, 1), |frame| tones(frame + 48)) < 1e-6);
}
