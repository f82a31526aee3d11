use super::*;
use crate::AudioError;
use njin_core::Rng;

/// The error for `bytes`, which must be the same for a sound and for music.
#[track_caller]
fn error_of(bytes: &[u8]) -> AudioError {
    let error = SoundData::decode(bytes).unwrap_err();
    assert_eq!(MusicData::new(bytes).unwrap_err(), error);
    error
}

#[test]
fn empty_audio_is_refused() {
    assert_eq!(error_of(&[]), AudioError::Empty);
    assert_eq!(error_of(&wav(RATE, 1, &[])), AudioError::Empty);
    assert_eq!(SoundData::mono(RATE, []).unwrap_err(), AudioError::Empty);
}

#[test]
fn other_files_are_refused() {
    assert_eq!(
        error_of(&b"not audio ".repeat(100)),
        AudioError::UnknownFormat
    );
}

#[test]
fn a_rate_of_zero_or_a_wild_one_is_refused() {
    for rate in [0, u32::MAX] {
        let expected = AudioError::SampleRate(rate);
        assert_eq!(SoundData::mono(rate, [0.0]).unwrap_err(), expected);
        assert_eq!(error_of(&wav(rate, 1, &[0.0])), expected);
    }
}

#[test]
fn surround_sound_is_refused_for_its_channels() {
    let error = error_of(&wav(RATE, 6, &[0.0; 60]));
    assert_eq!(error, AudioError::Channels(6));
    assert!(error.to_string().contains("6 channels"));
}

#[test]
fn wav_headers_that_make_no_sense_are_refused_by_name() {
    let mut bytes = wav(RATE, 2, &[0.0; 60]);
    bytes[20..22].copy_from_slice(&[0xfe, 0xff]);
    assert!(error_of(&bytes).to_string().contains("format chunk"));
    bytes[22..24].fill(0xff);
    assert_eq!(error_of(&bytes), AudioError::Channels(65_535));
}

#[test]
fn truncated_files_are_refused_in_every_format() {
    for (format, bytes, _) in fixtures() {
        for length in [bytes.len() / 2, bytes.len() * 3 / 4] {
            assert_eq!(
                error_of(&bytes[..length]),
                AudioError::Truncated,
                "{format} at {length}"
            );
        }
    }
    let bytes = wav(RATE, 1, &[0.5; 100]);
    assert_eq!(error_of(&bytes[..30]), AudioError::Truncated);
    assert_eq!(error_of(&bytes[..bytes.len() - 4]), AudioError::Truncated);
}

#[test]
fn damage_in_the_middle_of_a_checksummed_file_is_refused() {
    for whole in [FLAC, OGG] {
        let mut bytes = whole.to_vec();
        bytes[whole.len() * 3 / 4] ^= 0xff;
        let error = error_of(&bytes);
        assert!(
            matches!(error, AudioError::Corrupt(_) | AudioError::Truncated),
            "{error}"
        );
    }
}

#[test]
fn audio_past_the_limit_is_refused_before_the_memory_is_taken() {
    let too_long = AudioError::TooLong(SoundData::MAX_DURATION);
    // The low 32 bits of the length in FLAC's header: a day at this rate.
    let mut day_long = FLAC.to_vec();
    day_long[22..26].copy_from_slice(&(86_400 * RATE).to_be_bytes());
    let allocated = allocation_counter::measure(|| {
        assert_eq!(SoundData::decode(&day_long).unwrap_err(), too_long);
        let error = MusicData::new(&day_long[..]).unwrap_err();
        assert_eq!(error, AudioError::TooLong(MusicData::MAX_DURATION));
        assert_eq!(
            SoundData::mono(RATE, std::iter::repeat(0.0)).unwrap_err(),
            too_long
        );
    });
    assert!(allocated.bytes_max < 1 << 20, "{allocated:?}");

    let endless = std::iter::from_fn(|| Some(0.0));
    assert_eq!(SoundData::mono(10, endless).unwrap_err(), too_long);
    assert!(SoundData::decode(wav(1, 1, &[0.0; 600])).is_ok());
    assert_eq!(
        SoundData::decode(wav(1, 1, &[0.0; 601])).unwrap_err(),
        too_long
    );
}

#[test]
fn a_wav_that_states_no_length_plays_to_its_end() {
    let mut bytes = wav(RATE, 1, &[0.5; 4800]);
    bytes[4..8].fill(0xff);
    bytes[40..44].fill(0xff);
    assert_eq!(SoundData::decode(&bytes).unwrap().duration(), ms(100));
    assert_eq!(MusicData::new(bytes).unwrap().duration(), ms(100));
}

#[test]
fn an_mp3_that_states_no_length_plays_to_its_end() {
    let mut bytes = MP3.to_vec();
    let tag = bytes.windows(4).position(|word| word == b"Xing").unwrap();
    bytes[tag..tag + 4].fill(0);
    let duration = SoundData::decode(&bytes).unwrap().duration();
    assert_eq!(MusicData::new(bytes).unwrap().duration(), duration);
    // Without the tag, the encoder's delay and padding cannot be told from audio.
    assert!((ms(1000)..ms(1100)).contains(&duration), "{duration:?}");
}

#[test]
fn what_an_mp3_tag_holds_is_not_mistaken_for_audio() {
    let cover = wav(RATE, 1, &[0.0; 10]);
    let header = [b'I', b'D', b'3', 4, 0, 0, 0, 0, 0, cover.len() as u8];
    let bytes = [&header, &cover[..], MP3].concat();
    assert_eq!(SoundData::decode(bytes).unwrap().duration(), ms(1000));
}

#[test]
fn randomly_damaged_files_never_panic_hang_or_spoil_the_mix() {
    let mut rng = Rng::new(1);
    let (mut played, mut refused) = (0, 0);
    for whole in [&wav(RATE, 2, &[0.5; 2000]), FLAC, OGG, MP3] {
        for round in 0..40 {
            let mut bytes = whole.to_vec();
            // Headers hold the sizes and counts, so aim half the damage there.
            let reach = if round % 2 == 0 { 64 } else { bytes.len() };
            for _ in 0..3 {
                bytes[rng.u64() as usize % reach] = rng.u64() as u8;
            }
            let mut audio = capturing();
            match SoundData::decode(&bytes) {
                Ok(data) => {
                    audio.play(audio.sounds().add(data));
                    played += 1;
                }
                Err(_) => refused += 1,
            }
            if let Ok(data) = MusicData::new(bytes) {
                audio.play_music(audio.sounds().add_music(data));
            }
            assert!(worst_error(&run(&mut audio, 5), |_| [0.0; 2]) <= 1.0);
        }
    }
    assert!(played > 0 && refused > 0);
}
