//! What a named type holds, apart from any file format.

mod asset;
mod asset_names;
mod error;
mod hash;
mod merge;
mod output;
mod packed;
mod probe;
mod read;
mod write;

pub use merge::merge;
pub use packed::Packed;

pub(crate) use asset::{AssetId, AssetKind};
pub(crate) use asset_names::AssetNames;
pub(crate) use error::{Step, ValueError, key_of, unknown};
pub(crate) use hash::{HashEnv, Hasher};
pub(crate) use merge::merge_values;
pub(crate) use output::Output;
pub(crate) use probe::{Probes, Site};
pub(crate) use read::{Env, FindEntity, Layer, NOT_AN_ENTITY, Reader};

use njin_audio::{Music, Sound};
use njin_ecs::Entity;
use njin_render::{Font, Shader, Texture};
use packed::Scalar;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{collections::BTreeMap, fmt};

pub(crate) type Table = BTreeMap<String, Value>;

/// A component or a piece of state, or a part of one, without its Rust type.
///
/// A struct is a table, and a struct of one unnamed field is that field. A variant of an enum is
/// its name, or a table from its name to its fields. A map whose keys are not text is a list of
/// pairs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// An empty `Option`.
    #[serde(serialize_with = "Serializer::serialize_none")]
    None,
    /// True or false.
    Bool(bool),
    /// Any whole number.
    Int(i128),
    /// Any other number.
    Float(f64),
    /// A string, a character, a colour or a variant.
    Text(String),
    /// A sequence, a tuple or a vector.
    List(Vec<Value>),
    /// Named fields.
    Table(BTreeMap<String, Value>),
    /// A reference to an entity.
    Entity(Entity),
    /// A texture handle.
    Texture(Texture),
    /// A shader handle.
    Shader(Shader),
    /// A font handle.
    Font(Font),
    /// A sound handle.
    Sound(Sound),
    /// A music handle.
    Music(Music),
    /// A long list of numbers of one type, as a save file stores it. Reading a component or state
    /// and running a migration both give a [`List`](Self::List) instead.
    Packed(Packed),
}

impl Value {
    /// A table of these fields.
    pub fn table<K: Into<String>>(fields: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Table(fields.into_iter().map(|(k, v)| (k.into(), v)).collect())
    }

    /// A field, if this is a table that has it.
    pub fn get(&self, field: &str) -> Option<&Value> {
        match self {
            Self::Table(fields) => fields.get(field),
            _ => None,
        }
    }

    /// The fields, if this is a table.
    pub fn as_table_mut(&mut self) -> Option<&mut BTreeMap<String, Value>> {
        match self {
            Self::Table(fields) => Some(fields),
            _ => None,
        }
    }

    /// Calls `change` on each part that is neither a list nor a table.
    pub(crate) fn for_each_leaf(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|it| it.for_each_leaf(change)),
            Self::Table(fields) => fields.values_mut().for_each(|it| it.for_each_leaf(change)),
            leaf => change(leaf),
        }
    }

    /// How many of the first steps of `path` exist in this value.
    pub(crate) fn reach(&self, path: &[Step]) -> usize {
        let found = path.iter().scan(self, |value, step| {
            *value = match (step, *value) {
                (Step::Key(key), value) => value.get(key)?,
                (Step::Index(index), Self::List(items)) => items.get(*index)?,
                _ => return None,
            };
            Some(())
        });
        found.count()
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Value, E> {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    scalars! {
        visit_bool(bool) => Bool,
        visit_i64(i64) => Int,
        visit_u64(u64) => Int,
        visit_i128(i128) => Int,
        visit_f64(f64) => Float,
        visit_str(&str) => Text,
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut table = Table::new();
        while let Some(key) = fields.next_key::<String>()? {
            if let Some(scalar) = Scalar::of_tag(&key).filter(|_| table.is_empty()) {
                let packed = Packed::decode(scalar, fields.next_value()?);
                let invalid = || de::Error::custom(format!("`{key}` is not valid Base64"));
                return packed.map(Value::Packed).ok_or_else(invalid);
            }
            table.insert(key, fields.next_value()?);
        }
        Ok(Value::Table(table))
    }
}
