//! Colours in Tiled's files.

use njin_core::Color;
use serde::Deserialize;

/// A colour as Tiled writes it: alpha comes first, and the `#` is optional.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text);
        let argb = match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) => 0xff00_0000 | rgb,
            (8, Ok(argb)) => argb,
            _ => {
                return Err(format!(
                    "{text:?} is not a colour: write #RRGGBB or #AARRGGBB"
                ));
            }
        };
        let [alpha, red, green, blue] = argb.to_be_bytes();
        Ok(Self(Color::rgba8(red, green, blue, alpha)))
    }
}
