//! The one place that chooses the system's clock.

#[cfg(not(target_family = "wasm"))]
use std::time;
#[cfg(target_family = "wasm")]
use web_time as time;

/// A reading of the system's clock. A game's rules use [`Time`](crate::Time), which replays.
pub type Instant = time::Instant;
