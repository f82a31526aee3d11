//! From a [`Value`], and the values that it overrides, to a Rust value.

mod access;

use super::{Mistake, Value, unknown};
use crate::types::Types;
use access::{Entries, Items, Part, Variant};
use njin_app::Context;
use njin_ecs::Entity;
use njin_render::{Font, Shader, Texture};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::{any::type_name, collections::BTreeMap, marker::PhantomData};

pub(crate) const NOT_AN_ENTITY: &str = "expected an entity, written \"@name\"";

type Outcome<T> = Result<T, Mistake>;

/// What turns the paths and names in a value into handles and entities.
pub(crate) struct Env<'a> {
    pub(crate) ctx: &'a mut Context,
    pub(crate) types: &'a Types,
    /// Finds an entity by its name, as seen from a [`Layer::scope`].
    pub(crate) find: &'a dyn Fn(&mut Context, usize, &str) -> Outcome<Entity>,
}

/// A value as one file gives it.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub(crate) value: &'a Value,
    pub(crate) scope: usize,
}

/// Layers are merged here, not beforehand, since only the Rust type can tell a struct, whose
/// fields mix, from an enum, whose variants do not.
pub(crate) struct Reader<'a, 'e> {
    top: Layer<'a>,
    /// The overridden layers, the lowest first.
    under: &'a [Layer<'a>],
    env: &'a mut Env<'e>,
    /// Keys are always text, even where the map wants numbers.
    is_key: bool,
}

