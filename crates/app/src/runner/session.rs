use super::{RunOptions, Tape};
use crate::{App, FrameInput, game::Game, scenes::first_error};
use njin_audio::Audio;
use njin_core::{FrameLength, Result};
use njin_render::Graphics;
use std::path::PathBuf;

/// A game and what surrounds it in both runners: its tapes, and a limit on its frames.
pub(super) struct Session {
    pub(super) game: Game,
    /// The one that plays back comes first, so that it can be recorded anew.
    tapes: Vec<Box<dyn Tape>>,
    options: RunOptions,
}

impl Session {
    pub(super) fn start(
        mut app: App,
        input: &FrameInput,
        graphics: Graphics,
        audio: Audio,
    ) -> Result<Self> {
        let mut tapes = std::mem::take(&mut app.tapes);
        let options = std::mem::take(&mut app.options);
        let mut input = input.clone();
        for tape in &mut tapes {
            tape.before_startup(&mut input)?;
        }
        let mut session = Self {
            game: Game::start(app, &input, graphics, audio)?,
            tapes,
            options,
        };
        match session.after_frame() {
            Ok(()) => Ok(session),
            failure => session.end(failure).map(|()| session),
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.game.is_running()
            && self.options.frames != Some(0)
            && (!self.plays_back() || self.upcoming().is_some())
    }

    pub(super) fn plays_back(&self) -> bool {
        self.tapes.iter().any(|tape| tape.plays_back())
    }

    pub(super) fn upcoming(&self) -> Option<FrameLength> {
        self.tapes.iter().find_map(|tape| tape.upcoming())
    }

    pub(super) fn needs_render_targets(&self) -> bool {
        self.options.screenshot.is_some()
            || self.tapes.iter().all(|tape| tape.needs_render_targets())
    }

    pub(super) fn frame(&mut self, input: &mut FrameInput) -> Result {
        for tape in &mut self.tapes {
            tape.before_frame(input)?;
        }
        if let Some(frames) = &mut self.options.frames {
            *frames -= 1;
        }
        self.game.frame(input)?;
        self.after_frame()
    }

    /// Where the last frame is to be saved, the first time that this is asked.
    pub(super) fn take_screenshot_path(&mut self) -> Option<PathBuf> {
        self.options.screenshot.take()
    }

    pub(super) fn end(&mut self, outcome: Result) -> Result {
        let outcome = self.game.end(outcome);
        let tapes = self.tapes.iter_mut();
        tapes.fold(outcome, |outcome, tape| first_error(outcome, tape.finish()))
    }

    fn after_frame(&mut self) -> Result {
        if self.plays_back() {
            // The player's screenshots are among the files that playback leaves alone.
            self.game.ctx.window.screenshots.clear();
        }
        let (ctx, quitting) = (&self.game.ctx, !self.game.is_running());
        let mut tapes = self.tapes.iter_mut();
        tapes.try_for_each(|tape| tape.after_frame(ctx, quitting))
    }
}
