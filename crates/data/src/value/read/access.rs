//! How serde walks the parts of a list, a table or a variant.

use super::{Cursor, Layer, Outcome, Session};
use crate::value::{Step, Value, ValueError};
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

pub(super) struct Items<'a, 'e> {
    /// A list, packed or not.
    pub(super) items: &'a Value,
    pub(super) next: usize,
    pub(super) scope: usize,
    pub(super) session: &'a mut Session<'e>,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let unpacked;
        let value = match self.items {
            Value::List(items) => items.get(self.next),
            Value::Packed(items) => {
                unpacked = items.get(self.next);
                unpacked.as_ref()
            }
            _ => None,
        };
        let Some(value) = value else {
            return Ok(None);
        };
        self.next += 1;
        let item = Cursor::new(&[Layer::new(value, self.scope)], self.session).seed(seed);
        item.map(Some).map_err(|error| error.under(self.next - 1))
    }
}

pub(super) enum Part<'a> {
    Field(&'a str, Vec<Layer<'a>>),
    Pair(usize, [Layer<'a>; 2]),
}

pub(super) struct Entries<'a, 'e> {
    pub(super) parts: std::vec::IntoIter<Part<'a>>,
    /// Of the key that was read last.
    pub(super) value: Option<(Step, Vec<Layer<'a>>)>,
    pub(super) session: &'a mut Session<'e>,
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let text;
        let (step, key, layers): (Step, _, _) = match self.parts.next() {
            Some(Part::Field(key, layers)) => {
                text = Value::Text(key.into());
                let scope = layers.last().map_or(0, |layer| layer.scope);
                (key.into(), Layer::new(&text, scope), layers)
            }
            Some(Part::Pair(index, [key, value])) => (index.into(), key, vec![value]),
            None => return Ok(None),
        };
        let key = Cursor {
            top: key,
            under: &[],
            session: self.session,
            is_key: true,
        }
        .seed(seed);
        let key = key.map_err(|error| error.under(step.clone()))?;
        self.value = Some((step, layers));
        Ok(Some(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        let (step, layers) = self
            .value
            .take()
            .ok_or_else(|| ValueError::new("a value without a key"))?;
        Cursor::new(&layers, self.session)
            .seed(seed)
            .map_err(|error| error.under(step))
    }
}

pub(super) struct Variant<'a, 'e> {
    /// The enum's name.
    pub(super) of: &'static str,
    pub(super) name: &'a str,
    pub(super) cursor: Cursor<'a, 'e>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = ValueError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        let name = de::value::StrDeserializer::<ValueError>::new(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = ValueError;

    fn unit_variant(self) -> Outcome<()> {
        self.cursor.seed(std::marker::PhantomData)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        self.cursor.seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Outcome<V::Value> {
        self.cursor.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        self.cursor.deserialize_struct(self.of, fields, visitor)
    }
}
