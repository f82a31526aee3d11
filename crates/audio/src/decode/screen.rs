//! Refuses the files on which symphonia 0.6.1 would panic, since a panic ends a game that is
//! built for the web or with `panic = "abort"`.

mod vorbis;

pub(super) use vorbis::fill_empty_codebooks;

use super::{reader::id3_length, wav::is_wav};
use crate::AudioError;
use std::collections::BTreeMap;
use symphonia::core::{checksum::Crc32, io::Monitor};

pub(super) fn screen(file: &[u8]) -> Result<(), AudioError> {
    let file = file.get(id3_length(file)..).unwrap_or_default();
    if is_wav(file) {
        return Ok(());
    }
    screen_flac(file)?;
    screen_ogg(file)
}

fn screen_flac(file: &[u8]) -> Result<(), AudioError> {
    const COMMENTS: u8 = 4;
    const LAST: u8 = 0x80;
    let mut rest = file.strip_prefix(b"fLaC").unwrap_or_default();
    while let Some((&[kind, a, b, c], after)) = rest.split_first_chunk() {
        let size = u32::from_be_bytes([0, a, b, c]) as usize;
        let (block, after) = after.split_at(size.min(after.len()));
        if kind & !LAST == COMMENTS {
            screen_comments(block)?;
        }
        rest = if kind & LAST == 0 { after } else { &[] };
    }
    Ok(())
}

/// Looks for pages all through the file, as symphonia does.
fn screen_ogg(mut rest: &[u8]) -> Result<(), AudioError> {
    // The packet so far, for each stream.
    let mut streams = BTreeMap::<[u8; 4], Vec<u8>>::new();
    while let Some(at) = rest.windows(4).position(|word| word == b"OggS") {
        let Some((page, after)) = Page::split(&rest[at..]) else {
            rest = &rest[at + 1..];
            continue;
        };
        rest = after;
        let packet = streams.entry(page.stream).or_default();
        if !page.continues_packet {
            packet.clear();
        }
        let mut body = page.body;
        for &size in page.sizes {
            packet.extend(body.split_off(..usize::from(size)).unwrap_or_default());
            if size == u8::MAX {
                continue;
            }
            match packet.split_first_chunk() {
                Some((b"\x03vorbis", comments)) => screen_comments(comments)?,
                Some((b"\x05vorbis", setup)) => vorbis::screen_setup(setup)?,
                _ => {}
            }
            packet.clear();
        }
    }
    Ok(())
}

/// symphonia divides the fraction of a chapter's time by a power of ten, which wraps to 0 at 64
/// digits. It reads only a fraction whose last ten digits hold all of its value.
fn screen_comments(comments: &[u8]) -> Result<(), AudioError> {
    let mut fractions = comments.split(|&byte| byte == b'.').skip(1);
    match fractions.any(|digits| digits.starts_with(&[b'0'; 54])) {
        true => Err(AudioError::Corrupt("a number in a tag is too long".into())),
        false => Ok(()),
    }
}

struct Page<'a> {
    stream: [u8; 4],
    continues_packet: bool,
    /// Of the pieces of the body. One of less than 255 bytes ends a packet.
    sizes: &'a [u8],
    body: &'a [u8],
}

impl<'a> Page<'a> {
    /// The page that `bytes` start with, if it is whole and its checksum is right, and the rest.
    fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (header, rest) = bytes.split_first_chunk::<27>()?;
        let (sizes, rest) = rest.split_at_checked(header[26].into())?;
        let (body, rest) = rest.split_at_checked(sizes.iter().map(|&it| usize::from(it)).sum())?;
        let mut crc = Crc32::new(0);
        for part in [&header[..22], &[0; 4], &header[26..], sizes, body] {
            crc.process_buf_bytes(part);
        }
        let page = Self {
            stream: *header[14..].first_chunk()?,
            continues_packet: header[5] & 1 == 1,
            sizes,
            body,
        };
        (crc.crc().to_le_bytes() == header[22..26]).then_some((page, rest))
    }
}
