//! Serde for sprites and handles.
//!
//! A handle is a named newtype around a number that holds for one run only. `njin-data` knows the
//! names, and puts the asset's path in the number's place.

use crate::{Font, Shader, Sprite, Texture};
use njin_core::Slot;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

macro_rules! handles {
    ($($handle:ident $name:literal,)*) => {$(
        #[doc(hidden)]
        impl $handle {
            pub const SERDE_NAME: &str = $name;

            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            pub fn from_bits(bits: u64) -> Option<Self> {
                Slot::from_bits(bits).map(Self)
            }
        }

        impl Serialize for $handle {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_newtype_struct($name, &self.to_bits())
            }
        }

        impl<'de> Deserialize<'de> for $handle {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(rename = $name)]
                struct Bits(u64);
                let Bits(bits) = Bits::deserialize(deserializer)?;
                Self::from_bits(bits).ok_or_else(|| Error::custom("not a handle"))
            }
        }
    )*};
}

handles! {
    Texture "njin::Texture",
    Shader "njin::Shader",
    Font "njin::Font",
}

pub(crate) fn plain_sprite() -> Sprite {
    Sprite::new(Texture::WHITE)
}

/// Three bytes, written as any other colour is.
pub(crate) mod rgb {
    use njin_core::Color;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(rgb: &[u8; 3], to: S) -> Result<S::Ok, S::Error> {
        Color::rgb8(rgb[0], rgb[1], rgb[2]).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u8; 3], D::Error> {
        let [r, g, b, _] = Color::deserialize(from)?.to_rgba8();
        Ok([r, g, b])
    }
}
