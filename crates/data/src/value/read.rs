//! From a [`Value`], and the values that it overrides, to a Rust value.

mod access;

use super::write::fields_written;
use super::{AssetId, AssetKind, AssetNames, Value, ValueError, unknown};
use access::{Entries, Items, Part, Variant};
use njin_app::Context;
use njin_ecs::Entity;
use serde::Serialize;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::collections::{BTreeMap, BTreeSet};
use std::{any::type_name, marker::PhantomData};

pub(crate) const NOT_AN_ENTITY: &str = "expected an entity, written \"@name\"";

type Outcome<T> = Result<T, ValueError>;

/// Finds an entity by its name, as seen from a [`Layer::scope`].
pub(crate) type FindEntity<'a> = &'a dyn Fn(&mut Context, usize, &str) -> Outcome<Entity>;

/// Resolves the paths and names in a value to handles and entities.
pub(crate) struct Env<'a> {
    pub(crate) ctx: &'a mut Context,
    pub(crate) assets: &'a AssetNames,
    pub(crate) find: FindEntity<'a>,
}

/// A value as one file gives it.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub(crate) value: &'a Value,
    pub(crate) scope: usize,
}

impl<'a> Layer<'a> {
    const WRITTEN: usize = usize::MAX;

    pub(crate) fn new(value: &'a Value, scope: usize) -> Self {
        Self { value, scope }
    }

    /// A value that was written from its Rust type. It may have fields that the type writes and does
    /// not read, such as serde's `tag` and `skip_deserializing`.
    pub(crate) fn written(value: &'a Value) -> Self {
        Self::new(value, Self::WRITTEN)
    }
}

pub(super) fn without_context<T: Serialize + DeserializeOwned>(layer: Layer) -> Outcome<T> {
    Session::new(None).read(&[layer])
}

/// The layers of one component or piece of state, of which the last wins. There is at least one.
pub(crate) struct Reader<'a> {
    pub(crate) layers: &'a [Layer<'a>],
    pub(crate) env: Env<'a>,
}

impl Reader<'_> {
    pub(crate) fn read<T: Serialize + DeserializeOwned>(self) -> Outcome<T> {
        self.read_as(|own, _| Ok(own))
    }

    /// Reads the form that a type has in files, and makes the type from it.
    pub(crate) fn read_as<Form: Serialize + DeserializeOwned, T>(
        self,
        from: impl Fn(Form, &mut Context) -> njin_core::Result<T>,
    ) -> Outcome<T> {
        let env = Env {
            ctx: &mut *self.env.ctx,
            ..self.env
        };
        let form = Session::new(Some(env)).read(self.layers)?;
        from(form, self.env.ctx).map_err(|error| ValueError {
            is_conversion_error: true,
            ..error.into()
        })
    }
}

/// The state of one read.
struct Session<'e> {
    env: Option<Env<'e>>,
    /// The unknown fields that were skipped, each with the name of its struct.
    skipped: Vec<(&'static str, String)>,
    /// The fields that the type writes, once that is known. Only these may be skipped.
    writes: Option<BTreeSet<(&'static str, &'static str)>>,
}

impl<'e> Session<'e> {
    fn new(env: Option<Env<'e>>) -> Self {
        Self {
            env,
            skipped: Vec::new(),
            writes: None,
        }
    }

    fn read<T: Serialize + DeserializeOwned>(mut self, layers: &[Layer]) -> Outcome<T> {
        let value: T = Cursor::new(layers, &mut self).seed(PhantomData)?;
        if self.skipped.is_empty() {
            return Ok(value);
        }
        // A skipped field that the type does not write was renamed or removed. A second read reports
        // its path.
        self.writes = Some(fields_written(&value));
        Cursor::new(layers, &mut self).seed(PhantomData)
    }

    fn may_skip(&mut self, owner: &'static str, field: &str) -> bool {
        let Some(writes) = &self.writes else {
            self.skipped.push((owner, field.into()));
            return true;
        };
        writes.iter().any(|&written| written == (owner, field))
    }

    fn env(&mut self) -> Outcome<&mut Env<'e>> {
        let env = self.env.as_mut();
        env.ok_or_else(|| ValueError::new("names and paths cannot be looked up here"))
    }
}

/// An index into the layers. They are merged here, not beforehand, since only the Rust type can tell a
/// struct, whose fields mix, from an enum, whose variants do not.
struct Cursor<'a, 'e> {
    top: Layer<'a>,
    /// The overridden layers, the lowest first.
    under: &'a [Layer<'a>],
    session: &'a mut Session<'e>,
    /// Keys are always text, even where the map wants numbers.
    is_key: bool,
}

