//! Brings a new build of a game back to the moment at which the last one was stopped.

mod files;
mod journal;

use files::LiveFiles;
use journal::{Checkpoint, Journal};
use njin_app::{Context, FrameInput, Launch, Recording, Snapshot, StoppedGame};
use njin_core::{FrameLength, Result};
use njin_files::UserFiles;
use njin_input::{InputEvent, Key};
use std::{path::PathBuf, time::Duration};

/// Marks the start of a stretch, marks its end and loops it, and plays on. It is recorded like any
/// key, so the journal says which of the three comes next.
const LOOP_KEY: Key = Key::F4;
const CHECKPOINT_FRAMES: usize = 180;
/// A larger save takes longer to make, so each so many bytes put the next one off by a frame.
const CHECKPOINT_BYTES_A_FRAME: usize = 500;
/// While the programmer is in the editor, a restart is near and nobody feels a slow frame.
const UNFOCUSED_HASTE: usize = 8;

/// A recording that [`Running`] takes over from at the launch.
pub(crate) struct Live {
    folder: PathBuf,
    running: Option<Running>,
}

struct Running {
    journal: Journal,
    files: LiveFiles,
    /// The journal's frame that runs next. At its end, the player is in control.
    next: usize,
    /// The frames that follow a press of the loop key.
    marks: Vec<usize>,
    /// The game at the start of the marked stretch, or why it cannot be copied.
    stretch_start: Option<Result<Snapshot>>,
    is_leaving_loop: bool,
    /// Whether the last frame's input came from the journal.
    repeated: bool,
    is_closing: bool,
    /// The last build's, until `Startup` has run.
    checkpoint: Option<Checkpoint>,
    /// Whether the next frame only carries out the checkpoint's load. In one of the journal's, the
    /// change of scene would swallow a press.
    is_loading: bool,
    /// The frame that followed the checkpoint, if this build has loaded one.
    loaded_at: Option<usize>,
    frames_to_checkpoint: usize,
}

impl Live {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let running = None;
        Self { folder, running }
    }

    fn running(&mut self) -> &mut Running {
        self.running.as_mut().expect("the launch comes first")
    }
}

fn has_mark(input: &FrameInput) -> bool {
    input.events.contains(&InputEvent::down(LOOP_KEY))
}

impl Running {
    /// Where the stretch starts, from its first mark until the player leaves it.
    fn open_mark(&self) -> Option<usize> {
        self.marks.get(self.marks.len() / 3 * 3).copied()
    }

    fn is_looping(&self) -> bool {
        self.marks.len() % 3 == 2 && !self.is_leaving_loop
    }

    fn is_catching_up(&self) -> bool {
        let goal = self.open_mark().filter(|_| self.is_looping());
        self.is_loading || self.next < goal.unwrap_or(self.journal.frames.len())
    }

    fn load_checkpoint(&mut self, ctx: &mut Context, checkpoint: Checkpoint) -> Result {
        if let Err(error) = njin_data::checkpoint::resume(ctx, checkpoint.save) {
            tracing::warn!("playing all the input from the start, since {error}");
            // `Startup` has seen the files of the checkpoint's time.
            if self.files.had_changed_by(checkpoint.frame) {
                ctx.quit();
                return self.journal.ask_for_restart();
            }
            return Ok(());
        }
        // For what is held down, and where the cursor is.
        for frame in &self.journal.frames[..checkpoint.frame] {
            if !frame.events.is_empty() {
                ctx.input.begin_frame(&frame.events);
            }
        }
        ctx.input.discard_tick_edges();
        (self.next, self.loaded_at) = (checkpoint.frame, Some(checkpoint.frame));
        (self.is_loading, self.frames_to_checkpoint) = (true, CHECKPOINT_FRAMES);
        Ok(())
    }

    fn take_checkpoint(&mut self, ctx: &mut Context) -> Result {
        self.frames_to_checkpoint = CHECKPOINT_FRAMES;
        self.files.mark_moment();
        // A save does not hold the pause.
        if ctx.time.is_paused() || ctx.time.is_frozen() {
            return Ok(());
        }
        match njin_data::checkpoint::take(ctx) {
            Ok(Some(save)) => {
                self.frames_to_checkpoint += save.len() / CHECKPOINT_BYTES_A_FRAME;
                let frame = self.next;
                return self.journal.set_checkpoint(&Checkpoint { frame, save });
            }
            Ok(None) => {}
            Err(error) => tracing::debug!("no checkpoint: {error}"),
        }
        Ok(())
    }

    fn go_round(&mut self, game: &mut StoppedGame, start: usize) -> Result {
        match &self.stretch_start {
            Some(Ok(snapshot)) => {
                self.next = start;
                self.files.go_back_to(start);
                return game.restore(snapshot);
            }
            Some(Err(error)) => tracing::error!("the stretch cannot loop: {error}"),
            None => {}
        }
        self.is_leaving_loop = true;
        Ok(())
    }

