use std::time::Duration;

/// Resampling costs time in proportion to the rate, so a huge one would stall the mixer.
const MAX_RATE: u32 = 768_000;

/// Why some audio could not be loaded. The caller knows the file's name, and should add it.
///
/// `?` converts it into njin's general error, from which it can be downcast:
///
/// ```
/// # use njin_audio::{AudioError, SoundData};
/// fn load(bytes: &[u8]) -> njin_core::Result<SoundData> {
///     Ok(SoundData::decode(bytes)?)
/// }
/// assert_eq!(load(&[]).unwrap_err().downcast_ref(), Some(&AudioError::Empty));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// There are no samples.
    #[error("the audio is empty")]
    Empty,
    /// The bytes are in no format that is read here.
    #[error("the audio is corrupt, or is not WAV, Ogg Vorbis, FLAC or MP3")]
    UnknownFormat,
    /// The format is known, but the file uses a part of it that is not read here.
    #[error("the audio is in an unsupported encoding ({0})")]
    Unsupported(String),
    /// The file breaks the rules of its format.
    #[error("the audio is corrupt ({0})")]
    Corrupt(String),
    /// The file ends before its audio does.
    #[error("the audio is truncated")]
    Truncated,
    /// The sample rate is 0, or above 768 kHz.
    #[error("the audio has a sample rate of {0} Hz; it must be from 1 to {MAX_RATE} Hz")]
    SampleRate(u32),
    /// The audio is neither mono nor stereo.
    #[error("the audio has {0} channels; only mono and stereo are supported")]
    Channels(usize),
    /// The audio lasts longer than the limit given.
    #[error("the audio is longer than the limit of {} seconds", .0.as_secs())]
    TooLong(Duration),
}

pub(crate) fn checked_rate(rate: u32) -> Result<u32, AudioError> {
    match rate {
        1..=MAX_RATE => Ok(rate),
        _ => Err(AudioError::SampleRate(rate)),
    }
}

pub(crate) fn checked_channels(count: usize) -> Result<usize, AudioError> {
    match count {
        1 | 2 => Ok(count),
        _ => Err(AudioError::Channels(count)),
    }
}
