//! The game's handle on its match.

use crate::{Ending, Match};
use std::time::Duration;

/// Joins and leaves matches, and says how the current one is going. It is in `ctx.state`.
///
/// It differs between machines, so use it to show the game and never in its rules.
#[derive(Debug)]
pub struct Net {
    pub(crate) request: Option<Request>,
    pub(crate) status: NetStatus,
    pub(crate) ending: Option<Ending>,
    pub(crate) local_player: Option<usize>,
    pub(crate) progress: Progress,
}

#[derive(Debug)]
pub(crate) enum Request {
    Join(Box<Match>),
    Leave,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) ping: Option<Duration>,
    pub(crate) repeated: u64,
    pub(crate) checked: u64,
}

/// Whether there is a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetStatus {
    /// There is none.
    Offline,
    /// The game runs offline until all the machines have met, however long that takes.
    Waiting,
    /// The game is shared with the other machines.
    Playing,
}

impl Net {
    pub(crate) fn new() -> Self {
        Self {
            request: None,
            status: NetStatus::Offline,
            ending: None,
            local_player: None,
            progress: Progress::default(),
        }
    }

    /// Leaves any match, and looks for this one, before the next frame.
    pub fn join(&mut self, settings: Match) {
        self.request = Some(Request::Join(Box::new(settings)));
    }

    /// Leaves the match, or stops waiting, before the next frame. A player's leaving ends it for all.
    /// This machine gets no [`NetEvent::Ended`](crate::NetEvent::Ended).
    pub fn leave(&mut self) {
        self.request = Some(Request::Leave);
    }

    /// Whether there is a match.
    pub fn status(&self) -> NetStatus {
        self.status
    }

    /// Why the last match ended, until the next [`join`](Self::join).
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// This machine's player, counted from 1. `None` for a spectator, and outside a match.
    pub fn local_player(&self) -> Option<usize> {
        self.local_player
    }

    /// The time to the farthest player and back, once it has been measured.
    pub fn ping(&self) -> Option<Duration> {
        self.progress.ping
    }

    /// How many frames of the match have run again after a wrong guess.
    pub fn repeated_frames(&self) -> u64 {
        self.progress.repeated
    }

    /// The last frame of the match whose checksum is known to be that of the other players.
    pub fn checked_frame(&self) -> u64 {
        self.progress.checked
    }
}
