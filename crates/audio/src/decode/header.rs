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

/// Refuses the WAV headers on which symphonia's arithmetic overflows. Other files pass.
pub(super) fn check_wav(bytes: &[u8]) -> Result<(), AudioError> {
    let mut rest = bytes.get(12..).filter(|_| bytes.starts_with(b"RIFF"));
    while let Some((&[name @ .., a, b, c, d], body)) = rest.and_then(<[u8]>::split_first_chunk::<8>)
    {
        match &name {
            b"fmt " => check_wav_format(body)?,
            b"data" => break,
            _ => {}
        }
        let size = u32::from_le_bytes([a, b, c, d]) as usize;
        rest = body.get(size.saturating_add(size % 2)..);
    }
    Ok(())
}

fn check_wav_format(format: &[u8]) -> Result<(), AudioError> {
    const EXTENSIBLE: [u8; 2] = [0xfe, 0xff];
    const ALL_SPEAKERS: [u8; 4] = [0, 0, 0, 0x80];
    let &[_, _, low, high, ..] = format else {
        return Err(AudioError::Truncated);
    };
    let channels = checked_channels(u16::from_le_bytes([low, high]).into())?;
    let mask = format.get(20..24);
    if channels == 2 && format.starts_with(&EXTENSIBLE) && mask == Some(&ALL_SPEAKERS) {
        return Err(AudioError::Unsupported(
            "a channel mask of all speakers".into(),
        ));
    }
    Ok(())
}
