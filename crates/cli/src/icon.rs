//! Turns the game's PNG into each platform's kind of icon.

use anyhow::{Context, Result};
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};
use std::io::Cursor;

pub(crate) struct Icon {
    /// The file as it was.
    pub(crate) png: Vec<u8>,
    square: RgbaImage,
}

impl Icon {
    pub(crate) fn decode(png: &[u8]) -> Result<Self> {
        let picture = image::load_from_memory_with_format(png, ImageFormat::Png);
        let picture = picture.context("it is not a whole PNG")?.into_rgba8();
        let side = picture.width().max(picture.height());
        let margin = |length| i64::from((side - length) / 2);
        let mut square = RgbaImage::new(side, side);
        let (left, top) = (margin(picture.width()), margin(picture.height()));
        imageops::replace(&mut square, &picture, left, top);
        let png = png.to_vec();
        Ok(Self { png, square })
    }

    fn resized(&self, side: u32) -> Result<Vec<u8>> {
        // A small icon is likely pixel art, so it grows by whole pixels first.
        let whole = self.square.width() * side.div_ceil(self.square.width());
        let mut picture = imageops::resize(&self.square, whole, whole, FilterType::Nearest);
        if whole != side {
            // Blending by alpha keeps the colour of invisible pixels out of the edges.
            scale_colors(&mut picture, |alpha| alpha);
            picture = imageops::resize(&picture, side, side, FilterType::Triangle);
            scale_colors(&mut picture, |alpha| 1.0 / alpha.max(f32::MIN_POSITIVE));
        }
        let mut png = Vec::new();
        picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        Ok(png)
    }

    /// For Windows: a directory, and then a PNG for each size.
    pub(crate) fn ico(&self) -> Result<Vec<u8>> {
        const SIDES: [u32; 5] = [256, 64, 48, 32, 16];
        let (mut directory, mut pictures) = (vec![0, 0, 1, 0, SIDES.len() as u8, 0], Vec::new());
        for side in SIDES {
            let png = self.resized(side)?;
            let offset = 6 + 16 * SIDES.len() + pictures.len();
            // 256 is written as 0. Then no palette, one plane and 32 bits a pixel.
            directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend((png.len() as u32).to_le_bytes());
            directory.extend((offset as u32).to_le_bytes());
            pictures.extend(png);
        }
        Ok([directory, pictures].concat())
    }

    /// For macOS: a tagged PNG for each size.
    pub(crate) fn icns(&self) -> Result<Vec<u8>> {
        let tagged = |tag: &str, data: &[u8]| {
            [tag.as_bytes(), &(data.len() as u32 + 8).to_be_bytes(), data].concat()
        };
        let mut pictures = Vec::new();
        for (tag, side) in [
            ("ic11", 32),
            ("ic12", 64),
            ("ic07", 128),
            ("ic08", 256),
            ("ic09", 512),
        ] {
            pictures.extend(tagged(tag, &self.resized(side)?));
        }
        Ok(tagged("icns", &pictures))
    }
}

fn scale_colors(picture: &mut RgbaImage, factor_for_alpha: fn(f32) -> f32) {
    for pixel in picture.pixels_mut() {
        let factor = factor_for_alpha(f32::from(pixel[3]) / 255.0);
        for channel in &mut pixel.0[..3] {
            *channel = (f32::from(*channel) * factor).round() as u8;
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use image::Rgba;

    /// Red beside invisible green.
    pub(crate) fn two_pixels() -> Icon {
        let pixels = vec![255, 0, 0, 255, 0, 255, 0, 0];
        let mut png = Cursor::new(Vec::new());
        let picture = RgbaImage::from_raw(2, 1, pixels).unwrap();
        picture.write_to(&mut png, ImageFormat::Png).unwrap();
        Icon::decode(png.get_ref()).unwrap()
    }

    fn decoded(png: &[u8]) -> RgbaImage {
        image::load_from_memory(png).unwrap().into_rgba8()
    }

    #[test]
    fn a_small_icon_grows_sharp_and_square() {
        let picture = decoded(&two_pixels().resized(32).unwrap());
        assert_eq!(picture[(15, 15)], Rgba([255, 0, 0, 255]));
        assert_eq!((picture[(16, 15)][3], picture[(15, 16)][3]), (0, 0));
    }

    #[test]
    fn invisible_colour_does_not_tint_the_edges() {
        let picture = decoded(&two_pixels().resized(1).unwrap());
        assert_eq!(picture[(0, 0)].0[..3], [255, 0, 0]);
    }

    #[test]
    fn the_lengths_in_an_icns_lead_from_picture_to_picture() {
        let icns = two_pixels().icns().unwrap();
        let length = |at: &[u8]| u32::from_be_bytes(at[4..8].try_into().unwrap()) as usize;
        assert_eq!((&icns[..4], length(&icns)), (&b"icns"[..], icns.len()));
        let (mut rest, mut sides) = (&icns[8..], Vec::new());
        while !rest.is_empty() {
            sides.push(decoded(&rest[8..length(rest)]).width());
            rest = &rest[length(rest)..];
        }
        assert_eq!(sides, [32, 64, 128, 256, 512]);
    }
}
