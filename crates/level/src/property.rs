//! The values that an editor attaches to levels, layers, tiles and objects.

use njin_core::{Color, Vec2};
use njin_ecs::Entity;
use std::{collections::BTreeMap, path::PathBuf};

/// A custom property in Tiled, or a field in LDtk.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// Left empty.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// An asset path. The file has not been read.
    File(PathBuf),
    /// A place, in pixels.
    Point(Vec2),
    /// The editor's id of an object that has no entity.
    Object(String),
    /// The entity of an object that is referred to.
    Entity(Entity),
    /// Several values.
    List(Vec<Property>),
    /// A value with members of its own.
    Class(Properties),
}

impl Property {
    /// Calls `each` with the id of every [`Object`](Self::Object) in it.
    fn references<'a>(&'a self, each: &mut impl FnMut(&'a str)) {
        match self {
            Self::Object(id) => each(id),
            Self::List(items) => items.iter().for_each(|item| item.references(each)),
            Self::Class(members) => members.iter().for_each(|(_, one)| one.references(each)),
            _ => {}
        }
    }
}

impl From<bool> for Property {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i32> for Property {
    fn from(value: i32) -> Self {
        Self::Int(value.into())
    }
}

impl From<f64> for Property {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for Property {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}

/// Properties by name. The typed getters give `None` for one that is missing or of another type.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Properties(pub(crate) BTreeMap<String, Property>);

impl Properties {
    /// Calls `each` with the property's name and the object's id, for every reference in them.
    pub(crate) fn references(&self, each: &mut impl FnMut(&str, &str)) {
        for (name, value) in self.iter() {
            value.references(&mut |id| each(name, id));
        }
    }

    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Adds or replaces a property.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<Property>) {
        self.0.insert(name.into(), value.into());
    }

    /// All of them, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether the property is there and true.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        match self.get(name)? {
            Property::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// A number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value as f32),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// Text, or the name of an enum's value.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(value) => Some(value),
            _ => None,
        }
    }

    /// The entity of the object that a property refers to.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        match self.get(name)? {
            Property::Entity(value) => Some(*value),
            _ => None,
        }
    }
}

impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}
