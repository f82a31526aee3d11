use crate::{
    AudioError,
    decode::{Frame, Reader, measure, sanitize},
    error::checked_rate,
    length::Length,
};
use std::{fmt, sync::Arc, time::Duration};

/// Decoded samples, ready to [add](crate::Sounds::add). Clones share them.
#[derive(Clone)]
pub struct SoundData {
    pub(crate) rate: u32,
    pub(crate) frames: Arc<[Frame]>,
}

impl SoundData {
    /// The longest sound, which takes 230 MB. Above 48 kHz the limit shrinks in proportion.
    /// Anything near it is better streamed as [`MusicData`](crate::MusicData).
    pub const MAX_DURATION: Duration = Duration::from_secs(10 * 60);

    /// Decodes a whole WAV, Ogg Vorbis, FLAC or MP3 file.
    ///
    /// # Errors
    /// When the file is damaged, empty, not mono or stereo, or too long. Its length is checked
    /// before it is decoded.
    pub fn decode(bytes: impl AsRef<[u8]>) -> Result<Self, AudioError> {
        let bytes = bytes.as_ref();
        let Length { frames, rate } = measure(bytes, limit_at)?;
        let mut frames = Vec::with_capacity(frames as usize);
        let mut reader = Reader::open(bytes)?;
        while let Some(packet) = reader.next_packet()? {
            reader.decode(&packet, &mut frames)?;
            // A packet may hold more than its container said.
            check_length(frames.len(), rate)?;
        }
        Self::new(rate, frames)
    }

    /// A sound from samples between -1 and 1, heard in both ears. NaN and infinity count as 0.
    ///
    /// ```
    /// # use njin_audio::SoundData;
    /// let beep = SoundData::mono(48_000, (0..4800).map(|i| njin_core::math::sin(i as f32 * 0.06)))?;
    /// assert_eq!(beep.duration().as_millis(), 100);
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    ///
    /// # Errors
    /// When `rate` is 0 or above 768 kHz, or there are no samples or too many.
    pub fn mono(rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self, AudioError> {
        Self::stereo(rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    /// A sound from pairs of left and right samples.
    ///
    /// # Errors
    /// As for [`mono`](Self::mono).
    pub fn stereo(
        rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Self, AudioError> {
        let rate = checked_rate(rate)?;
        let samples = samples.into_iter();
        check_length(samples.size_hint().0, rate)?;
        let most = limit_at(rate).as_secs_f64() * f64::from(rate);
        // The iterator may be endless: take just enough to see that it is too long.
        let samples = samples.take(most as usize + 2);
        Self::new(rate, samples.map(sanitize).collect())
    }

    fn new(rate: u32, frames: Vec<Frame>) -> Result<Self, AudioError> {
        if frames.is_empty() {
            return Err(AudioError::Empty);
        }
        check_length(frames.len(), rate)?;
        let frames = frames.into();
        Ok(Self { rate, frames })
    }

    /// How long it lasts.
    pub fn duration(&self) -> Duration {
        self.length().duration()
    }

    /// Frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.rate
    }

    pub(crate) fn length(&self) -> Length {
        Length {
            frames: self.frames.len() as u64,
            rate: self.rate,
        }
    }
}

impl fmt::Debug for SoundData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SoundData").field(&self.length()).finish()
    }
}

fn limit_at(rate: u32) -> Duration {
    const FULL_LENGTH_RATE: u32 = 48_000;
    SoundData::MAX_DURATION * FULL_LENGTH_RATE / rate.max(FULL_LENGTH_RATE)
}

fn check_length(frames: usize, rate: u32) -> Result<Length, AudioError> {
    let frames = frames as u64;
    Length { frames, rate }.at_most(limit_at(rate))
}
