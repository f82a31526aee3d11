//! Stored pixels: decompressing them within bounds, and reading them as colours.

use super::chunks::Palette;
use flate2::bufread::ZlibDecoder;
use njin_core::{Result, UVec2};
use njin_render::Image;
use std::{borrow::Cow, io::Read};

pub(super) const CLEAR: [u8; 4] = [0; 4];

#[derive(Clone, Copy)]
pub(super) enum ColorMode {
    Rgba,
    Grey,
    Indexed { clear: u8 },
}

impl ColorMode {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }

    /// The colour of one of `pixels`. On a background layer no index is transparent.
    pub(super) fn color(
        self,
        pixels: &[u8],
        index: usize,
        palette: &Palette,
        background: bool,
    ) -> [u8; 4] {
        let at = index * self.bytes();
        let first = pixels[at];
        match self {
            Self::Rgba => [first, pixels[at + 1], pixels[at + 2], pixels[at + 3]],
            Self::Grey => [first, first, first, pixels[at + 1]],
            Self::Indexed { clear } if first == clear && !background => CLEAR,
            Self::Indexed { .. } => palette[usize::from(first)],
        }
    }
}

/// A grid of pixels or tiles as the file stores it.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub(super) size: UVec2,
    pub(super) bytes: &'a [u8],
    pub(super) compressed: bool,
}

impl<'a> Packed<'a> {
    pub(super) fn area(self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    /// Exactly `cell_bytes` for each cell. It never takes more memory than its size calls for.
    pub(super) fn unpack(self, cell_bytes: usize) -> Result<Cow<'a, [u8]>> {
        let (UVec2 { x, y }, limit) = (self.size, Image::MAX_PIXELS);
        if self.area() > limit {
            return Err(format!("{x}x{y} is past the limit of {limit} pixels").into());
        }
        let wanted = self.area() as usize * cell_bytes;
        let bytes = if self.compressed {
            let mut bytes = Vec::new();
            // One byte more reaches the checksum, or shows that there is too much.
            let mut stream = ZlibDecoder::new(self.bytes).take(wanted as u64 + 1);
            stream
                .read_to_end(&mut bytes)
                .map_err(|error| format!("the pixels are damaged: {error}"))?;
            Cow::Owned(bytes)
        } else {
            Cow::Borrowed(self.bytes)
        };
        if bytes.len() != wanted {
            return Err(format!("the pixels do not match their size, {x}x{y}").into());
        }
        Ok(bytes)
    }
}
