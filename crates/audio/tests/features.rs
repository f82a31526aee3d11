//! What a game sees with any set of features. `--no-default-features` runs these too.

use njin_audio::{Audio, AudioError, MusicData, Play, SoundData, Sounds};
use std::time::Duration;

const FILES: [&[u8]; 3] = [
    include_bytes!("../src/tests/fixtures/tones.flac"),
    include_bytes!("../src/tests/fixtures/tones.ogg"),
    include_bytes!("../src/tests/fixtures/tones.mp3"),
];

#[test]
fn files_load_and_their_voices_end_on_time() -> Result<(), AudioError> {
    for file in FILES {
        let mut audio = Audio::offline(Sounds::new());
        let sound = audio.sounds().add(SoundData::decode(file)?);
        let music = audio.sounds().add_music(MusicData::new(file)?);
        let voices = [
            audio.play(sound),
            audio.play_music_with(music, Play::new().once()),
        ];
        audio.update(Duration::from_millis(999));
        assert_eq!(voices.map(|voice| audio.is_playing(voice)), [true; 2]);
        audio.update(Duration::from_millis(1));
        assert_eq!(audio.voice_count(), 0);
    }
    Ok(())
}

#[test]
fn a_capture_has_samples_only_with_the_mixer() {
    let mut audio = Audio::offline(Sounds::new());
    audio.start_capture();
    audio.update(Duration::from_millis(10));
    let expected = if cfg!(feature = "mixer") { 480 } else { 0 };
    assert_eq!(audio.take_samples().len(), expected);
}
