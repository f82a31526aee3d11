//! Files that would make a decoder panic. The web and `panic = "abort"` cannot catch that.

use super::{
    damage::{damaged, mend_ogg_pages},
    *,
};
use njin_core::Rng;

/// Values with their widths in bits.
type Fields<'a> = &'a [(u32, u32)];

/// The two codewords of a codebook, of one bit each.
const TWO_WORDS: Fields = &[(2, 24), (0, 1), (0, 1), (0, 5), (0, 5)];
/// A lookup table of type 1, whose values take one bit. The values follow.
const LOOKUP: Fields = &[(1, 4), (0, 32), (0, 32), (0, 4), (0, 1)];

/// A floor of type 1 with one point between its ends.
fn floor_with_point(x: u32) -> Vec<(u32, u32)> {
    // One partition, whose class has one dimension and reads it with codebook 0.
    let class = [(1, 16), (1, 5), (0, 4), (0, 3), (0, 2), (1, 8)];
    [&class[..], &[(0, 2), (10, 4), (x, 10)]].concat()
}

fn plain_book() -> Vec<(u32, u32)> {
    [&[(1, 16)], TWO_WORDS, &[(0, 4)]].concat()
}

/// A mono Ogg Vorbis file with blocks of 64 samples, and this codebook, floor and tag.
fn vorbis(book: Fields, floor: Fields, tag: &str) -> Vec<u8> {
    let pack = |fields: Fields| {
        let bits = fields
            .iter()
            .flat_map(|&(value, width)| (0..width).map(move |bit| (value >> bit) as u8 & 1));
        let bits: Vec<_> = bits.collect();
        let byte = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
        bits.chunks(8).map(byte).collect::<Vec<u8>>()
    };
    let identity = [
        (0, 32),
        (1, 8),
        (RATE, 32),
        (0, 32),
        (0, 32),
        (0, 32),
        (0x66, 8),
        (1, 8),
    ];
    let residue = [
        (0, 6),
        (0, 16),
        (0, 24),
        (0, 24),
        (0, 24),
        (0, 6),
        (0, 8),
        (0, 4),
    ];
    let mapping = [(0, 6), (0, 16), (0, 4), (0, 24)];
    let mode = [(0, 6), (0, 1), (0, 32), (0, 8), (1, 1)];
    let (books, floors) = ([(0, 8), (0x56_4342, 24)], [(0, 6), (0, 16), (0, 6)]);
    let setup = [&books[..], book, &floors, floor, &residue, &mapping, &mode].concat();
    let audio = vec![0xfe, 0xff, 0xff, 0xff];
    let pages = [
        (2, 0, vec![[&b"\x01vorbis"[..], &pack(&identity)].concat()]),
        (
            0,
            0,
            vec![[&b"\x03vorbis"[..], &comments(tag), &[1]].concat()],
        ),
        (0, 0, vec![[&b"\x05vorbis"[..], &pack(&setup)].concat()]),
        (4, 64_u64, vec![audio; 3]),
    ];
    let mut file = Vec::new();
    for (number, (flags, position, packets)) in (0_u32..).zip(pages) {
        let header = [
            &b"OggS\0"[..],
            &[flags],
            &position.to_le_bytes(),
            &[0; 4],
            &number.to_le_bytes(),
            &[0; 4],
        ];
        file.extend(header.concat());
        file.push(packets.len() as u8);
        file.extend(packets.iter().map(|packet| packet.len() as u8));
        file.extend(packets.concat());
    }
    mend_ogg_pages(&mut file);
    file
}

fn comments(tag: &str) -> Vec<u8> {
    let sizes = [0, 1, tag.len() as u32].map(u32::to_le_bytes);
    [sizes.as_flattened(), tag.as_bytes()].concat()
}

