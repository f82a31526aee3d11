//! A colour in a file: `"#rrggbb"`, `"#rrggbbaa"`, or three or four channels from 0 to 1.

use super::Color;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [r, g, b, a] = self.to_rgba8();
        if !serializer.is_human_readable() || *self != Self::rgba8(r, g, b, a) {
            self.to_array().serialize(serializer)
        } else if a == u8::MAX {
            serializer.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}"))
        } else {
            serializer.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(ColorVisitor)
        } else {
            deserializer.deserialize_tuple(4, ColorVisitor)
        }
    }
}

struct ColorVisitor;

impl<'de> Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r##"a colour: "#rrggbb", "#rrggbbaa", or three or four numbers"##)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        let digits = text.strip_prefix('#');
        let digits = digits.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Color::hex(rgb)),
            Some((8, Ok(rgba))) => {
                let [r, g, b, a] = rgba.to_be_bytes();
                Ok(Color::rgba8(r, g, b, a))
            }
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut channels: A) -> Result<Color, A::Error> {
        let mut next = |count| {
            let channel = channels.next_element()?;
            channel.ok_or_else(|| de::Error::invalid_length(count, &self))
        };
        let color = Color::rgb(next(0)?, next(1)?, next(2)?);
        Ok(color.alpha(channels.next_element()?.unwrap_or(1.0)))
    }
}
