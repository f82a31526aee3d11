//! Reads what [`encode`](super::encode) wrote.
//!
//! No library's deserializer takes all of it. toml's has no `None` in a list or a map; serde_json's
//! has no infinity and no `Some(None)`; serde-content's does not read a number or a `char` from text,
//! which is how TOML holds a map's keys.

use super::encode::{INT, MAP, NONE, SOME, encode, marker_of};
use super::tree::{Path, child};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value, de::Error};

/// Where a type has structs and `Option`s, found by reading its default value. Writing the value
/// would not show it, since serde writes a tagged or untagged enum as a struct.
#[derive(Default)]
pub(super) struct Shape {
    /// The fields of each struct that is reached through structs and `Option`s alone.
    pub(super) structs: BTreeMap<Path, &'static [&'static str]>,
    pub(super) options: BTreeSet<Path>,
    /// Whether these are settings of the engine's, which are at the top of the file.
    pub(super) is_builtin: bool,
}

impl Shape {
    pub(super) fn of<T: Default + Serialize + DeserializeOwned>() -> njin_core::Result<Self> {
        let (defaults, shape) = (encode(&T::default())?, RefCell::new(Self::default()));
        if defaults.is_table() && marker_of(&defaults).is_none() {
            // The top level is saved key by key even if it is a map, as `#[serde(flatten)]` makes it.
            shape.borrow_mut().structs.insert(Path::new(), &[]);
        }
        _ = T::deserialize(Reader(defaults, Some((&shape, Path::new()))));
        Ok(shape.into_inner())
    }
}

pub(super) fn decode<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    T::deserialize(Reader(value, None))
}

/// A value. While a [`Shape`] is being found, it also has that shape and its own path.
struct Reader<'a>(Value, Option<(&'a RefCell<Shape>, Path)>);

fn entries<'a, 'de>(
    mut table: Table,
    place: Option<(&'a RefCell<Shape>, Path)>,
) -> Result<MapDeserializer<'de, impl Iterator<Item = (Reader<'a>, Reader<'a>)>, Error>, Error> {
    let pairs: Vec<(Value, Value)> = table.remove(MAP).map_or(Ok(Vec::new()), Value::try_into)?;
    let pairs = (pairs.into_iter()).map(|(key, value)| (Reader(key, None), Reader(value, None)));
    let named = table.into_iter().map(move |(key, value)| {
        let place = (place.as_ref()).map(|(shape, path)| (*shape, child(path, &key)));
        (Reader(key.into(), None), Reader(value, place))
    });
    Ok(MapDeserializer::new(named.chain(pairs)))
}

/// Numbers and booleans come as text when they are a table's keys or too large for TOML.
fn visit_parsed<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value, Error> {
    match (text.parse(), text.parse(), text.parse(), text.parse()) {
        (Ok(number), ..) => visitor.visit_u64(number),
        (_, Ok(number), ..) => visitor.visit_i64(number),
        (.., Ok(number), _) => visitor.visit_u128(number),
        (.., Ok(number)) => visitor.visit_i128(number),
        _ => (text.parse().unwrap_or(Value::from(text))).deserialize_any(visitor),
    }
}

macro_rules! parse_text_in {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match &self.0 {
                Value::String(text) => visit_parsed(text, visitor),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match marker_of(&self.0) {
            Some((NONE, _)) => return visitor.visit_unit(),
            Some((SOME, inner)) => return visitor.visit_some(Reader(inner.clone(), None)),
            Some((INT, Value::String(digits))) => return visit_parsed(digits, visitor),
            _ => {}
        }
        match self.0 {
            Value::Table(table) => entries(table, None)?.deserialize_any(visitor),
            Value::Array(items) => {
                let items = items.into_iter().map(|item| Reader(item, None));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // The `unset` list has no name for the top level.
        if let Some((shape, path)) = self.1.as_ref().filter(|(_, path)| !path.is_empty()) {
            shape.borrow_mut().options.insert(path.clone());
        }
        match marker_of(&self.0) {
            Some((NONE, _)) => visitor.visit_none(),
            Some((SOME, _)) => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let Some((shape, path)) = &self.1 {
            shape.borrow_mut().structs.insert(path.clone(), fields);
        }
        match (marker_of(&self.0).is_some(), self.0) {
            (false, Value::Table(table)) => entries(table, self.1)?.deserialize_any(visitor),
            (_, other) => Reader(other, None).deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Value::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(table, None)?))
            }
            Value::Table(_) => Err(Error::custom("expected one variant")),
            other => other.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_byte_buf(self.0.try_into()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    parse_text_in! {
        deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    forward_to_deserialize_any! {
        char str string unit unit_struct seq tuple tuple_struct map identifier
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
