//! Any serde value as TOML.
//!
//! What TOML has no form for is a table with one of the keys below. A struct, a map or an enum is
//! written as the `toml` crate writes it.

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
/// Settings that are not a table as a whole.
pub(super) const VALUE: &str = "$value";
/// A field that the defaults have and the player's value lacks. The file lists these by name.
pub(super) const UNSET: &str = "$unset";

const MARKS: [&str; 6] = [NONE, SOME, INT, MAP, VALUE, UNSET];

pub(super) fn mark(key: &str, value: impl Into<Value>) -> Value {
    Value::Table(Table::from_iter([(key.into(), value.into())]))
}

/// The key and the contents of a value that [`mark`] made. A map is still a table.
pub(super) fn marked(value: &Value) -> Option<(&str, &Value)> {
    let table = value.as_table().filter(|table| table.len() == 1)?;
    let (key, inner) = table.iter().next()?;
    (key != MAP && MARKS.contains(&&**key)).then_some((key, inner))
}

pub(super) fn encode(value: &impl Serialize) -> Result<Table> {
    let value = convert(Serializer::new().human_readable().serialize(value)?)?;
    Ok(match (marked(&value).is_some(), value) {
        (false, Value::Table(table)) => table,
        (_, other) => Table::from_iter([(VALUE.into(), other)]),
    })
}

fn convert(content: Content) -> Result<Value> {
    Ok(match content {
        Content::Unit | Content::Option(None) => mark(NONE, true),
        Content::Option(Some(inner)) => match convert(*inner)? {
            inner if matches!(marked(&inner), Some((NONE | SOME, _))) => mark(SOME, inner),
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
            (Value::String(key), value) if !MARKS.contains(&&*key) => _ = table.insert(key, value),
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
    let wide = |digits: String| (digits.parse()).map_or_else(|_| mark(INT, digits), Value::Integer);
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
