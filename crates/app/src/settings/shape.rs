//! Which tables are structs. TOML writes a map and an enum alike, but only a struct can be taken
//! apart field by field: half of one variant and half of another is neither.

use super::file::Changes;
use serde::de::{DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use std::collections::BTreeMap;
use toml::{Table, Value, de::Error};

/// The keys that lead to a value.
type Path = Vec<String>;

/// What reading a table showed about its type.
#[derive(Default)]
pub(super) struct Shape {
    /// The fields of each struct that is reached through structs and `Option`s alone.
    structs: BTreeMap<Path, &'static [&'static str]>,
    /// Where reading stopped, if it failed.
    pub(super) path: Path,
}

impl Shape {
    pub(super) fn read<T: DeserializeOwned>(table: Table) -> (Self, Result<T, Error>) {
        let mut shape = Self::default();
        let value = T::deserialize(Probe(Value::Table(table), &mut shape));
        (shape, value)
    }

    pub(super) fn of<T: DeserializeOwned>(table: &Table) -> Self {
        Self::read::<T>(table.clone()).0
    }

    /// How `values` differ from `defaults`.
    pub(super) fn changes(&self, version: u32, defaults: &Table, mut values: Table) -> Changes {
        let mut unset = Vec::new();
        self.subtract(&[], defaults, &mut values, &mut unset);
        Changes {
            version,
            unset,
            values,
        }
    }

    fn subtract(&self, at: &[String], defaults: &Table, values: &mut Table, unset: &mut Path) {
        for (key, default) in defaults {
            let path = child(at, key);
            let same = match (default, values.get_mut(key)) {
                (_, None) => {
                    unset.push(path.join("."));
                    false
                }
                (Value::Table(default), Some(Value::Table(value))) if self.is_struct(&path) => {
                    self.subtract(&path, default, value, unset);
                    value.is_empty()
                }
                (_, Some(value)) => *value == *default,
            };
            if same {
                values.remove(key);
            }
        }
    }

    /// `defaults`, but for what the player changed.
    pub(super) fn overlay(&self, mut defaults: Table, changes: &Changes) -> Table {
        self.clear(&[], &mut defaults, &changes.values, &changes.unset);
        fill(&mut defaults, &changes.values);
        defaults
    }

    /// Removes from `table` the fields that `chosen` replaces, and those that are `unset`.
    pub(super) fn clear(&self, at: &[String], table: &mut Table, chosen: &Table, unset: &[String]) {
        table.retain(|key, value| {
            let path = child(at, key);
            match (value, chosen.get(key)) {
                _ if unset.contains(&path.join(".")) => false,
                (Value::Table(inner), None | Some(Value::Table(_))) if self.is_struct(&path) => {
                    let chosen = chosen.get(key).and_then(Value::as_table);
                    self.clear(&path, inner, chosen.unwrap_or(&Table::new()), unset);
                    true
                }
                (_, chosen) => chosen.is_none(),
            }
        });
    }

    /// The first key of `values` that is no field, and what to say about it. A key of `defaults`
    /// passes, since a type may write what it does not read.
    pub(super) fn unknown_key(&self, values: &Table, defaults: &Table) -> Option<(Path, String)> {
        self.structs.iter().find_map(|(path, fields)| {
            let written = |key| descend(defaults, path).is_some_and(|all| all.contains_key(key));
            let mut keys = descend(values, path)?.keys().map(String::as_str);
            let key = keys.find(|key| !fields.contains(key) && !written(*key))?;
            let error: Error = serde::de::Error::unknown_field(key, fields);
            Some((child(path, key), error.message().into()))
        })
    }

    fn is_struct(&self, path: &[String]) -> bool {
        self.structs.contains_key(path)
    }
}

fn child(path: &[String], key: &str) -> Path {
    path.iter().cloned().chain([key.into()]).collect()
}

fn descend<'a>(table: &'a Table, path: &[String]) -> Option<&'a Table> {
    path.iter()
        .try_fold(table, |table, key| table.get(key)?.as_table())
}

fn fill(table: &mut Table, values: &Table) {
    for (key, value) in values {
        match (table.get_mut(key), value) {
            (Some(Value::Table(inner)), Value::Table(values)) => fill(inner, values),
            _ => drop(table.insert(key.clone(), value.clone())),
        }
    }
}

/// Reads as the value does, and notes the structs that are asked of it.
struct Probe<'a>(Value, &'a mut Shape);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.deserialize_enum(name, variants, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Self(value, shape) = self;
        let Value::Table(table) = value else {
            return value.deserialize_struct(name, fields, visitor);
        };
        shape.structs.insert(shape.path.clone(), fields);
        visitor.visit_map(Fields {
            rest: table.into_iter(),
            next: None,
            shape,
        })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Fields<'a> {
    rest: toml::map::IntoIter<String, Value>,
    next: Option<Value>,
    shape: &'a mut Shape,
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let Some((key, value)) = self.rest.next() else {
            return Ok(None);
        };
        self.shape.path.push(key.clone());
        self.next = Some(value);
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let value = self.next.take().expect("serde asks for the key first");
        let value = seed.deserialize(Probe(value, self.shape))?;
        self.shape.path.pop();
        Ok(value)
    }
}
