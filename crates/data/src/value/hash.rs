//! From a Rust value to a hash, with no `Value` in between.
//!
//! It leaves out whatever may differ between two runs of one game: the order of a map or a set,
//! the bits of a NaN, the sign of zero, and the numbers of entities and handles.

use super::{AssetId, AssetKind, Probes, Site};
use njin_app::Context;
use njin_ecs::{Entity, Spawned};
use serde::de::DeserializeOwned;
use serde::ser::{self, Serialize};
use std::{any::type_name, cell::RefCell, collections::BTreeMap, fmt::Error};

type Outcome<T = ()> = Result<T, Error>;

/// Resolves the handles and entities in a value to numbers that are the same in every run.
pub(crate) struct HashEnv<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) probes: &'a Probes,
    /// The hash of each handle's path, since finding a path takes a search.
    pub(crate) paths: &'a RefCell<BTreeMap<AssetId, u64>>,
    /// The spawn orders that count, sorted. Without them, all do.
    pub(crate) counted: Option<&'a [u64]>,
}

impl HashEnv<'_> {
    /// What stands for the entity of this spawn order, if it counts.
    pub(crate) fn identity(&self, order: u64) -> Option<u64> {
        match self.counted {
            Some(counted) => Some(counted.binary_search(&order).ok()? as u64),
            None => Some(order),
        }
    }
}

pub(crate) struct Hasher<'a> {
    env: &'a HashEnv<'a>,
    hash: u64,
    /// Where the current value comes from.
    site: Site,
    /// The name of the newtype around the current value, which identifies an asset handle.
    newtype: &'static str,
}

impl<'a> Hasher<'a> {
    #[inline]
    pub(crate) fn hash<T: Serialize + DeserializeOwned>(env: &'a HashEnv, value: &T) -> u64 {
        env.probes
            .answer_and_run(value, || Self::hash_part(env, value))
    }

    /// A value that fails half way is hashed that far.
    fn hash_part<T: Serialize + ?Sized>(env: &'a HashEnv<'a>, value: &T) -> u64 {
        let mut hasher = Self {
            env,
            hash: 0,
            site: Site::default(),
            newtype: "",
        };
        _ = hasher.part("", value);
        hasher.hash
    }

    // Inlined even in debug builds, where the calls would cost more than the work.
    #[inline(always)]
    fn part<T: Serialize + ?Sized>(&mut self, field: &'static str, value: &T) -> Outcome {
        let rust_type = type_name::<T>();
        (self.site, self.newtype) = (Site { rust_type, field }, "");
        value.serialize(self)
    }

    #[inline(always)]
    fn word(&mut self, word: u64) -> Outcome {
        let mixed = (self.hash ^ word ^ 0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.hash = mixed ^ (mixed >> 32);
        Ok(())
    }

    fn path(&mut self, asset: AssetId) -> Outcome {
        let env = self.env;
        let hash = *(env.paths.borrow_mut().entry(asset))
            .or_insert_with(|| Self::hash_part(env, &asset.path(&env.ctx.assets)));
        self.word(hash)
    }
}

macro_rules! integers {
    ($($method:ident($type:ty),)*) => {$(
        #[inline(always)]
        fn $method(self, value: $type) -> Outcome {
            self.word(value as u64)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($type:ty),*),)* ; $($variant_method:ident,)*) => {
        $(fn $method(self, $(_: $type),*) -> Outcome<Self> {
            Ok(self)
        })*
        $(fn $variant_method(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Outcome<Self> {
            self.serialize_str(variant).map(|()| self)
        })*
    };
}

impl<'h, 'a> ser::Serializer for &'h mut Hasher<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'h, 'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Entries<'h, 'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers! {
        serialize_bool(bool),
        serialize_char(char),
        serialize_i8(i8),
        serialize_i16(i16),
        serialize_i32(i32),
        serialize_i64(i64),
        serialize_u8(u8),
        serialize_u16(u16),
        serialize_u32(u32),
    }

