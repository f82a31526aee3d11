//! Online play.

pub use njin_net::{Ending, Match, Net, NetApp, NetEvent, NetStatus};
