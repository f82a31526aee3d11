//! A map's layers, with its groups flattened.

use super::{
    Importer, locate,
    model::{self, DrawOrder, LayerKind},
    number, object, point,
    projection::Projection,
    properties::inherit,
    tilesets::{Found, MAX_TILESETS, Tilesets, unflagged},
};
use crate::{
    RenderOrder, Tile,
    cells::Cells,
    document::{
        CellBudget, Content, ImageData, LayerData, MAX_DEPTH, MAX_LAYERS, MAX_OBJECTS, MAX_SIDE,
        Object, TileLayer, TilesetData,
    },
};
use njin_core::{Color, Error, IVec2, Rect, Result, Vec2, ivec2, uvec2};
use njin_render::Blend;
use std::{
    collections::BTreeSet,
    mem::take,
    path::{Path, PathBuf},
};

/// Tiled measures an infinite map in blocks of this many cells a side.
const BLOCK: i32 = 16;

fn in_layer(error: Error, file: &Path, layer: &model::Layer) -> Error {
    locate(error, file, layer.line, format!("layer {:?}", layer.name))
}

/// Refuses a map that is over a limit, before any of it is unpacked or any other file is read.
pub(super) fn check_sizes(file: &Path, map: &model::Map) -> Result {
    if !map.infinite {
        let fits = CellBudget::default().take(map.width.into(), map.height.into());
        fits.map_err(|error| error.context("the map's size"))?;
    }
    if map.tilesets.len() > MAX_TILESETS {
        return Err(format!("the map is over its limit of {MAX_TILESETS} tilesets").into());
    }
    let mut totals = Totals::default();
    let mut pending: Vec<_> = map.layers.iter().rev().map(|layer| (layer, 0)).collect();
    while let Some((layer, depth)) = pending.pop() {
        totals
            .add(layer, depth)
            .map_err(|error| in_layer(error, file, layer))?;
        pending.extend(layer.layers.iter().rev().map(|layer| (layer, depth + 1)));
    }
    Ok(())
}

#[derive(Default)]
struct Totals {
    cells: CellBudget,
    layers: usize,
    objects: usize,
}

impl Totals {
    fn add(&mut self, layer: &model::Layer, depth: usize) -> Result {
        self.layers += 1;
        self.objects += layer.objects.len();
        for (count, limit, what) in [
            (self.layers, MAX_LAYERS, "layers"),
            (self.objects, MAX_OBJECTS, "objects"),
            (depth, MAX_DEPTH, "groups inside one another"),
        ] {
            if count > limit {
                return Err(format!("the map is over its limit of {limit} {what}").into());
            }
        }
        if layer.data.is_some() {
            self.cells.take(layer.width.into(), layer.height.into())?;
        }
        for chunk in &layer.chunks {
            let (x, y, width, height) = (chunk.x, chunk.y, chunk.width, chunk.height);
            self.cells.take(width.into(), height.into())?;
            let reach = |start: i32, length| {
                start
                    .unsigned_abs()
                    .max((i64::from(start) + i64::from(length)).max(0) as u32)
            };
            if reach(x, width).max(reach(y, height)) > MAX_SIDE {
                return Err(format!(
                    "the chunk at ({x}, {y}) is over {MAX_SIDE} cells from the origin"
                )
                .into());
            }
        }
        Ok(())
    }
}

pub(super) struct Layers<'a, 'b, 'l> {
    importer: &'a mut Importer<'b, 'l>,
    file: PathBuf,
    projection: Projection,
    order: RenderOrder,
    infinite: bool,
    tilesets: Tilesets,
    /// The first and the last cell: the map's own, or if it is infinite, those in use so far.
    extent: Option<(IVec2, IVec2)>,
    object_ids: BTreeSet<u64>,
    /// The gids in cells so far that name no tile.
    deleted: BTreeSet<u32>,
    done: Vec<LayerData>,
}

impl<'a, 'b, 'l> Layers<'a, 'b, 'l> {
    pub(super) fn new(
        importer: &'a mut Importer<'b, 'l>,
        map: &model::Map,
        projection: Projection,
        tilesets: Tilesets,
    ) -> Self {
        let last = || (uvec2(map.width, map.height).as_ivec2() - 1).max(IVec2::ZERO);
        Self {
            file: importer.loader.path().into(),
            importer,
            projection,
            order: map.renderorder,
            infinite: map.infinite,
            tilesets,
            extent: (!map.infinite).then(|| (IVec2::ZERO, last())),
            object_ids: BTreeSet::new(),
            deleted: BTreeSet::new(),
            done: Vec::new(),
        }
    }

