//! Saves and settings in playback that is not checked.
//!
//! The game or the engine has changed, and makes calls that the recording never saw. So calls are
//! not matched one by one. The recording's answers are used to rebuild the player's folder as it
//! was in each frame, and every call is answered from that.

use crate::file_call::{Action, Call, Outcome, Outcomes};
use crate::user_files::lock;
use njin_files::{FileError, Storage};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

/// Clones share the folder.
#[derive(Clone, Debug)]
pub(crate) struct UncheckedFiles(pub(crate) Arc<Mutex<Folder>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    files: BTreeMap<String, Vec<u8>>,
    /// What this playback has written or removed.
    changed: BTreeSet<String>,
    /// Those of the present frame that no call has met yet.
    failures: Vec<(Call, String)>,
    /// The rest of the recording's answers with their frames, the last first.
    upcoming: Vec<(u64, Call, Outcome)>,
}

impl UncheckedFiles {
    pub(crate) fn new(outcomes: &Outcomes) -> Self {
        let mut folder = Folder::default();
        for (call, (frame, outcome)) in outcomes {
            // However late a file was first read, it was most likely there from the start.
            if let (0, Outcome::Contents(Some(contents))) = (call.repeat, outcome) {
                folder.files.insert(call.name.clone(), contents.clone());
            }
            folder
                .upcoming
                .push((*frame, call.clone(), outcome.clone()));
        }
        // Within a frame, a read says more about a file than a list does.
        folder
            .upcoming
            .sort_by_key(|(frame, call, _)| (*frame, call.action == Action::Read, call.repeat));
        folder.upcoming.reverse();
        let files = Self(Arc::new(Mutex::new(folder)));
        files.begin_frame(0);
        files
    }

    pub(crate) fn begin_frame(&self, frame: u64) {
        let mut folder = lock(&self.0);
        folder.failures.clear();
        while let Some((_, call, outcome)) = folder.upcoming.pop_if(|(due, ..)| *due <= frame) {
            folder.learn(call, outcome);
        }
    }
}

impl Folder {
    fn learn(&mut self, call: Call, outcome: Outcome) {
        let Self { files, changed, .. } = self;
        match outcome {
            Outcome::Failure(cause) => self.failures.push((call, cause)),
            // A first read tells of the file as it was before this playback changed it.
            Outcome::Contents(_) if call.repeat == 0 && changed.contains(&call.name) => {}
            Outcome::Contents(Some(contents)) => _ = files.insert(call.name, contents),
            Outcome::Contents(None) => _ = files.remove(&call.name),
            Outcome::Names(names) => {
                let names = BTreeSet::from_iter(names);
                files.retain(|name, _| {
                    !name.starts_with(&call.name) || names.contains(name) || changed.contains(name)
                });
                // A file that was listed and never read is there, but has no contents to give.
                for name in names.difference(changed) {
                    files.entry(name.clone()).or_default();
                }
            }
        }
    }

    /// Fails as often in a frame as the recorded game's calls of that kind did.
    fn attempt(&mut self, action: Action, name: &str) -> Result<(), FileError> {
        let is_alike = |(call, _): &(Call, String)| call.action == action && call.name == name;
        match self.failures.iter().position(is_alike) {
            Some(index) => {
                let (call, cause) = self.failures.remove(index);
                Err(call.failure(&cause))
            }
            None => Ok(()),
        }
    }
}

impl Storage for UncheckedFiles {
    fn folder(&self) -> Option<&Path> {
        None
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        let mut folder = lock(&self.0);
        folder.attempt(Action::Read, name)?;
        Ok(folder.files.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let mut folder = lock(&self.0);
        folder.attempt(Action::Write, name)?;
        folder.files.insert(name.into(), bytes.into());
        folder.changed.insert(name.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        let mut folder = lock(&self.0);
        folder.attempt(Action::Remove, name)?;
        folder.files.remove(name);
        folder.changed.insert(name.into());
        Ok(())
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let mut folder = lock(&self.0);
        folder.attempt(Action::List, prefix)?;
        let names = folder.files.keys().filter(|name| name.starts_with(prefix));
        Ok(names.cloned().collect())
    }
}
