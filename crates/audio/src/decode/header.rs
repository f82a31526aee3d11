//! What is read from a file's first bytes before symphonia sees them.

use crate::AudioError;

/// The size of a leading ID3v2 tag, whose cover art could otherwise be mistaken for audio.
pub(super) fn id3_length(bytes: &[u8]) -> usize {
    const HEADER: usize = 10;
    match bytes.first_chunk::<HEADER>() {
        Some([b'I', b'D', b'3', _, _, _, size @ ..]) => {
            HEADER
                + size
                    .iter()
                    .fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f))
        }
        _ => 0,
    }
}

pub(super) fn checked_channels(count: usize) -> Result<usize, AudioError> {
    match count {
        1 | 2 => Ok(count),
        _ => Err(AudioError::Channels(count)),
    }
}