    fn repeat(&mut self, input: &mut FrameInput) {
        let recorded = self.journal.frames[self.next].clone();
        if self.is_catching_up() {
            *input = recorded;
            input.close_requested = false;
        } else {
            self.is_leaving_loop = has_mark(input);
            (input.length, input.events) = (recorded.length, recorded.events);
        }
    }

    fn record(&mut self, input: &mut FrameInput) -> Result {
        self.files.start_writing(self.next + 1);
        if self.repeated {
            // The keys that the journal leaves down are not down now.
            input.events.insert(0, InputEvent::FocusLost);
        }
        if std::mem::take(&mut self.is_leaving_loop) {
            let press = [InputEvent::down(LOOP_KEY), InputEvent::up(LOOP_KEY)];
            input.events.extend(press);
        }
        if has_mark(input) {
            self.marks.push(self.next + 1);
            let done = ["play on", "marked a start", "looping"][self.marks.len() % 3];
            tracing::info!("{LOOP_KEY:?}: {done}");
        }
        self.journal.add_frame(input)
    }
}

impl Recording for Live {
    fn launch(&mut self, launch: &mut Launch) -> Result {
        let (journal, changes) = Journal::open(&self.folder, &mut launch.seed)?;
        let checkpoint = journal.checkpoint()?;
        let files = LiveFiles::new(launch.files.clone(), changes, journal.appender());
        if !journal.frames.is_empty() {
            files.go_back_to(checkpoint.as_ref().map_or(0, |it| it.frame));
        }
        launch.files = UserFiles::with_storage(files.clone());
        launch.allows_hot_reload = true;
        let frames = (1..).zip(&journal.frames);
        let marks = frames.filter_map(|(next, frame)| has_mark(frame).then_some(next));
        self.running = Some(Running {
            marks: marks.collect(),
            next: 0,
            stretch_start: None,
            is_leaving_loop: false,
            repeated: !journal.frames.is_empty(),
            is_closing: false,
            is_loading: false,
            loaded_at: None,
            frames_to_checkpoint: 0,
            checkpoint,
            journal,
            files,
        });
        Ok(())
    }

    fn before_startup(&mut self, input: &mut FrameInput) -> Result {
        if let Some(first) = self.running().journal.frames.first() {
            (input.size, input.scale_factor) = (first.size, first.scale_factor);
        }
        Ok(())
    }

    fn before_frame(&mut self, input: &mut FrameInput) -> Result {
        let live = self.running();
        if std::mem::take(&mut live.is_loading) {
            let last = &live.journal.frames[live.next - 1];
            *input = FrameInput::new(last.size);
            (input.scale_factor, input.focused) = (last.scale_factor, last.focused);
            input.length = FrameLength::Real(Duration::ZERO);
            return Ok(());
        }
        let repeats = live.next < live.journal.frames.len();
        match repeats {
            true => live.repeat(input),
            false => live.record(input)?,
        }
        (live.repeated, live.is_closing) = (repeats, input.close_requested);
        live.next += 1;
        let step = if input.focused { 1 } else { UNFOCUSED_HASTE };
        live.frames_to_checkpoint = live.frames_to_checkpoint.saturating_sub(step);
        Ok(())
    }

    fn after_frame(&mut self, _: &Context, quitting: bool) -> Result {
        let live = self.running();
        if quitting && live.repeated && !live.is_closing {
            return Err("the recorded input makes this build quit".into());
        }
        Ok(())
    }

    fn between_frames(&mut self, game: &mut StoppedGame) -> Result {
        let live = self.running();
        if game.context().time.frame() == 0 {
            njin_data::checkpoint::prepare(game.context());
        }
        if let Some(checkpoint) = live.checkpoint.take() {
            return live.load_checkpoint(game.context(), checkpoint);
        }
        let is_at_end = live.next == live.journal.frames.len();
        match live.open_mark() {
            Some(start) if live.next == start => {
                if live.loaded_at != Some(start) {
                    live.take_checkpoint(game.context())?;
                }
                live.stretch_start = Some(game.snapshot());
            }
            Some(start) if is_at_end && live.is_looping() => live.go_round(game, start)?,
            None if is_at_end && live.next > 0 && live.frames_to_checkpoint == 0 => {
                live.take_checkpoint(game.context())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn is_catching_up(&self) -> bool {
        self.running.as_ref().is_some_and(Running::is_catching_up)
    }

    fn upcoming(&self) -> Option<FrameLength> {
        let live = self.running.as_ref()?;
        match live.is_loading {
            true => Some(FrameLength::Real(Duration::ZERO)),
            false => Some(live.journal.frames.get(live.next)?.length),
        }
    }
}