    pub(super) fn add_all(&mut self, layers: Vec<model::Layer>) -> Result {
        self.add_group(layers, &LayerData::new("", Content::Objects(Vec::new())))
    }

    /// Also gives what Tiled's image export covers: the cells, widened by offsets and by images.
    pub(super) fn finish(mut self) -> (Vec<TilesetData>, Vec<LayerData>, Rect) {
        let (first, last) = self.extent.unwrap_or_default();
        let cells = self.projection.bounds(first, last);
        let (mut min, mut max) = (cells.min(), cells.max());
        let (mut before, mut after) = (Vec2::ZERO, Vec2::ZERO);
        for layer in &mut self.done {
            match &mut layer.content {
                Content::Tiles(tiles) => {
                    tiles.extent = self.extent;
                    let offset = layer.offset - self.projection.origin;
                    (before, after) = (before.min(offset.floor()), after.max(offset.ceil()));
                }
                Content::Image(image) => {
                    let repeats = [image.repeat_x, image.repeat_y].into();
                    let end = layer.offset + image.picture.size.as_vec2();
                    min = Vec2::select(repeats, min, min.min(layer.offset.floor()));
                    max = Vec2::select(repeats, max, max.max(end.ceil()));
                }
                Content::Objects(_) => {}
            }
        }
        let tilesets = self.tilesets.all.into_iter().map(|set| set.data).collect();
        (
            tilesets,
            self.done,
            Rect::from_corners(min + before, max + after),
        )
    }

    fn add_group(&mut self, layers: Vec<model::Layer>, group: &LayerData) -> Result {
        for mut layer in layers {
            let noted = self.importer.leftovers.count();
            let data = self.inside(group, &layer);
            let mut data = data.map_err(|error| in_layer(error, &self.file, &layer))?;
            let content = match layer.kind {
                LayerKind::Group => {
                    self.add_group(layer.layers, &data)?;
                    continue;
                }
                LayerKind::TileLayer => {
                    data.offset += self.projection.origin;
                    self.tiles(&mut layer)
                }
                LayerKind::ImageLayer => self.image(&layer),
                LayerKind::ObjectGroup => Ok(Content::Objects(self.objects(&mut layer)?)),
            };
            data.content = content.map_err(|error| in_layer(error, &self.file, &layer))?;
            let place = format_args!("layer {:?}", layer.name);
            self.importer.leftovers.locate(noted, &place);
            self.done.push(data);
        }
        Ok(())
    }

    /// The layer without its content, with what it takes from its group.
    fn inside(&mut self, group: &LayerData, layer: &model::Layer) -> Result<LayerData> {
        self.importer.copies.group(&group.properties)?;
        let properties =
            self.importer
                .properties_of("layer", &layer.class, &layer.properties, &self.file)?;
        let blend = match layer.mode.as_deref() {
            None | Some("normal") => group.blend,
            Some(mode) => blend(mode).unwrap_or_else(|| {
                let (file, name) = (self.file.display(), &layer.name);
                tracing::warn!(
                    "{file}: layer {name:?}: the unknown blend mode {mode:?} is drawn as normal"
                );
                Blend::Alpha
            }),
        };
        let opacity = number("the opacity", layer.opacity.unwrap_or(1.0))?.clamp(0.0, 1.0);
        let (own, outer) = (layer.tintcolor.map_or(Color::WHITE, |it| it.0), group.tint);
        let parallax = point(
            "the parallax",
            layer.parallaxx.unwrap_or(1.0),
            layer.parallaxy.unwrap_or(1.0),
        )?;
        let parallax = parallax * group.parallax;
        Ok(LayerData {
            offset: group.offset + point("the offset", layer.offsetx, layer.offsety)?,
            tint: Color::rgba(
                own.r * outer.r,
                own.g * outer.g,
                own.b * outer.b,
                own.a * outer.a * opacity,
            ),
            parallax: point("the parallax with its groups'", parallax.x, parallax.y)?,
            visible: group.visible && layer.visible.unwrap_or(true),
            blend,
            class: layer.class.clone(),
            properties: inherit(properties, &group.properties),
            ..LayerData::new(&layer.name, Content::Objects(Vec::new()))
        })
    }

