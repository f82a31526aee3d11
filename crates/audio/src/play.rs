use crate::{Bus, bus::clamp_volume};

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
}
