/// Counts seconds, once or over and over.
///
/// ```
/// # use njin_core::Timer;
/// let mut spawner = Timer::repeating(0.5);
/// assert_eq!(spawner.tick(1.25), 2);
/// assert_eq!(spawner.remaining(), 0.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    // Wider than the arguments, so that adding them up loses nothing.
    elapsed: f64,
    duration: f64,
    repeats: bool,
    finished: bool,
}

/// The share of a period that counts as rounding: `f32` holds neither 1/60 nor 0.1 exactly, yet
/// six ticks of the one must complete the other.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

impl Timer {
    /// Fires once, after `seconds`.
    pub fn once(seconds: f32) -> Self {
        Self {
            elapsed: 0.0,
            duration: seconds.max(0.0).into(),
            repeats: false,
            finished: false,
        }
    }

    /// Fires every `seconds`; with 0, once per call to [`tick`](Self::tick).
    pub fn repeating(seconds: f32) -> Self {
        Self {
            repeats: true,
            ..Self::once(seconds)
        }
    }

    /// Lets `delta` seconds pass, and returns how many times the timer fired.
    pub fn tick(&mut self, delta: f32) -> u32 {
        if self.finished {
            return 0;
        }
        self.elapsed += f64::from(delta.max(0.0));
        let periods = match self.duration {
            0.0 => 1,
            duration => (self.elapsed / duration + ROUNDING) as u32,
        };
        if periods == 0 {
            0
        } else if self.repeats {
            let remainder = self.elapsed - f64::from(periods) * self.duration;
            let is_rounding = remainder < self.duration * ROUNDING;
            self.elapsed = if is_rounding {
                0.0
            } else {
                remainder.min(self.duration)
            };
            periods
        } else {
            (self.elapsed, self.finished) = (self.duration, true);
            1
        }
    }

    /// Whether a one-off timer has fired. A repeating one never finishes.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Seconds since it started or last fired.
    pub fn elapsed(&self) -> f32 {
        self.elapsed as f32
    }

    /// Seconds until it fires.
    pub fn remaining(&self) -> f32 {
        (self.duration - self.elapsed) as f32
    }

    /// How far along it is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        match self.duration {
            0.0 => 1.0,
            duration => (self.elapsed / duration) as f32,
        }
    }

    /// Starts again from nothing.
    pub fn reset(&mut self) {
        (self.elapsed, self.finished) = (0.0, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeating_timer_reports_the_periods_passed_and_keeps_the_remainder() {
        let mut timer = Timer::repeating(1.0);
        assert_eq!([3.5, 0.25, 0.25].map(|delta| timer.tick(delta)), [3, 0, 1]);
        assert_eq!(timer.elapsed(), 0.0);
    }

    #[test]
    fn a_whole_number_of_ticks_fires_on_time_for_an_hour() {
        for (period, ticks) in [(0.1, 6), (0.3, 18), (1.0, 60), (0.05, 3)] {
            let mut timer = Timer::repeating(period);
            for tick in 1..=216_000 {
                assert_eq!(timer.tick(1.0 / 60.0), u32::from(tick % ticks == 0));
            }
        }
    }

    #[test]
    fn a_one_off_timer_fires_once_until_reset() {
        let mut timer = Timer::once(1.0);
        assert_eq!([0.5, 5.0, 5.0].map(|delta| timer.tick(delta)), [0, 1, 0]);
        assert!(timer.is_finished() && timer.fraction() == 1.0);
        timer.reset();
        assert_eq!(timer.tick(1.0), 1);
    }

    #[test]
    fn a_period_of_nothing_fires_once_a_call() {
        assert_eq!(Timer::repeating(0.0).tick(1.0), 1);
    }
}
