//! Notices a target that is drawn in steps, because it moves in `FixedUpdate` and is not
//! `Interpolated`. A camera that moved between those steps would make it judder.

use njin_core::Vec2;

/// What this frame's ticks did to a camera's target. It is reset in every frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticks {
    /// The game time that they took.
    pub(super) seconds: f32,
    /// Where the target was before and after them. `None` if it is interpolated.
    pub(super) before: Option<Vec2>,
    pub(super) after: Option<Vec2>,
}

impl Ticks {
    pub(super) const NONE: Self = Self {
        seconds: 0.0,
        before: None,
        after: None,
    };

    /// Whether a target that is now at `target` moves only in ticks.
    pub(super) fn is_stepping(&self, target: Vec2, was_stepping: bool) -> bool {
        let moved = match self.seconds > 0.0 {
            true => self.before != self.after,
            false => was_stepping,
        };
        moved && self.after == Some(target)
    }
}
