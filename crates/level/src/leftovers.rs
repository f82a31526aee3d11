//! What a file still says about things that have been deleted. The editors open such a file and
//! show the rest, and so does njin, with one warning.

use crate::Properties;
use crate::document::{Content, Document};
use njin_core::Error;
use njin_files::FileError;
use std::{collections::BTreeSet, fmt::Display, path::Path};

/// How many the warning spells out.
const NAMED: usize = 5;

#[derive(Default)]
pub(crate) struct Leftovers {
    first: Vec<String>,
    count: usize,
}

impl Leftovers {
    pub(crate) fn note(&mut self, what: impl Display) {
        self.count += 1;
        if self.first.len() < NAMED {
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
        if self.count > NAMED {
            list += &format!("; and {} more", self.count - NAMED);
        }
        if self.count > 0 {
            tracing::warn!("{file}: left out what no longer exists: {list}");
        }
    }
}

pub(crate) fn is_not_found(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(FileError::NotFound { .. }))
}

impl Document {
    /// Notes the properties that refer to an object which the file does not have.
    pub(crate) fn note_lost_references(&mut self) {
        let mut ids = BTreeSet::new();
        for layer in self.levels.iter().flat_map(|level| &level.layers) {
            if let Content::Objects(objects) = &layer.content {
                ids.extend(objects.iter().map(|object| object.id.clone()));
            }
        }
        let mut has_lost = |properties: &Properties, kind: &str, owner: &str| {
            let before = self.leftovers.count;
            for (name, value) in properties.iter() {
                value.references(&mut |id| {
                    if !ids.contains(id) {
                        let note = format_args!("{kind} {owner}: `{name}` refers to object {id}");
                        self.leftovers.note(note);
                    }
                });
            }
            self.leftovers.count > before
        };
        for level in &mut self.levels {
            has_lost(&level.properties, "level", &level.name);
            for layer in &mut level.layers {
                has_lost(&layer.properties, "layer", &layer.name);
                if let Content::Objects(objects) = &mut layer.content {
                    for object in objects {
                        object.refers_to_deleted =
                            has_lost(&object.properties, "object", &object.id);
                    }
                }
            }
        }
    }
}
