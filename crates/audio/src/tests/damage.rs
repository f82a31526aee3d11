//! Damages files at random, and mends their checksums so that the damage reaches the decoders.

use njin_core::Rng;
use symphonia::core::{
    checksum::{Crc16Ansi, Crc32},
    io::Monitor,
};

pub(super) fn damaged(whole: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut below = |limit: usize| (rng.u64() % limit as u64) as usize;
    let mut bytes = whole.to_vec();
    // Headers hold the sizes and counts, so most of the damage goes there.
    let reach = [64, 256, 4096, whole.len()][below(4)].min(whole.len());
    let is_flac = whole.starts_with(b"fLaC");
    let frames = if is_flac {
        flac_frames(whole)
    } else {
        Vec::new()
    };
    for _ in 0..=below(4) {
        let at = match frames.get(below(2 * frames.len().max(1))) {
            Some(frame) => frame.start + below(frame.len().min(48)),
            None => below(reach),
        };
        let run = at..whole.len().min(at + 1 + below(4));
        match below(5) {
            0 => bytes[run].fill(0),
            1 => bytes[run].fill(0xff),
            2 => bytes[at] = below(256) as u8,
            _ => bytes[at] ^= 1 << below(8),
        }
    }
    for frame in frames {
        let (body, checksum) = bytes[frame.clone()].split_at_mut(frame.len() - 2);
        let mut crc = Crc16Ansi::new(0);
        crc.process_buf_bytes(body);
        checksum.copy_from_slice(&crc.crc().to_be_bytes());
    }
    mend_ogg_pages(&mut bytes);
    if below(16) == 0 {
        bytes.truncate(below(whole.len()));
    }
    bytes
}

/// A frame starts with a sync code, and its bytes have a checksum of 0.
fn flac_frames(file: &[u8]) -> Vec<std::ops::Range<usize>> {
    let is_start = |at: usize| at == file.len() || file[at..].starts_with(&[0xff, 0xf8]);
    let mut start = (0..=file.len()).find(|&at| is_start(at)).unwrap();
    let (mut frames, mut crc) = (Vec::new(), Crc16Ansi::new(0));
    for end in start + 1..=file.len() {
        crc.process_byte(file[end - 1]);
        if crc.crc() == 0 && is_start(end) {
            frames.push(std::mem::replace(&mut start, end)..end);
        }
    }
    frames
}

pub(super) fn mend_ogg_pages(mut rest: &mut [u8]) -> Option<()> {
    while rest.starts_with(b"OggS") {
        let sizes = rest.get(27..27 + usize::from(*rest.get(26)?))?;
        let length = 27 + sizes.len() + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
        let page;
        (page, rest) = rest.split_at_mut_checked(length)?;
        page[22..26].fill(0);
        let mut crc = Crc32::new(0);
        crc.process_buf_bytes(page);
        page[22..26].copy_from_slice(&crc.crc().to_le_bytes());
    }
    Some(())
}
