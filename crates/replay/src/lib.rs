#![doc = include_str!("../README.md")]

mod divergence;
mod environment;
mod events;
mod file;
mod file_call;
mod live;
#[cfg_attr(target_family = "wasm", path = "platform/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/desktop.rs")]
mod platform;
mod playback;
mod player;
mod recorder;
mod records;
mod replay;
mod summary;
mod unchecked_files;
mod user_files;
mod wire;

pub use divergence::Divergence;
pub use environment::{obey_environment, variable};
pub use playback::Playback;
pub use replay::Replay;

use njin_app::App;
use std::path::PathBuf;

/// Rises when the same input can lead to another state, or the same state to another hash. A
/// recording of any other version plays unchecked. `CONTRIBUTING.md` has the rule.
const SIMULATION_VERSION: u64 = 2;

/// Recording and playback, as methods of [`App`]. Either turns hot reload off. With both, what is
/// played back is recorded anew, unless that would overwrite the file being played: then nothing is
/// recorded, with a warning.
pub trait ReplayApp: sealed::Sealed {
    /// Records the game, in a window or headless, in place of what the file holds. The file can be
    /// played however the game ends, and is left alone if the window does not open.
    ///
    /// The game does not start if the file cannot be made. If a later write fails, the game goes
    /// on, and returns that error when it ends.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_replay::{Replay, ReplayApp}};
    /// # let path = std::env::temp_dir().join(format!("njin-record-{}.replay", std::process::id()));
    /// let mut game = App::new(Config::new("doc")).record(&path).headless()?;
    /// game.steps(60)?;
    /// game.finish()?;
    /// assert_eq!(Replay::open(&path)?.frames(), 60);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn record(self, path: impl Into<PathBuf>) -> App;

    /// Takes the seed, the input and the user files from a recording, and ends when that does.
    /// Headless, each step plays one recorded frame.
    ///
    /// The game does not start if the recording is of another game. A frame that is not as it was
    /// recorded ends it with a [`Divergence`], if the replay [is checked](Replay::is_checked).
    fn replay(self, replay: Replay) -> App;

    /// Keeps the game's place in `folder`, and first goes to the place that an earlier build has left
    /// there. `cargo njin watch` does this through `NJIN_LIVE`. It replaces [`record`](Self::record).
    fn live(self, folder: impl Into<PathBuf>) -> App;
}

impl ReplayApp for App {
    fn record(self, path: impl Into<PathBuf>) -> App {
        self.with_recording(recorder::Recorder::new(path.into()))
    }

    fn replay(self, replay: Replay) -> App {
        self.with_recording(player::Player::new(replay))
    }

    fn live(self, folder: impl Into<PathBuf>) -> App {
        self.with_recording(live::Live::new(folder.into()))
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::App {}
}