    compounds! {
        serialize_tuple(usize),
        serialize_tuple_struct(&'static str, usize),
        serialize_struct(&'static str, usize),
        ;
        serialize_tuple_variant,
        serialize_struct_variant,
    }

    fn serialize_u64(self, value: u64) -> Outcome {
        if let Some(kind) = AssetKind::of_newtype(self.newtype) {
            return self.path(AssetId(kind, value));
        }
        let HashEnv { ctx, probes, .. } = self.env;
        let entity = Entity::try_from_bits(value).filter(|_| probes.is_entity(self.site));
        self.word(match entity {
            Some(entity) => (ctx.world.get(entity).map(Spawned::order))
                .and_then(|order| self.env.identity(order))
                .unwrap_or(u64::MAX),
            None => value,
        })
    }

    fn serialize_i128(self, value: i128) -> Outcome {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        self.word(value as u64)?;
        self.word((value >> 64) as u64)
    }

    #[inline(always)]
    fn serialize_f32(self, value: f32) -> Outcome {
        self.serialize_f64(value as f64)
    }

    #[inline(always)]
    fn serialize_f64(self, value: f64) -> Outcome {
        // Adding zero turns -0 into 0.
        self.word(if value.is_nan() {
            u64::MAX
        } else {
            (value + 0.0).to_bits()
        })
    }

    fn serialize_str(self, text: &str) -> Outcome {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        for &byte in bytes {
            self.word(byte as u64)?;
        }
        self.word(bytes.len() as u64)
    }

    fn serialize_none(self) -> Outcome {
        self.word(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.word(1)?;
        self.part("", value)
    }

    fn serialize_unit(self) -> Outcome {
        self.word(0)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        self.word(0)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Outcome {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Outcome {
        let (rust_type, field) = (type_name::<T>(), "");
        (self.site, self.newtype) = (Site { rust_type, field }, name);
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Outcome {
        self.serialize_str(variant)?;
        self.part(variant, value)
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Entries<'h, 'a>> {
        Ok(Entries {
            whole: self,
            key: 0,
            sum: 0,
        })
    }

    fn serialize_seq(self, length: Option<usize>) -> Outcome<Items<'h, 'a>> {
        let has_order = length.is_none_or(|length| length > 1);
        Ok(Items {
            is_set: has_order && self.env.probes.is_set(self.site),
            whole: self,
            sum: 0,
        })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! parts {
    ($($trait:ident::$method:ident($($field:ident: $key:ty)?),)*) => {$(
        impl ser::$trait for &mut Hasher<'_> {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($field: $key,)? value: &T) -> Outcome {
                let [field, ..] = [$($field,)? ""];
                self.part(field, value)
            }

            $(
                /// Or else a value would hash the same in either of two fields that can be skipped.
                fn skip_field(&mut self, name: $key) -> Outcome {
                    ser::Serializer::serialize_str(&mut **self, name)
                }
            )?

            /// The end marker makes `[[1], []]` differ from `[[], [1]]`.
            #[inline(always)]
            fn end(self) -> Outcome {
                self.word(u64::MAX - 1)
            }
        }
    )*};
}

parts! {
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(key: &'static str),
    SerializeStructVariant::serialize_field(key: &'static str),
}

/// A list or a set that is being hashed. With one item, both give the same hash.
pub(crate) struct Items<'h, 'a> {
    whole: &'h mut Hasher<'a>,
    is_set: bool,
    sum: u64,
}

impl ser::SerializeSeq for Items<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        let weight = if self.is_set {
            1
        } else {
            0x9e37_79b9_7f4a_7c15
        };
        let item = Hasher::hash_part(self.whole.env, value);
        self.sum = self.sum.wrapping_mul(weight).wrapping_add(item);
        Ok(())
    }

    fn end(self) -> Outcome {
        self.whole.word(self.sum)
    }
}

/// A map that is being hashed. Its entries are summed, so their order does not matter.
pub(crate) struct Entries<'h, 'a> {
    whole: &'h mut Hasher<'a>,
    key: u64,
    sum: u64,
}

impl ser::SerializeMap for Entries<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.key = Hasher::hash_part(self.whole.env, key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        let value = Hasher::hash_part(self.whole.env, value);
        let entry = Hasher::hash_part(self.whole.env, &(self.key, value));
        self.sum = self.sum.wrapping_add(entry);
        Ok(())
    }

    fn end(self) -> Outcome {
        self.whole.word(self.sum)
    }
}
