//! What the built-in modules add.

pub use njin_builtin::{
    Interpolated,
    camera::{Follow, Shake},
    modules,
    tween::{AfterBuilder, EveryBuilder, TweenBuilder, TweenId, Tweens},
};
