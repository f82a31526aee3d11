//! Serde for the handles of other crates.

pub use serde;

/// Writes each handle, a newtype around a [`Slot`](crate::Slot), as a named newtype around a number
/// that holds for one run only. `njin-data` knows the names, and puts the asset's path in the
/// number's place.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_for_handles {
    ($($handle:ident $name:literal,)*) => {$(const _: () = {
        use $crate::handle::serde::{Deserialize, Deserializer, Serialize, Serializer, de};

        impl $handle {
            /// The name under which serde sees it.
            pub const SERDE_NAME: &str = $name;

            /// The handle as a number, which holds for this run only.
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The inverse of `to_bits`.
            pub fn from_bits(bits: u64) -> Option<Self> {
                $crate::Slot::from_bits(bits).map(Self)
            }
        }

        impl Serialize for $handle {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_newtype_struct($name, &self.to_bits())
            }
        }

        impl<'de> Deserialize<'de> for $handle {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(crate = "njin_core::handle::serde", rename = $name)]
                struct Bits(u64);
                let Bits(bits) = Bits::deserialize(from)?;
                Self::from_bits(bits).ok_or_else(|| de::Error::custom("not a handle"))
            }
        }
    };)*};
}
