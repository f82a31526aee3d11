//! Time, timers, tweens, geometry, colour and random numbers.

pub use njin_core::{
    Color, Ease, Error, Escaped, FrameLength, IVec2, Lerp, Markup, Neighbors, Rect, Result, Rng,
    RngRange, Time, Timer, ToMarkup, Transform, Tween, UVec2, Vec2, glam, ivec2, markup, uvec2,
    vec2,
};
