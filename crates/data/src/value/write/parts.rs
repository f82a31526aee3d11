//! A list, a map or a struct that is being written.

use super::{Mutation, Outcome, WriteState};
use crate::value::{Packed, Scalar, Site, Table, Value, ValueError, packed};
use serde::ser::{self, Serialize};

pub(super) struct Parts<'a> {
    state: &'a WriteState<'a>,
    /// Of the struct or enum.
    name: &'static str,
    variant: Option<&'static str>,
    /// For a map, keys and values in turn.
    items: Vec<Value>,
    fields: Table,
    packing: Packing,
    mutation: Option<Mutation>,
    count: usize,
}

enum Packing {
    No,
    /// It will be packed if its items are numbers of one type. Holds the expected length.
    Maybe(usize),
    Yes(Scalar, Vec<u8>),
}

impl<'a> Parts<'a> {
    pub(super) fn new(
        state: &'a WriteState,
        name: &'static str,
        variant: Option<&'static str>,
    ) -> Self {
        Self {
            state,
            name,
            variant,
            items: Vec::new(),
            fields: Table::new(),
            packing: Packing::No,
            mutation: None,
            count: 0,
        }
    }

    pub(super) fn list(state: &'a WriteState, site: Site, length: Option<usize>) -> Self {
        let length = length.unwrap_or(packed::SHORTEST);
        Self {
            packing: match state.packs && length >= packed::SHORTEST {
                true => Packing::Maybe(length),
                false => Packing::No,
            },
            mutation: state.mutation_at(site),
            ..Self::new(state, "", None)
        }
    }

    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let item = self.state.write(value);
        let item = item.map_err(|error| error.under(self.count))?;
        if self.count == 0 && self.mutation == Some(Mutation::RepeatedItem) {
            self.add(item.clone());
        }
        self.add(item);
        Ok(())
    }

    fn add(&mut self, item: Value) {
        self.count += 1;
        let is_scalar = matches!(item, Value::Bool(_) | Value::Int(_) | Value::Float(_));
        let scalar = self.state.scalar.get().filter(|_| is_scalar);
        if let (&Packing::Maybe(length), Some(scalar)) = (&self.packing, scalar) {
            self.packing = Packing::Yes(scalar, Vec::with_capacity(length * scalar.size()));
        }
        match &mut self.packing {
            Packing::Yes(all, bytes) if scalar == Some(*all) => all.write(&item, bytes),
            _ => {
                if let Some(packed) = self.take_packed() {
                    self.items = packed.unpack();
                }
                self.items.push(item);
            }
        }
    }

    fn take_packed(&mut self) -> Option<Packed> {
        match std::mem::replace(&mut self.packing, Packing::No) {
            Packing::Yes(scalar, bytes) => Some(Packed::new(scalar, bytes)),
            _ => None,
        }
    }

    fn end_list(mut self) -> Outcome {
        if self.mutation.is_some() {
            self.state.seen.borrow_mut().push(self.count as u64);
        }
        Ok(match self.take_packed() {
            Some(packed) if self.count >= packed::SHORTEST => Value::Packed(packed),
            Some(packed) => Value::List(packed.unpack()),
            None => tagged(self.variant, Value::List(self.items)),
        })
    }

    fn note_field(&self, key: &'static str) {
        if let Some(fields) = &self.state.fields {
            fields.borrow_mut().insert((self.name, key));
        }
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
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
                self.push(value)
            }

            fn end(self) -> Outcome {
                self.end_list()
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
            type Error = ValueError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Outcome<()> {
                self.note_field(key);
                let field = self.state.write_field(key, value).map_err(|error| error.under(key))?;
                self.fields.insert(key.into(), field);
                Ok(())
            }

            fn skip_field(&mut self, key: &'static str) -> Outcome<()> {
                self.note_field(key);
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
    type Error = ValueError;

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
