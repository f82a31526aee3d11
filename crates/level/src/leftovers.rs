//! What a file still says about things that have been deleted. The editors open such a file and
//! show the rest, and so does njin, with one warning.

use njin_core::Error;
use njin_files::FileError;
use std::{fmt::Display, path::Path};

/// The most leftovers that the warning lists.
const MAX_LISTED: usize = 5;

#[derive(Default)]
pub(crate) struct Leftovers {
    first: Vec<String>,
    count: usize,
}

impl Leftovers {
    pub(crate) fn note(&mut self, what: impl Display) {
        self.count += 1;
        if self.first.len() < MAX_LISTED {
            self.first.push(what.to_string());
        }
    }

    pub(crate) fn or_note<T>(&mut self, found: Result<T, impl Display>) -> Option<T> {
        found.map_err(|why| self.note(why)).ok()
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Puts `place` in front of those that were noted since the [`count`](Self::count) was `before`.
    pub(crate) fn locate(&mut self, before: usize, place: &impl Display) {
        for note in self.first.iter_mut().skip(before) {
            *note = format!("{place}: {note}");
        }
    }

    pub(crate) fn warn(&self, file: &Path) {
        let (file, mut list) = (file.display(), self.first.join("; "));
        if self.count > MAX_LISTED {
            list += &format!("; and {} more", self.count - MAX_LISTED);
        }
        if self.count > 0 {
            tracing::warn!("{file}: left out what no longer exists: {list}");
        }
    }
}

pub(crate) fn is_not_found(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(FileError::NotFound { .. }))
}
