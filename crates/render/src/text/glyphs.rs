//! Pictures of glyphs, kept in the atlas within a budget.

use super::{
    fonts::Fonts,
    raster::{GlyphKey, rasterise},
};
use crate::{Texture, TextureOptions, instance::Region, textures::Textures};
use njin_core::Vec2;
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;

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

#[derive(Default)]
pub(super) struct Glyphs {
    entries: FxHashMap<GlyphKey, Entry>,
    cost: u32,
    frame: u64,
    rasteriser: ScaleContext,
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
        key: GlyphKey,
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
