//! Text: fonts, cached layouts and cached glyph pictures.

mod bidi;
mod brush;
mod colr;
mod fonts;
mod glyphs;
mod layout;
mod raster;

use crate::{
    Font,
    error::Result,
    instance::{Region, flags},
    text_style::{Mark, Placement, SpanKind, SpanStyle, Spanned, TextStyle},
    textures::Textures,
};
use cosmic_text::{CacheKey, CacheKeyFlags, fontdb::Weight};
use fonts::Fonts;
use glyphs::Glyphs;
use layout::{Glyph, Layouts};
use njin_core::{Rect, Rng, Vec2, math, vec2};
use raster::GlyphKey;

/// Larger glyphs are drawn enlarged from this size, in pixels.
const MAX_RASTER_SIZE: f32 = 512.0;
/// Sizes are rounded to this, so that text that grows smoothly reuses its glyphs.
const SIZE_STEP: f32 = 0.25;
/// Above this size in pixels, nobody sees a glyph move by a fraction of a pixel.
const MAX_SUBPIXEL_SIZE: f32 = 48.0;
/// An outline is no wider than this, in pixels of its picture.
const MAX_GROWTH: f32 = 64.0;
/// How far above the baseline the middle of an icon or a keycap is, in ems.
const MIDDLE: f32 = 0.36;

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

    /// Calls `emit` with the span, the rectangle and the picture of each thing that shows.
    pub(crate) fn place(
        &mut self,
        text: Spanned,
        style: &TextStyle,
        placement: &Placement,
        textures: &mut Textures,
        mut emit: impl FnMut(usize, Rect, Mark),
    ) {
        let layout = self.layouts.get(text, style, &mut self.fonts);
        let top_left =
            placement.position + layout.size * (vec2(style.align.anchor(), 0.0) - placement.origin);
        for run in (layout.glyphs).chunk_by(|a, b| (a.span, a.line) == (b.span, b.line)) {
            let (index, line) = (run[0].span, top_left + run[0].line);
            let span = &text.spans[index];
            let size = style.size_of(&span.style);
            let grid = Grid::new(size, style.pixelated, placement);
            let pen_of = |glyph: &Glyph| {
                let moved = motion(&span.style, glyph.graphemes.start, placement.time) * size;
                grid.snap(line + moved)
            };
            if !matches!(span.kind, SpanKind::Text) && run[0].graphemes.start < placement.reveal {
                let width = run.iter().map(|glyph| glyph.advance).sum();
                let left_middle = pen_of(&run[0]) + vec2(run[0].offset.x, -MIDDLE * size);
                let corner = grid.snap(left_middle - vec2(0.0, size / 2.0));
                emit(index, Rect::at(corner, vec2(width, size)), Mark::Room);
            }
            if matches!(span.kind, SpanKind::Icon(..)) {
                continue;
            }
            // No glyph reaches further than this from its pen, so those out of view are not rasterised.
            let near_view = placement.visible.grown(4.0 * size + placement.grown);
            let shows = |glyph: &&Glyph| {
                glyph.graphemes.start < placement.reveal && near_view.contains(line + glyph.offset)
            };
            for glyph in run.iter().filter(shows) {
                let (plain, whole) = grid.key(glyph);
                let key = GlyphKey {
                    plain,
                    bold: style.bold || span.style.bold,
                    italic: style.italic || span.style.italic,
                    grown: ((placement.grown * grid.scale).min(MAX_GROWTH) * 4.0).ceil() as u16,
                };
                let Some((corner, mut region)) = self.glyphs.get(key, &mut self.fonts, textures)
                else {
                    continue;
                };
                let corner = corner + whole + cut_ligature(glyph, placement.reveal, &mut region);
                let corner = pen_of(glyph) + corner / grid.scale;
                region.flags = grid.filter;
                let rect = Rect::at(corner, region.size / grid.scale);
                emit(index, rect, Mark::Glyph(&region));
            }
        }
    }
}

/// How far a grapheme is from its place, in ems.
fn motion(style: &SpanStyle, grapheme: usize, time: f32) -> Vec2 {
    const WAVE_SPEED: f32 = 6.0;
    const WAVE_STEP: f32 = 0.6;
    const SHAKES_PER_SECOND: f32 = 20.0;
    let mut offset = Vec2::ZERO;
    if style.wave != 0.0 {
        offset.y = style.wave * math::sin(grapheme as f32 * WAVE_STEP - time * WAVE_SPEED);
    }
    if style.shake != 0.0 {
        let mut rng = Rng::new((grapheme as u64) << 32 | (time * SHAKES_PER_SECOND) as u64);
        offset += style.shake * vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0));
    }
    offset
}

/// Narrows a ligature's picture to the share of its graphemes that show. Returns how far its corner moves.
fn cut_ligature(glyph: &Glyph, reveal: usize, region: &mut Region) -> Vec2 {
    let hidden = glyph.graphemes.end.saturating_sub(reveal);
    let cut = (usize::from(region.texels[2]) * hidden / glyph.graphemes.len()) as u16;
    let from_left = cut * u16::from(glyph.right_to_left);
    region.texels[0] += from_left;
    region.texels[2] -= cut;
    region.size.x -= f32::from(cut);
    vec2(f32::from(from_left), 0.0)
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
    fn new(size: f32, pixelated: bool, placement: &Placement) -> Self {
        let (to_pixels, axes) = (placement.to_pixels, placement.to_pixels.matrix2);
        let wanted = match pixelated {
            true => 1.0,
            false => axes.x_axis.length().max(axes.y_axis.length()),
        };
        let scale = wanted.min(MAX_RASTER_SIZE / size);
        let size = (size * scale / SIZE_STEP).round().max(1.0) * SIZE_STEP;
        let upright = axes.x_axis.y == 0.0 && axes.x_axis.x == axes.y_axis.y && axes.x_axis.x > 0.0;
        let one_to_one = upright && placement.only_view && scale == wanted;
        let (origin, flags) = match pixelated {
            true => (Some(Vec2::ZERO), CacheKeyFlags::PIXEL_FONT),
            false => (
                one_to_one.then_some(to_pixels.translation),
                CacheKeyFlags::empty(),
            ),
        };
        let subpixel = !pixelated && size <= MAX_SUBPIXEL_SIZE;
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

    /// Which picture a glyph needs, and how many whole pixels from the start of its line that goes.
    fn key(&self, glyph: &Glyph) -> (CacheKey, Vec2) {
        let mut offset = glyph.offset * self.scale;
        offset.y = offset.y.round();
        if !self.subpixel {
            offset.x = offset.x.round();
        }
        let (offset, weight) = (offset.into(), Weight::NORMAL);
        let (key, x, y) =
            CacheKey::new(glyph.face, glyph.id, self.size, offset, weight, self.flags);
        (key, vec2(x as f32, y as f32))
    }

    fn snap(&self, point: Vec2) -> Vec2 {
        let snapped = |origin: Vec2| (point * self.scale + origin + 0.5).floor() - origin;
        self.origin
            .map_or(point, |origin| snapped(origin) / self.scale)
    }
}
