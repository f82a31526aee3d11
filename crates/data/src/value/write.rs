//! From a Rust value to a [`Value`].

mod parts;

use super::{AssetId, AssetKind, Probes, Scalar, Site, Table, Value, ValueError};
use njin_ecs::Entity;
use parts::Parts;
use serde::ser::{self, Serialize};
use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

type Outcome<T = Value> = Result<T, ValueError>;

/// The fields that a value writes or leaves out, each with the name of its struct or enum.
pub(super) fn fields_written(value: &impl Serialize) -> BTreeSet<(&'static str, &'static str)> {
    let state = WriteState {
        packs: true,
        fields: Some(RefCell::default()),
        ..WriteState::default()
    };
    _ = state.write(value);
    state.fields.unwrap_or_default().into_inner()
}

/// What a probe changes at its site.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mutation {
    Unchanged,
    Number(u64),
    RepeatedItem,
}

/// The state of one write.
#[derive(Default)]
pub(super) struct WriteState<'a> {
    probes: Option<&'a Probes>,
    packs: bool,
    /// The type of the last scalar written, which its `Value` does not keep.
    scalar: Cell<Option<Scalar>>,
    mutation: Option<(Site, Mutation)>,
    /// The numbers, or the lengths of the lists, at the mutation's site.
    pub(super) seen: RefCell<Vec<u64>>,
    fields: Option<RefCell<BTreeSet<(&'static str, &'static str)>>>,
}

impl<'a> WriteState<'a> {
    pub(super) fn new(probes: &'a Probes, packs: bool) -> Self {
        Self {
            probes: Some(probes),
            packs,
            ..Self::default()
        }
    }

    pub(super) fn mutation(site: Site, mutation: Mutation) -> Self {
        Self {
            packs: true,
            mutation: Some((site, mutation)),
            ..Self::default()
        }
    }

    pub(super) fn write<T: Serialize + ?Sized>(&self, value: &T) -> Outcome {
        self.write_field("", value)
    }

    fn write_field<T: Serialize + ?Sized>(&self, field: &'static str, value: &T) -> Outcome {
        // Serde's values need not be `'static`, which rules out `TypeId`.
        let rust_type = type_name::<T>();
        let site = Site { rust_type, field };
        value.serialize(Writer { state: self, site })
    }

    fn mutation_at(&self, site: Site) -> Option<Mutation> {
        let (_, mutation) = self.mutation.filter(|(at, _)| *at == site)?;
        Some(mutation)
    }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    state: &'a WriteState<'a>,
    site: Site,
}

impl Writer<'_> {
    fn scalar(self, scalar: Option<Scalar>, value: Value) -> Outcome {
        self.state.scalar.set(scalar);
        Ok(value)
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident $scalar:ident,)*) => {$(
        fn $method(self, value: $type) -> Outcome {
            self.scalar(Some(Scalar::$scalar), Value::$variant(value.into()))
        }
    )*};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = Value;
    type Error = ValueError;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    scalars! {
        serialize_bool(bool) => Bool Bool,
        serialize_i8(i8) => Int I8,
        serialize_i16(i16) => Int I16,
        serialize_i32(i32) => Int I32,
        serialize_i64(i64) => Int I64,
        serialize_u8(u8) => Int U8,
        serialize_u16(u16) => Int U16,
        serialize_u32(u32) => Int U32,
        serialize_f64(f64) => Float F64,
    }

    /// An `Entity` presents itself as a bare `u64` too.
    fn serialize_u64(self, mut value: u64) -> Outcome {
        match self.state.mutation_at(self.site) {
            Some(Mutation::Number(bits)) => value = bits,
            Some(_) => self.state.seen.borrow_mut().push(value),
            None => {}
        }
        let is_entity = |_: &Entity| self.state.probes.is_some_and(|it| it.is_entity(self.site));
        match Entity::try_from_bits(value).filter(is_entity) {
            Some(entity) => Ok(Value::Entity(entity)),
            None => self.scalar(Some(Scalar::U64), Value::Int(value.into())),
        }
    }

    fn serialize_i128(self, value: i128) -> Outcome {
        self.scalar(None, Value::Int(value))
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        if self.state.mutation.is_some() {
            // A probe tests another part of the value, and must not fail on this one.
            return self.serialize_i128(value.try_into().unwrap_or(i128::MAX));
        }
        let too_large =
            |_| ValueError::new(format!("{value} is too large: the limit is i128::MAX"));
        self.serialize_i128(value.try_into().map_err(too_large)?)
    }

    /// 0.1 stays 0.1, where widening would make it 0.10000000149011612.
    fn serialize_f32(self, value: f32) -> Outcome {
        let short = value.to_string().parse().ok();
        let exact = short.filter(|&short: &f64| short as f32 == value);
        let number = exact.unwrap_or(value.into());
        self.scalar(Some(Scalar::F32), Value::Float(number))
    }

    fn serialize_char(self, value: char) -> Outcome {
        Ok(Value::Text(value.into()))
    }

    fn serialize_str(self, value: &str) -> Outcome {
        Ok(Value::Text(value.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Outcome {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        match self.state.write(value)? {
            Value::None if self.state.mutation.is_none() => Err(ValueError::new(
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
        let inner = self.state.write(value)?;
        let handle = match (&inner, AssetKind::of_newtype(name)) {
            (&Value::Int(bits), Some(kind)) => AssetId(kind, bits as u64).value(),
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
        let inner = self.state.write_field(variant, value);
        let inner = inner.map_err(|error| error.under(variant))?;
        Ok(Value::table([(variant, inner)]))
    }

    fn serialize_seq(self, length: Option<usize>) -> Outcome<Parts<'a>> {
        Ok(Parts::list(self.state, self.site, length))
    }

    fn serialize_tuple(self, length: usize) -> Outcome<Parts<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Outcome<Parts<'a>> {
        Ok(Parts::new(self.state, name, None))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        Ok(Parts::new(self.state, name, Some(variant)))
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Parts<'a>> {
        Ok(Parts::new(self.state, "", None))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Outcome<Parts<'a>> {
        Ok(Parts::new(self.state, name, None))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        Ok(Parts::new(self.state, name, Some(variant)))
    }
}
