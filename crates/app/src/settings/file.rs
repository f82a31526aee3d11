//! Reading and writing `settings.toml`.

use super::standard::Volumes;
use njin_core::{Error, Result};
use njin_files::{ParseError, UserFiles, parse_toml};
use njin_input::Bindings;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::de::{DeTable, DeValue};

const NAME: &str = "settings.toml";
const FORMAT: u32 = 1;

/// What the player has changed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    format: u32,
    pub(super) fullscreen: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) volume: Volumes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) bindings: Bindings,
    /// By name. Those that this run does not register are written back as they were read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) game: BTreeMap<String, Changes>,
}

impl Default for Record {
    fn default() -> Self {
        Self {
            format: FORMAT,
            fullscreen: None,
            volume: Volumes::default(),
            bindings: Bindings::default(),
            game: BTreeMap::new(),
        }
    }
}

/// How settings of the game's own differ from their defaults.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Changes {
    pub(super) version: u32,
    /// The fields that went from `Some` to `None`, for which TOML has no value. A nested one is
    /// written `video.limit`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unset: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) values: toml::Table,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) struct SettingsFile {
    pub(super) files: UserFiles,
    pub(super) record: Record,
    /// The file as it was last read or written.
    text: String,
    /// Why the file must not be overwritten.
    unusable: Option<Error>,
    /// Why the last write failed.
    unwritten: Option<Error>,
}

impl SettingsFile {
    pub(super) fn open(files: UserFiles) -> Self {
        let mut file = Self {
            files,
            record: Record::default(),
            text: String::new(),
            unusable: None,
            unwritten: None,
        };
        match file.read() {
            Ok(Some((text, record))) => (file.text, file.record) = (text, record),
            Ok(None) => {}
            Err(error) => file.leave_alone(error),
        }
        file
    }

    pub(super) fn problem(&self) -> Option<&Error> {
        self.unusable.as_ref().or(self.unwritten.as_ref())
    }

    /// Stops saving for the rest of this run.
    pub(super) fn leave_alone(&mut self, reason: Error) {
        if self.unusable.is_none() {
            tracing::warn!(
                "{reason}; no settings will be saved until the file is mended or removed"
            );
            self.unusable = Some(reason);
        }
    }

    /// Returns whether it did.
    pub(super) fn save(&mut self) -> bool {
        // A person or a newer copy of the game may have been at the file since it was read.
        if self.unusable.is_none()
            && let Err(error) = self.check_unspoilt()
        {
            self.leave_alone(error);
        }
        if self.unusable.is_some() {
            return false;
        }
        let failure = self.write().err();
        if let (Some(error), None) = (&failure, &self.unwritten) {
            tracing::warn!("the settings are not saved: {error}");
        }
        self.unwritten = failure;
        self.unwritten.is_none()
    }

    /// An error on the line of the last of `keys` that is in the file.
    pub(super) fn mistake(&self, keys: &[&str], message: impl std::fmt::Display) -> Error {
        self.mistake_in(&self.text, keys, message)
    }

    fn mistake_in(&self, text: &str, keys: &[&str], message: impl std::fmt::Display) -> Error {
        let root = DeTable::parse(text).map(|table| DeValue::Table(table.into_inner()));
        let (mut value, mut offset) = (root.as_ref().ok(), 0);
        for key in keys {
            let inner = value.and_then(|table| table.get(*key));
            offset = inner.map_or(offset, |inner| inner.span().start);
            value = inner.map(|inner| inner.get_ref());
        }
        ParseError::at(self.files.path(NAME), text, offset, keys.join("."), message).into()
    }

    fn read(&self) -> Result<Option<(String, Record)>> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        let Some(bytes) = self.files.read(NAME)? else {
            return Ok(None);
        };
        let path = self.files.path(NAME);
        let text =
            String::from_utf8(bytes).map_err(|error| Error::from(error).context(path.display()))?;
        // The version comes first, since a newer file may hold anything else.
        let complaint = match parse_toml::<Header>(&path, &text)?.format {
            FORMAT => {
                let record = parse_toml(&path, &text)?;
                return Ok(Some((text, record)));
            }
            0 => "there is no format 0".into(),
            newer => {
                format!("it is from a newer version: format {newer}, and this game reads {FORMAT}")
            }
        };
        Err(self.mistake_in(&text, &["format"], complaint))
    }

    fn check_unspoilt(&self) -> Result {
        let Some((text, found)) = self.read()? else {
            return Ok(());
        };
        for (name, theirs) in &found.game {
            if text != self.text
                && self
                    .record
                    .game
                    .get(name)
                    .is_some_and(|ours| ours.version < theirs.version)
            {
                return Err(self.mistake_in(
                    &text,
                    &["game", name, "version"],
                    "it is from a newer version",
                ));
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Result {
        let text = toml::to_string(&self.record)?;
        self.files.write(NAME, &text)?;
        self.text = text;
        Ok(())
    }
}
