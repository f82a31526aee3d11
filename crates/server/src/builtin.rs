//! What the built-in modules add.

pub use njin_builtin::{
    Hidden, Interpolated, Text, TextKind,
    camera::{Follow, Shake},
    drawn_at, interpolated_transform, is_hidden, modules,
    tween::{
        AfterBuilder, EveryBuilder, Field, FieldValue, TickTweens, TweenBuilder, TweenId, Tweens,
    },
};
