//! Settings that a game defines.

use super::file::{Changes, SettingsFile};
use super::shape::Shape;
use njin_core::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::{any::Any, cell::OnceCell};
use toml::Table;

/// A struct of the game's own settings, for [`Settings::register`](super::Settings::register).
///
/// Only the fields that differ from the defaults are saved, in nested structs too, so adding a field
/// or changing a default needs no new version. A list, a map, an enum, or an `Option` that `Default`
/// leaves `None` is saved whole: give a field that is added inside one `#[serde(default)]`.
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
    /// Raise it when a field is removed, or changes its name, type or meaning.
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
        self.read_checking(false)
    }

    fn read_checking<T: Default + Serialize + DeserializeOwned>(&self, keys: bool) -> Result<T> {
        let defaults = table_of(&T::default())?;
        let merged = Shape::of::<T>(&defaults).overlay(defaults.clone(), self.changes);
        let (shape, value) = Shape::read(merged);
        let mistake = |inner: &[String], message: &str| {
            let mut path = vec!["game", self.name, "values"];
            path.extend(inner.iter().map(String::as_str));
            self.file.mistake(&path, message)
        };
        if keys && let Some((path, message)) = shape.unknown_key(&self.changes.values, &defaults) {
            return Err(mistake(&path, &message));
        }
        value.map_err(|error| mistake(&shape.path, error.message()))
    }

    /// The settings, and which of their values are the player's.
    fn load<T: GameSettings>(&self, shape: &Shape, mut defaults: Table) -> Result<(T, Changes)> {
        let value = self.upgrade()?;
        if self.version() == T::VERSION {
            return Ok((value, self.changes.clone()));
        }
        // A field that the player had set stays theirs, even if it equals `Default`.
        let all = defaults.clone();
        let values = table_of(&value)?;
        shape.clear(&[], &mut defaults, &self.changes.values, &[]);
        let changes = Changes {
            unset: shape.changes(T::VERSION, &all, values.clone()).unset,
            ..shape.changes(T::VERSION, &defaults, values)
        };
        Ok((value, changes))
    }

    fn upgrade<T: GameSettings>(&self) -> Result<T> {
        let (found, known) = (self.version(), T::VERSION);
        let mistake = |message| self.file.mistake(&["game", self.name, "version"], message);
        if found > known {
            Err(mistake(format!(
                "it is from a newer version: {found}, and this game reads up to {known}"
            )))
        } else if found == known {
            self.read_checking(true)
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
    value: T,
    /// The value when it was last looked at.
    seen: T,
    defaults: T,
    /// That of `T::default()`, so that what is saved can be read before `Startup` has set anything.
    shape: Shape,
    starting: Option<Starting<T>>,
}

/// A section during `Startup`, when the game changes the defaults under the player's choices.
struct Starting<T> {
    chosen: Option<Changes>,
    /// The choices over the defaults, worked out when they are asked for.
    in_force: OnceCell<T>,
}

impl<T: GameSettings> Section<T> {
    pub(super) fn open(file: &mut SettingsFile, in_startup: bool) -> Result<Self> {
        let defaults = table_of(&T::default())?;
        let shape = Shape::of::<T>(&defaults);
        let saved = file.record.game.get(T::NAME).map(|changes| {
            OldSettings {
                name: T::NAME,
                changes,
                file,
            }
            .load::<T>(&shape, defaults)
        });
        let (value, chosen) = match saved {
            Some(Ok((value, chosen))) => (value, Some(chosen)),
            Some(Err(error)) => {
                file.leave_alone(error);
                (T::default(), None)
            }
            None => (T::default(), None),
        };
        Ok(Self {
            starting: in_startup.then(|| Starting {
                chosen,
                in_force: value.clone().into(),
            }),
            seen: value.clone(),
            value,
            defaults: T::default(),
            shape,
        })
    }

    pub(super) fn get(&self) -> &T {
        let Some(Starting { chosen, in_force }) = &self.starting else {
            return &self.value;
        };
        let Some(chosen) = chosen else {
            return &self.defaults;
        };
        in_force.get_or_init(|| {
            let defaults = table_of(&self.defaults).ok();
            let merged = defaults.and_then(|all| self.shape.overlay(all, chosen).try_into().ok());
            // If the two do not fit together, the player's win.
            merged.unwrap_or_else(|| self.value.clone())
        })
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        let Some(starting) = &mut self.starting else {
            return &mut self.value;
        };
        starting.in_force.take();
        &mut self.defaults
    }

    fn changes(&self) -> Result<Option<Changes>> {
        let (defaults, values) = (table_of(&self.defaults)?, table_of(&self.value)?);
        let changes = self.shape.changes(T::VERSION, &defaults, values);
        Ok((!changes.unset.is_empty() || !changes.values.is_empty()).then_some(changes))
    }
}

/// What can be done to a section without knowing its type.
pub(super) trait AnySection: Any {
    fn name(&self) -> &'static str;
    fn end_startup(&mut self);
    fn reset(&mut self);
    /// Puts a change in the file's record, and returns whether there was one.
    fn note_change(&mut self, file: &mut SettingsFile) -> bool;
}

impl<T: GameSettings> AnySection for Section<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn end_startup(&mut self) {
        self.value = self.get().clone();
        self.seen = self.value.clone();
        self.starting = None;
    }

    fn reset(&mut self) {
        (self.value, self.seen) = (self.defaults.clone(), self.defaults.clone());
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