impl<'a, 'e> Cursor<'a, 'e> {
    fn new(layers: &'a [Layer<'a>], session: &'a mut Session<'e>) -> Self {
        let (&top, under) = layers.split_last().expect("every caller has a layer");
        Self {
            top,
            under,
            session,
            is_key: false,
        }
    }

    fn seed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        self.refuse_number_as_entity::<S::Value>()?;
        seed.deserialize(self)
    }

    /// `Entity` itself would take any number as an id. A probe, which has no context, needs that.
    fn refuse_number_as_entity<T>(&self) -> Outcome<()> {
        if matches!(self.top.value, Value::Int(_) | Value::Float(_))
            && self.session.env.is_some()
            && [type_name::<Entity>(), type_name::<Option<Entity>>()].contains(&type_name::<T>())
        {
            return Err(ValueError::new(NOT_AN_ENTITY));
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
            session: self.session,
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

    fn visit_list<'de, V: Visitor<'de>>(self, found: usize, visitor: V) -> Outcome<V::Value> {
        let mut access = Items {
            items: self.top.value,
            next: 0,
            scope: self.top.scope,
            session: self.session,
        };
        let value = visitor.visit_seq(&mut access)?;
        match access.next {
            wanted if wanted < found => Err(ValueError::new(format!(
                "expected {wanted} items, found {found}"
            ))),
            _ => Ok(value),
        }
    }

    fn handle(&mut self, kind: AssetKind) -> Outcome<AssetId> {
        if let Value::Text(path) = self.top.value {
            let env = self.session.env()?;
            return Ok(env.assets.load(&mut env.ctx.assets, kind, path)?);
        }
        let live = AssetId::of(self.top.value).filter(|asset| asset.0 == kind);
        live.ok_or_else(|| ValueError::new("expected the path of a file"))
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

impl<'de> Deserializer<'de> for Cursor<'_, '_> {
    type Error = ValueError;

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
            Value::Sound(handle) => visitor.visit_u64(handle.to_bits()),
            Value::Music(handle) => visitor.visit_u64(handle.to_bits()),
            Value::List(items) => self.visit_list(items.len(), visitor),
            Value::Packed(items) => self.visit_list(items.len(), visitor),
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
                let env = self.session.env()?;
                let entity = (env.find)(env.ctx, self.top.scope, name)?;
                return visitor.visit_u64(entity.to_bits());
            } else if !self.is_key {
                let message = format!("expected a number, or an entity written \"@{text}\"");
                return Err(ValueError::new(message));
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
            _ => Err(ValueError::new("it has no fields: expected `{}` or `true`")),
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
        if let Some(kind) = AssetKind::of_newtype(name) {
            let AssetId(_, bits) = self.handle(kind)?;
            return visitor.visit_newtype_struct(bits.into_deserializer());
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let (Value::List(pairs), scope) = (self.top.value, self.top.scope) else {
            return self.deserialize_any(visitor);
        };
        let parts = pairs.iter().enumerate().map(|(index, pair)| match pair {
            Value::List(pair) if let [key, value] = &pair[..] => Ok(Part::Pair(
                index,
                [key, value].map(|value| Layer { value, scope }),
            )),
            _ => Err(ValueError::new("expected a key and a value").under(index)),
        });
        self.visit_parts(parts.collect::<Outcome<_>>()?, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.top.value {
            Value::List(items) if items.len() != known.len() => {
                let message = format!("expected a table, or a list of all of {}", known.join(", "));
                Err(ValueError::new(message))
            }
            Value::Table(_) => {
                let mut parts = Vec::new();
                for (key, layers) in self.fields() {
                    let is_written = || layers.iter().all(|layer| layer.scope == Layer::WRITTEN);
                    if known.contains(&key) {
                        parts.push(Part::Field(key, layers));
                    } else if !is_written() || !self.session.may_skip(name, key) {
                        return Err(ValueError::new(unknown("field", key, known)).under(key));
                    }
                }
                self.visit_parts(parts, visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        of: &'static str,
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
                let cursor = Cursor::new(&layers, self.session);
                let variant = Variant { of, name, cursor };
                visitor
                    .visit_enum(variant)
                    .map_err(|error| error.under(name.as_str()))
            }
            _ => Err(ValueError::new(format!(
                "expected one of {}",
                known.join(", ")
            ))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf seq tuple tuple_struct identifier ignored_any
    }
}
