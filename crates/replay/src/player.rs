use crate::file::{DEBUG_KEYS, STOPPED_EARLY};
use crate::records::{Decoder, Stop};
use crate::unchecked_files::{Folder, UncheckedFiles};
use crate::user_files::{Memory, ReplayFiles, lock};
use crate::{Divergence, Replay, SIMULATION_VERSION, summary::summarize, wire::Reader};
use njin_app::{Context, FrameInput, Launch, Recording};
use njin_core::{FrameLength, Result};
use njin_files::UserFiles;
use std::any::Any;
use std::sync::{Arc, Mutex};

pub(crate) struct Player {
    replay: Replay,
    decoder: Decoder,
    /// How many bytes of the records have been read.
    read: usize,
    stop: Stop,
    frame: u64,
    checked_files: Arc<Mutex<Memory>>,
    unchecked_files: Option<UncheckedFiles>,
}

struct Bookmark {
    decoder: Decoder,
    read: usize,
    stop: Stop,
    frame: u64,
    checked_files: Memory,
    unchecked_files: Option<Folder>,
}

impl Player {
    pub(crate) fn new(replay: Replay) -> Self {
        Self {
            replay,
            decoder: Decoder::new(),
            read: 0,
            stop: Stop::End,
            frame: 0,
            checked_files: Arc::default(),
            unchecked_files: None,
        }
    }

    fn advance(&mut self) {
        let mut from = Reader(&self.replay.records[self.read..]);
        let stop = self.decoder.advance(&mut from);
        self.stop = stop.expect("the records were all read once when the file was opened");
        self.read = self.replay.records.len() - from.0.len();
    }
}

impl Recording for Player {
    fn plays_back(&self) -> bool {
        true
    }

    fn needs_render_targets(&self) -> bool {
        self.replay.render_targets
    }

    fn launch(&mut self, launch: &mut Launch) -> Result {
        let (file, recorded) = (self.replay.path.display(), self.replay.game());
        if recorded != launch.game {
            let games = format!("{recorded:?}, and this is {:?}", launch.game);
            return Err(format!("cannot replay {file}: it is of another game: {games}").into());
        }
        launch.seed = self.replay.seed();
        launch.played.clone_from(&self.replay.canonical_path);
        launch.debug_keys = Some(self.replay.flags & DEBUG_KEYS != 0);
        let simulation = self.replay.simulation;
        if simulation != SIMULATION_VERSION {
            let age = if simulation < SIMULATION_VERSION {
                "an older"
            } else {
                "a newer"
            };
            tracing::warn!(
                "{file} plays unchecked: it is from {age} version of njin: \
                 simulation {simulation}, and this game has {SIMULATION_VERSION}"
            );
        }
        launch.files = if self.replay.is_checked() {
            ReplayFiles::playing(self.replay.outcomes.clone(), self.checked_files.clone())
        } else {
            let files = UncheckedFiles::new(&self.replay.outcomes);
            UserFiles::with_storage(self.unchecked_files.insert(files).clone())
        };
        Ok(())
    }

    fn before_startup(&mut self, input: &mut FrameInput) -> Result {
        self.advance();
        input.clone_from(&self.decoder.input);
        Ok(())
    }

    fn before_frame(&mut self, input: &mut FrameInput) -> Result {
        input.clone_from(&self.decoder.input);
        self.decoder.input.events.clear();
        self.decoder.input.close_requested = false;
        self.decoder.input.fullscreen_changed = None;
        self.frame += 1;
        if let Some(files) = &self.unchecked_files {
            files.begin_frame(self.frame);
        }
        self.advance();
        Ok(())
    }

    fn after_frame(&mut self, ctx: &Context, quitting: bool) -> Result {
        // The frame that crashed has no check, so a game with the bug fixed passes.
        if self.stop == Stop::Check && self.replay.is_checked() {
            let now = summarize(ctx, self.replay.seed(), quitting);
            let (recorded, file) = (self.decoder.summary(), &self.replay.path);
            if now != recorded {
                return Err(Divergence::between(&recorded, &now, ctx, file, self.frame).into());
            }
        }
        self.advance();
        if self.stop == Stop::End {
            let (file, ticks) = (self.replay.path.display(), ctx.time.tick());
            tracing::debug!("{file} has ended, after {ticks} ticks");
        }
        if self.stop == Stop::End && self.replay.flags & STOPPED_EARLY != 0 {
            let (file, frame) = (self.replay.path.display(), self.frame);
            let cause = "the game went on, but the rest could not be recorded";
            return Err(format!("{file} stops early, after frame {frame}: {cause}").into());
        }
        Ok(())
    }

    fn bookmark(&self) -> Option<Box<dyn Any>> {
        Some(Box::new(Bookmark {
            decoder: self.decoder.clone(),
            read: self.read,
            stop: self.stop,
            frame: self.frame,
            checked_files: lock(&self.checked_files).clone(),
            unchecked_files: self.unchecked_files.as_ref().map(|it| lock(&it.0).clone()),
        }))
    }

    fn return_to(&mut self, bookmark: &dyn Any) {
        let mark: &Bookmark = bookmark.downcast_ref().expect("it made the bookmark");
        (self.decoder, self.read) = (mark.decoder.clone(), mark.read);
        (self.stop, self.frame) = (mark.stop, mark.frame);
        *lock(&self.checked_files) = mark.checked_files.clone();
        if let (Some(files), Some(folder)) = (&self.unchecked_files, &mark.unchecked_files) {
            *lock(&files.0) = folder.clone();
        }
    }

    fn upcoming(&self) -> Option<FrameLength> {
        (self.stop == Stop::Frame).then_some(self.decoder.input.length)
    }
}
