//! A call on a user file, and its recorded outcome.

use njin_files::FileError;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Read,
    List,
    Write,
    Remove,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Call {
    pub(crate) action: Action,
    pub(crate) name: String,
    /// How many such calls with this name came before.
    pub(crate) repeat: u64,
}

impl Call {
    pub(crate) fn failure(&self, cause: &str) -> FileError {
        match self.action {
            Action::Read | Action::List => FileError::read(&self.name, cause),
            Action::Write | Action::Remove => FileError::write(&self.name, cause),
        }
    }
}

/// The outcomes that earlier calls do not imply, each with its frame.
pub(crate) type Outcomes = BTreeMap<Call, (u64, Outcome)>;

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Failure(String),
    Contents(Option<Vec<u8>>),
    Names(Vec<String>),
}
