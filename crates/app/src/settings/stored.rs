//! A game's own settings as the file holds them, under `[game.NAME]`.

use super::document::Document;
use super::encode::{UNSET, encode, mark};
use super::own::{GameSettings, OldSettings};
use super::paths::{self, Choices, Path, child, overlap};
use super::shape::{Shape, is};
use njin_core::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Table, Value};

/// How settings differ from their defaults.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Changes {
    version: Option<u32>,
    /// The fields that went from `Some` to `None`. A nested one is written `video.limit`.
    unset: Vec<String>,
    values: Table,
}

impl Changes {
    /// The changes over `T::default()`, and those of them that could be used.
    pub(super) fn read<T: Default + Serialize + DeserializeOwned>(
        &self,
        reject: impl FnMut(Path, &str),
    ) -> Result<(T, Choices)> {
        let defaults = encode(&T::default())?;
        let shape = Shape::of::<T>(&defaults);
        let mut chosen = shape.flatten(&self.values);
        chosen.extend((self.unset.iter()).map(|name| (shape.path_of(name), mark(UNSET, true))));
        let value = paths::sift(&mut chosen, |it| shape.read(&defaults, it), reject);
        Ok((value.unwrap_or_default(), chosen))
    }
}

pub(super) struct Stored<T> {
    pub(super) value: T,
    /// Which of its fields are the player's.
    pub(super) chosen: Choices,
    pub(super) path: Path,
    /// Whether the file holds them in this version's form.
    is_current: bool,
}

impl<T: GameSettings> Stored<T> {
    pub(super) fn read(document: &mut Document, shape: &Shape) -> Self {
        let mut path = vec!["game".into(), T::NAME.into()];
        let version = child(&path, "version");
        if document.get(&version).and_then(Value::as_integer) > Some(T::VERSION.into()) {
            path[1] = format!("{}-version-{}", T::NAME, T::VERSION);
            let message = format!("it is from a newer version, so this one uses {}", path[1]);
            document.mistakes.push(document.describe(&version, message));
        }
        let mut stored = Self {
            value: T::default(),
            chosen: Choices::new(),
            path,
            is_current: false,
        };
        if let Err(error) = stored.load(document, shape) {
            document.reject(stored.path.clone(), error);
        }
        stored
    }

    fn load(&mut self, document: &mut Document, shape: &Shape) -> Result {
        let changes = document.get(&self.path).cloned().map(Changes::deserialize);
        let changes = changes.transpose().map_err(|it| it.message().to_owned())?;
        let (changes, values) = (changes.unwrap_or_default(), child(&self.path, "values"));
        let mut reject = |path: Path, why: &str| document.reject([&*values, &path].concat(), why);
        let version = changes.version.unwrap_or(T::VERSION);
        if version == T::VERSION {
            (self.value, self.chosen) = changes.read(reject)?;
            self.is_current = true;
            return Ok(());
        }

        let old = OldSettings::new(version, &changes);
        let failed = |error| format!("cannot migrate from version {version}: {error}");
        let value = T::migrate(&old).map_err(failed)?;
        (old.into_rejected().into_iter()).for_each(|(path, why)| reject(path, &why));
        // A field that the player had set stays theirs, even if it equals `Default`.
        let mut defaults = shape.flatten(&encode(&T::default())?);
        let theirs = shape.flatten(&changes.values);
        defaults.retain(|path, _| !theirs.contains_key(path));
        self.chosen = shape.changes(&defaults, &encode(&value)?);
        self.value = value;
        Ok(())
    }

    /// Makes `edits` in the document that this was read from.
    pub(super) fn write(
        self,
        document: &mut Document,
        shape: &Shape,
        mut edits: Vec<(Path, Option<Value>)>,
    ) {
        if !self.is_current {
            document.set(&self.path, None);
            edits.splice(..0, paths::edits(&Choices::new(), self.chosen));
        }
        let [version, unset, values] =
            ["version", "unset", "values"].map(|it| child(&self.path, it));
        let names = document.get(&unset).cloned().map(Vec::deserialize);
        let mut names: Vec<String> = names.and_then(Result::ok).unwrap_or_default();
        for (path, mut value) in edits {
            names.retain(|name| !overlap(&shape.path_of(name), &path));
            if value.take_if(|it| is(UNSET, it)).is_some() {
                names.push(path.join("."));
            }
            document.set(&[&*values, &path].concat(), value);
        }
        document.set(&unset, (!names.is_empty()).then(|| names.into()));
        document.set(&version, None);
        if document.get(&self.path).is_some() {
            document.set(&version, Some(T::VERSION.into()));
        }
    }
}
