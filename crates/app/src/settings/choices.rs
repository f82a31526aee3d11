//! Splits a value into single settings, so that each is read, saved and rejected on its own.

use super::decode::{Shape, decode};
use super::encode::{NONE, UNSET, encode, is_marker, marker, marker_of};
use super::tree::{self, Path, child, overlap};
use njin_core::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use toml::{Value, de::Error};

/// Single settings, by path.
pub(super) type Choices = BTreeMap<Path, Value>;
/// Settings to write, in order. `None` removes one.
pub(super) type Edits = Vec<(Path, Option<Value>)>;

impl Shape {
    /// Splits structs into their fields. An enum or a map stays whole: half of one variant and half
    /// of another is neither.
    pub(super) fn split(&self, root: &Value) -> Choices {
        let (mut choices, mut pending) = (Choices::new(), vec![(Path::new(), root)]);
        while let Some((path, value)) = pending.pop() {
            // A binding is one setting for each player, device and action.
            let holds_bindings = self.is_builtin
                && path.len() < 4
                && path.first().is_some_and(|it| it == "bindings");
            let is_group = holds_bindings || self.structs.contains_key(&path);
            match value.as_table() {
                Some(table) if is_group && marker_of(value).is_none() => {
                    pending.extend(table.iter().map(|(key, it)| (child(&path, key), it)));
                }
                _ => _ = choices.insert(path, value.clone()),
            }
        }
        choices
    }

    /// The settings in which `value` differs from `defaults`.
    pub(super) fn changes(&self, defaults: &Choices, value: &impl Serialize) -> Result<Choices> {
        let values = self.split(&encode(value)?);
        let changes = diff(defaults, &values).filter_map(|(path, value)| match value {
            Some(value) if !(self.options.contains(&path) && is_marker(&value, NONE)) => {
                Some((path, value))
            }
            None if values.keys().any(|other| overlap(other, &path)) => None,
            _ => Some((path, marker(UNSET, true))),
        });
        Ok(changes.collect())
    }

    /// `defaults` with the player's choices applied.
    pub(super) fn merge<T: DeserializeOwned>(
        &self,
        mut defaults: Value,
        chosen: &Choices,
    ) -> Result<T, Error> {
        for (path, value) in chosen {
            if !is_marker(value, UNSET) {
                tree::insert(&mut defaults, path, value.clone());
            } else if self.options.contains(path) {
                // If it were left out, `#[serde(default)]` could fill it in.
                tree::insert(&mut defaults, path, marker(NONE, true));
            } else {
                tree::remove(&mut defaults, path);
            }
        }
        decode(defaults)
    }

    /// The path of a field that the file's `unset` list names as `video.limit`.
    pub(super) fn path_of(&self, name: &str) -> Path {
        let structs = self.structs.iter();
        let mut paths = structs.flat_map(|(at, fields)| fields.iter().map(|key| child(at, key)));
        (paths.find(|path| path.join(".") == name)).unwrap_or_else(|| vec![name.into()])
    }

    /// If `path` is in a struct but is none of its fields, those fields.
    pub(super) fn fields_if_unknown(&self, path: &[String]) -> Option<&'static [&'static str]> {
        let (key, at) = path.split_last()?;
        let fields = *self.structs.get(at)?;
        (!fields.is_empty() && !fields.contains(&&**key)).then_some(fields)
    }
}

/// What turns `before` into `after`: first the removals, then the new values.
pub(super) fn diff(
    before: &Choices,
    after: &Choices,
) -> impl Iterator<Item = (Path, Option<Value>)> {
    let removed = before.keys().filter(|path| !after.contains_key(*path));
    // Compared as text, since a NaN differs from itself.
    let changed = (after.iter())
        .filter(|(path, new)| before.get(*path).map(Value::to_string) != Some(new.to_string()));
    (removed.map(|path| (path.clone(), None)))
        .chain(changed.map(|(path, value)| (path.clone(), Some(value.clone()))))
}

/// The player's changes to one type of settings, as the file holds them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Saved {
    pub(super) version: Option<u32>,
    /// The fields that went from `Some` to `None`. A nested one is written `video.limit`.
    pub(super) unset: Vec<String>,
    pub(super) values: Option<Value>,
}

impl Saved {
    pub(super) fn choices(&self, shape: &Shape) -> Choices {
        let values = self.values.iter().flat_map(|values| shape.split(values));
        let unset = (self.unset.iter()).map(|name| (shape.path_of(name), marker(UNSET, true)));
        values.chain(unset).collect()
    }

    /// `T::default()` with the choices that fit it, and those choices. `reject` gets the others.
    pub(super) fn read<T: Default + Serialize + DeserializeOwned>(
        &self,
        shape: &Shape,
        mut reject: impl FnMut(Path, &str),
    ) -> Result<(T, Choices)> {
        let defaults = encode(&T::default())?;
        let (mut value, mut accepted) = (T::default(), Choices::new());
        // Halves each group that fails, until only the bad settings are left.
        let mut groups = vec![self.choices(shape)];
        while let Some(mut group) = groups.pop() {
            let Some(middle) = group.keys().nth(group.len() / 2).cloned() else {
                continue;
            };
            let mut trial = accepted.clone();
            trial.extend(group.clone());
            match shape.merge(defaults.clone(), &trial) {
                Ok(merged) => (value, accepted) = (merged, trial),
                Err(error) if group.len() == 1 => reject(middle, error.message()),
                Err(_) => groups.extend([group.split_off(&middle), group]),
            }
        }
        Ok((value, accepted))
    }
}
