use super::{DrivenGame, Driver, Recording, RunOptions, StoppedGame};
use crate::{App, FrameInput, Snapshot, game::Game, scenes::first_error};
use njin_audio::Audio;
use njin_core::{FrameLength, Result};
use njin_render::{Draw, Graphics};
use std::path::PathBuf;

/// A game and what surrounds it in both runners: its recordings, and a limit on its frames.
pub(crate) struct Session {
    pub(crate) game: Game,
    /// The one that plays back comes first, so that it can be recorded anew.
    recordings: Vec<Box<dyn Recording>>,
    driver: Option<Box<dyn Driver>>,
    options: RunOptions,
}

impl Session {
    pub(crate) fn start(
        mut app: App,
        input: &FrameInput,
        graphics: Graphics,
        audio: Audio,
    ) -> Result<Self> {
        let mut recordings = std::mem::take(&mut app.recordings);
        let options = std::mem::take(&mut app.options);
        let mut input = input.clone();
        for recording in &mut recordings {
            recording.before_startup(&mut input)?;
        }
        let mut driver = app.driver.take();
        let started = |game: &mut Game| {
            (driver.iter_mut()).try_for_each(|driver| driver.started(&mut StoppedGame(game)))
        };
        let mut session = Self {
            game: Game::start(app, &input, graphics, audio, started)?,
            recordings,
            driver,
            options,
        };
        match session.after_frame(session.repeats()) {
            Ok(()) => Ok(session),
            failure => session.end(failure).map(|()| session),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.game.is_running()
            && self.options.frames != Some(0)
            && (!self.plays_back() || self.upcoming().is_some())
    }

    pub(crate) fn plays_back(&self) -> bool {
        self.recordings
            .iter()
            .any(|recording| recording.plays_back())
    }

    pub(crate) fn is_catching_up(&self) -> bool {
        self.recordings.iter().any(|it| it.is_catching_up())
    }

    pub(crate) fn upcoming(&self) -> Option<FrameLength> {
        self.recordings
            .iter()
            .find_map(|recording| recording.upcoming())
    }

    pub(crate) fn needs_render_targets(&self) -> bool {
        self.options.screenshot.is_some()
            || self
                .recordings
                .iter()
                .all(|recording| recording.needs_render_targets())
    }

    /// Whether the next frame is one that a player has played already.
    fn repeats(&self) -> bool {
        self.plays_back() || self.upcoming().is_some()
    }

    /// A driver may run several frames, and `skip` gets the drawings of all but the last.
    pub(crate) fn frame(
        &mut self,
        input: &mut FrameInput,
        skip: &mut dyn FnMut(&mut Draw) -> Result,
    ) -> Result {
        let (repeats, skips) = (self.repeats(), self.is_catching_up());
        self.game.ctx.audio.set_skipping(skips);
        for recording in &mut self.recordings {
            recording.before_frame(input)?;
        }
        if let Some(frames) = &mut self.options.frames {
            *frames -= 1;
        }
        match &mut self.driver {
            Some(driver) => {
                let ctx = &mut self.game.ctx;
                if let (FrameLength::Real(length), true) = (input.length, ctx.window.mode.online) {
                    ctx.profiler.online_time += length;
                }
                let mut game = DrivenGame {
                    game: StoppedGame(&mut self.game),
                    has_drawn: false,
                    skip,
                };
                driver.frame(&mut game, input)?;
            }
            None => self.game.frame(input)?,
        }
        if skips {
            // The frame is never drawn.
            self.game.ctx.window.pixel_requests.clear();
        }
        self.after_frame(repeats)
    }

    /// Where the last frame is to be saved, the first time that this is asked.
    pub(crate) fn take_screenshot_path(&mut self) -> Option<PathBuf> {
        self.options.screenshot.take()
    }

    pub(crate) fn end(&mut self, outcome: Result) -> Result {
        let outcome = self.game.end(outcome);
        self.driver.iter_mut().for_each(|driver| driver.finish());
        let recordings = self.recordings.iter_mut();
        recordings.fold(outcome, |outcome, recording| {
            first_error(outcome, recording.finish())
        })
    }

    pub(crate) fn snapshot(&mut self, next_input: FrameInput) -> Result<Snapshot> {
        let bookmarks = self.recordings.iter().map(|it| it.bookmark());
        self.game.snapshot(next_input, bookmarks.collect())
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result {
        let bookmarks = &snapshot.outside().bookmarks;
        if !self.game.is_running() {
            return Err("the game has ended, so it cannot be restored".into());
        } else if self.game.ctx.window.mode.online {
            return Err("a game that plays online cannot be restored".into());
        } else if bookmarks.iter().any(Option::is_none) {
            return Err("a game that is being recorded cannot be restored".into());
        }
        self.game.restore(snapshot)?;
        for (recording, bookmark) in self.recordings.iter_mut().zip(bookmarks.iter().flatten()) {
            recording.return_to(&**bookmark);
        }
        Ok(())
    }

    fn after_frame(&mut self, repeats: bool) -> Result {
        if repeats {
            // The player's screenshots are among the files that playback leaves alone.
            self.game.ctx.window.screenshots.clear();
            self.game.ctx.window.copied = None;
        }
        let (ctx, quitting) = (&self.game.ctx, !self.game.is_running());
        for recording in &mut self.recordings {
            recording.after_frame(ctx, quitting)?;
        }
        let mut recordings = self.recordings.iter_mut().filter(|_| !quitting);
        recordings.try_for_each(|it| it.between_frames(&mut StoppedGame(&mut self.game)))
    }
}
