use std::fmt;

/// When a system runs. The variants are in running order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Once, before the first frame.
    Startup,
    /// First in each frame.
    PreUpdate,
    /// Once per fixed tick, so zero or more times in a frame.
    FixedUpdate,
    /// Once per frame, for most game logic.
    Update,
    /// After `Update`, before queued events are delivered.
    PostUpdate,
    /// Draws in world space, before `Render`.
    PreRender,
    /// Draws in world space.
    Render,
    /// Draws in screen space, above the world.
    PostRender,
    /// Once, after the last frame.
    Shutdown,
}

impl Phase {
    /// Every phase, in running order.
    pub const ALL: [Self; 9] = [
        Self::Startup,
        Self::PreUpdate,
        Self::FixedUpdate,
        Self::Update,
        Self::PostUpdate,
        Self::PreRender,
        Self::Render,
        Self::PostRender,
        Self::Shutdown,
    ];

    pub(crate) fn draws(self) -> bool {
        matches!(self, Self::PreRender | Self::Render | Self::PostRender)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
