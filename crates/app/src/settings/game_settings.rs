//! Settings that a game defines.

use super::{choices::Saved, decode::Shape, tree::Path};
use njin_core::Result;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::RefCell;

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
    /// The name of these settings in the file.
    const NAME: &'static str;
    /// Raise it when a field is removed, or changes its name, type or meaning.
    const VERSION: u32 = 1;

    /// Makes the settings from those that an earlier version saved. By default they are read as
    /// they are. After an error the game runs on the defaults, and the old values are kept.
    fn migrate(old: &OldSettings) -> Result<Self> {
        old.read()
    }
}

/// What an earlier version of some [`GameSettings`] saved.
pub struct OldSettings<'a> {
    pub(super) version: u32,
    pub(super) saved: &'a Saved,
    pub(super) rejected: RefCell<Vec<(Path, String)>>,
}

impl OldSettings<'_> {
    /// The version that saved them.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// `T::default()` with the player's changes applied, where `T` has that version's fields. A value
    /// that does not fit its field is left out, and is a [`problem`](super::Settings::problem).
    pub fn read<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T> {
        let reject = |path, why: &str| self.rejected.borrow_mut().push((path, why.into()));
        Ok(self.saved.read(&Shape::of::<T>()?, reject)?.0)
    }
}
