//! Fades of linear gain. The game's clock and the mixer each advance their own copy.
//!
//! kira's tweens run only in its mixer, and fade in decibels: neither a straight line nor
//! constant power.

use njin_core::math;
use std::{f64::consts::FRAC_PI_2, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    Linear,
    /// The squares of a fade in and a fade out add up to 1.
    ConstantPower,
}

/// A gain that is constant, or moving from one value to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    pub from: f32,
    pub to: f32,
    pub curve: Curve,
    /// Times are in nanoseconds, which are exact for the game and may be fractional for the mixer.
    pub length: f64,
    pub left: f64,
    /// Changes with each new fade, so that the mixer knows when to replace its copy.
    pub serial: u32,
}

impl Fade {
    pub(crate) const fn constant(value: f32) -> Self {
        Self {
            from: value,
            to: value,
            curve: Curve::Linear,
            length: 0.0,
            left: 0.0,
            serial: 0,
        }
    }

    /// Starts a new fade from the present value.
    pub(crate) fn start(&mut self, to: f32, length: Duration, curve: Curve) {
        *self = Self {
            from: self.value(),
            to,
            curve,
            length: nanos(length),
            left: nanos(length),
            serial: self.serial.wrapping_add(1),
        };
    }

    pub(crate) fn advance(&mut self, nanos: f64) {
        self.left -= nanos;
    }

    pub(crate) fn has_faded_out(&self) -> bool {
        self.to == 0.0 && self.left <= 0.0
    }

    pub(crate) fn value(&self) -> f32 {
        if self.left <= 0.0 {
            return self.to;
        }
        let left = self.left / self.length;
        let (from, to) = (f64::from(self.from), f64::from(self.to));
        (match self.curve {
            Curve::Linear => to + (from - to) * left,
            Curve::ConstantPower => {
                let (falling, rising) = math::sin_cos(left * FRAC_PI_2);
                math::hypot(from * falling, to * rising)
            }
        }) as f32
    }
}

pub(crate) fn nanos(time: Duration) -> f64 {
    time.as_nanos() as f64
}

/// Whole microseconds, so that 0.1 is exactly 100 ms. NaN and negative lengths count as 0.
pub(crate) fn fade_length(seconds: f32) -> Duration {
    Duration::from_micros((f64::from(seconds) * 1e6).round() as u64)
}
