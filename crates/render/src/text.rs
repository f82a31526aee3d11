//! Text: fonts, cached layouts and cached glyph pictures.

mod bidi;
mod brush;
mod colr;
mod fonts;
mod glyphs;
mod layout;

use crate::{
    Font,
    error::Result,
    instance::{Region, flags},
    text_style::{Placement, Spanned, TextStyle},
    textures::Textures,
};
use cosmic_text::{CacheKey, CacheKeyFlags, fontdb::Weight};
use fonts::Fonts;
use glyphs::Glyphs;
use layout::Layouts;
use njin_core::{Rect, Vec2, vec2};

/// Larger glyphs are drawn enlarged from this size, in pixels.
const MAX_RASTER_SIZE: f32 = 512.0;
/// Sizes are rounded to this, so that text that grows smoothly reuses its glyphs.
const SIZE_STEP: f32 = 0.25;
/// Above this size in pixels, nobody sees a glyph move by a fraction of a pixel.
const MAX_SUBPIXEL_SIZE: f32 = 48.0;

#[derive(Default)]
pub(crate) struct Typesetter {
    fonts: Fonts,
    layouts: Layouts,
    glyphs: Glyphs,
}

impl Typesetter {
    pub(crate) fn add_font(&mut self, bytes: Vec<u8>) -> Result<Font> {
        self.layouts.clear();
        self.fonts.add(bytes)
    }

    pub(crate) fn replace_font(&mut self, font: Font, bytes: Vec<u8>) -> Result {
        self.layouts.clear();
        self.fonts.replace(font, bytes)
    }

    pub(crate) fn remove_font(&mut self, font: Font) {
        self.layouts.clear();
        self.fonts.remove(font);
    }

    pub(crate) fn begin_frame(&mut self, textures: &mut Textures) {
        self.layouts.begin_frame();
        self.glyphs.begin_frame(textures);
    }

    pub(crate) fn glyph_count(&self) -> usize {
        self.glyphs.texture_count()
    }

    pub(crate) fn measure(&mut self, text: Spanned, style: &TextStyle) -> Vec2 {
        self.layouts.get(text, style, &mut self.fonts).size
    }

    /// Calls `emit` with the piece of the text, the rectangle and the picture of each glyph.
    pub(crate) fn place(
        &mut self,
        text: Spanned,
        style: &TextStyle,
        placement: &Placement,
        textures: &mut Textures,
        mut emit: impl FnMut(usize, Rect, &Region),
    ) {
        let layout = self.layouts.get(text, style, &mut self.fonts);
        let grid = Grid::new(style, placement);
        let top_left = placement.position - vec2(0.0, layout.size.y * placement.anchor_y);
        // No glyph reaches further than this from its pen, so those out of view are not rasterised.
        let near_view = placement.visible.grown(4.0 * style.size);
        for glyph in &layout.glyphs {
            let line = top_left + glyph.line;
            if !near_view.contains(line + glyph.offset) {
                continue;
            }
            let mut offset = glyph.offset * grid.scale;
            offset.y = offset.y.round();
            if !grid.subpixel {
                offset.x = offset.x.round();
            }
            let (key, x, y) = CacheKey::new(
                glyph.face,
                glyph.id,
                grid.size,
                offset.into(),
                Weight::NORMAL,
                grid.flags,
            );
            let Some((corner, mut region)) = self.glyphs.get(key, &mut self.fonts, textures) else {
                continue;
            };
            let corner = (corner + vec2(x as f32, y as f32)) / grid.scale;
            let rect = Rect::at(grid.snap(line) + corner, region.size / grid.scale);
            region.flags = grid.filter;
            emit(glyph.piece, rect, &region);
        }
    }
}

/// The pixels that a text's glyphs are rasterised on.
struct Grid {
    /// Pixels per unit.
    scale: f32,
    /// Where the origin lies on them, if lines can start on a whole pixel.
    origin: Option<Vec2>,
    size: f32,
    subpixel: bool,
    flags: CacheKeyFlags,
    filter: u8,
}

impl Grid {
    fn new(style: &TextStyle, placement: &Placement) -> Self {
        let to_pixels = placement.view.to_pixels;
        let wanted = if style.pixelated {
            1.0
        } else {
            placement.view.scale()
        };
        let scale = wanted.min(MAX_RASTER_SIZE / style.size);
        let size = (style.size * scale / SIZE_STEP).round().max(1.0) * SIZE_STEP;
        let upright = to_pixels.matrix2.x_axis.y == 0.0;
        let one_to_one = upright && placement.only_view && scale == wanted;
        let (origin, flags) = match style.pixelated {
            true => (Some(Vec2::ZERO), CacheKeyFlags::PIXEL_FONT),
            false => (
                one_to_one.then_some(to_pixels.translation),
                CacheKeyFlags::empty(),
            ),
        };
        let subpixel = !style.pixelated && size <= MAX_SUBPIXEL_SIZE;
        let filter = if origin.is_some() { 0 } else { flags::LINEAR };
        Self {
            scale,
            origin,
            size,
            subpixel,
            flags,
            filter,
        }
    }

    fn snap(&self, point: Vec2) -> Vec2 {
        let snapped = |origin: Vec2| (point * self.scale + origin + 0.5).floor() - origin;
        self.origin
            .map_or(point, |origin| snapped(origin) / self.scale)
    }
}
