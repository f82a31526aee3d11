//! Saves and settings while frames are run again, which must leave the real ones alone.

use super::journal::{Appender, Change};
use crate::user_files::lock;
use njin_files::{FileError, Storage, UserFiles};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Clones share their state.
#[derive(Clone, Debug)]
pub(super) struct LiveFiles {
    real: UserFiles,
    journal: Appender,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Default)]
struct State {
    /// Oldest first. Between two moments that the game can go back to, each file has only its first.
    changes: Vec<Change>,
    /// The files that have changed since the last such moment.
    changed: BTreeSet<String>,
    /// How many frames have begun.
    frames: usize,
    /// While frames are run again, this takes the writes and hides the real files.
    cover: Option<BTreeMap<String, Option<Vec<u8>>>>,
}

impl LiveFiles {
    pub(super) fn new(real: UserFiles, changes: Vec<Change>, journal: Appender) -> Self {
        Self {
            state: Arc::new(Mutex::new(State {
                changes,
                ..State::default()
            })),
            journal,
            real,
        }
    }

    /// Lets the real files be written, by the last of so many frames.
    pub(super) fn start_writing(&self, frames: usize) {
        let mut state = lock(&self.state);
        (state.cover, state.frames) = (None, frames);
    }

    /// Makes this a moment that the files can go back to.
    pub(super) fn mark_moment(&self) {
        lock(&self.state).changed.clear();
    }

    /// Stops writing, and shows the files as they were after so many frames; with 0, before `Startup`.
    pub(super) fn go_back_to(&self, frames: usize) {
        let mut state = lock(&self.state);
        let later = (state.changes.iter().rev()).filter(|it| it.frames > frames || frames == 0);
        state.cover = Some(
            later
                .map(|it| (it.name.clone(), it.before.clone()))
                .collect(),
        );
    }

    pub(super) fn had_changed_by(&self, frames: usize) -> bool {
        (lock(&self.state).changes.iter()).any(|change| change.frames <= frames)
    }

    fn change(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), FileError> {
        let mut state = lock(&self.state);
        if let Some(cover) = &mut state.cover {
            cover.insert(name.into(), bytes.map(Vec::from));
            return Ok(());
        }
        if !state.changed.contains(name)
            && let Ok(before) = self.real.read(name)
        {
            let change = Change {
                frames: state.frames,
                name: name.into(),
                before,
            };
            // The save matters more than the note of what it replaces.
            if let Err(error) = self.journal.add_change(&change) {
                tracing::warn!("cannot keep what {name} held: {error}");
            }
            state.changed.insert(name.into());
            state.changes.push(change);
        }
        match bytes {
            Some(bytes) => self.real.write(name, bytes),
            None => self.real.remove(name),
        }
    }
}

impl Storage for LiveFiles {
    fn folder(&self) -> Option<&Path> {
        self.real.folder()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.real.path(name)
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        let state = lock(&self.state);
        match state.cover.as_ref().and_then(|cover| cover.get(name)) {
            Some(contents) => Ok(contents.clone()),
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
        let mut names = BTreeSet::from_iter(self.real.list(prefix)?);
        for (name, contents) in lock(&self.state).cover.iter().flatten() {
            if contents.is_some() && name.starts_with(prefix) {
                names.insert(name.clone());
            } else {
                names.remove(name);
            }
        }
        Ok(names.into_iter().collect())
    }
}
