//! How a recorder or a player joins the runners.

use crate::{Context, FrameInput, Snapshot, game::Game};
use njin_core::{FrameLength, Result, UVec2};
use njin_files::UserFiles;
use njin_schedule::SystemInfo;
use std::{any::Any, path::PathBuf};

/// What a game gets from outside before `Startup`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Launch {
    /// The game's id, or else its title.
    pub game: String,
    /// The seed of `ctx.rng`.
    pub seed: u64,
    /// Whether the config gave it.
    pub has_fixed_seed: bool,
    /// Saves and settings, of which nothing has been read yet.
    pub files: UserFiles,
    /// The canonical path of the recording that is played back.
    pub played: Option<PathBuf>,
    /// In playback, whether the recorded game started with the debug keys that affect it.
    pub debug_keys: Option<bool>,
    /// Whether assets may reload, although that keeps a recording from being exact.
    pub allows_hot_reload: bool,
}

/// A game between two frames, as a [`Recording`] gets it.
pub struct StoppedGame<'a>(pub(crate) &'a mut Game);

impl StoppedGame<'_> {
    /// The game's context.
    pub fn context(&mut self) -> &mut Context {
        &mut self.0.ctx
    }

    /// Each system, hook and listener.
    pub fn systems(&self) -> impl Iterator<Item = &SystemInfo> {
        self.0.schedule.timings()
    }

    /// Copies the game, with its input.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        self.0.snapshot(FrameInput::new(UVec2::ZERO), Vec::new())
    }

    /// Goes back to a copy.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.0.restore(snapshot)
    }
}

/// Records a game or plays one back, as `njin-replay` does; see [`App::with_recording`](crate::App::with_recording).
/// The methods are called in this order.
pub trait Recording {
    /// Whether it supplies the input in place of the player.
    fn plays_back(&self) -> bool {
        false
    }

    /// Whether a headless game is to draw on its render targets in every frame.
    fn needs_render_targets(&self) -> bool {
        true
    }

    /// Sees, or replaces, the seed and the user files.
    fn launch(&mut self, launch: &mut Launch) -> Result;

    /// Sees, or replaces, the window that `Startup` finds.
    fn before_startup(&mut self, input: &mut FrameInput) -> Result;

    /// Sees, or replaces, a frame's input, before any hook does.
    fn before_frame(&mut self, input: &mut FrameInput) -> Result;

    /// Follows `Startup` and each frame, unless they failed.
    fn after_frame(&mut self, ctx: &Context, quitting: bool) -> Result;

    /// Follows [`after_frame`](Self::after_frame) while the game goes on, and may change the game.
    fn between_frames(&mut self, _game: &mut StoppedGame) -> Result {
        Ok(())
    }

    /// Whether the next frame is to run at once, unseen and unheard.
    fn is_catching_up(&self) -> bool {
        false
    }

    /// In playback, how long the next frame was, if there is one.
    fn upcoming(&self) -> Option<FrameLength> {
        None
    }

    /// Where it is, for a snapshot. With `None`, the game cannot be restored.
    fn bookmark(&self) -> Option<Box<dyn Any>> {
        None
    }

    /// Follows a restore, with the bookmark that it gave that snapshot.
    fn return_to(&mut self, _bookmark: &dyn Any) {}

    /// Follows `Shutdown`. After a panic the recording is only dropped.
    fn finish(&mut self) -> Result {
        Ok(())
    }
}

/// How [`App::run`](crate::App::run) differs from the usual.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// No window, and frames of one tick, as fast as they go.
    pub headless: bool,
    /// The game ends after N frames.
    pub frames: Option<u64>,
    /// Where the last frame is saved.
    pub screenshot: Option<PathBuf>,
}
