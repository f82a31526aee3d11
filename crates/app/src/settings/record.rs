//! The engine's own settings as the file holds them.

use super::paths::{self, Choices};
use super::{decode::decode, document::Document, encode::encode, standard::Volumes};
use njin_core::Result;
use njin_input::Bindings;
use serde::{Deserialize, Serialize};
use toml::Table;

/// What the player has changed.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fullscreen: Option<bool>,
    pub(super) volume: Volumes,
    pub(super) bindings: Bindings,
}

impl Record {
    pub(super) fn read(document: &mut Document) -> Self {
        let read = |choices: &Choices| {
            let mut table = Table::new();
            for (path, value) in choices {
                paths::insert(&mut table, path, value.clone());
            }
            decode(table, None)
        };
        let mut choices = flatten(&document.table);
        paths::sift(&mut choices, read, |path, why| document.reject(path, why)).unwrap_or_default()
    }

    /// Makes the changes since `saved`. After a reset it first removes those in the document.
    pub(super) fn write(&self, saved: &Self, document: &mut Document, was_reset: bool) -> Result {
        let stored = Self::read(document);
        let before = flatten(&encode(if was_reset { &stored } else { saved })?);
        for (path, value) in paths::edits(&before, flatten(&encode(self)?)) {
            document.set(&path, value);
        }
        Ok(())
    }
}

/// A binding is one setting for each player, device and action.
fn flatten(table: &Table) -> Choices {
    paths::flatten(table, |path| match &*path[0] {
        "volume" => path.len() < 2,
        "bindings" => path.len() < 4,
        _ => false,
    })
}
