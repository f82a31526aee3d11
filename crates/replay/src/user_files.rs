//! Saves and settings in a recording.
//!
//! Checked playback answers from a [`Memory`] of what the game has read and written. The recorder keeps
//! the same memory, and stores an [`Outcome`] whenever the real files answer otherwise. So a file
//! is stored once however often it is read, and not at all if the game wrote it.

use crate::file_call::{Action, Call, Outcome, Outcomes};
use crate::{file::ReplayWriter, records};
use njin_files::{FileError, Storage, UserFiles};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    contents: BTreeMap<String, Vec<u8>>,
    /// Also of files that have only been listed.
    names: BTreeSet<String>,
    calls: BTreeMap<(Action, String), u64>,
}

impl Memory {
    fn count(&mut self, action: Action, name: &str) -> Call {
        let calls = self.calls.entry((action, name.into())).or_default();
        Call {
            action,
            name: name.into(),
            repeat: std::mem::replace(calls, *calls + 1),
        }
    }

    fn learn(&mut self, call: &Call, outcome: Outcome) -> Result<(), FileError> {
        match outcome {
            Outcome::Failure(cause) => return Err(call.failure(&cause)),
            Outcome::Contents(contents) => self.set(&call.name, contents),
            Outcome::Names(names) => {
                self.names.retain(|name| !name.starts_with(&call.name));
                self.names.extend(names);
            }
        }
        Ok(())
    }

    fn set(&mut self, name: &str, contents: Option<Vec<u8>>) {
        if let Some(contents) = contents {
            self.names.insert(name.into());
            self.contents.insert(name.into(), contents);
        } else {
            self.names.remove(name);
            self.contents.remove(name);
        }
    }

    fn list(&self, prefix: &str) -> Vec<String> {
        let names = self.names.iter().filter(|name| name.starts_with(prefix));
        names.cloned().collect()
    }
}

#[derive(Debug)]
enum Source {
    Real(UserFiles, Arc<Mutex<ReplayWriter>>),
    Recorded(Arc<Outcomes>),
}

/// The user files of a game that is being recorded or played back. Both get the same answers, down
/// to the words of an error, which a game may show.
#[derive(Debug)]
pub(crate) struct ReplayFiles {
    source: Source,
    memory: Arc<Mutex<Memory>>,
}

impl ReplayFiles {
    pub(crate) fn recording(real: UserFiles, writer: Arc<Mutex<ReplayWriter>>) -> UserFiles {
        Self::answering_from(Source::Real(real, writer), Arc::default())
    }

    pub(crate) fn playing(outcomes: Arc<Outcomes>, memory: Arc<Mutex<Memory>>) -> UserFiles {
        Self::answering_from(Source::Recorded(outcomes), memory)
    }

    fn answering_from(source: Source, memory: Arc<Mutex<Memory>>) -> UserFiles {
        UserFiles::with_storage(Self { source, memory })
    }

    /// Brings the memory up to date for a call. `really` makes it on the real files.
    fn call(
        &self,
        action: Action,
        name: &str,
        really: impl FnOnce(&UserFiles, &Memory) -> Result<Option<Outcome>, FileError>,
    ) -> Result<MutexGuard<'_, Memory>, FileError> {
        let mut memory = lock(&self.memory);
        let call = memory.count(action, name);
        let outcome = match &self.source {
            Source::Recorded(outcomes) => outcomes.get(&call).map(|(_, it)| it.clone()),
            Source::Real(files, writer) => {
                let outcome = really(files, &memory);
                let outcome = outcome.unwrap_or_else(|error| Some(Outcome::Failure(cause(error))));
                outcome.inspect(|outcome| {
                    let mut writer = lock(writer);
                    records::write_outcome(&mut writer.records, &call, outcome);
                    writer.commit();
                })
            }
        };
        outcome.map_or(Ok(()), |outcome| memory.learn(&call, outcome))?;
        Ok(memory)
    }
}

impl Storage for ReplayFiles {
    fn folder(&self) -> Option<&Path> {
        match &self.source {
            Source::Real(files, _) => files.folder(),
            Source::Recorded(_) => None,
        }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        let memory = self.call(Action::Read, name, |files, memory| {
            let found = files.read(name)?;
            Ok((found.as_ref() != memory.contents.get(name)).then_some(Outcome::Contents(found)))
        })?;
        Ok(memory.contents.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.call(Action::Write, name, |files, _| {
            files.write(name, bytes).map(|()| None)
        })
        .map(|mut memory| memory.set(name, Some(bytes.into())))
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        self.call(Action::Remove, name, |files, _| {
            files.remove(name).map(|()| None)
        })
        .map(|mut memory| memory.set(name, None))
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let memory = self.call(Action::List, prefix, |files, memory| {
            let found = files.list(prefix)?;
            Ok((found != memory.list(prefix)).then_some(Outcome::Names(found)))
        })?;
        Ok(memory.list(prefix))
    }
}

/// Without the path, which holds the player's name.
fn cause(error: FileError) -> String {
    match error {
        FileError::Read { cause, .. } | FileError::Write { cause, .. } => cause.to_string(),
        FileError::NotAFile { .. } => "it is not a file".into(),
        FileError::TooLarge { size, limit, .. } => {
            format!("it is {size} bytes, over the limit of {limit}")
        }
        other => other.to_string(),
    }
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
