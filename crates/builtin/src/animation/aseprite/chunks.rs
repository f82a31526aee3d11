//! Splits a file into frames and chunks.
//!
//! aseprite-loader's own walk fails a whole file over a chunk that no picture needs, or a palette
//! of over 256 colours, so only its parsers of single chunks are used.

use aseprite_loader::binary::{
    chunks::{old_palette::parse_old_palette_chunk, palette::parse_palette_entry},
    errors::ParseResult,
};
use njin_core::Result;

const DAMAGED: &str = "the file is damaged or cut short";
const FRAME_MAGIC: u16 = 0xf1fa;

pub(super) type Palette = [[u8; 4]; 256];

/// What is left to read.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn parse<T>(&mut self, parser: fn(&'a [u8]) -> ParseResult<'a, T>) -> Result<T> {
        let (rest, value) = parser(self.0).map_err(|_| DAMAGED)?;
        self.0 = rest;
        Ok(value)
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..count).ok_or(DAMAGED)?)
    }

    pub(super) fn word(&mut self) -> Result<u16> {
        Ok(u16::from_le_bytes(self.take(2)?.try_into()?))
    }

    pub(super) fn dword(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into()?))
    }

    /// A frame's milliseconds, its number of chunks, and those chunks.
    pub(super) fn frame(&mut self) -> Result<(u16, u32, Self)> {
        let (magic, mut frame) = self.block()?;
        if magic != FRAME_MAGIC {
            return Err(DAMAGED.into());
        }
        let (old_count, milliseconds, _) = (frame.word()?, frame.word()?, frame.word()?);
        let count = match frame.dword()? {
            0 => old_count.into(),
            count => count,
        };
        Ok((milliseconds, count, frame))
    }

    /// The type and the content of a chunk or a frame.
    pub(super) fn block(&mut self) -> Result<(u16, Self)> {
        let size = self.dword()?.checked_sub(4).ok_or(DAMAGED)?;
        let mut block = Self(self.take(size as usize)?);
        Ok((block.word()?, block))
    }
}

/// A chunk that changes some colours.
#[derive(Clone, Copy)]
pub(super) enum PaletteChange<'a> {
    New(&'a [u8]),
    /// With the value of a full channel.
    Old(&'a [u8], u8),
}

impl PaletteChange<'_> {
    pub(super) fn apply(self, palette: &mut Palette) -> Result {
        match self {
            Self::New(bytes) => {
                let mut chunk = Reader(bytes);
                let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
                chunk.take(8)?;
                for index in first..=last.min(255) {
                    let color = chunk.parse(parse_palette_entry)?.color;
                    palette[index as usize] = [color.red, color.green, color.blue, color.alpha];
                }
            }
            Self::Old(bytes, full) => {
                let widen = |value: u8| (u16::from(value.min(full)) * 255 / u16::from(full)) as u8;
                let mut start = 0;
                for packet in Reader(bytes).parse(parse_old_palette_chunk)?.packets {
                    start += usize::from(packet.entries_to_skip);
                    for (entry, color) in palette.iter_mut().skip(start).zip(&packet.colors) {
                        *entry = [widen(color.red), widen(color.green), widen(color.blue), 255];
                    }
                    start += packet.colors.len();
                }
            }
        }
        Ok(())
    }
}
