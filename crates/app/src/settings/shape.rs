//! Which tables are structs. TOML writes a map and an enum alike, but only a struct can be taken
//! apart field by field: half of one variant and half of another is neither.

use super::decode::decode;
use super::encode::{NONE, UNSET, mark, marked};
use super::paths::{self, Choices, Path, child, overlap};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value, de::Error};

/// What reading the defaults showed about their type.
#[derive(Default)]
pub(super) struct Shape {
    /// The fields of each struct that is reached through structs and `Option`s alone.
    pub(super) structs: BTreeMap<Path, &'static [&'static str]>,
    pub(super) options: BTreeSet<Path>,
}

impl Shape {
    pub(super) fn of<T: DeserializeOwned>(defaults: &Table) -> Self {
        let shape = RefCell::default();
        _ = decode::<T>(defaults.clone(), Some(&shape));
        shape.into_inner()
    }

    pub(super) fn flatten(&self, table: &Table) -> Choices {
        paths::flatten(table, |path| self.structs.contains_key(path))
    }

    /// How `values` differ from `defaults`.
    pub(super) fn changes(&self, defaults: &Choices, values: &Table) -> Choices {
        let values = self.flatten(values);
        let edits = paths::edits(defaults, values.clone()).into_iter();
        let changes = edits.filter_map(|(path, value)| match value {
            Some(value) if !(self.options.contains(&path) && is(NONE, &value)) => {
                Some((path, value))
            }
            None if values.keys().any(|other| overlap(other, &path)) => None,
            _ => Some((path, mark(UNSET, true))),
        });
        changes.collect()
    }

    /// `defaults`, but for what the player chose.
    pub(super) fn read<T: DeserializeOwned>(
        &self,
        defaults: &Table,
        chosen: &Choices,
    ) -> Result<T, Error> {
        let mut table = defaults.clone();
        for (path, value) in chosen {
            if !is(UNSET, value) {
                paths::insert(&mut table, path, value.clone());
            } else if self.options.contains(path) {
                // Left out, it could be filled in by `#[serde(default)]`.
                paths::insert(&mut table, path, mark(NONE, true));
            } else if let Some((key, groups)) = path.split_last() {
                let mut groups = groups.iter();
                let group = groups.try_fold(&mut table, |it, key| it.get_mut(key)?.as_table_mut());
                group.map(|group| group.remove(key));
            }
        }
        decode(table, None)
    }

    /// The path of a field that the file's `unset` names as `video.limit`.
    pub(super) fn path_of(&self, name: &str) -> Path {
        let structs = self.structs.iter();
        let mut paths = structs.flat_map(|(at, fields)| fields.iter().map(|key| child(at, key)));
        (paths.find(|path| path.join(".") == name)).unwrap_or_else(|| vec![name.into()])
    }

    /// If `path` is in a struct but is none of its fields, those fields.
    pub(super) fn fields_if_unknown(&self, path: &[String]) -> Option<&'static [&'static str]> {
        let (key, at) = path.split_last()?;
        let fields = *self.structs.get(at)?;
        (!fields.contains(&&**key) && !key.starts_with('$')).then_some(fields)
    }
}

pub(super) fn is(key: &str, value: &Value) -> bool {
    marked(value).is_some_and(|(found, _)| found == key)
}
