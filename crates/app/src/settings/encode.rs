//! Any serde value as TOML.
//!
//! serde-content turns the value into a tree, and this converts the tree. A value that TOML cannot
//! express becomes a marker: a table with one of the keys below. A struct, a map or an enum is written
//! as the `toml` crate writes it.

use njin_core::Result;
use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value as Content};
use toml::{Table, Value};

/// `None` or `()`.
pub(super) const NONE: &str = "$none";
/// A `Some` whose contents would be read as `None`.
pub(super) const SOME: &str = "$some";
/// The digits of an integer that is outside `i64`.
pub(super) const INT: &str = "$int";
/// Pairs of keys and values, for a map whose keys are not all text.
pub(super) const MAP: &str = "$map";
/// A field that the defaults have and the player's value lacks. The file lists these by name.
pub(super) const UNSET: &str = "$unset";

const MARKERS: [&str; 5] = [NONE, SOME, INT, MAP, UNSET];

pub(super) fn marker(key: &str, value: impl Into<Value>) -> Value {
    Value::Table(Table::from_iter([(key.into(), value.into())]))
}

/// The key and the contents of a value that [`marker`] made. A `$map` counts as an ordinary table.
pub(super) fn marker_of(value: &Value) -> Option<(&str, &Value)> {
    let table = value.as_table().filter(|table| table.len() == 1)?;
    let (key, inner) = table.iter().next()?;
    (key != MAP && MARKERS.contains(&&**key)).then_some((key, inner))
}

pub(super) fn is_marker(value: &Value, key: &str) -> bool {
    marker_of(value).is_some_and(|(found, _)| found == key)
}

pub(super) fn encode(value: &impl Serialize) -> Result<Value> {
    convert(Serializer::new().human_readable().serialize(value)?)
}

fn convert(content: Content) -> Result<Value> {
    Ok(match content {
        Content::Unit | Content::Option(None) => marker(NONE, true),
        Content::Option(Some(inner)) => match convert(*inner)? {
            inner if matches!(marker_of(&inner), Some((NONE | SOME, _))) => marker(SOME, inner),
            inner => inner,
        },
        Content::Bool(flag) => flag.into(),
        Content::Number(it) => number(it)?,
        Content::Char(letter) => letter.to_string().into(),
        Content::String(text) => text.into_owned().into(),
        Content::Bytes(bytes) => bytes.into_owned().into(),
        Content::Seq(items) | Content::Tuple(items) => {
            Value::Array(items.into_iter().map(convert).collect::<Result<_>>()?)
        }
        Content::Map(entries) => map(entries)?,
        Content::Struct(it) => convert(contents(it.data))?,
        Content::Enum(it) if it.data == Data::Unit => it.variant.into_owned().into(),
        Content::Enum(it) => map(vec![(it.variant.into(), contents(it.data))])?,
    })
}

fn contents(data: Data) -> Content {
    match data {
        Data::Unit => Content::Unit,
        Data::NewType { value } => value,
        Data::Tuple { values } => Content::Tuple(values),
        Data::Struct { fields } => {
            let entries = fields.into_iter().map(|(name, value)| (name.into(), value));
            Content::Map(entries.collect())
        }
    }
}

fn map(entries: Vec<(Content, Content)>) -> Result<Value> {
    let (mut table, mut pairs) = (Table::new(), Vec::new());
    for (key, value) in entries {
        match (convert(key)?, convert(value)?) {
            (Value::String(key), value) if !MARKERS.contains(&&*key) => {
                _ = table.insert(key, value)
            }
            (key, value) => pairs.push(vec![key, value]),
        }
    }
    if !pairs.is_empty() {
        // So that equal hash maps give equal values.
        pairs.sort_by_cached_key(|pair| pair[0].to_string());
        table.insert(MAP.into(), pairs.into());
    }
    Ok(table.into())
}

fn number(number: Number) -> Result<Value> {
    let wide =
        |digits: String| (digits.parse()).map_or_else(|_| marker(INT, digits), Value::Integer);
    Ok(match number {
        Number::U64(it) => wide(it.to_string()),
        Number::I128(it) => wide(it.to_string()),
        Number::U128(it) => wide(it.to_string()),
        Number::F32(it) => {
            // By way of text, where 0.3 does not become 0.30000001192092896.
            let short: f64 = it.to_string().parse()?;
            Value::Float(if short as f32 == it { short } else { it.into() })
        }
        other => Value::try_from(Content::Number(other))?,
    })
}
