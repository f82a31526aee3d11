use crate::AudioError;
use std::{ops::Range, time::Duration};

pub(crate) const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// A number of frames at a sample rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Length {
    pub frames: u64,
    pub rate: u32,
}

impl Length {
    pub(crate) fn duration(self) -> Duration {
        Duration::from_secs(self.frames) / self.rate
    }

    /// The indices of the frames that a voice has yet to play after `time`. They go on for ever
    /// if it loops over a `region`.
    pub(crate) fn frames_from(
        self,
        time: Duration,
        region: Option<Range<u64>>,
    ) -> impl Iterator<Item = u64> + use<> {
        let scaled = time.as_nanos() * u128::from(self.rate);
        let frame = (scaled + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND;
        let Range { start, end } = region.unwrap_or(self.frames..self.frames);
        let first = match frame.checked_sub(end.into()) {
            None => frame as u64,
            Some(past_end) => {
                start + past_end.checked_rem((end - start).into()).unwrap_or(0) as u64
            }
        };
        (first..end).chain((start..end).cycle())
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
