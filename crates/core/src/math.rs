//! Functions that give the same bits on every platform, unlike the methods of `f32`, which call the
//! system's library. `Vec2` uses these too. Arithmetic, `sqrt` and rounding are exact everywhere.
//!
//! ```
//! use njin_core::math;
//!
//! assert_eq!(math::powf(2.0, 3.0), 8.0);
//! assert_eq!(math::sin(1.0_f32).to_bits(), 0x3f57_6aa4);
//! ```

/// `f32` or `f64`.
pub trait Float: sealed::Functions {}

impl<T: sealed::Functions> Float for T {}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)*) => {
        mod sealed {
            pub trait Functions: Copy + From<f32> + std::ops::Mul<Output = Self> + std::ops::Div<Output = Self> {
                $(fn $name($($argument: Self),+) -> Self;)*
            }

            impl Functions for f32 {
                $(#[inline] fn $name($($argument: Self),+) -> Self { libm::Libm::<Self>::$libm($($argument),+) })*
            }

            impl Functions for f64 {
                $(#[inline] fn $name($($argument: Self),+) -> Self { libm::Libm::<Self>::$libm($($argument),+) })*
            }
        }

        $($(#[$doc])* #[inline] pub fn $name<T: Float>($($argument: T),+) -> T { T::$name($($argument),+) })*
    };
}

functions! {
    /// The sine of an angle in radians.
    sin(x) = sin;
    /// The cosine of an angle in radians.
    cos(x) = cos;
    /// The tangent of an angle in radians.
    tan(x) = tan;
    /// The angle whose sine is `x`.
    asin(x) = asin;
    /// The angle whose cosine is `x`.
    acos(x) = acos;
    /// The angle whose tangent is `x`.
    atan(x) = atan;
    /// The angle of the point (`x`, `y`).
    atan2(y, x) = atan2;
    /// The hyperbolic sine.
    sinh(x) = sinh;
    /// The hyperbolic cosine.
    cosh(x) = cosh;
    /// The hyperbolic tangent.
    tanh(x) = tanh;
    /// e to the power `x`.
    exp(x) = exp;
    /// 2 to the power `x`.
    exp2(x) = exp2;
    /// `exp(x) - 1`, which stays exact near 0.
    exp_m1(x) = expm1;
    /// The natural logarithm.
    ln(x) = log;
    /// `ln(1 + x)`, which stays exact near 0.
    ln_1p(x) = log1p;
    /// The logarithm to base 2.
    log2(x) = log2;
    /// The logarithm to base 10.
    log10(x) = log10;
    /// `x` to the power `y`.
    powf(x, y) = pow;
    /// The cube root.
    cbrt(x) = cbrt;
    /// The length of (`x`, `y`).
    hypot(x, y) = hypot;
}

/// The sine and the cosine.
#[inline]
pub fn sin_cos<T: Float>(x: T) -> (T, T) {
    (sin(x), cos(x))
}

/// `x` to a whole power, by multiplying.
#[inline]
pub fn powi<T: Float>(x: T, power: i32) -> T {
    let (mut result, mut square, mut bits) = (T::from(1.0), x, power.unsigned_abs());
    while bits > 0 {
        if bits & 1 == 1 {
            result = result * square;
        }
        (square, bits) = (square * square, bits >> 1);
    }
    match power < 0 {
        true => T::from(1.0) / result,
        false => result,
    }
}
