use super::*;

#[test]
fn clones_share_one_library_across_threads() {
    let mut audio = capturing();
    let loader = audio.sounds().clone();
    let sound = std::thread::spawn(move || loader.add(flat_data(0.5, 100)));
    audio.play(sound.join().unwrap());
    assert_eq!(audio.sounds().sound_count(), 1);
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn stale_sounds_and_music_do_nothing() {
    let mut audio = capturing();
    let sounds = audio.sounds().clone();
    let (sound, music) = (flat_sound(&audio, 0.1, 100), flat_music(&audio, 0.1));
    assert!(sounds.remove(sound).is_some() && sounds.remove_music(music).is_some());
    // These take the places that were freed.
    flat_sound(&audio, 0.3, 100);
    audio.play_music(flat_music(&audio, 0.5));

    for voice in [audio.play(sound), audio.play_music(music)] {
        assert!(!audio.is_playing(voice));
    }
    assert!(sounds.replace(sound, flat_data(0.2, 1)).is_none());
    assert!(sounds.replace_music(music, flat_music_data(0.2)).is_none());
    assert!(sounds.remove(sound).is_none() && sounds.remove_music(music).is_none());
    assert_eq!(
        (sounds.duration(sound), sounds.music_duration(music)),
        (None, None)
    );
    assert_eq!((sounds.sound_count(), sounds.music_count()), (1, 1));
    assert_settles_at(&mut audio, 0.5);
}

#[test]
fn removing_stops_its_voices() {
    let mut audio = capturing();
    let (sound, music) = (flat_sound(&audio, 0.5, 100), flat_music(&audio, 0.25));
    audio.play_with(sound, Play::new().looping());
    audio.play_music(music);
    assert_settles_at(&mut audio, 0.75);
    audio.sounds().remove(sound);
    assert_settles_at(&mut audio, 0.25);
    audio.sounds().remove_music(music);
    assert_settles_at(&mut audio, 0.0);
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn replacing_restarts_loops_and_lets_one_shots_finish() {
    let mut audio = capturing();
    let (sound, music) = (flat_sound(&audio, 0.1, 1000), flat_music(&audio, 0.01));
    audio.play(sound);
    let looped = audio.play_with(sound, Play::new().looping());
    audio.play_music(music);
    assert_settles_at(&mut audio, 0.21);
    audio.sounds().replace(sound, flat_data(0.3, 500));
    audio.sounds().replace_music(music, flat_music_data(0.02));
    assert_settles_at(&mut audio, 0.42);
    assert_eq!(audio.sounds().duration(sound), Some(ms(500)));
    audio.stop(looped);
    assert_settles_at(&mut audio, 0.12);
}

#[test]
fn sounds_and_music_are_freed_without_being_unloaded() {
    let mut audio = capturing();
    let (sound, music) = (flat_data(0.5, 100), flat_music_data(0.5));
    let frames = std::sync::Arc::downgrade(&sound.frames);
    let bytes = std::sync::Arc::downgrade(&music.bytes);
    audio.play(audio.sounds().add(sound));
    audio.play_music(audio.sounds().add_music(music));
    assert_settles_at(&mut audio, 1.0);
    drop(audio);
    assert_eq!((frames.strong_count(), bytes.strong_count()), (0, 0));
}
