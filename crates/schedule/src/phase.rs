use std::fmt;
use tracing::{Span, debug_span};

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

    /// A span's name is fixed where it is written, so each phase has its own line.
    pub(crate) fn span(self) -> Span {
        match self {
            Self::Startup => debug_span!("Startup"),
            Self::PreUpdate => debug_span!("PreUpdate"),
            Self::FixedUpdate => debug_span!("FixedUpdate"),
            Self::Update => debug_span!("Update"),
            Self::PostUpdate => debug_span!("PostUpdate"),
            Self::PreRender => debug_span!("PreRender"),
            Self::Render => debug_span!("Render"),
            Self::PostRender => debug_span!("PostRender"),
            Self::Shutdown => debug_span!("Shutdown"),
        }
    }

    pub(crate) fn draws(self) -> bool {
        matches!(self, Self::PreRender | Self::Render | Self::PostRender)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