impl<'a, 'e> Reader<'a, 'e> {
    /// There is at least one layer, and the last wins.
    pub(crate) fn new(layers: &'a [Layer<'a>], env: &'a mut Env<'e>) -> Self {
        let (&top, under) = layers.split_last().expect("every caller has a layer");
        Self {
            top,
            under,
            env,
            is_key: false,
        }
    }

    pub(crate) fn read<T: de::DeserializeOwned>(self) -> Outcome<T> {
        self.seed(PhantomData)
    }

    /// Reads the form that a type has in files, and makes the type from it.
    pub(crate) fn read_as<Form: de::DeserializeOwned, T>(
        self,
        from: impl Fn(Form, &mut Context) -> njin_core::Result<T>,
    ) -> Outcome<T> {
        let form = Reader {
            env: &mut *self.env,
            ..self
        }
        .read()?;
        Ok(from(form, self.env.ctx)?)
    }

    fn seed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        self.refuse_number_as_entity::<S::Value>()?;
        seed.deserialize(self)
    }

    /// `Entity` itself would take any number as an id.
    fn refuse_number_as_entity<T>(&self) -> Outcome<()> {
        if matches!(self.top.value, Value::Int(_) | Value::Float(_))
            && [type_name::<Entity>(), type_name::<Option<Entity>>()].contains(&type_name::<T>())
        {
            return Err(Mistake::new(NOT_AN_ENTITY));
        }
        Ok(())
    }

    /// The layers of each field. A layer that is not a table hides those under it.
    fn fields(&self) -> BTreeMap<&'a str, Vec<Layer<'a>>> {
        let mut fields = BTreeMap::<_, Vec<_>>::new();
        for &Layer { value, scope } in self.under.iter().chain([&self.top]) {
            match value {
                Value::Table(table) => {
                    for (key, value) in table {
                        fields
                            .entry(key.as_str())
                            .or_default()
                            .push(Layer { value, scope });
                    }
                }
                _ => fields.clear(),
            }
        }
        fields
    }

    fn visit_parts<'de, V: Visitor<'de>>(
        self,
        parts: Vec<Part<'a>>,
        visitor: V,
    ) -> Outcome<V::Value> {
        visitor.visit_map(Entries {
            parts: parts.into_iter(),
            value: None,
            env: self.env,
        })
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.top.value {
            Value::Text(key)
                if self.is_key
                    && let Ok(number) = key.parse() =>
            {
                visit_int(number, visitor)
            }
            // Editors write 3.0 for 3. Past 2^53 the number may not be the one that was meant.
            &Value::Float(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                visit_int(number as i128, visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn handle(&mut self, name: &str) -> Outcome<Option<u64>> {
        let assets = &mut self.env.ctx.assets;
        Ok(Some(match (name, self.top.value) {
            (Texture::SERDE_NAME, Value::Text(path)) => {
                self.env.types.texture(assets, path)?.to_bits()
            }
            (Shader::SERDE_NAME, Value::Text(path)) => assets.shader(path)?.to_bits(),
            (Font::SERDE_NAME, Value::Text(path)) => assets.font(path)?.to_bits(),
            (Texture::SERDE_NAME, Value::Texture(handle)) => handle.to_bits(),
            (Shader::SERDE_NAME, Value::Shader(handle)) => handle.to_bits(),
            (Font::SERDE_NAME, Value::Font(handle)) => handle.to_bits(),
            (Texture::SERDE_NAME | Shader::SERDE_NAME | Font::SERDE_NAME, _) => {
                return Err(Mistake::new("expected the path of a file"));
            }
            _ => return Ok(None),
        }))
    }
}

fn visit_int<'de, V: Visitor<'de>>(number: i128, visitor: V) -> Outcome<V::Value> {
    match (u64::try_from(number), i64::try_from(number)) {
        (Ok(number), _) => visitor.visit_u64(number),
        (_, Ok(number)) => visitor.visit_i64(number),
        _ => visitor.visit_i128(number),
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            self.integer(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.top.value {
            Value::None => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(value) => visit_int(*value, visitor),
            Value::Float(value) => visitor.visit_f64(*value),
            Value::Text(value) => visitor.visit_str(value),
            Value::Entity(entity) => visitor.visit_u64(entity.to_bits()),
            Value::Texture(handle) => visitor.visit_u64(handle.to_bits()),
            Value::Shader(handle) => visitor.visit_u64(handle.to_bits()),
            Value::Font(handle) => visitor.visit_u64(handle.to_bits()),
            Value::List(items) => {
                let mut access = Items {
                    items,
                    next: 0,
                    scope: self.top.scope,
                    env: self.env,
                };
                let value = visitor.visit_seq(&mut access)?;
                if access.next < items.len() {
                    let (wanted, found) = (access.next, items.len());
                    return Err(Mistake::new(format!(
                        "expected {wanted} items, found {found}"
                    )));
                }
                Ok(value)
            }
            Value::Table(_) => {
                let fields = self.fields().into_iter();
                let parts = fields.map(|(key, layers)| Part::Field(key, layers));
                self.visit_parts(parts.collect(), visitor)
            }
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u128
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        if let Value::Text(text) = self.top.value {
            if let Some(name) = text.strip_prefix('@') {
                let entity = (self.env.find)(self.env.ctx, self.top.scope, name)?;
                return visitor.visit_u64(entity.to_bits());
            } else if !self.is_key {
                let message = format!("expected a number, or an entity written \"@{text}\"");
                return Err(Mistake::new(message));
            }
        }
        self.integer(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.top.value {
            Value::None => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.top.value {
            Value::Bool(true) => visitor.visit_unit(),
            Value::Table(fields) if fields.is_empty() => visitor.visit_unit(),
            _ => Err(Mistake::new("it has no fields: expected `{}` or `true`")),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        if let Some(bits) = self.handle(name)? {
            return visitor.visit_newtype_struct(bits.into_deserializer());
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let Layer {
            value: Value::List(pairs),
            scope,
        } = self.top
        else {
            return self.deserialize_any(visitor);
        };
        let parts = pairs.iter().enumerate().map(|(index, pair)| match pair {
            Value::List(pair) if let [key, value] = &pair[..] => Ok(Part::Pair(
                index,
                [key, value].map(|value| Layer { value, scope }),
            )),
            _ => Err(Mistake::new("expected a key and a value").under(index)),
        });
        self.visit_parts(parts.collect::<Outcome<_>>()?, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.top.value {
            Value::List(items) if items.len() != known.len() => {
                let message = format!("expected a table, or a list of all of {}", known.join(", "));
                return Err(Mistake::new(message));
            }
            Value::Table(_) => {
                if let Some(key) = self.fields().into_keys().find(|key| !known.contains(key)) {
                    return Err(Mistake::new(unknown("field", key, known)).under(key));
                }
            }
            _ => (),
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.top.value {
            Value::Text(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Value::Table(table)
                if table.len() == 1
                    && let Some(name) = table.keys().next() =>
            {
                let layers = self.fields().remove(name.as_str()).unwrap_or_default();
                let variant = Variant(name, Reader::new(&layers, self.env));
                visitor
                    .visit_enum(variant)
                    .map_err(|mistake| mistake.under(name.as_str()))
            }
            _ => Err(Mistake::new(format!(
                "expected one of {}",
                known.join(", ")
            ))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf seq tuple tuple_struct identifier ignored_any
    }
}
