//! From a Rust value to a [`Value`].

use super::{Mistake, Table, Value};
use njin_ecs::{Entity, Registry};
use njin_render::{Font, Shader, Texture};
use serde::ser::{self, Serialize};
use std::any::type_name;

type Outcome<T = Value> = Result<T, Mistake>;

pub(crate) fn to_value<T: Serialize + ?Sized>(value: &T, world: &Registry) -> Outcome {
    value.serialize(Writer {
        world,
        rust_type: type_name::<T>(),
    })
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    world: &'a Registry,
    /// An `Entity` presents itself as a bare `u64`, so only its type's name tells the two apart.
    /// Serde's values need not be `'static`, which rules out `TypeId`.
    rust_type: &'static str,
}

/// The entity that a value of `rust_type` stands for, which presented itself as `bits`.
pub(crate) fn entity_in(world: &Registry, rust_type: &str, bits: u64) -> Option<Entity> {
    let entity = Entity::try_from_bits(bits)?;
    let name = rust_type.trim_start_matches('&');
    let is_number = !name.contains("::") || name.starts_with("core::num::");
    // What is neither is a transparent wrapper, which could hold either.
    (name == type_name::<Entity>() || !is_number && world.contains(entity)).then_some(entity)
}

impl<'a> Writer<'a> {
    fn parts(self, variant: Option<&'static str>) -> Outcome<Parts<'a>> {
        Ok(Parts {
            world: self.world,
            variant,
            items: Vec::new(),
            fields: Table::new(),
        })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Outcome {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Mistake;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Int,
        serialize_i16(i16) => Int,
        serialize_i32(i32) => Int,
        serialize_i64(i64) => Int,
        serialize_i128(i128) => Int,
        serialize_u8(u8) => Int,
        serialize_u16(u16) => Int,
        serialize_u32(u32) => Int,
        serialize_f64(f64) => Float,
        serialize_char(char) => Text,
        serialize_str(&str) => Text,
    }

    fn serialize_u64(self, value: u64) -> Outcome {
        Ok(entity_in(self.world, self.rust_type, value)
            .map_or(Value::Int(value.into()), Value::Entity))
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        let too_large = |_| Mistake::new(format!("{value} is too large: the limit is i128::MAX"));
        value.try_into().map(Value::Int).map_err(too_large)
    }

    /// 0.1 stays 0.1, where widening would make it 0.10000000149011612.
    fn serialize_f32(self, value: f32) -> Outcome {
        let short = value.to_string().parse().ok();
        let exact = short.filter(|&short: &f64| short as f32 == value);
        Ok(Value::Float(exact.unwrap_or(value.into())))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Outcome {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        match to_value(value, self.world)? {
            Value::None => Err(Mistake::new(
                "`Some(None)` would come back as `None`; use an enum",
            )),
            value => Ok(value),
        }
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Value::Table(Table::new()))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Outcome {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Outcome {
        let inner = to_value(value, self.world)?;
        let handle = match (name, &inner) {
            (Texture::SERDE_NAME, &Value::Int(bits)) => {
                Texture::from_bits(bits as u64).map(Value::Texture)
            }
            (Shader::SERDE_NAME, &Value::Int(bits)) => {
                Shader::from_bits(bits as u64).map(Value::Shader)
            }
            (Font::SERDE_NAME, &Value::Int(bits)) => Font::from_bits(bits as u64).map(Value::Font),
            _ => None,
        };
        Ok(handle.unwrap_or(inner))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Outcome {
        let inner = to_value(value, self.world).map_err(|mistake| mistake.under(variant))?;
        Ok(Value::table([(variant, inner)]))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Parts<'a>> {
        self.parts(None)
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Parts<'a>> {
        self.parts(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Outcome<Parts<'a>> {
        self.parts(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        self.parts(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Parts<'a>> {
        self.parts(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Outcome<Parts<'a>> {
        self.parts(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        self.parts(Some(variant))
    }
}

/// A list, a map or a struct under way.
struct Parts<'a> {
    world: &'a Registry,
    variant: Option<&'static str>,
    /// For a map, keys and values in turn.
    items: Vec<Value>,
    fields: Table,
}

impl Parts<'_> {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let item =
            to_value(value, self.world).map_err(|mistake| mistake.under(self.items.len()))?;
        self.items.push(item);
        Ok(())
    }
}

fn tagged(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(variant) => Value::table([(variant, value)]),
        None => value,
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident,)*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = Value;
            type Error = Mistake;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
                self.push(value)
            }

            fn end(self) -> Outcome {
                Ok(tagged(self.variant, Value::List(self.items)))
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field,
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = Value;
            type Error = Mistake;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Outcome<()> {
                let field = to_value(value, self.world).map_err(|mistake| mistake.under(key))?;
                self.fields.insert(key.into(), field);
                Ok(())
            }

            fn end(self) -> Outcome {
                Ok(tagged(self.variant, Value::Table(self.fields)))
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts<'_> {
    type Ok = Value;
    type Error = Mistake;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        self.push(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        self.push(value)
    }

    fn end(self) -> Outcome {
        let all_text = self
            .items
            .iter()
            .step_by(2)
            .all(|key| matches!(key, Value::Text(_)));
        let mut items = self.items.into_iter();
        let pairs = std::iter::from_fn(|| items.next().zip(items.next()));
        Ok(if all_text {
            Value::table(pairs.filter_map(|pair| match pair {
                (Value::Text(key), value) => Some((key, value)),
                _ => None,
            }))
        } else {
            Value::List(
                pairs
                    .map(|(key, value)| Value::List(vec![key, value]))
                    .collect(),
            )
        })
    }
}
