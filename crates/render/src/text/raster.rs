//! Makes the picture of one glyph.

use super::{colr, fonts::Fonts, layout::BOLD_GROWTH};
use crate::Image;
use cosmic_text::{CacheKey, CacheKeyFlags};
use njin_core::{Color, IVec2, ivec2, uvec2, vec2};
use swash::{
    scale::{
        Render, ScaleContext, Source, StrikeWith,
        image::{Content, Image as Raster},
    },
    zeno::{Angle, Join, Stroke, Transform, Vector},
};

const ITALIC_DEGREES: f32 = 14.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub(super) plain: CacheKey,
    pub(super) bold: bool,
    pub(super) italic: bool,
    /// How far it is grown on every side, in quarters of a pixel.
    pub(super) grown: u16,
}

/// A glyph's top left corner, from the pen, and its picture. A space has none.
pub(super) fn rasterise(
    key: GlyphKey,
    fonts: &mut Fonts,
    context: &mut ScaleContext,
) -> Option<(IVec2, Image)> {
    let plain = key.plain;
    let font = fonts.system.get_font(plain.font_id, plain.font_weight)?;
    let pen = vec2(plain.x_bin.as_float(), plain.y_bin.as_float());
    let size = f32::from_bits(plain.font_size_bits);
    if let Some(paint) = fonts.painter
        && colr::is_painted(font.data(), plain.glyph_id)
    {
        return (key.grown == 0).then(|| paint(font.data(), plain.glyph_id, size, pen))?;
    }
    let face = font.as_swash();
    // The shaper measures a variable font at this weight.
    let regular = face.variations().normalized_coords([("wght", 400.0)]);
    let scaler = context.builder(face).size(size).hint(true);
    let mut scaler = scaler.normalized_coords(regular).build();
    let unsmoothed = plain.flags.contains(CacheKeyFlags::PIXEL_FONT);
    let growth = f32::from(key.bold) * BOLD_GROWTH * size;
    let slant = Transform::skew(Angle::from_degrees(ITALIC_DEGREES), Angle::ZERO);
    let mut render = Render::new(&[
        Source::ColorOutline(0),
        Source::ColorBitmap(StrikeWith::BestFit),
        Source::Outline,
    ]);
    // Emboldening also lifts the glyph, by as much as it thickens each edge.
    render
        .offset(Vector::new(pen.x, pen.y - growth / 2.0))
        .embolden(growth / 2.0)
        .transform(key.italic.then_some(slant));
    let mut raster = render.render(&mut scaler, plain.glyph_id)?;
    if key.grown > 0 {
        if raster.content != Content::Mask {
            return None;
        }
        let mut stroke = Stroke::new(f32::from(key.grown) / 2.0);
        render.style(*stroke.join(Join::Round));
        let edge = render.render(&mut scaler, plain.glyph_id)?;
        raster = filled(edge, &raster);
    }
    let corner = ivec2(raster.placement.left, -raster.placement.top) - 1;
    (!raster.data.is_empty()).then(|| (corner, bordered(&raster, unsmoothed)))
}

/// The band around a glyph's edge, with the glyph inside it.
fn filled(mut edge: Raster, inside: &Raster) -> Raster {
    let (outer, inner) = (edge.placement, inside.placement);
    for (index, &coverage) in (0..).zip(&inside.data) {
        let x = (index % inner.width).checked_add_signed(inner.left - outer.left);
        let y = (index / inner.width).checked_add_signed(outer.top - inner.top);
        if let (Some(x), Some(y)) = (x.filter(|&x| x < outer.width), y)
            && let Some(pixel) = edge.data.get_mut((y * outer.width + x) as usize)
        {
            *pixel = pixel.saturating_add(coverage);
        }
    }
    edge
}

/// The glyph inside one clear pixel, which keeps its edges soft when it is turned or enlarged.
fn bordered(raster: &Raster, unsmoothed: bool) -> Image {
    let size = uvec2(raster.placement.width, raster.placement.height) + 2;
    let blank = vec![Color::TRANSPARENT.to_rgba8(); size.element_product() as usize];
    let mut image = Image::from_pixels(size, blank);
    let width = size.x as usize;
    let inside = image
        .pixels_mut()
        .chunks_mut(width)
        .skip(1)
        .flat_map(|row| &mut row[1..width - 1]);
    if raster.content == Content::Mask {
        for (pixel, &coverage) in inside.zip(&raster.data) {
            let hard = if coverage < 128 { 0 } else { 255 };
            *pixel = [255, 255, 255, if unsmoothed { hard } else { coverage }];
        }
    } else {
        inside
            .zip(raster.data.as_chunks().0)
            .for_each(|(pixel, color)| *pixel = *color);
    }
    image
}
