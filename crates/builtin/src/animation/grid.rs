use super::{
    SpriteSheet,
    sheet::{Frame, SheetData, USUAL_DURATION},
};
use njin_core::{Rect, Result, UVec2, uvec2};
use njin_render::Texture;

/// How a texture is cut into equal frames, which are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct SheetGrid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
}

impl SheetGrid {
    /// Frames of this size in pixels, side by side.
    pub const fn new(width: u32, height: u32) -> Self {
        Self {
            cell: uvec2(width, height),
            margin: 0,
            spacing: 0,
        }
    }

    /// Skips this many pixels at the left and the top. The other two sides need no margin.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Skips this many pixels between frames.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    pub(super) fn cut(self, texture: Texture, size: UVec2) -> Result<SpriteSheet> {
        let Self {
            cell,
            margin,
            spacing,
        } = self;
        let first_end = cell.saturating_add(UVec2::splat(margin));
        if cell.min_element() == 0 || first_end.cmpgt(size).any() {
            return Err(format!(
                "a {}x{} texture holds no frame of {}x{} after a margin of {margin}",
                size.x, size.y, cell.x, cell.y
            )
            .into());
        }
        let pitch = cell.saturating_add(UVec2::splat(spacing));
        let counts = (size - first_end) / pitch + 1;
        let (count, limit) = (counts.element_product(), SpriteSheet::MAX_FRAMES);
        if count as usize > limit {
            return Err(format!("the grid has {count} frames, but the limit is {limit}").into());
        }
        let frames = (0..count).map(|index| {
            let corner = uvec2(index % counts.x, index / counts.x) * pitch + margin;
            Frame::untrimmed(
                texture,
                Rect::at(corner.as_vec2(), cell.as_vec2()),
                USUAL_DURATION,
            )
        });
        Ok(SheetData::new(None, frames.collect()).finish())
    }
}
