//! Time, timers, tweens, geometry, colour and random numbers.

pub use njin_core::{
    Color, Ease, Error, FrameLength, IVec2, Lerp, Rect, Result, Rng, RngRange, Time, Timer,
    Transform, Tween, UVec2, Vec2, glam, ivec2, uvec2, vec2,
};
