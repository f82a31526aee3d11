use crate::AudioError;
use std::time::Duration;

/// Resampling costs time in proportion to the rate, so a wild one would stall the mixer.
pub(crate) const MAX_RATE: u32 = 768_000;
pub(crate) const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// So many frames at a sample rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Length {
    pub frames: u64,
    pub rate: u32,
}

impl Length {
    pub(crate) fn duration(self) -> Duration {
        Duration::from_secs(self.frames) / self.rate
    }

    /// The frame nearest to `time`, counted from the start of the current pass if `looping`.
    pub(crate) fn frame_at(self, time: Duration, looping: bool) -> u64 {
        let scaled = time.as_nanos() * u128::from(self.rate);
        let frame = (scaled + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND;
        let frames = u128::from(self.frames);
        (if looping {
            frame % frames
        } else {
            frame.min(frames)
        }) as u64
    }

    /// Refuses a length past `limit`.
    pub(crate) fn at_most(self, limit: Duration) -> Result<Self, AudioError> {
        if self.duration() > limit {
            return Err(AudioError::TooLong(limit));
        }
        Ok(self)
    }
}

pub(crate) fn checked_rate(rate: u32) -> Result<u32, AudioError> {
    match rate {
        1..=MAX_RATE => Ok(rate),
        _ => Err(AudioError::SampleRate(rate)),
    }
}
