//! Pictures of glyphs, kept in the atlas within a budget.

use super::{colr, fonts::Fonts};
use crate::{Image, Texture, TextureOptions, instance::Region, textures::Textures};
use cosmic_text::{CacheKey, CacheKeyFlags, SwashCache, SwashContent, SwashImage};
use njin_core::{Color, IVec2, Vec2, ivec2, uvec2, vec2};
use rustc_hash::FxHashMap;

/// Past this number of pixels (half an atlas page), glyphs that the last frame did not draw are dropped.
const BUDGET: u32 = 1 << 21;
/// Past this number, which only a single frame can reach, further glyphs are not drawn.
const LIMIT: u32 = 8 * BUDGET;
/// What an entry costs besides its pixels, so that blank and tiny glyphs are bounded too.
const OVERHEAD: u32 = 128;

struct Entry {
    /// With its top left corner, from the pen. A space has none.
    picture: Option<(Vec2, Texture)>,
    cost: u32,
    used_in: u64,
}

pub(super) struct Glyphs {
    entries: FxHashMap<CacheKey, Entry>,
    cost: u32,
    frame: u64,
    rasteriser: SwashCache,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self {
            entries: FxHashMap::default(),
            cost: 0,
            frame: 0,
            rasteriser: SwashCache::new(),
        }
    }
}

impl Glyphs {
    pub(super) fn begin_frame(&mut self, textures: &mut Textures) {
        if self.cost > BUDGET {
            for (_, entry) in self
                .entries
                .extract_if(|_, entry| entry.used_in < self.frame)
            {
                self.cost -= entry.cost;
                if let Some((_, texture)) = entry.picture {
                    textures.remove_unbatched(texture);
                }
            }
        }
        self.frame += 1;
    }

    pub(super) fn texture_count(&self) -> usize {
        self.entries
            .values()
            .filter(|entry| entry.picture.is_some())
            .count()
    }

    /// The top left corner of a glyph's picture, from the pen, and where the picture is.
    pub(super) fn get(
        &mut self,
        key: CacheKey,
        fonts: &mut Fonts,
        textures: &mut Textures,
    ) -> Option<(Vec2, Region)> {
        if self.cost > LIMIT && !self.entries.contains_key(&key) {
            return None;
        }
        let entry = self.entries.entry(key).or_insert_with(|| {
            let mut cost = OVERHEAD;
            let picture =
                rasterise(key, fonts, &mut self.rasteriser).and_then(|(corner, image)| {
                    let size = image.size();
                    let texture = textures
                        .add(size, Some(image), TextureOptions::new())
                        .ok()?;
                    cost += size.element_product();
                    Some((corner.as_vec2(), texture))
                });
            self.cost += cost;
            Entry {
                picture,
                cost,
                used_in: 0,
            }
        });
        entry.used_in = self.frame;
        let (corner, texture) = entry.picture?;
        Some((corner, *textures.region(texture)?))
    }
}

/// A glyph's top left corner, from the pen, and its picture. A space has none.
fn rasterise(key: CacheKey, fonts: &mut Fonts, swash: &mut SwashCache) -> Option<(IVec2, Image)> {
    let font = fonts.system.get_font(key.font_id, key.font_weight)?;
    let pen = vec2(key.x_bin.as_float(), key.y_bin.as_float());
    let size = f32::from_bits(key.font_size_bits);
    if let Some(paint) = fonts.painter
        && colr::is_painted(font.data(), key.glyph_id)
    {
        return paint(font.data(), key.glyph_id, size, pen);
    }
    let raster = swash.get_image_uncached(&mut fonts.system, key);
    let raster = raster.filter(|raster| !raster.data.is_empty())?;
    let image = bordered(&raster, key.flags.contains(CacheKeyFlags::PIXEL_FONT));
    Some((
        ivec2(raster.placement.left, -raster.placement.top) - 1,
        image,
    ))
}

/// The glyph inside one clear pixel, which keeps its edges soft when it is turned or enlarged.
fn bordered(raster: &SwashImage, unsmoothed: bool) -> Image {
    let size = uvec2(raster.placement.width, raster.placement.height) + 2;
    let blank = vec![Color::TRANSPARENT.to_rgba8(); size.element_product() as usize];
    let mut image = Image::from_pixels(size, blank);
    let width = size.x as usize;
    let inside = image
        .pixels_mut()
        .chunks_mut(width)
        .skip(1)
        .flat_map(|row| &mut row[1..width - 1]);
    if raster.content == SwashContent::Mask {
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
