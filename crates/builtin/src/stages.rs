//! The stages of the built-in modules, for `before_stage` and `after_stage`.

use njin_schedule::Stage;

/// In `PreUpdate`: animators move on.
pub const ANIMATION: Stage = Stage::new("animation");
/// In `Update`: managed timers and tweens move on, and their callbacks run.
pub const TWEENS: Stage = Stage::new("tweens");
/// In `PreRender`: `ctx.draw` gets the cameras' views. They have followed their targets by then.
pub const CAMERAS: Stage = Stage::new("cameras");
/// In `Render`: the entities' sprites are drawn. From here on [`drawn_at`](crate::drawn_at) is up to date.
pub const SPRITES: Stage = Stage::new("sprites");
