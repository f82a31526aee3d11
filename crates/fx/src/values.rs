//! Ranges and curves, and how files write them.

use njin_core::{Color, Lerp, Rng};
use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, marker::PhantomData, ops::Range};

const MAX_KEYS: usize = 8;

/// A range from which each particle picks a random value. A number and `min..max` both convert into
/// it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between {
    pub(crate) min: f32,
    pub(crate) max: f32,
}

impl Between {
    #[inline]
    pub(crate) fn pick(self, rng: &mut Rng) -> f32 {
        self.min + (self.max - self.min) * rng.f32()
    }
}

impl From<f32> for Between {
    fn from(value: f32) -> Self {
        (value..value).into()
    }
}

impl From<Range<f32>> for Between {
    fn from(range: Range<f32>) -> Self {
        Self {
            min: range.start,
            max: range.end,
        }
    }
}

/// Values spaced evenly over a particle's life. Made from one value or an array of 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LifeCurve<T> {
    keys: [T; MAX_KEYS],
    len: usize,
}

impl<T: Lerp> LifeCurve<T> {
    fn of(keys: &[T]) -> Self {
        Self {
            keys: std::array::from_fn(|index| keys[index.min(keys.len() - 1)]),
            len: keys.len(),
        }
    }

    pub(crate) fn keys(&self) -> &[T] {
        &self.keys[..self.len]
    }

    /// `life` goes from 0 to 1.
    pub(crate) fn at(&self, life: f32) -> T {
        let last = self.len - 1;
        let place = life * last as f32;
        let before = (place as usize).min(last);
        self.keys[before].lerp(self.keys[(before + 1).min(last)], place - before as f32)
    }
}

impl<T: Lerp> From<T> for LifeCurve<T> {
    fn from(value: T) -> Self {
        Self::of(&[value])
    }
}

impl<T: Lerp, const N: usize> From<[T; N]> for LifeCurve<T> {
    fn from(keys: [T; N]) -> Self {
        const { assert!(N >= 1 && N <= MAX_KEYS, "a curve has 1 to 8 values") };
        Self::of(&keys)
    }
}

/// Reads one value, or a list of 1 to `most`.
struct OneOrList<T> {
    expected: &'static str,
    most: usize,
    item: PhantomData<T>,
}

fn one_or_list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
    expected: &'static str,
    most: usize,
) -> Result<Vec<T>, D::Error> {
    from.deserialize_any(OneOrList {
        expected,
        most,
        item: PhantomData,
    })
}

macro_rules! visit_one {
    ($($visit:ident $type:ty,)*) => {$(
        fn $visit<E: Error>(self, value: $type) -> Result<Vec<T>, E> {
            Ok(vec![T::deserialize(IntoDeserializer::<E>::into_deserializer(value))?])
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.expected)
    }

    visit_one! { visit_i64 i64, visit_u64 u64, visit_f64 f64, visit_str &str, }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == self.most {
                let expected = self.expected;
                return Err(Error::custom(format!(
                    "too many values, expected {expected}"
                )));
            }
            items.push(item);
        }
        if items.is_empty() {
            return Err(Error::invalid_length(0, &self));
        }
        Ok(items)
    }
}

impl<'de> Deserialize<'de> for Between {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let ends: Vec<f32> = one_or_list(from, "a number or [min, max]", 2)?;
        Ok((ends[0]..ends[ends.len() - 1]).into())
    }
}

impl Serialize for Between {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [self.min, self.max].serialize(to)
    }
}

impl<'de> Deserialize<'de> for LifeCurve<f32> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        one_or_list(from, "a number or a list of 1 to 8", MAX_KEYS).map(|keys| Self::of(&keys))
    }
}

impl<'de> Deserialize<'de> for LifeCurve<Color> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        one_or_list(from, "a colour or a list of 1 to 8", MAX_KEYS).map(|keys| Self::of(&keys))
    }
}

impl<T: Lerp + Serialize> Serialize for LifeCurve<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(to)
    }
}
