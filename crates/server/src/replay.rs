//! Recording and playback.

pub use njin_replay::{Divergence, Playback, Replay, ReplayApp, obey_environment};
