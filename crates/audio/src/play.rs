use crate::{
    Bus,
    bus::clamp_volume,
    fade::{Curve, fade_length},
    hearing::{Reach, clamp_pan},
    length::Region,
};
use njin_core::Vec2;
use std::{
    ops::{Bound, RangeBounds},
    time::Duration,
};

/// How to play a sound or music. Whatever is not set keeps its default.
///
/// ```
/// # use njin_audio::{Bus, Play};
/// let hum = Play::new().volume(0.4).bus(Bus::Ui).looping();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Play {
    pub(crate) volume: f32,
    pub(crate) bus: Option<Bus>,
    pub(crate) looping: Option<bool>,
    pub(crate) region: Region,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    pub(crate) fade_in: Duration,
    pub(crate) fade_curve: Curve,
    pub(crate) position: Option<Vec2>,
    pub(crate) reach: Option<Reach>,
}

impl Default for Play {
    fn default() -> Self {
        Self::new()
    }
}

impl Play {
    /// The defaults: volume 1; a sound plays once on [`Bus::Sfx`], and music loops on [`Bus::Music`].
    pub const fn new() -> Self {
        Self {
            volume: 1.0,
            bus: None,
            looping: None,
            region: Region::WHOLE,
            pitch: 1.0,
            pan: 0.0,
            fade_in: Duration::ZERO,
            fade_curve: Curve::Linear,
            position: None,
            reach: None,
        }
    }

    /// A linear factor, kept within 0 to 100; NaN counts as 0. At 1 the samples are unchanged.
    pub fn volume(mut self, volume: f32) -> Self {
        self.volume = clamp_volume(volume);
        self
    }

    /// The bus whose volume applies.
    pub const fn bus(mut self, bus: Bus) -> Self {
        self.bus = Some(bus);
        self
    }

    /// Repeats with no gap until stopped.
    pub const fn looping(mut self) -> Self {
        self.looping = Some(true);
        self
    }

    /// Plays to the end and stops.
    pub const fn once(mut self) -> Self {
        self.looping = Some(false);
        self
    }

    /// Plays from the beginning, and then repeats this part, in seconds, with no gap until stopped.
    ///
    /// The ends go to the nearest sample, and no further than the audio does. A region with no
    /// samples in it is warned of, and the whole repeats.
    ///
    /// ```
    /// # use njin_audio::Play;
    /// let after_an_intro = Play::new().loop_region(4.8..);
    /// ```
    pub fn loop_region(mut self, seconds: impl RangeBounds<f64>) -> Self {
        let or = |bound: Bound<&f64>, open| match bound {
            Bound::Included(&seconds) | Bound::Excluded(&seconds) => seconds,
            Bound::Unbounded => open,
        };
        self.region = Region {
            start: or(seconds.start_bound(), Region::WHOLE.start),
            end: or(seconds.end_bound(), Region::WHOLE.end),
        };
        self.looping()
    }

    /// The speed of playback: 2 is an octave up and takes half the time. Kept within 0.1 to 10;
    /// NaN counts as 1.
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.pitch = clamp_pitch(pitch);
        self
    }

    /// From -1, the left only, to 1, the right only; NaN counts as 0. The far side is turned down
    /// and the near side is unchanged.
    pub fn pan(mut self, pan: f32) -> Self {
        self.pan = clamp_pan(pan);
        self
    }

    /// Rises from silence in a straight line.
    pub fn fade_in(mut self, seconds: f32) -> Self {
        self.fade_in = fade_length(seconds);
        self
    }

    /// Places it in the world: it grows fainter with distance from the nearest camera, and is
    /// panned to its side. At a position that is not finite it is silent.
    pub const fn at(mut self, position: Vec2) -> Self {
        self.position = Some(position);
        self
    }

    /// A positional voice is full within `near` world units, and falls in a straight line to
    /// silence at `far`, which is kept no less than `near`.
    ///
    /// Without this, [`Audio::set_range`](crate::Audio::set_range) applies.
    pub fn range(mut self, near: f32, far: f32) -> Self {
        self.reach = Some(Reach::new(near, far));
        self
    }
}

/// Resampling and decoding cost time in proportion to the pitch, and at 0 a voice would never end.
pub(crate) fn clamp_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() {
        1.0
    } else {
        pitch.clamp(0.1, 10.0)
    }
}
