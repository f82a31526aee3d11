use super::{reader::Reader, screen::screen};
use crate::{AudioError, length::Length};
use std::time::Duration;
use symphonia::core::formats::well_known::{FORMAT_ID_MP3, FORMAT_ID_OGG};

/// Encoders of lossy formats disagree by a packet or two on how to state the length.
const LOSSY_SLACK: u64 = 2 * 1152;

/// Finds a file's true length and checks that it is whole, decoding almost none of it.
/// Every file comes here before a decoder sees it.
pub(crate) fn measure(
    bytes: &[u8],
    limit_at_rate: impl Fn(u32) -> Duration,
) -> Result<Length, AudioError> {
    screen(bytes)?;
    let mut reader = Reader::open(bytes)?;
    let (rate, format) = (reader.rate, reader.format());
    let within_limit = |frames| Length { frames, rate }.at_most(limit_at_rate(rate));
    let declared = within_limit(reader.declared_frames.unwrap_or(0))?.frames;

    let mut scratch = Vec::new();
    let mut frames = 0_u64;
    while let Some(packet) = reader.next_packet()? {
        if frames == 0 {
            reader.decode(&packet, &mut scratch)?;
        }
        frames = within_limit(frames.saturating_add(packet.dur.get()))?.frames;
    }

    let lossy = [FORMAT_ID_MP3, FORMAT_ID_OGG].contains(&format);
    let missing = declared.saturating_sub(frames);
    if missing > if lossy && frames > 0 { LOSSY_SLACK } else { 0 } {
        return Err(match format {
            // Its length came from its last page, so the loss is before that.
            FORMAT_ID_OGG => AudioError::Corrupt("pages are damaged or missing".into()),
            _ => AudioError::Truncated,
        });
    }
    if frames == 0 {
        return Err(AudioError::Empty);
    }
    within_limit(frames)
}
