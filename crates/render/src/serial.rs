//! Serde for sprites and handles.

use crate::{Font, Shader, Sprite, Texture};

njin_core::serde_for_handles! {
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
