use crate::{
    Bus,
    bus::clamp_volume,
    fade::{Curve, Fade, fade_length},
    length::Region,
    settings::{Falloff, VoiceSettings, clamp_pan, clamp_pitch},
};
use njin_core::Vec2;
use std::ops::{Bound, RangeBounds};

/// How to play a sound or music. Whatever is not set keeps its default.
///
/// ```
/// # use njin_audio::{Bus, Play};
/// let hum = Play::new().volume(0.4).bus(Bus::Ui).looping();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Play {
    pub(crate) settings: VoiceSettings,
    pub(crate) bus: Option<Bus>,
    pub(crate) looping: Option<bool>,
    pub(crate) region: Region,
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
            settings: VoiceSettings::DEFAULT,
            bus: None,
            looping: None,
            region: Region::WHOLE,
        }
    }

    /// A linear factor, kept within 0 to 100; NaN counts as 0. At 1 the samples are unchanged.
    pub fn volume(mut self, volume: f32) -> Self {
        self.settings.volume = Fade::constant(clamp_volume(volume));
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
    /// The ends round to the nearest sample, and are clamped to the audio. If the region holds no
    /// samples, a warning is logged and the whole audio repeats.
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
    ///
    /// ```
    /// # use njin_audio::{Audio, Play, SoundData, Sounds};
    /// # let mut audio = Audio::offline(Sounds::new());
    /// # let hit = audio.sounds().add(SoundData::mono(48_000, vec![0.5; 48_000])?); // one second
    /// let voice = audio.play_with(hit, Play::new().pitch(2.0)); // `hit` lasts one second
    /// audio.update(std::time::Duration::from_millis(500));
    /// assert!(!audio.is_playing(voice));
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.settings.pitch = clamp_pitch(pitch);
        self
    }

    /// From -1, the left only, to 1, the right only; NaN counts as 0. The far side is turned down
    /// and the near side is unchanged.
    pub fn pan(mut self, pan: f32) -> Self {
        self.settings.pan = clamp_pan(pan);
        self
    }

    /// Rises from silence in a straight line.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.fade_in_along(Curve::Linear, seconds)
    }

    pub(crate) fn fade_in_along(mut self, curve: Curve, seconds: f32) -> Self {
        let envelope = &mut self.settings.envelope;
        *envelope = Fade::constant(0.0);
        envelope.start(1.0, fade_length(seconds), curve);
        self
    }

    /// Places it in the world: it gets quieter with distance from the nearest camera, and is
    /// panned to its side. At a position that is not finite it is silent.
    ///
    /// ```
    /// # use njin_audio::{Audio, Play, SoundData, Sounds};
    /// # use njin_core::vec2;
    /// # let mut audio = Audio::offline(Sounds::new());
    /// # let hit = audio.sounds().add(SoundData::mono(48_000, vec![0.5; 48_000])?); // one second
    /// audio.start_capture();
    /// audio.play_with(hit, Play::new().at(vec2(600.0, 0.0)));
    /// audio.update(std::time::Duration::from_millis(10));
    /// let [left, right] = audio.take_samples()[0];
    /// assert!(left < right);
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    pub const fn at(mut self, position: Vec2) -> Self {
        self.settings.position = Some(position);
        self
    }

    /// A positional voice is at full volume within `near` world units, and falls linearly to
    /// silence at `far`, which is kept no less than `near`.
    ///
    /// Without this, [`Audio::set_range`](crate::Audio::set_range) applies.
    pub fn range(mut self, near: f32, far: f32) -> Self {
        self.settings.falloff = Some(Falloff::new(near, far));
        self
    }
}
