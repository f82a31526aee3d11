use crate::math;
use std::f32::consts::{FRAC_PI_2, TAU};

/// How a tween spreads its motion over its time.
///
/// `In` curves start slowly, `Out` curves end slowly, and `InOut` curves do both.
/// `Back` and `Elastic` overshoot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names follow one scheme")]
pub enum Ease {
    #[default]
    Linear,
    SineIn,
    SineOut,
    SineInOut,
    QuadIn,
    QuadOut,
    QuadInOut,
    CubicIn,
    CubicOut,
    CubicInOut,
    QuartIn,
    QuartOut,
    QuartInOut,
    QuintIn,
    QuintOut,
    QuintInOut,
    ExpoIn,
    ExpoOut,
    ExpoInOut,
    CircIn,
    CircOut,
    CircInOut,
    BackIn,
    BackOut,
    BackInOut,
    ElasticIn,
    ElasticOut,
    ElasticInOut,
    BounceIn,
    BounceOut,
    BounceInOut,
}

impl Ease {
    /// Every ease.
    pub const ALL: &[Self] = &[
        Self::Linear,
        Self::SineIn,
        Self::SineOut,
        Self::SineInOut,
        Self::QuadIn,
        Self::QuadOut,
        Self::QuadInOut,
        Self::CubicIn,
        Self::CubicOut,
        Self::CubicInOut,
        Self::QuartIn,
        Self::QuartOut,
        Self::QuartInOut,
        Self::QuintIn,
        Self::QuintOut,
        Self::QuintInOut,
        Self::ExpoIn,
        Self::ExpoOut,
        Self::ExpoInOut,
        Self::CircIn,
        Self::CircOut,
        Self::CircInOut,
        Self::BackIn,
        Self::BackOut,
        Self::BackInOut,
        Self::ElasticIn,
        Self::ElasticOut,
        Self::ElasticInOut,
        Self::BounceIn,
        Self::BounceOut,
        Self::BounceInOut,
    ];

    /// The progress at time `t`, which is clamped to 0 to 1. Exactly 0 and 1 at the ends.
    pub fn apply(self, t: f32) -> f32 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        match self {
            Self::Linear => t,
            Self::SineIn => sine(t),
            Self::SineOut => out(t, sine),
            Self::SineInOut => in_out(t, sine),
            Self::QuadIn => power::<2>(t),
            Self::QuadOut => out(t, power::<2>),
            Self::QuadInOut => in_out(t, power::<2>),
            Self::CubicIn => power::<3>(t),
            Self::CubicOut => out(t, power::<3>),
            Self::CubicInOut => in_out(t, power::<3>),
            Self::QuartIn => power::<4>(t),
            Self::QuartOut => out(t, power::<4>),
            Self::QuartInOut => in_out(t, power::<4>),
            Self::QuintIn => power::<5>(t),
            Self::QuintOut => out(t, power::<5>),
            Self::QuintInOut => in_out(t, power::<5>),
            Self::ExpoIn => expo(t),
            Self::ExpoOut => out(t, expo),
            Self::ExpoInOut => in_out(t, expo),
            Self::CircIn => circ(t),
            Self::CircOut => out(t, circ),
            Self::CircInOut => in_out(t, circ),
            Self::BackIn => back(t, OVERSHOOT),
            Self::BackOut => out(t, |t| back(t, OVERSHOOT)),
            Self::BackInOut => in_out(t, |t| back(t, OVERSHOOT * 1.525)),
            Self::ElasticIn => elastic(t, 0.3),
            Self::ElasticOut => out(t, |t| elastic(t, 0.3)),
            Self::ElasticInOut => in_out(t, |t| elastic(t, 0.45)),
            Self::BounceIn => bounce(t),
            Self::BounceOut => out(t, bounce),
            Self::BounceInOut => in_out(t, bounce),
        }
    }
}

/// Makes `Back` overshoot by a tenth.
const OVERSHOOT: f32 = 1.70158;

fn out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    1.0 - curve(1.0 - t)
}

fn in_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    if t < 0.5 {
        curve(2.0 * t) / 2.0
    } else {
        1.0 - curve(2.0 - 2.0 * t) / 2.0
    }
}

fn sine(t: f32) -> f32 {
    1.0 - math::cos(t * FRAC_PI_2)
}

fn power<const N: i32>(t: f32) -> f32 {
    math::powi(t, N)
}

fn expo(t: f32) -> f32 {
    math::exp2(10.0 * (t - 1.0))
}

fn circ(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f32, period: f32) -> f32 {
    expo(t) * math::cos((t - 1.0) * TAU / period)
}

/// The highest of four parabolas, each half as wide as the next.
fn bounce(t: f32) -> f32 {
    let arc = |(middle, half_width): (f32, f32)| {
        math::powi(half_width, 2) - math::powi(t * 2.75 - middle, 2)
    };
    let arcs = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
    arcs.map(arc).into_iter().fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_31_eases_run_from_0_to_1_without_a_jump() {
        assert_eq!(Ease::ALL.len(), 31);
        for ease in Ease::ALL {
            assert_eq!((ease.apply(0.0), ease.apply(1.0)), (0.0, 1.0));
            let at = |step: u32| ease.apply(step as f32 / 10_000.0);
            assert!(
                (0..10_000).all(|step| (at(step + 1) - at(step)).abs() < 0.02),
                "{ease:?}"
            );
        }
    }

    #[test]
    fn eases_have_their_usual_values() {
        for (ease, t, expected) in [
            (Ease::QuadOut, 0.25, 0.4375),
            (Ease::CubicInOut, 0.25, 0.0625),
            (Ease::SineInOut, 0.25, 0.146_45),
            (Ease::BackIn, 0.5, -0.087_70),
            (Ease::ElasticOut, 0.5, 1.015_625),
            (Ease::BounceOut, 0.5, 0.765_625),
        ] {
            assert!((ease.apply(t) - expected).abs() < 1e-4, "{ease:?}");
        }
    }
}
