use crate::AudioError;
use std::{ops::Range, time::Duration};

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

    /// The frame nearest to `time`, for a voice that loops over `region` once it gets there.
    pub(crate) fn frame_at(self, time: Duration, region: Option<&Range<u64>>) -> u64 {
        let scaled = time.as_nanos() * u128::from(self.rate);
        let frame = (scaled + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND;
        match region {
            Some(&Range { start, end }) if frame >= end.into() => {
                start + ((frame - u128::from(start)) % u128::from(end - start)) as u64
            }
            _ => frame.min(self.frames.into()) as u64,
        }
    }

    /// Refuses a length past `limit`.
    pub(crate) fn at_most(self, limit: Duration) -> Result<Self, AudioError> {
        if self.duration() > limit {
            return Err(AudioError::TooLong(limit));
        }
        Ok(self)
    }
}

/// The part of a sound that repeats, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub start: f64,
    pub end: f64,
}

impl Region {
    pub(crate) const WHOLE: Self = Self {
        start: 0.0,
        end: f64::INFINITY,
    };

    /// The frames that repeat: all of them if the region holds none.
    pub(crate) fn frames(self, length: Length) -> Range<u64> {
        self.within(length).unwrap_or(0..length.frames)
    }

    pub(crate) fn within(self, length: Length) -> Option<Range<u64>> {
        let frame = |seconds: f64| (seconds * f64::from(length.rate)).round() as u64;
        let frames = frame(self.start)..frame(self.end).min(length.frames);
        (!frames.is_empty()).then_some(frames)
    }
}

pub(crate) fn checked_rate(rate: u32) -> Result<u32, AudioError> {
    match rate {
        1..=MAX_RATE => Ok(rate),
        _ => Err(AudioError::SampleRate(rate)),
    }
}
