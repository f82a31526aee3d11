use njin_core::{Color, Time};

/// What `f32` sums may fall short of a whole fade by.
const ROUNDING: f32 = 1e-4;
/// What the frame that loaded a scene counts as, at most.
const LOADING_FRAME_SECONDS: f32 = 1.0 / 60.0;

/// The colour that hides a scene switch, and how far it has got.
#[derive(Clone, Copy)]
pub(super) struct Fade {
    pub(super) began_in_tick: bool,
    pub(super) color: Color,
    pub(super) out_seconds: f32,
    pub(super) in_seconds: f32,
    opacity: f32,
    after_load: bool,
}

impl Default for Fade {
    fn default() -> Self {
        Self {
            began_in_tick: false,
            color: Color::BLACK,
            out_seconds: 0.35,
            in_seconds: 0.35,
            opacity: 0.0,
            after_load: false,
        }
    }
}

impl Fade {
    /// A fade that a tick began counts ticks while they keep pace with real time, so that the frame
    /// rate does not decide how many run before the switch.
    pub(super) fn counts_ticks(&self, time: &Time) -> bool {
        self.began_in_tick && !time.frame_is_paused() && time.scale() == 1.0
    }

    /// The first tick of the new scene stays covered, as its first frame does.
    pub(super) fn skips_tick(&mut self) -> bool {
        std::mem::take(&mut self.after_load)
    }

    pub(super) fn is_clear(&self) -> bool {
        self.opacity == 0.0
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == 1.0
    }

    /// What to lay over the picture, if anything.
    pub(super) fn cover(&self) -> Option<Color> {
        (!self.is_clear()).then(|| self.color.alpha(self.color.a * self.opacity))
    }

    /// Keeps this frame's length, which holds the loading of a scene, out of the fade.
    pub(super) fn expect_slow_frame(&mut self) {
        self.after_load = !self.is_clear();
    }

    pub(super) fn thicken(&mut self, seconds: f32) {
        self.opacity += self.share(seconds, self.out_seconds);
        if self.opacity > 1.0 - ROUNDING {
            self.opacity = 1.0;
        }
    }

    pub(super) fn thin(&mut self, seconds: f32) {
        self.opacity -= self.share(seconds, self.in_seconds);
        if self.opacity < ROUNDING {
            self.opacity = 0.0;
        }
    }

    fn share(&mut self, mut seconds: f32, whole: f32) -> f32 {
        if std::mem::take(&mut self.after_load) {
            seconds = seconds.min(LOADING_FRAME_SECONDS);
        }
        if whole > 0.0 { seconds / whole } else { 1.0 }
    }
}
