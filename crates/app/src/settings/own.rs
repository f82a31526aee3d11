//! Settings that a game defines.

use super::file::{Changes, SettingsFile};
use njin_core::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::any::Any;
use toml::Table;

/// A struct of the game's own settings, for [`Settings::register`](super::Settings::register).
///
/// Only the fields that differ from `Default` are saved, so adding a field or changing a default
/// needs no new version.
///
/// ```
/// # use njin_app::{GameSettings, OldSettings};
/// # use njin_core::Result;
/// # use serde::{Deserialize, Serialize};
/// #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
/// struct Comfort {
///     shake: f32,
/// }
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct FirstComfort {
///     shake: bool,
/// }
///
/// impl GameSettings for Comfort {
///     const NAME: &str = "comfort";
///     const VERSION: u32 = 2;
///
///     fn migrate(old: &OldSettings) -> Result<Self> {
///         let first: FirstComfort = old.read()?;
///         Ok(Self { shake: if first.shake { 1.0 } else { 0.0 } })
///     }
/// }
/// ```
pub trait GameSettings:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + 'static
{
    /// Their name in the file.
    const NAME: &'static str;
    /// Raise it when a field changes its name, type or meaning.
    const VERSION: u32 = 1;

    /// Makes the settings from those that an earlier version saved. By default they are read as
    /// they are. After an error the game runs on the defaults, and the file is left alone.
    fn migrate(old: &OldSettings) -> Result<Self> {
        old.read()
    }
}

/// What an earlier version of some [`GameSettings`] saved.
pub struct OldSettings<'a> {
    name: &'static str,
    changes: &'a Changes,
    file: &'a SettingsFile,
}

impl OldSettings<'_> {
    /// The version that saved them.
    pub fn version(&self) -> u32 {
        self.changes.version
    }

    /// The player's changes laid over `T::default()`, where `T` has that version's fields.
    pub fn read<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T> {
        let mut defaults = table_of(&T::default())?;
        defaults.retain(|key, _| !self.changes.unset.iter().any(|unset| unset == key));
        let values = &self.changes.values;
        let with_first = |count| {
            let mut table = defaults.clone();
            table.extend(values.clone().into_iter().take(count));
            table.try_into::<T>()
        };
        with_first(values.len()).map_err(|error| {
            // The merged table has no lines, so the key is found by adding one at a time.
            let mut keys = values.keys().zip(1..);
            let culprit =
                keys.find(|(_, count)| with_first(*count).is_err_and(|found| found == error));
            let mut path = vec!["game", self.name];
            path.extend(culprit.into_iter().flat_map(|(key, _)| ["values", key]));
            self.file.mistake(&path, error.message())
        })
    }

    fn upgrade<T: GameSettings>(&self) -> Result<T> {
        let (found, known) = (self.version(), T::VERSION);
        let mistake = |message| self.file.mistake(&["game", self.name, "version"], message);
        if found > known {
            Err(mistake(format!(
                "it is from a newer version: {found}, and this game reads up to {known}"
            )))
        } else if found == known {
            self.read()
        } else {
            T::migrate(self).map_err(
                |error| match error.downcast_ref::<njin_files::ParseError>() {
                    Some(_) => error,
                    None => mistake(format!("cannot migrate from version {found}: {error}")),
                },
            )
        }
    }
}

pub(super) struct Section<T> {
    pub(super) value: T,
    /// The value when it was last looked at.
    seen: T,
    defaults: Table,
}

impl<T: GameSettings> Section<T> {
    pub(super) fn open(file: &mut SettingsFile) -> Result<Self> {
        let defaults = table_of(&T::default())?;
        let saved = file.record.game.get(T::NAME).map(|changes| {
            OldSettings {
                name: T::NAME,
                changes,
                file,
            }
            .upgrade()
        });
        let value = match saved {
            Some(Ok(value)) => value,
            Some(Err(error)) => {
                file.leave_alone(error);
                T::default()
            }
            None => T::default(),
        };
        Ok(Self {
            seen: value.clone(),
            value,
            defaults,
        })
    }

    fn changes(&self) -> Result<Option<Changes>> {
        let mut values = table_of(&self.value)?;
        let unset: Vec<_> = self
            .defaults
            .keys()
            .filter(|key| !values.contains_key(*key))
            .cloned()
            .collect();
        values.retain(|key, value| self.defaults.get(key) != Some(value));
        let any = !unset.is_empty() || !values.is_empty();
        Ok(any.then_some(Changes {
            version: T::VERSION,
            unset,
            values,
        }))
    }
}

/// What can be done to a section without knowing its type.
pub(super) trait AnySection: Any {
    fn name(&self) -> &'static str;
    fn reset(&mut self);
    /// Puts a change in the file's record, and returns whether there was one.
    fn note_change(&mut self, file: &mut SettingsFile) -> bool;
}

impl<T: GameSettings> AnySection for Section<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn reset(&mut self) {
        (self.value, self.seen) = Default::default();
    }

    fn note_change(&mut self, file: &mut SettingsFile) -> bool {
        if self.value == self.seen {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, self.value.clone());
        // A NaN differs from itself in every frame, which would put off saving for ever.
        if toml::to_string(&before) == toml::to_string(&self.value) {
            return false;
        }
        match self.changes() {
            Ok(Some(changes)) => drop(file.record.game.insert(T::NAME.into(), changes)),
            Ok(None) => drop(file.record.game.remove(T::NAME)),
            Err(error) => file.leave_alone(error.context(T::NAME)),
        }
        true
    }
}

fn table_of(value: &impl Serialize) -> Result<Table> {
    // By way of text, where an `f32` of 0.3 does not become 0.30000001192092896.
    let text = toml::to_string(value)
        .map_err(|error| Error::from(error).context("it does not fit in a TOML table"))?;
    Ok(text.parse()?)
}
