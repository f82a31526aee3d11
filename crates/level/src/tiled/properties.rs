//! Custom properties, in both forms.

use super::{beside, model::Hex, xml::Element};
use crate::{Properties, Property};
use njin_core::Result;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;
use std::path::Path;

/// Properties whose files are still relative to the file that declares them.
#[derive(Clone, Default)]
pub(super) struct Declared(Properties);

impl Declared {
    /// Those in `owner`'s `<properties>`.
    pub(super) fn from_xml(owner: &Element) -> Result<Self> {
        let all = owner
            .all("properties")
            .flat_map(|list| list.all("property"));
        let named = |xml: &Element| {
            let name = xml.string("name").ok_or_else(|| xml.missing("name"))?;
            Ok((name, from_xml(xml)?))
        };
        all.map(named).collect::<Result<_>>().map(Self)
    }

    pub(super) fn in_file(mut self, file: &Path) -> Properties {
        self.0.0.values_mut().for_each(|value| resolve(value, file));
        self.0
    }
}

/// `own`, with what only `inherited` has. As in Tiled, a class is inherited or replaced whole.
pub(super) fn inherit(mut own: Properties, inherited: &Properties) -> Properties {
    for (name, value) in &inherited.0 {
        own.0.entry(name.clone()).or_insert_with(|| value.clone());
    }
    own
}

fn resolve(property: &mut Property, file: &Path) {
    match property {
        Property::File(path) => *path = beside(file, &path),
        Property::List(items) => items.iter_mut().for_each(|item| resolve(item, file)),
        Property::Class(members) => members
            .0
            .values_mut()
            .for_each(|member| resolve(member, file)),
        _ => {}
    }
}

fn from_xml(xml: &Element) -> Result<Property> {
    match xml.attribute("type").unwrap_or("string") {
        "class" => Ok(Property::Class(Declared::from_xml(xml)?.0)),
        "list" => xml
            .all("item")
            .map(from_xml)
            .collect::<Result<_>>()
            .map(Property::List),
        // Text of several lines is the element's content.
        kind => from_text(kind, xml.attribute("value").unwrap_or(&xml.text))
            .map_err(|cause| xml.error(cause)),
    }
}

fn from_text(kind: &str, text: &str) -> Result<Property, String> {
    let value = match (kind, text.trim()) {
        ("string", _) => Some(text.into()),
        ("color" | "file" | "object", "") | ("object", "0") => Some(Property::Null),
        ("bool", "true" | "1") => Some(true.into()),
        ("bool", "false" | "0" | "") => Some(false.into()),
        ("bool", _) => None,
        ("int", "") => Some(0.into()),
        ("int", text) => text.parse().ok().map(Property::Int),
        ("float", "") => Some(0.0.into()),
        ("float", text) => text
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .map(Property::Float),
        ("color", text) => Some(Property::Color(Hex::try_from(text.to_owned())?.0)),
        ("file", _) => Some(Property::File(text.into())),
        ("object", text) => text
            .parse()
            .ok()
            .map(|id: u32| Property::Object(id.to_string())),
        _ => return Err(format!("{kind:?} is not a type of property")),
    };
    value.ok_or_else(|| format!("{text:?} is not a value of type {kind}"))
}

/// A property or an item of a list.
#[derive(Deserialize)]
struct Typed {
    #[serde(default)]
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    value: Value,
}

impl Typed {
    fn into_property(self) -> Result<Property, String> {
        match (self.kind.as_deref(), self.value) {
            (None, value)
            | (Some("class"), value @ Value::Object(_))
            | (Some("list"), value @ Value::Array(_)) => untyped(value),
            (Some(kind @ ("class" | "list")), value) => Err(format!("{value} is not a {kind}")),
            (Some(_), Value::Null) => Ok(Property::Null),
            (Some(kind), Value::String(text)) => from_text(kind, &text),
            (Some(kind), value) => from_text(kind, &value.to_string()),
        }
    }
}

/// JSON does not give the types of a class's members.
fn untyped(value: Value) -> Result<Property, String> {
    Ok(match value {
        Value::Null => Property::Null,
        Value::Bool(value) => value.into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Property::Int(whole),
            None => Property::Float(number.as_f64().unwrap_or_default()),
        },
        // Left as text, its alpha would be taken for red by whatever reads it as a colour.
        Value::String(text) if text.len() == "#AARRGGBB".len() && text.starts_with('#') => {
            from_text("color", &text).unwrap_or(Property::Text(text))
        }
        Value::String(text) => Property::Text(text),
        Value::Array(items) => {
            let item = |item: Value| match item.get("type").and(item.get("value")) {
                Some(_) => Typed::deserialize(item)
                    .map_err(|cause| cause.to_string())?
                    .into_property(),
                None => untyped(item),
            };
            Property::List(items.into_iter().map(item).collect::<Result<_, _>>()?)
        }
        Value::Object(members) => {
            let members = members
                .into_iter()
                .map(|(name, value)| Ok((name, untyped(value)?)));
            Property::Class(members.collect::<Result<_, String>>()?)
        }
    })
}

impl<'de> Deserialize<'de> for Declared {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named = |typed: Typed| {
            let name = typed.name.clone();
            let value = typed.into_property();
            let value = value.map_err(|cause| D::Error::custom(format!("{name:?}: {cause}")))?;
            Ok((name, value))
        };
        let all = Vec::deserialize(deserializer)?;
        all.into_iter()
            .map(named)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
