//! Custom properties, in both forms.

use super::{color::Hex, xml::Element};
use crate::{Properties, Property};
use njin_core::Result;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;
use std::collections::BTreeMap;

/// Properties as a file has them. `classes` completes them.
#[derive(Clone, Default)]
pub(super) struct RawProperties(pub BTreeMap<String, RawProperty>);

#[derive(Clone)]
pub(super) enum RawProperty {
    /// Neither a list nor a class. A file is still relative to the one that declares it.
    Plain(Property),
    List(Vec<RawProperty>),
    /// The name of its class, and the members that differ from the defaults.
    Class(String, RawProperties),
    /// A member of a class in JSON, whose type only the project knows.
    Untyped(Value),
}

impl RawProperties {
    /// Those in `owner`'s `<properties>`.
    pub(super) fn from_xml(owner: &Element) -> Result<Self> {
        let all = owner.all("properties");
        Self::of_elements(all.flat_map(|list| list.all("property")))
    }

    pub(super) fn of_elements<'a>(all: impl Iterator<Item = &'a Element<'a>>) -> Result<Self> {
        let named = |xml: &Element| {
            let name = xml.string("name").ok_or_else(|| xml.missing("name"))?;
            Ok((name, from_xml(xml)?))
        };
        all.map(named).collect::<Result<_>>().map(Self)
    }
}

/// `own`, with what only `inherited` has. As in Tiled, a class is inherited or replaced whole.
pub(super) fn inherit(mut own: Properties, inherited: &Properties) -> Properties {
    for (name, value) in &inherited.0 {
        own.0.entry(name.clone()).or_insert_with(|| value.clone());
    }
    own
}

fn from_xml(xml: &Element) -> Result<RawProperty> {
    Ok(match xml.attribute("type").unwrap_or("string") {
        "class" => RawProperty::Class(
            xml.string("propertytype").unwrap_or_default(),
            RawProperties::from_xml(xml)?,
        ),
        "list" => RawProperty::List(xml.all("item").map(from_xml).collect::<Result<_>>()?),
        kind => {
            // An object type has a default. Text of several lines is the element's content.
            let text = xml.attribute("value").or(xml.attribute("default"));
            RawProperty::Plain(
                from_text(kind, text.unwrap_or(&xml.text)).map_err(|cause| xml.error(cause))?,
            )
        }
    })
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

/// A property, an item of a list, or a member in a class's definition.
#[derive(Clone, Deserialize)]
pub(super) struct TypedProperty {
    #[serde(default)]
    pub name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(default, alias = "propertyType")]
    propertytype: String,
    value: Value,
}

impl TypedProperty {
    pub(super) fn written(&self) -> Result<RawProperty, String> {
        self.read(&self.value)
    }

    /// Takes `value` to be of this one's type.
    pub(super) fn read(&self, value: &Value) -> Result<RawProperty, String> {
        Ok(match (self.kind.as_deref(), value) {
            (Some("class"), Value::Object(_) | Value::Null) => class(&self.propertytype, value),
            (None, _) | (Some("list"), Value::Array(_)) => guess(value)?,
            (Some(kind @ ("class" | "list")), _) => return Err(format!("{value} is not a {kind}")),
            (Some(_), Value::Null) => RawProperty::Plain(Property::Null),
            (Some(kind), Value::String(text)) => RawProperty::Plain(from_text(kind, text)?),
            (Some(kind), _) => RawProperty::Plain(from_text(kind, &value.to_string())?),
        })
    }
}

fn class(name: &str, value: &Value) -> RawProperty {
    let members = value.as_object().into_iter().flatten();
    let members = members.map(|(name, value)| (name.clone(), RawProperty::Untyped(value.clone())));
    RawProperty::Class(name.into(), RawProperties(members.collect()))
}

/// For a value whose type nothing gives.
pub(super) fn guess(value: &Value) -> Result<RawProperty, String> {
    Ok(RawProperty::Plain(match value {
        Value::Null => Property::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Property::Int(whole),
            None => Property::Float(number.as_f64().unwrap_or_default()),
        },
        // Left as text, its alpha would be taken for red by whatever reads it as a colour.
        Value::String(text) if text.len() == "#AARRGGBB".len() && text.starts_with('#') => {
            from_text("color", text).unwrap_or_else(|_| text.as_str().into())
        }
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => {
            let item = |item: &Value| match item.get("type").and(item.get("value")) {
                Some(_) => TypedProperty::deserialize(item)
                    .map_err(|cause| cause.to_string())?
                    .written(),
                None => guess(item),
            };
            return items
                .iter()
                .map(item)
                .collect::<Result<_, _>>()
                .map(RawProperty::List);
        }
        Value::Object(_) => return Ok(class("", value)),
    }))
}

impl<'de> Deserialize<'de> for RawProperties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named = |typed: TypedProperty| {
            let (value, name) = (typed.written(), typed.name);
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
