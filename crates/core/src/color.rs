#[cfg(feature = "serde")]
mod text;

/// An sRGB colour with straight (not premultiplied) alpha. Channels run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

#[expect(missing_docs, reason = "the names are the descriptions")]
impl Color {
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const GRAY: Self = Self::hex(0x808080);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const RED: Self = Self::hex(0xff0000);
    pub const GREEN: Self = Self::hex(0x00ff00);
    pub const BLUE: Self = Self::hex(0x0000ff);
    pub const YELLOW: Self = Self::hex(0xffff00);
    pub const CYAN: Self = Self::hex(0x00ffff);
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    pub const ORANGE: Self = Self::hex(0xffa500);
}

impl Color {
    /// Opaque, from channels of 0 to 1.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// From channels of 0 to 1.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// Opaque, from channels of 0 to 255.
    pub const fn rgb8(r: u8, g: u8, b: u8) -> Self {
        Self::rgba8(r, g, b, 255)
    }

    /// From channels of 0 to 255.
    pub const fn rgba8(r: u8, g: u8, b: u8, a: u8) -> Self {
        const fn unit(channel: u8) -> f32 {
            channel as f32 / 255.0
        }
        Self::rgba(unit(r), unit(g), unit(b), unit(a))
    }

    /// Opaque, from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb8(r, g, b)
    }

    /// Opaque, from a hue in turns (0 and 1 are red), a saturation and a value.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |offset: f32| {
            let sector = (hue * 6.0 + offset).rem_euclid(6.0);
            value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// The same with another opacity.
    #[must_use]
    pub const fn alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Red, green, blue and alpha, clamped and rounded to 0 to 255.
    pub fn to_rgba8(self) -> [u8; 4] {
        self.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

impl Default for Color {
    /// White, which leaves a picture as it is when used as a tint.
    fn default() -> Self {
        Self::WHITE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_round_trip_and_excess_is_clamped() {
        for byte in 0..=255 {
            assert_eq!(
                Color::rgba8(byte, 0, 255, byte).to_rgba8(),
                [byte, 0, 255, byte]
            );
        }
        assert_eq!(Color::rgb(-1.0, 2.0, f32::NAN).to_rgba8(), [0, 255, 0, 255]);
    }

    #[test]
    fn hues_go_round_from_red() {
        let hues = [0.0, 1.0 / 6.0, 1.0 / 3.0, -1.0 / 3.0].map(|hue| Color::hsv(hue, 1.0, 1.0));
        let named = [Color::RED, Color::YELLOW, Color::GREEN, Color::BLUE];
        assert_eq!(hues.map(Color::to_rgba8), named.map(Color::to_rgba8));
    }
}