    fn tiles(&mut self, layer: &mut model::Layer) -> Result<Content> {
        let mut cells = Cells::default();
        let (width, height) = (layer.width, layer.height);
        if let Some(data) = layer.data.take() {
            let gids = data.decode(layer.compression, width, height)?;
            self.fill(&mut cells, IVec2::ZERO, width, &gids)?;
        } else if !self.infinite && layer.chunks.is_empty() {
            return Err("it has no data".into());
        }
        for chunk in take(&mut layer.chunks) {
            let (x, y, width) = (chunk.x, chunk.y, chunk.width);
            let gids = chunk.data.decode(layer.compression, width, chunk.height);
            let gids = gids.map_err(|error| error.context(format!("chunk at ({x}, {y})")))?;
            self.fill(&mut cells, ivec2(x, y), width, &gids)?;
        }
        Ok(Content::Tiles(TileLayer {
            grid: self.projection.layout.grid,
            cell_size: self.projection.layout.size,
            order: self.order,
            extent: None,
            tilesets: self.tilesets.of_map.clone(),
            cells,
            loose: Vec::new(),
        }))
    }

    fn fill(&mut self, cells: &mut Cells, corner: IVec2, width: u32, gids: &[u32]) -> Result {
        let mut checked = 0;
        for (y, row) in (corner.y..).zip(gids.chunks(width.max(1) as usize)) {
            for (x, &gid) in (corner.x..).zip(row) {
                let (cell, id) = (ivec2(x, y), unflagged(gid));
                if id == 0 {
                    continue;
                }
                if id != checked && !self.deleted.contains(&id) {
                    let place = format_args!("cell ({x}, {y})");
                    match self
                        .tilesets
                        .find(gid)
                        .map_err(|error| error.context(place))?
                    {
                        Found::Tile(..) => checked = id,
                        Found::Deleted(why) => {
                            self.importer.leftovers.note(format_args!("{place}: {why}"));
                            self.deleted.insert(id);
                        }
                    }
                }
                if id == checked {
                    cells.set(cell, Some(Tile::new(id - 1).with_flags_of(gid)));
                }
                if self.infinite {
                    let (first, last) = (cell & -BLOCK, cell | (BLOCK - 1));
                    let (min, max) = self.extent.unwrap_or((first, last));
                    self.extent = Some((min.min(first), max.max(last)));
                }
            }
        }
        Ok(())
    }

    fn image(&mut self, layer: &model::Layer) -> Result<Content> {
        let (source, key) = (layer.image.as_ref(), layer.transparentcolor);
        let Some(picture) = self.importer.picture(&self.file, source, key)? else {
            return Ok(Content::Objects(Vec::new()));
        };
        Ok(Content::Image(ImageData {
            picture,
            source: None,
            scale: Vec2::ONE,
            repeat_x: layer.repeatx,
            repeat_y: layer.repeaty,
        }))
    }

    fn objects(&mut self, layer: &mut model::Layer) -> Result<Vec<Object>> {
        let mut objects = take(&mut layer.objects);
        if layer.draworder == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let place = |object: model::Object| {
            let (number, line) = (object.id, object.line);
            // Old maps have no ids, and a merge of two edits can repeat one.
            let mut id = u64::from(number);
            if !self.object_ids.insert(id) {
                id = (1 << u32::BITS) + self.object_ids.len() as u64;
                self.object_ids.insert(id);
            }
            let id = id.to_string();
            let (importer, tilesets) = (&mut *self.importer, &mut self.tilesets);
            let resolved = importer.fill(&self.file, object);
            let placed =
                resolved.and_then(|it| object::place(importer, tilesets, self.projection, id, it));
            let what = format_args!("layer {:?}: object {number}", layer.name);
            placed.map_err(|error| locate(error, &self.file, line, what))
        };
        objects.into_iter().map(place).collect()
    }
}

fn blend(mode: &str) -> Option<Blend> {
    Some(match mode {
        "add" => Blend::Additive,
        "multiply" => Blend::Multiply,
        "screen" => Blend::Screen,
        "overlay" => Blend::Overlay,
        "darken" => Blend::Darken,
        "lighten" => Blend::Lighten,
        "color-dodge" => Blend::ColorDodge,
        "color-burn" => Blend::ColorBurn,
        "hard-light" => Blend::HardLight,
        "soft-light" => Blend::SoftLight,
        "difference" => Blend::Difference,
        "exclusion" => Blend::Exclusion,
        _ => return None,
    })
}
