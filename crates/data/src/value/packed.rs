//! Long lists of numbers of one type, held as their bytes. A `Value` for each would take up to
//! thirty-two times the memory.

use super::Value;
use base64::{Engine, display::Base64Display, prelude::BASE64_STANDARD};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::{fmt, sync::Arc};

/// Shorter lists stay readable in the file.
pub(super) const SHORTEST: usize = 32;

macro_rules! scalars {
    ($($scalar:ident $type:ident $variant:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Scalar {
            Bool,
            $($scalar,)*
        }

        impl Scalar {
            pub(super) fn of_tag(tag: &str) -> Option<Self> {
                [Self::Bool, $(Self::$scalar),*].into_iter().find(|it| it.tag() == tag)
            }

            fn tag(self) -> &'static str {
                match self {
                    Self::Bool => "$bool",
                    $(Self::$scalar => concat!("$", stringify!($type)),)*
                }
            }

            pub(super) fn size(self) -> usize {
                match self {
                    Self::Bool => 1,
                    $(Self::$scalar => size_of::<$type>(),)*
                }
            }

            /// Adds the little-endian bytes of `value`, which is of this type.
            pub(super) fn write(self, value: &Value, bytes: &mut Vec<u8>) {
                match (self, value) {
                    (Self::Bool, &Value::Bool(on)) => bytes.push(on.into()),
                    $((Self::$scalar, &Value::$variant(number)) => {
                        bytes.extend_from_slice(&(number as $type).to_le_bytes())
                    })*
                    _ => unreachable!("the writer notes the type of each scalar that it makes"),
                }
            }

            fn read(self, bytes: &[u8]) -> Option<Value> {
                Some(match self {
                    Self::Bool => Value::Bool(*bytes.first()? != 0),
                    $(Self::$scalar => {
                        Value::$variant($type::from_le_bytes(*bytes.first_chunk()?).into())
                    })*
                })
            }
        }
    };
}

scalars! {
    U8 u8 Int, U16 u16 Int, U32 u32 Int, U64 u64 Int,
    I8 i8 Int, I16 i16 Int, I32 i32 Int, I64 i64 Int,
    F32 f32 Float, F64 f64 Float,
}

/// The contents of [`Value::Packed`]: numbers of one type, held as bytes.
#[derive(Clone, PartialEq)]
pub struct Packed(Scalar, Arc<Vec<u8>>);

impl Packed {
    pub(super) fn new(scalar: Scalar, bytes: Vec<u8>) -> Self {
        Self(scalar, Arc::new(bytes))
    }

    pub(super) fn decode(scalar: Scalar, base64: &str) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(base64).ok()?;
        (bytes.len().is_multiple_of(scalar.size())).then(|| Self::new(scalar, bytes))
    }

    pub(super) fn len(&self) -> usize {
        self.1.len() / self.0.size()
    }

    pub(super) fn get(&self, index: usize) -> Option<Value> {
        self.0.read(self.1.get(index * self.0.size()..)?)
    }

    /// The numbers, as the items of a [`Value::List`].
    pub fn unpack(&self) -> Vec<Value> {
        (0..).map_while(|index| self.get(index)).collect()
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{} of {:?}]", self.len(), self.0)
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let text = Base64Display::new(&self.1, &BASE64_STANDARD);
        let mut table = to.serialize_map(Some(1))?;
        table.serialize_entry(self.0.tag(), &format_args!("{text}"))?;
        table.end()
    }
}
