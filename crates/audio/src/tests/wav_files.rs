//! WAV files as common tools write them. `fixtures/wav/make.sh` wrote most.

use super::*;
use crate::{AudioError, decode::Stream};
use njin_core::math;

fn file(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/fixtures/wav");
    std::fs::read(format!("{folder}/{name}.wav")).unwrap()
}

/// The samples, which must be the same for a sound and for music, from any start and in a loop.
#[track_caller]
fn samples(name: &str, bytes: &[u8]) -> Vec<[f32; 2]> {
    let sound = SoundData::decode(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    let (music, frames) = (MusicData::new(bytes).unwrap(), &*sound.frames);
    assert_eq!(music.duration(), sound.duration(), "{name}");
    let end = frames.len();
    for start in [0, end / 3, end - 1] {
        let mut once = Stream::new(music.bytes.clone(), None);
        let once = (start..end).map(|index| once.frame(index as u64));
        assert!(once.eq(frames[start..].iter().copied()), "{name} {start}");
        let mut looped = Stream::new(music.bytes.clone(), Some(7..end as u64));
        let indices = (start..end).chain((7..end).cycle());
        let looped = indices.map(|index| looped.frame(index as u64));
        let expected = frames[start..].iter().chain(frames[7..].iter().cycle());
        assert!(looped.take(3 * end).eq(expected.take(3 * end).copied()));
    }
    frames.to_vec()
}

#[test]
fn every_common_encoding_plays_seeks_and_loops() {
    // ffmpeg counts the padding of the last ADPCM block as audio, and sox does not.
    for (name, frames, tolerance) in [
        ("sox-ima", 5000, 0.02),
        ("sox-ms", 5000, 0.04),
        ("sox-a-law", 1200, 0.02),
        ("sox-mu-law", 1200, 0.02),
        ("sox-8", 1200, 0.01),
        ("sox-extensible-24", 1200, 1e-4),
        ("sox-float-64", 1200, 1e-4),
        ("sox-piped", 1200, 1e-4),
        ("ffmpeg-ima", 5085, 0.02),
        ("ffmpeg-ms", 5060, 0.02),
        ("ffmpeg-extensible-float", 1200, 1e-4),
        ("ffmpeg-extensible-mu-law", 1200, 0.02),
        ("ffmpeg-extensible-ms", 5060, 0.02),
        ("ffmpeg-rf64", 1200, 1e-4),
        ("ffmpeg-piped", 1200, 1e-4),
    ] {
        let found = samples(name, &file(name));
        assert_eq!(found.len(), frames, "{name}");
        // ADPCM needs a few samples to find the level.
        let ears = if name == "sox-ima" { [0, 0] } else { [0, 1] };
        let expected = |frame| ears.map(|ear| tones(frame + 20)[ear]);
        let error = worst_error(&found[20..frames.min(5000)], expected);
        assert!(error < tolerance, "{name}: {error}");
    }
}

#[test]
fn mono_adpcm_and_a_short_riff_size_give_their_half_second() {
    for name in ["ima_adpcm", "riff_8_short"] {
        let found = samples(name, &file(name));
        assert_eq!(found.len(), 11_025, "{name}");
        let tone =
            |frame| [(0.5 * math::sin(TAU * 440.0 * (frame + 20) as f64 / 22_050.0)) as f32; 2];
        assert!(worst_error(&found[20..], tone) < 0.02, "{name}");
    }
}

#[test]
fn a_wrong_size_in_the_header_costs_no_sample_and_adds_none() {
    let expected: Vec<_> = (0..2000).map(tones).collect();
    for tags in [&b""[..], b"LIST\x0c\0\0\0INFOISFT\0\0\0\0id3 \x01\0\0\0x\0"] {
        let whole = [&wav(RATE, 2, expected.as_flattened()), tags].concat();
        let (riff, data) = (whole.len() as u32 - 8, 16_000);
        let near = |size| [size, size - 8, size - 1, size + 8, size + 44, 0, u32::MAX];
        let mut sizes = vec![(0x7fff_f024, 0x7fff_f000), (36, 0), (riff, data / 2)];
        sizes.extend(near(riff).map(|riff| (riff, data)));
        sizes.extend(near(data).map(|data| (riff, data)));
        sizes.extend(near(riff).into_iter().zip(near(data)));
        for (riff, data) in sizes {
            let mut bytes = whole.clone();
            bytes[4..8].copy_from_slice(&riff.to_le_bytes());
            bytes[40..44].copy_from_slice(&data.to_le_bytes());
            let name = format!("RIFF {riff}, data {data}, tags {}", tags.len());
            assert!(samples(&name, &bytes) == expected, "{name}");
        }
    }
}

#[test]
fn what_was_appended_to_a_whole_file_is_not_played() {
    let whole = wav(RATE, 1, &[0.5; 100]);
    for appended in [
        [&b"TAG"[..], &[b' '; 125]].concat(),
        vec![0; 8],
        vec![9; 500],
    ] {
        let bytes = [&whole[..], &appended].concat();
        assert_eq!(samples("appended", &bytes), [[0.5; 2]; 100]);
    }
}

#[test]
fn a_last_adpcm_block_that_is_short_is_played() {
    for (name, block, frames) in [("ffmpeg-ima", 1024, 1017 + 73), ("sox-ms", 2048, 2036 + 68)] {
        let mut bytes = file(name);
        let whole = samples(name, &bytes);
        let size = bytes.windows(4).position(|it| it == b"data").unwrap() + 4;
        // Either encoding takes one byte for a stereo frame.
        bytes.truncate(size + 4 + block + 80);
        bytes[size..size + 4].copy_from_slice(&(block as u32 + 80).to_le_bytes());
        assert!(samples(name, &bytes) == whole[..frames], "{name}");
    }
}

#[test]
fn an_encoding_that_is_not_read_is_named() {
    let with = |at: usize, patch: &[u8]| {
        let mut bytes = file("sox-ima");
        bytes[at..at + patch.len()].copy_from_slice(patch);
        bytes
    };
    for (bytes, name) in [
        (file("sox-gsm"), "GSM 6.10"),
        (with(20, &[0x34, 0x12]), "0x1234"),
        (with(34, &[3]), "3-bit IMA ADPCM"),
        (with(0, b"RIFX"), "big-endian"),
    ] {
        let error = SoundData::decode(&bytes).unwrap_err();
        assert!(matches!(error, AudioError::Unsupported(_)), "{error}");
        assert!(error.to_string().contains(name), "{error}");
        assert_eq!(MusicData::new(bytes).unwrap_err(), error);
    }
}

#[test]
fn no_byte_of_a_header_makes_reading_panic() {
    for name in ["sox-ima", "ffmpeg-extensible-ms", "ffmpeg-rf64"] {
        let whole = file(name);
        for at in 0..100 {
            assert!(SoundData::decode(&whole[..at / 2]).is_err());
            for byte in [0, 1, 0xff] {
                let mut bytes = whole.clone();
                bytes[at] = byte;
                if let Ok(sound) = SoundData::decode(&bytes) {
                    assert_eq!(MusicData::new(bytes).unwrap().duration(), sound.duration());
                }
            }
        }
    }
}
