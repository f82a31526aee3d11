//! The one place that chooses the system's clock.

/// A reading of the system's clock. A game's rules use [`Time`](crate::Time), which replays.
pub type Instant = std::time::Instant;
