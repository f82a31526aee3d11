//! How online play decides which frames a game runs.

use super::{Launch, StoppedGame};
use crate::FrameInput;
use njin_core::Result;
use njin_render::Draw;
use std::ops::{Deref, DerefMut};

/// Stands between the runner and the game, as `njin-net` does; see
/// [`App::with_driver`](crate::App::with_driver). The methods are called in this order.
pub trait Driver {
    /// Sees, or replaces, the seed.
    fn launch(&mut self, launch: &mut Launch);

    /// Follows `Startup`. No scene has entered yet.
    fn started(&mut self, game: &mut StoppedGame) -> Result;

    /// Runs any number of the game's frames, for one of the runner's. The last is shown. If there is
    /// none, the picture stays as it was.
    fn frame(&mut self, game: &mut DrivenGame, input: &mut FrameInput) -> Result;

    /// Follows `Shutdown`.
    fn finish(&mut self);
}

/// A game between two frames, as a [`Driver`] gets it.
pub struct DrivenGame<'a> {
    pub(super) game: StoppedGame<'a>,
    /// Draws on render targets what a frame that is not shown has left for them.
    pub(super) skip: &'a mut dyn FnMut(&mut Draw) -> Result,
    pub(super) has_drawn: bool,
}

impl DrivenGame<'_> {
    /// Runs one frame, unless the game has quit.
    pub fn frame(&mut self, input: &mut FrameInput) -> Result {
        let game = &mut *self.game.0;
        if !game.is_running() {
            return Ok(());
        }
        if std::mem::replace(&mut self.has_drawn, true) {
            (self.skip)(&mut game.ctx.draw)?;
        }
        game.frame(input)
    }

    /// Like [`frame`](Self::frame), but only returns whether the frame has asked to quit.
    pub fn frame_without_quitting(&mut self, input: &mut FrameInput) -> Result<bool> {
        if !self.game.0.is_running() {
            return Ok(false);
        }
        self.frame(input)?;
        Ok(std::mem::take(&mut self.game.0.ctx.window.quitting))
    }

    /// Triggers an event, and runs its listeners at once.
    pub fn announce(&mut self, event: impl std::any::Any) -> Result {
        self.game.0.director().announce(event)
    }

    /// Exits every scene.
    pub fn exit_scenes(&mut self) -> Result {
        self.game.0.director().exit_down_to(0)
    }

    /// Sets [`RunMode::online`](crate::RunMode::online).
    pub fn set_online(&mut self, online: bool) {
        self.game.0.ctx.window.mode.online = online;
    }
}

impl<'a> Deref for DrivenGame<'a> {
    type Target = StoppedGame<'a>;

    fn deref(&self) -> &Self::Target {
        &self.game
    }
}

impl DerefMut for DrivenGame<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.game
    }
}
