//! Where one type of settings is in the file: the engine's at the top, and a game's under
//! `[game.NAME]` with a version.

use super::choices::{Choices, Edits, Saved, diff};
use super::encode::{UNSET, encode, is_marker};
use super::game_settings::{GameSettings, OldSettings};
use super::tree::{Path, child, overlap};
use super::{decode::Shape, document::Document};
use njin_core::Result;
use serde::Deserialize;
use toml::Value;

/// What a document holds for `T`.
#[derive(Default)]
pub(super) struct Stored<T> {
    pub(super) value: T,
    /// The settings in `value` that the player chose.
    pub(super) chosen: Choices,
    pub(super) path: Path,
    /// Whether the document holds them in this version's form.
    is_current: bool,
}

impl<T: GameSettings> Stored<T> {
    pub(super) fn read(document: &mut Document, shape: &Shape) -> Self {
        let mut stored = Self::default();
        if let Err(error) = stored.load(document, shape) {
            document.reject(stored.path.clone(), error);
        }
        stored
    }

    fn load(&mut self, document: &mut Document, shape: &Shape) -> Result {
        let mut saved = Saved::default();
        if shape.is_builtin {
            saved.values = Some(document.root.clone());
            (self.value, self.chosen) = saved.read(shape, |at, why| document.reject(at, why))?;
            return Ok(());
        }

        self.path = vec!["game".into(), T::NAME.into()];
        let version = child(&self.path, "version");
        if document.get(&version).and_then(Value::as_integer) > Some(T::VERSION.into()) {
            let name = format!("{}-version-{}", T::NAME, T::VERSION);
            let message = format!("it is from a newer version, so this one uses {name}");
            document.errors.push(document.error_at(&version, message));
            self.path[1] = name;
        }
        if let Some(table) = document.get(&self.path) {
            saved = Saved::deserialize(table.clone()).map_err(|it| it.message().to_owned())?;
        }
        let values = child(&self.path, "values");
        let mut reject = |path: Path, why: &str| document.reject([&*values, &path].concat(), why);
        let version = saved.version.unwrap_or(T::VERSION);
        if version == T::VERSION {
            (self.value, self.chosen) = saved.read(shape, reject)?;
            self.is_current = true;
            return Ok(());
        }

        let old = OldSettings {
            version,
            saved: &saved,
            rejected: Default::default(),
        };
        let failed = |error| format!("cannot migrate from version {version}: {error}");
        let value = T::migrate(&old).map_err(failed)?;
        (old.rejected.take().into_iter()).for_each(|(path, why)| reject(path, &why));
        // A field that the player had set stays their choice, even if it equals `Default`.
        let mut defaults = shape.split(&encode(&T::default())?);
        let theirs = saved.choices(shape);
        defaults.retain(|path, _| theirs.get(path).is_none_or(|it| is_marker(it, UNSET)));
        self.chosen = shape.changes(&defaults, &value)?;
        self.value = value;
        Ok(())
    }

    /// Makes `edits` in the document that this was read from.
    pub(super) fn write(self, document: &mut Document, shape: &Shape, mut edits: Edits) {
        if shape.is_builtin {
            return (edits.into_iter()).for_each(|(path, value)| document.set(&path, value));
        }
        if !self.is_current {
            document.set(&self.path, None);
            edits.splice(..0, diff(&Choices::new(), &self.chosen));
        }
        let [version, unset, values] =
            ["version", "unset", "values"].map(|it| child(&self.path, it));
        let names = document.get(&unset).cloned().map(Vec::deserialize);
        let mut names: Vec<String> = names.and_then(Result::ok).unwrap_or_default();
        for (path, mut value) in edits {
            names.retain(|name| !overlap(&shape.path_of(name), &path));
            if value.take_if(|it| is_marker(it, UNSET)).is_some() {
                names.push(path.join("."));
            }
            document.set(&[&*values, &path].concat(), value);
        }
        document.set(&unset, (!names.is_empty()).then(|| names.into()));
        // A section with nothing but its version is left out of the file.
        document.set(&version, None);
        if document.get(&self.path).is_some() {
            document.set(&version, Some(T::VERSION.into()));
        }
    }
}
