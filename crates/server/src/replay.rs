//! Recording and playback.

pub use njin_replay::{Divergence, Replay, ReplayApp, obey_environment};
