//! What a match tells the game.

use std::{fmt, path::PathBuf};

/// The event that something has happened to the match. It is triggered between frames.
///
/// Only [`Started`](Self::Started) comes at the same moment on every machine, and after
/// [`Ended`](Self::Ended) the game is offline. A listener of the others must leave the game's rules alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NetEvent {
    /// The game is as `Startup` left it, and the match's first frame comes next. To begin in another
    /// scene than the start scene, set it here.
    Started,
    /// The game has stood still for half a second, waiting for input. What a listener draws stays on
    /// the picture until it goes on.
    Interrupted,
    /// The game goes on after an interruption.
    Resumed,
    /// A packet from this address was damaged, and has been ignored. It comes at most once a second.
    BadPacket(String),
    /// A save or another user file could not be written once its frame was confirmed. The text says why.
    WriteFailed(String),
    /// The match is over, or could not begin. The game goes on offline from where it is.
    Ended(Ending),
}

/// Why a match has ended. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// This player has quit, or has called [`Net::leave`](crate::Net::leave).
    Left(usize),
    /// Nothing has come from this player within the [timeout](crate::Match::timeout).
    Silent(usize),
    /// Another machine has another build, or wants another kind of match. The text says what differs.
    Mismatch(String),
    /// The machines' games have come to differ.
    Desync {
        /// The tick at which that was found.
        tick: u64,
        /// The first thing that differs, such as `Transform of entity 12v0`.
        difference: String,
        /// The file that lists it all, if it could be written.
        report: Option<PathBuf>,
    },
    /// Anything else, such as an address that is in use.
    Failed(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Left(player) => write!(f, "Player {player} has left"),
            Self::Silent(player) => write!(f, "The connection to player {player} is lost"),
            Self::Mismatch(what) => write!(f, "The other game differs in {what}"),
            Self::Desync {
                tick, difference, ..
            } => write!(f, "The games differ at tick {tick}, in {difference}"),
            Self::Failed(cause) => write!(f, "The match cannot be played: {cause}"),
        }
    }
}

impl From<njin_core::Error> for Ending {
    fn from(error: njin_core::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
