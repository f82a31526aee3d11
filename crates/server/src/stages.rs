//! The engine's stages, for `before_stage` and `after_stage`.

pub use njin_builtin::stages::{ANIMATION, CAMERAS, SPRITES, TWEENS};
#[cfg(feature = "physics")]
pub use njin_physics::PHYSICS;
#[cfg(feature = "ui")]
pub use njin_ui::PANEL_INPUT;