/// Checks that `bytes` are refused for this cause, and that symphonia does panic on them. When a
/// new release no longer does, the check for that cause can go.
#[track_caller]
fn assert_screened(bytes: &[u8], cause: &str) {
    let errors = [SoundData::decode(bytes).err(), MusicData::new(bytes).err()];
    for error in errors.map(|error| error.unwrap().to_string()) {
        assert!(error.contains(cause), "{error}");
    }
    let unscreened = || -> Result<(), crate::AudioError> {
        let mut reader = crate::decode::Reader::open(bytes)?;
        while let Some(packet) = reader.next_packet()? {
            reader.decode(&packet, &mut Vec::new())?;
        }
        Ok(())
    };
    let error = unscreened().unwrap_err().to_string();
    assert!(error.contains("panicked"), "{error}");
}

#[test]
fn a_tiny_valid_vorbis_file_loads() {
    let file = vorbis(
        &plain_book(),
        &floor_with_point(31),
        "CHAPTER001=00:00:01.001",
    );
    assert_eq!(SoundData::decode(file).unwrap().frames.len(), 64);
}

#[test]
fn vorbis_codebooks_that_would_panic_are_refused() {
    let floor = floor_with_point(16);
    for dimensions in [0, 32, 4000] {
        let book = [&[(dimensions, 16)], TWO_WORDS, LOOKUP, &[(0, 1)]].concat();
        let file = vorbis(&book, &floor, "");
        assert_screened(&file, "impossible size");
        assert_screened(
            &[&b"junk before the first page"[..], &file].concat(),
            "impossible size",
        );
    }
    // Ordered: no codewords of 32 bits, and two of 33.
    let book = [(1, 16), (2, 24), (1, 1), (31, 5), (0, 2), (2, 2), (0, 4)];
    assert_screened(&vorbis(&book, &floor, ""), "over 32 bits");
}

#[test]
fn a_vorbis_file_that_reads_from_an_empty_codebook_loads() {
    // Sparse, with neither entry used.
    let book = [(1, 16), (2, 24), (0, 1), (1, 1), (0, 2), (0, 4)];
    let file = vorbis(&book, &floor_with_point(16), "");
    assert_eq!(SoundData::decode(file).unwrap().frames.len(), 64);
}

#[test]
fn vorbis_floors_that_would_panic_are_refused() {
    assert_screened(
        &vorbis(&plain_book(), &floor_with_point(0), ""),
        "two points at 0",
    );
    let settings = [
        (0, 16),
        (2, 8),
        (8000, 16),
        (32, 16),
        (4, 6),
        (0, 8),
        (15, 4),
    ];
    let floor = [&settings[..], &[(0, 8); 16]].concat();
    assert_screened(&vorbis(&plain_book(), &floor, ""), "too many codebooks");
}

#[test]
fn a_chapter_time_that_would_panic_is_refused() {
    let tag = format!("CHAPTER001=00:00:01.{:064}", 1);
    assert_screened(
        &vorbis(&plain_book(), &floor_with_point(16), &tag),
        "too long",
    );
    let (block, (info, rest)) = (comments(&tag), FLAC.split_at(42));
    assert_screened(
        &[info, &[4, 0, 0, block.len() as u8], &block, rest].concat(),
        "too long",
    );
}

#[test]
fn damage_under_a_good_checksum_makes_no_decoder_panic_in_a_release_build() {
    let tiny = vorbis(&plain_book(), &floor_with_point(16), "TRACKNUMBER=1/2");
    let ms_adpcm = include_bytes!("fixtures/wav/sox-ms.wav");
    let ima_adpcm = include_bytes!("fixtures/wav/sox-ima.wav");
    let files = [
        (&tiny[..], 3000),
        (OGG, 150),
        (FLAC, 100),
        (MP3, 100),
        (ms_adpcm, 50),
        (ima_adpcm, 50),
    ];
    for (index, (whole, rounds)) in files.into_iter().enumerate() {
        let mut loaded = 0;
        for seed in 0..rounds {
            let Err(error) = SoundData::decode(damaged(whole, &mut Rng::new(seed))) else {
                loaded += 1;
                continue;
            };
            // A release build lets arithmetic wrap.
            let error = error.to_string();
            let is_fatal = error.contains("panicked") && !error.contains("with overflow");
            assert!(!is_fatal, "file {index}, seed {seed}: {error}");
        }
        assert!(0 < loaded && loaded < rounds, "file {index}: {loaded}");
    }
}
