//! What a frame does that no rollback could undo. It waits until the frame's input is confirmed.

use crate::NetEvent;
use njin_app::{Context, DrivenGame, FrameInput};
use njin_core::Result;
use njin_files::{FileError, Storage, UserFiles};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Held {
    files: HeldFiles,
    /// The first frame that has asked to quit.
    quit: Option<u32>,
}

impl Held {
    /// Stands in for the game's user files, until [`release`](Self::release).
    pub(super) fn install(ctx: &mut Context) -> Self {
        let files = HeldFiles {
            real: ctx.assets.user_files.clone(),
            journal: Arc::default(),
        };
        ctx.assets.user_files = UserFiles::with_storage(files.clone());
        Self { files, quit: None }
    }

    pub(super) fn run(&mut self, frame: u32, game: &mut DrivenGame, input: &FrameInput) -> Result {
        self.files.journal().running = Some(frame);
        let outcome = game.frame_without_quitting(&mut input.clone());
        self.files.journal().running = None;
        if outcome? {
            self.quit.get_or_insert(frame);
        }
        Ok(())
    }

    /// Forgets what this frame and the later ones did.
    pub(super) fn roll_back(&mut self, to: u32) {
        self.quit.take_if(|frame| *frame >= to);
        self.files.journal().changes.retain(|it| it.frame < to);
    }

    /// Carries out what the frames before this one did, and returns the failures.
    pub(super) fn confirm(&mut self, until: u32, ctx: &mut Context) -> Vec<NetEvent> {
        if self.quit.is_some_and(|frame| frame < until) {
            ctx.quit();
        }
        self.commit(until)
    }

    fn commit(&mut self, until: u32) -> Vec<NetEvent> {
        // Offline, no frame would have followed the one that quit.
        let after_last = self.quit.map_or(u32::MAX, |frame| frame + 1);
        self.files.commit(until.min(after_last))
    }

    /// The game goes on from its last frame, so its guesses have become true.
    pub(super) fn release(mut self, ctx: &mut Context) -> Vec<NetEvent> {
        ctx.assets.user_files = self.files.real.clone();
        self.confirm(u32::MAX, ctx)
    }
}

impl Drop for Held {
    /// A game that quits in a match ends in its last frame too.
    fn drop(&mut self) {
        self.commit(u32::MAX);
    }
}

/// The real files, as they will be if the guesses are right.
#[derive(Clone, Debug)]
struct HeldFiles {
    real: UserFiles,
    journal: Arc<Mutex<Journal>>,
}

#[derive(Debug, Default)]
struct Journal {
    running: Option<u32>,
    changes: Vec<Change>,
}

#[derive(Debug)]
struct Change {
    frame: u32,
    name: String,
    /// `None` removes the file.
    bytes: Option<Vec<u8>>,
}

impl HeldFiles {
    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), FileError> {
        let mut journal = self.journal();
        let Some(frame) = journal.running else {
            // No rollback undoes what happens between frames, and an older change must not either.
            self.apply(name, bytes)?;
            journal.changes.retain(|it| it.name != name);
            return Ok(());
        };
        if let Err(error @ FileError::WrongCase { .. }) = self.real.read(name) {
            return Err(error);
        }
        let (name, bytes) = (name.into(), bytes.map(Vec::from));
        journal.changes.push(Change { frame, name, bytes });
        Ok(())
    }

    fn apply(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), FileError> {
        match bytes {
            Some(bytes) => self.real.write(name, bytes),
            None => self.real.remove(name),
        }
    }

    fn commit(&self, until: u32) -> Vec<NetEvent> {
        let (changes, mut failures) = (&mut self.journal().changes, Vec::new());
        let due = changes.partition_point(|it| it.frame < until);
        let mut failed = Vec::new();
        for Change { frame, name, bytes } in changes.drain(..due) {
            // A save replaces a file only once the copy of it, under the same folder, has been written.
            let group = (frame, name.split('/').next().map(String::from));
            let outcome = match failed.contains(&group) {
                true => Err(FileError::write(
                    &name,
                    "an earlier write beside it has failed",
                )),
                false => self.apply(&name, bytes.as_deref()),
            };
            if let Err(error) = outcome {
                tracing::warn!("{error}");
                failures.push(NetEvent::WriteFailed(error.to_string()));
                failed.push(group);
            }
        }
        failures
    }
}

impl Storage for HeldFiles {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        match self.journal().changes.iter().rfind(|it| it.name == name) {
            Some(change) => Ok(change.bytes.clone()),
            None => self.real.read(name),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.change(name, Some(bytes))
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        self.change(name, None)
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let mut names = self.real.list(prefix)?;
        for change in &self.journal().changes {
            names.retain(|name| *name != change.name);
            if change.bytes.is_some() && change.name.starts_with(prefix) {
                names.push(change.name.clone());
            }
        }
        Ok(names)
    }

    fn folder(&self) -> Option<&Path> {
        self.real.folder()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.real.path(name)
    }
}
