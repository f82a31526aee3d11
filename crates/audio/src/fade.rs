use std::{f64::consts::FRAC_PI_2, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    Linear,
    /// The squares of a rise and a fall add up to 1.
    ConstantPower,
}

/// A factor on its way from one value to another, or at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    from: f32,
    to: f32,
    curve: Curve,
    pub length: Duration,
    pub elapsed: Duration,
    /// Tells the mixer, which times fades itself, that this one is new.
    pub serial: u32,
}

impl Fade {
    pub(crate) const fn resting_at(value: f32) -> Self {
        Self {
            from: value,
            to: value,
            curve: Curve::Linear,
            length: Duration::ZERO,
            elapsed: Duration::ZERO,
            serial: 0,
        }
    }

    /// Sets off from the present value.
    pub(crate) fn aim(&mut self, to: f32, length: Duration, curve: Curve) {
        *self = Self {
            from: self.value(),
            to,
            curve,
            length,
            elapsed: Duration::ZERO,
            serial: self.serial.wrapping_add(1),
        };
    }

    pub(crate) fn advance(&mut self, delta: Duration) {
        self.elapsed += delta.min(self.left());
    }

    pub(crate) fn left(&self) -> Duration {
        self.length - self.elapsed
    }

    pub(crate) fn target(&self) -> f32 {
        self.to
    }

    pub(crate) fn value(&self) -> f32 {
        self.value_with(self.left().as_secs_f64())
    }

    pub(crate) fn value_with(&self, seconds_left: f64) -> f32 {
        if seconds_left <= 0.0 {
            return self.to;
        }
        let left = seconds_left / self.length.as_secs_f64();
        let (from, to) = (f64::from(self.from), f64::from(self.to));
        (match self.curve {
            Curve::Linear => to + (from - to) * left,
            Curve::ConstantPower => {
                let (falling, rising) = (left * FRAC_PI_2).sin_cos();
                (from * falling).hypot(to * rising)
            }
        }) as f32
    }
}

/// Whole microseconds, so that 0.1 is exactly 100 ms. NaN and negative lengths count as 0.
pub(crate) fn fade_length(seconds: f32) -> Duration {
    Duration::from_micros((f64::from(seconds) * 1e6).round() as u64)
}
