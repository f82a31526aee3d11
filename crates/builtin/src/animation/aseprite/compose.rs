//! Flattens the layers of a frame into one picture.

use super::{
    blend::blend,
    chunks::Palette,
    document::{Cel, Content, Document, Layer, TileFormat},
    pixels::{CLEAR, Packed},
};
use aseprite_loader::binary::{blend_mode::BlendMode, chunks::tileset::TilesetFlags};
use njin_core::{Color, IVec2, Result, UVec2, uvec2};
use njin_render::Image;
use std::{borrow::Cow, collections::BTreeMap};

/// The most pixels unpacked and drawn for one file, since links let a small file ask for any number.
const MAX_WORK: u64 = 1 << 30;

pub(super) struct Composer<'a> {
    document: &'a Document<'a>,
    palette: Palette,
    /// The tilesets that have been unpacked, by id.
    tilesets: BTreeMap<u32, Cow<'a, [u8]>>,
    tileset_pixels: u64,
    work: u64,
}

impl<'a> Composer<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self {
            document,
            palette: [CLEAR; 256],
            tilesets: BTreeMap::new(),
            tileset_pixels: 0,
            work: 0,
        }
    }

    /// Frames must be asked for in order, because each may change the palette.
    pub(super) fn frame(&mut self, index: usize) -> Result<Image> {
        let frame = &self.document.frames[index];
        let mut changes = frame.palette_changes.iter();
        changes
            .try_for_each(|change| change.apply(&mut self.palette))
            .and_then(|()| self.flatten(&frame.cels.values().collect::<Vec<_>>(), 0))
            .map_err(|error| error.context(format_args!("frame {index}")))
    }

    /// Draws `cels`, which are in the order of their layers and share `depth` groups.
    fn flatten(&mut self, cels: &[&Cel<'a>], depth: usize) -> Result<Image> {
        let Document { layers, size, .. } = self.document;
        let group_of = |cel: &Cel| layers[cel.layer].groups.get(depth).copied();
        let same_group = |a: &&Cel, b: &&Cel| group_of(a).is_some() && group_of(a) == group_of(b);
        let mut parts: Vec<_> = cels.chunk_by(same_group).collect();
        parts.sort_by_key(|part| match group_of(part[0]) {
            Some(group) => (group as i64, 0),
            None => (
                part[0].layer as i64 + i64::from(part[0].z_index),
                part[0].z_index,
            ),
        });

        self.spend(self.document.area())?;
        let mut canvas = Image::filled(size.x, size.y, Color::TRANSPARENT);
        for part in parts {
            if let Some(group) = group_of(part[0]) {
                let picture = self.flatten(part, depth + 1)?;
                let color = |at: UVec2| picture.pixel(at.x, at.y);
                paint(&mut canvas, &layers[group], 255, IVec2::ZERO, *size, color)?;
            } else {
                let name = layers[part[0].layer].name;
                self.draw_cel(&mut canvas, part[0])
                    .map_err(|error| error.context(format_args!("layer {name:?}")))?;
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&mut self, canvas: &mut Image, cel: &Cel<'a>) -> Result {
        let (layer, mode) = (&self.document.layers[cel.layer], self.document.mode);
        match cel.content {
            Content::Picture(picture) => {
                self.spend(picture.area())?;
                let pixels = picture.unpack(mode.bytes())?;
                paint(canvas, layer, cel.opacity, cel.at, picture.size, |at| {
                    mode.color(
                        &pixels,
                        index(at, picture.size),
                        &self.palette,
                        layer.background,
                    )
                })
            }
            Content::Tiles(map, format) => self.draw_tiles(canvas, cel, map, format),
        }
    }

    fn draw_tiles(
        &mut self,
        canvas: &mut Image,
        cel: &Cel,
        map: Packed,
        format: TileFormat,
    ) -> Result {
        let Document {
            layers,
            tilesets,
            mode,
            ..
        } = self.document;
        let layer = &layers[cel.layer];
        let tileset = layer.tileset.and_then(|id| tilesets.get(&id));
        let tileset = tileset.ok_or("its tileset does not exist")?;
        let tile = uvec2(tileset.width.into(), tileset.height.into());
        if !self.tilesets.contains_key(&tileset.id) {
            let tiles = tileset.tiles.as_ref();
            let strip = Packed {
                size: uvec2(tile.x, tile.y.saturating_mul(tileset.number_of_tiles)),
                bytes: tiles
                    .ok_or("its tileset is in another file, which is not supported")?
                    .data,
                compressed: true,
            };
            let limit = Image::MAX_PIXELS;
            self.tileset_pixels += strip.area();
            if self.tileset_pixels > limit {
                return Err(format!("the tilesets are past the limit of {limit} pixels").into());
            }
            self.tilesets
                .insert(tileset.id, strip.unpack(mode.bytes())?);
        }
        self.spend(map.area() + self.document.area())?;
        let (cells, pixels) = (map.unpack(format.bytes)?, &self.tilesets[&tileset.id]);
        let first = u32::from(tileset.flags.contains(TilesetFlags::TILE_0_EMPTY));

        paint(canvas, layer, cel.opacity, cel.at, map.size * tile, |at| {
            let cell = &cells[index(at / tile, map.size) * format.bytes..][..format.bytes];
            let cell = cell
                .iter()
                .rfold(0, |cell, byte| cell << 8 | u32::from(*byte));
            let (id, mut inside) = (cell & format.id, at % tile);
            // The flips are undone in reverse: a tile is flipped diagonally first.
            if cell & format.flip_x != 0 {
                inside.x = tile.x - 1 - inside.x;
            }
            if cell & format.flip_y != 0 {
                inside.y = tile.y - 1 - inside.y;
            }
            if cell & format.flip_diagonal != 0 {
                inside = uvec2(inside.y, inside.x);
            }
            if !(first..tileset.number_of_tiles).contains(&id) || inside.cmpge(tile).any() {
                return CLEAR;
            }
            let on_strip = inside + uvec2(0, id * tile.y);
            mode.color(
                pixels,
                index(on_strip, tile),
                &self.palette,
                layer.background,
            )
        })
    }

    fn spend(&mut self, pixels: u64) -> Result {
        self.work += pixels;
        if self.work > MAX_WORK {
            return Err(format!("the cels are past the limit of {MAX_WORK} pixels in all").into());
        }
        Ok(())
    }
}

fn index(at: UVec2, size: UVec2) -> usize {
    at.y as usize * size.x as usize + at.x as usize
}

/// Blends a picture of `size`, whose pixels `color` gives, onto the canvas.
fn paint(
    canvas: &mut Image,
    layer: &Layer,
    opacity: u8,
    at: IVec2,
    size: UVec2,
    color: impl Fn(UVec2) -> [u8; 4],
) -> Result {
    if matches!(layer.blend, BlendMode::Unknown(_)) {
        return Err("a layer has an unknown blend mode".into());
    }
    let opacity = f32::from(opacity) * f32::from(layer.opacity) / (255.0 * 255.0);
    let bounds = canvas.size();
    let (start, end) = (
        at.max(IVec2::ZERO),
        at.saturating_add_unsigned(size).min(bounds.as_ivec2()),
    );
    let pixels = canvas.pixels_mut();
    for y in start.y..end.y {
        for x in start.x..end.x {
            let under = &mut pixels[y as usize * bounds.x as usize + x as usize];
            let over = color(uvec2((x - at.x) as u32, (y - at.y) as u32));
            *under = blend(layer.blend, *under, over, opacity);
        }
    }
    Ok(())
}
