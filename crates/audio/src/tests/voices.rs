use super::*;

#[test]
fn a_voice_lasts_exactly_as_long_as_its_sound_in_real_time() {
    let mut audio = Audio::offline(Sounds::new());
    let voice = audio.play(flat_sound(&audio, 0.5, 100));
    audio.update(ms(100) - Duration::from_nanos(1));
    assert!(audio.is_playing(voice));
    audio.update(Duration::from_nanos(1));
    assert!(!audio.is_playing(voice));
}

#[test]
fn a_sound_shorter_than_a_frame_is_still_heard() {
    let mut audio = capturing();
    audio.play(flat_sound(&audio, 0.5, 1));
    assert_eq!(run(&mut audio, 1)[..48], [[0.5; 2]; 48]);
}

#[test]
fn a_sound_has_eight_voices_and_the_oldest_gives_way() {
    let mut audio = capturing();
    let bystander = audio.play(flat_sound(&audio, 0.1, 1000));
    let sound = flat_sound(&audio, 0.01, 1000);
    let mut voices = Vec::new();
    for count in 1..=20_usize {
        voices.push(audio.play(sound));
        for (index, &voice) in voices.iter().enumerate() {
            assert_eq!(audio.is_playing(voice), index + 8 >= count);
        }
        assert_settles_at(&mut audio, 0.1 + 0.01 * count.min(8) as f32);
    }
    assert!(audio.is_playing(bystander));
}

#[test]
fn past_the_overall_limit_one_shots_give_way_then_loops_and_never_music() {
    let mut audio = Audio::offline(Sounds::new());
    let music = audio.play_music_with(flat_music(&audio, 0.1), Play::new().once());
    let start = |audio: &mut Audio, play| audio.play_with(flat_sound(audio, 0.1, 1), play);
    let looping = Play::new().looping();
    let loops: Vec<_> = (0..125).map(|_| start(&mut audio, looping)).collect();
    let shots = [(); 2].map(|()| start(&mut audio, Play::new()));
    for giving_way in [shots[0], shots[1], loops[0], loops[1]] {
        assert!(audio.is_playing(giving_way));
        start(&mut audio, looping);
        assert!(!audio.is_playing(giving_way));
        assert_eq!(audio.voice_count(), 128);
    }
    assert!(audio.is_playing(music));
}

#[test]
fn finished_sounds_do_not_pile_up_and_the_music_survives_a_flood() {
    let mut audio = capturing();
    let music = audio.play_music(flat_music(&audio, 0.5));
    let sounds: Vec<_> = (0..100).map(|_| flat_sound(&audio, 0.001, 2)).collect();
    for _ in 0..100 {
        for &sound in &sounds {
            audio.play(sound);
        }
        audio.update(ms(3));
        assert!(
            (audio.take_samples()[0][0] - 0.6).abs() < 1e-4,
            "all are heard"
        );
        assert_eq!(audio.voice_count(), 1);
    }
    for &sound in sounds.iter().cycle().take(500) {
        audio.play(sound);
    }
    assert_eq!(audio.voice_count(), 128);
    audio.set_master_volume(0.5);
    assert_settles_at(&mut audio, 0.25);
    assert!(audio.is_playing(music));
}

#[test]
fn new_music_replaces_the_old() {
    let mut audio = capturing();
    let (first, second) = (flat_music(&audio, 0.5), flat_music(&audio, 0.25));
    let old = audio.play_music(first);
    assert_settles_at(&mut audio, 0.5);
    audio.play_music(second);
    assert!(!audio.is_playing(old));
    assert_eq!(audio.current_music(), Some(second));
    assert_settles_at(&mut audio, 0.25);
    audio.stop_music();
    assert_eq!(audio.current_music(), None);
    assert_settles_at(&mut audio, 0.0);
}

#[test]
fn a_stale_voice_does_nothing() {
    let mut audio = capturing();
    let sound = flat_sound(&audio, 0.5, 1000);
    let stopped = audio.play(sound);
    run(&mut audio, 1);
    audio.stop(stopped);
    let current = audio.play(sound);
    run(&mut audio, 1);
    for stale in [stopped, Voice::default()] {
        assert!(!audio.is_playing(stale));
        audio.set_volume(stale, 0.0);
        audio.stop(stale);
    }
    assert!(audio.is_playing(current));
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn a_frame_of_any_length_ends_one_shots_and_keeps_loops() {
    let mut audio = Audio::offline(Sounds::new());
    let shot = audio.play(flat_sound(&audio, 0.1, 100));
    audio.play_music(flat_music(&audio, 0.5));
    let allocated = allocation_counter::measure(|| {
        audio.update(Duration::MAX);
        audio.update(Duration::MAX);
    });
    assert!(allocated.bytes_total < 1000);
    assert!(!audio.is_playing(shot));
    audio.start_capture();
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn creating_an_offline_mixer_and_steady_frames_allocate_nothing() {
    let sounds = Sounds::new();
    let created = allocation_counter::measure(|| drop(Audio::offline(sounds.clone())));
    assert_eq!(created.count_total, 0);

    let mut audio = Audio::offline(sounds);
    let sound = flat_sound(&audio, 0.5, 50);
    audio.play_music(music_from(&audio, OGG));
    let mut frames = || {
        for _ in 0..100 {
            audio.play(sound);
            audio.update(TICK);
        }
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn skipped_time_is_unheard_and_only_what_outlasts_it_is_heard_afterwards() {
    let mut audio = capturing();
    audio.set_skipping(true);
    audio.play(flat_sound(&audio, 0.5, 100));
    audio.play(flat_sound(&audio, 0.25, 1000));
    assert!(run(&mut audio, 30).is_empty());
    audio.set_skipping(false);
    assert_settles_at(&mut audio, 0.25);
    run(&mut audio, 30);
    assert_settles_at(&mut audio, 0.0);
}
