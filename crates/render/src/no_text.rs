//! Replaces `text` when that feature is off: any bytes make a font, and text takes no room.

use crate::{
    Font,
    error::{RenderError, Result},
    text_style::{Mark, Placement, Spanned, TextStyle},
    textures::Textures,
};
use njin_core::{Rect, Slots, Vec2};

#[derive(Default)]
pub(crate) struct Typesetter(Slots<()>);

impl Typesetter {
    pub(crate) fn add_font(&mut self, _: Vec<u8>) -> Result<Font> {
        Ok(Font(self.0.insert(())))
    }

    pub(crate) fn replace_font(&mut self, font: Font, _: Vec<u8>) -> Result {
        self.0.get(font.0).ok_or(RenderError::Removed("font"))?;
        Ok(())
    }

    pub(crate) fn remove_font(&mut self, font: Font) {
        self.0.remove(font.0);
    }

    pub(crate) fn begin_frame(&mut self, _: &mut Textures) {}

    pub(crate) fn glyph_count(&self) -> usize {
        0
    }

    pub(crate) fn measure(&mut self, _: Spanned, _: &TextStyle) -> Vec2 {
        Vec2::ZERO
    }

    pub(crate) fn place(
        &mut self,
        _: Spanned,
        _: &TextStyle,
        _: &Placement,
        _: &mut Textures,
        _: impl FnMut(usize, Rect, Mark),
    ) {
    }
}
