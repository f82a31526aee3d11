//! A voice's gain, frame by frame. Fades run by the mixer's clock, so they stay smooth however
//! slowly the game runs.

use crate::{controls::Factors, fade::Fade};
use njin_core::Vec2;

pub(super) struct Gain {
    factors: Factors,
    /// Added to the gain to cancel its last jump. Its weight then ramps from 1 to 0.
    offset: Vec2,
    offset_weight: f32,
}

impl Gain {
    pub(super) fn new(factors: Factors) -> Self {
        Self {
            factors,
            offset: Vec2::ZERO,
            offset_weight: 0.0,
        }
    }

    pub(super) fn set(&mut self, new: Factors, is_audible: bool) {
        let (heard, before) = (self.smoothed(), self.target());
        let newer = |old: Fade, new: Fade| if old.serial == new.serial { old } else { new };
        self.factors = Factors {
            stereo: new.stereo,
            volume: newer(self.factors.volume, new.volume),
            envelope: newer(self.factors.envelope, new.envelope),
            bus: newer(self.factors.bus, new.bus),
        };
        if !is_audible {
            // A pause holds the voice's own fades, but not its bus's.
            (self.factors.bus, self.offset_weight) = (new.bus, 0.0);
        } else if self.target() != before {
            (self.offset, self.offset_weight) = (heard - self.target(), 1.0);
        }
    }

    /// The left and right gains of this frame. Advances the fades by `nanos`.
    pub(super) fn step(&mut self, nanos: f64, ramp_step: f32) -> Vec2 {
        self.offset_weight = (self.offset_weight - ramp_step).max(0.0);
        let gain = self.smoothed();
        self.factors.volume.advance(nanos);
        self.factors.envelope.advance(nanos);
        self.factors.bus.advance(nanos);
        gain
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.factors.envelope.has_faded_out()
    }

    fn target(&self) -> Vec2 {
        let it = &self.factors;
        it.stereo * (it.volume.value() * it.envelope.value() * it.bus.value())
    }

    fn smoothed(&self) -> Vec2 {
        (self.target() + self.offset * self.offset_weight).max(Vec2::ZERO)
    }
}
