//! Where the parts of a WAV file are, even if its header is wrong about their sizes.

use crate::AudioError;
use std::ops::Range;

/// A writer that cannot seek back leaves a size of 0, or one that is at least this.
const UNKNOWN_SIZE: usize = 0x7fff_0000;
/// A size that is out by at most this many bytes counts as a writer's miscount, not as damage.
const MISCOUNT: usize = 256;
/// How far from the end of the file tags are looked for.
const TAG_SEARCH: usize = 1 << 16;
/// The chunks that writers put after the audio.
const TAGS: [&[u8; 4]; 9] = [
    b"LIST", b"id3 ", b"ID3 ", b"cue ", b"smpl", b"inst", b"acid", b"bext", b"iXML",
];

pub(super) struct Chunks<'a> {
    file: &'a [u8],
    pub format: &'a [u8],
    /// The length that the `fact` chunk states.
    pub frames: Option<usize>,
    data_start: usize,
    data_size: usize,
}

impl<'a> Chunks<'a> {
    pub(super) fn find(file: &'a [u8]) -> Result<Self, AudioError> {
        if file.starts_with(b"RIFX") {
            return Err(AudioError::Unsupported("big-endian WAV".into()));
        }
        let (mut format, mut frames, mut long_size, mut at) = (None, None, None, 12);
        loop {
            let (name, size) = header(file, at).ok_or(AudioError::Truncated)?;
            if name == b"data" {
                let no_format = || AudioError::Corrupt("the audio comes before its format".into());
                return Ok(Self {
                    file,
                    format: format.ok_or_else(no_format)?,
                    frames,
                    data_start: at + 8,
                    data_size: long_size.filter(|_| size >= UNKNOWN_SIZE).unwrap_or(size),
                });
            }
            let body = file[at + 8..].get(..size).ok_or(AudioError::Truncated)?;
            match name {
                b"fmt " => format = Some(body),
                b"fact" => frames = number(body, 0),
                b"ds64" => long_size = number(body, 8),
                _ => {}
            }
            at = padded(file, at + 8, size);
        }
    }

    /// The bytes of audio, which come in blocks of `block` bytes.
    pub(super) fn data(&self, block: usize) -> Result<Range<usize>, AudioError> {
        let (file, start, size) = (self.file, self.data_start, self.data_size);
        let (end, held) = (start.saturating_add(size), file.len() - start);
        let riff_end = number(file, 4).unwrap_or(0).saturating_add(8);
        let tags = self.tags();
        if let Some(tags) = tags.filter(|&tags| tags <= end) {
            return Ok(start..tags);
        }
        let Some(rest) = file.get(end..) else {
            let missing = size - held;
            let is_miscounted = missing <= MISCOUNT && missing < size / 100;
            let is_whole = size >= UNKNOWN_SIZE || riff_end <= file.len() || is_miscounted;
            return (is_whole.then_some(start..file.len())).ok_or(AudioError::Truncated);
        };
        let is_padding =
            rest.iter().all(|&byte| byte == 0) || (rest.len() == 1 && size % block == 0);
        // After a part of a block, the byte that looks like padding is the block's last.
        let next = match size % block {
            0 => &file[padded(file, start, size)..],
            _ => rest,
        };
        let is_id3 = next.starts_with(b"TAG") || next.starts_with(b"ID3");
        if (size > 0 && is_padding) || is_chunk(next) || is_id3 {
            return Ok(start..end);
        }
        // What follows is more audio if the RIFF size counts it, and otherwise was appended.
        let is_miscounted = rest.len() <= MISCOUNT && held % block == 0;
        let real_end = match tags {
            Some(tags) => tags,
            None if size == 0 || is_miscounted => file.len(),
            None => riff_end.clamp(end, file.len()),
        };
        Ok(start..real_end)
    }

    /// The start of the tags after the audio: a few chunks that end just where the file does.
    fn tags(&self) -> Option<usize> {
        let file = self.file;
        let next = |&at: &usize| header(file, at).map(|(_, size)| padded(file, at + 8, size));
        let first = self.data_start.max(file.len().saturating_sub(TAG_SEARCH));
        (first..file.len()).find(|&at| {
            let mut ends = std::iter::successors(Some(at), next).take(16);
            header(file, at).is_some_and(|(name, _)| TAGS.contains(&name))
                && ends.any(|end| end == file.len())
        })
    }
}

/// The name and the size of the chunk at `at`.
fn header(file: &[u8], at: usize) -> Option<(&[u8; 4], usize)> {
    Some((file.get(at..)?.first_chunk()?, number(file, at + 4)?))
}

/// Where the chunk after this body starts. Some writers leave out the byte that makes a size even.
fn padded(file: &[u8], start: usize, size: usize) -> usize {
    let end = start.saturating_add(size);
    let has_pad = size % 2 == 1 && file.get(end).is_some() && !is_chunk(&file[end..]);
    end + usize::from(has_pad)
}

fn is_chunk(rest: &[u8]) -> bool {
    header(rest, 0).is_some_and(|(name, size)| {
        let is_text = name.iter().all(|byte| (b' '..=b'~').contains(byte));
        name == b"data" || TAGS.contains(&name) || (is_text && size <= rest.len())
    })
}

pub(super) fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
