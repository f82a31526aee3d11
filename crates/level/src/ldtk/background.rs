//! The image behind a level.

use super::{Importer, json, layers::empty_layer};
use crate::document::{Content, ImageData, LayerData, LooseTile};
use crate::picture::Picture;
use njin_core::{Rect, Result, Vec2, vec2};

/// No layer in the editor can have a space in its name.
const NAME: &str = "background image";
/// The most times that a picture is repeated over a level or an entity.
const MAX_COPIES: u32 = 65_536;

impl Importer<'_, '_> {
    pub(super) fn background(&mut self, level: &json::Level) -> Result<Option<LayerData>> {
        let Some(path) = &level.bg_rel_path else {
            return Ok(None);
        };
        let path = self.loader.sibling(path);
        let repeats = level.bg_pos.as_deref() == Some("Repeat");
        // The editor writes no place for a picture that it cannot find.
        if level.placement.is_none() && !(repeats && self.loader.assets.exists(&path)) {
            self.leftovers
                .note(format_args!("the editor did not find {}", path.display()));
            return Ok(None);
        }
        let picture = Picture::load(self.loader, &path, None)?;
        let whole = Rect::at(Vec2::ZERO, picture.size.as_vec2());
        let Some(placement) = level.placement.as_ref().filter(|_| !repeats) else {
            let area = Rect::new(0.0, 0.0, level.px_wid as f32, level.px_hei as f32);
            let anchor = (area.size() - whole.size()) * vec2(level.bg_pivot_x, level.bg_pivot_y);
            let mut layer = empty_layer(whole.width);
            let copies = repeat(whole, area, anchor.floor())?.into_iter();
            self.count_pieces(copies.len())?;
            layer.loose.extend(copies.map(|(source, place)| LooseTile {
                picture: picture.clone(),
                source,
                position: place.min(),
                flip_x: false,
                flip_y: false,
                opacity: 1.0,
            }));
            return Ok(Some(LayerData::new(NAME, Content::Tiles(layer))));
        };
        let [x, y, width, height] = placement.crop_rect;
        // Sources are whole texels, so the scale makes up for the rounding.
        let corner = vec2(x, y).round().max(Vec2::ZERO);
        let size = vec2(width, height)
            .round()
            .max(Vec2::ONE)
            .min(whole.size() - corner);
        if size.min_element() < 1.0 {
            return Err(format!(
                "`cropRect` is outside the {}x{} image",
                whole.width, whole.height
            )
            .into());
        }
        let image = ImageData {
            picture,
            source: Some(Rect::at(corner, size)),
            scale: Vec2::from(placement.scale) * vec2(width, height) / size,
            repeat_x: false,
            repeat_y: false,
        };
        let mut layer = LayerData::new(NAME, Content::Image(image));
        layer.offset = placement.top_left_px.into();
        Ok(Some(layer))
    }
}

/// The sources and places of the copies that fill `area`. One has its corner at `anchor`.
pub(super) fn repeat(source: Rect, area: Rect, anchor: Vec2) -> Result<Vec<(Rect, Rect)>> {
    let step = source.size();
    if step.min(area.size()).min_element() <= 0.0 {
        return Ok(Vec::new());
    }
    let start = area.min() - (area.min() - anchor).rem_euclid(step);
    let count = ((area.max() - start) / step).ceil().as_uvec2();
    if count.x.saturating_mul(count.y) > MAX_COPIES {
        return Err(format!(
            "it repeats {}x{} times, and the limit is {MAX_COPIES} in all",
            count.x, count.y
        )
        .into());
    }
    let copies = (0..count.x * count.y).map(|index| {
        let corner = start + vec2((index % count.x) as f32, (index / count.x) as f32) * step;
        let min = corner.max(area.min());
        let size = (corner + step).min(area.max()) - min;
        (
            Rect::at(source.min() + min - corner, size),
            Rect::at(min, size),
        )
    });
    Ok(copies.collect())
}
