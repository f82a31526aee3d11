use crate::{Color, Ease, Timer};
use glam::Vec2;

/// A value that a [`Tween`] can move.
pub trait Lerp: Copy {
    /// The value `t` of the way to `target`. `t` may overshoot 0 to 1.
    #[must_use]
    fn lerp(self, target: Self, t: f32) -> Self;
}

impl Lerp for f32 {
    fn lerp(self, target: Self, t: f32) -> Self {
        self + (target - self) * t
    }
}

impl Lerp for Vec2 {
    fn lerp(self, target: Self, t: f32) -> Self {
        self + (target - self) * t
    }
}

impl Lerp for Color {
    fn lerp(self, target: Self, t: f32) -> Self {
        let (from, to) = (self.to_array(), target.to_array());
        let [r, g, b, a] = std::array::from_fn(|i| Lerp::lerp(from[i], to[i], t));
        Self { r, g, b, a }
    }
}

/// A value on its way from one place to another.
///
/// ```
/// # use njin_core::{Ease, Tween};
/// let mut x = Tween::new(0.0, 100.0, 2.0).ease(Ease::QuadIn);
/// assert_eq!(x.tick(1.0), 25.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    from: T,
    to: T,
    ease: Ease,
    timer: Timer,
}

impl<T: Lerp> Tween<T> {
    /// Moves at an even pace for `seconds`.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        Self {
            from,
            to,
            ease: Ease::Linear,
            timer: Timer::once(seconds),
        }
    }

    /// The same with another pace.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Lets `delta` seconds pass, and returns the new value.
    pub fn tick(&mut self, delta: f32) -> T {
        self.timer.tick(delta);
        self.value()
    }

    /// The current value: exactly the target once finished.
    pub fn value(&self) -> T {
        match self.timer.fraction() {
            1.0.. => self.to,
            fraction => self.from.lerp(self.to, self.ease.apply(fraction)),
        }
    }

    /// Whether it has arrived.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.timer.reset();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tween_ends_exactly_on_its_target() {
        for &ease in Ease::ALL {
            let mut tween = Tween::new(1e6, 0.1, 0.3).ease(ease);
            let values = [(); 18].map(|()| tween.tick(1.0 / 60.0));
            assert_eq!(values[17], 0.1, "{ease:?}");
            assert!(tween.is_finished());
        }
    }

    #[test]
    fn vectors_and_colours_move_in_every_channel() {
        assert_eq!(
            Tween::new(Vec2::ZERO, Vec2::ONE, 2.0).tick(1.0),
            Vec2::splat(0.5)
        );
        let half = Tween::new(Color::TRANSPARENT, Color::YELLOW, 2.0).tick(1.0);
        assert_eq!(half, Color::rgba(0.5, 0.5, 0.0, 0.5));
    }
}
