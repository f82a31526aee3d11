//! Saves and settings while frames are run again, which must leave the real ones alone.

use super::journal::{Appender, Contents};
use crate::user_files::lock;
use njin_files::{FileError, Storage, UserFiles};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Clones share their state.
#[derive(Clone, Debug)]
pub(super) struct LiveFiles {
    real: UserFiles,
    journal: Appender,
    state: Arc<Mutex<State>>,
}

#[derive(Debug)]
struct State {
    /// What the files that have been changed held when the first build started.
    originals: Contents,
    /// While frames are run again, this takes the writes and hides the real files.
    cover: Option<Contents>,
}

impl LiveFiles {
    pub(super) fn new(real: UserFiles, originals: Contents, journal: Appender) -> Self {
        let cover = None;
        Self {
            state: Arc::new(Mutex::new(State { originals, cover })),
            journal,
            real,
        }
    }

    pub(super) fn start_writing(&self) {
        lock(&self.state).cover = None;
    }

    pub(super) fn stop_writing(&self) {
        lock(&self.state).cover = Some(Contents::new());
    }

    /// Stops writing, and shows the files as the first frame found them.
    pub(super) fn go_back_to_originals(&self) {
        let mut state = lock(&self.state);
        state.cover = Some(state.originals.clone());
    }

    fn change(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), FileError> {
        let mut state = lock(&self.state);
        if let Some(cover) = &mut state.cover {
            cover.insert(name.into(), bytes.map(Vec::from));
            return Ok(());
        }
        if !state.originals.contains_key(name)
            && let Ok(original) = self.real.read(name)
        {
            // The save matters more than the note of what it replaces.
            if let Err(error) = self.journal.add_original(name, original.as_deref()) {
                tracing::warn!("cannot keep what {name} held: {error}");
            }
            state.originals.insert(name.into(), original);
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
