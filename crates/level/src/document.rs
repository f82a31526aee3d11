//! What a level file says, whichever editor wrote it. Importers make it; `spawn.rs` uses it.
//!
//! Everything is in pixels, with +y down. Groups are flattened: a layer carries the offsets, tints
//! and parallax of those that it was in.

use crate::{
    Grid, Properties, RenderOrder, Tile, cells::Cells, leftovers::Leftovers, picture::Picture,
};
use njin_core::{Color, IVec2, Rect, Result, UVec2, Vec2};
use njin_render::Blend;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    time::Duration,
};

/// The longest side of a layer, and the furthest that a cell of a file may be from the origin.
pub(crate) const MAX_SIDE: u32 = 1 << 20;
/// The most cells in all the layers of one file, at four bytes each.
pub(crate) const MAX_CELLS: u64 = 1 << 26;
/// The most layers in one level.
pub(crate) const MAX_LAYERS: usize = 1000;
/// The most objects in one level.
pub(crate) const MAX_OBJECTS: usize = 1 << 18;
/// The longest side of a cell or a tile, in pixels.
pub(crate) const MAX_TILE_SIDE: u32 = 16_384;
/// The deepest that groups or properties may nest.
pub(crate) const MAX_DEPTH: usize = 32;

/// Counts the cells of a file against [`MAX_CELLS`].
#[derive(Default)]
pub(crate) struct CellBudget(u64);

impl CellBudget {
    /// Call it for each layer or chunk, before decoding it. Sides count as whole storage chunks.
    pub(crate) fn take(&mut self, width: u64, height: u64) -> Result {
        let stored = |side: u64| side.next_multiple_of(crate::cells::SIDE as u64);
        if width.max(height) > MAX_SIDE.into() {
            return Err(
                format!("{width}x{height} cells is over the limit of {MAX_SIDE} a side").into(),
            );
        }
        self.0 += stored(width) * stored(height);
        if self.0 > MAX_CELLS {
            return Err(format!(
                "{width}x{height} cells takes the file over its limit of {MAX_CELLS} cells"
            )
            .into());
        }
        Ok(())
    }
}

/// One file. A Tiled map has one level.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) tilesets: Vec<TilesetData>,
    pub(crate) levels: Vec<LevelData>,
    pub(crate) leftovers: Leftovers,
}

impl Document {
    /// Notes the properties that refer to an object which the file does not have.
    pub(crate) fn note_lost_references(&mut self) {
        let mut ids = BTreeSet::new();
        for layer in self.levels.iter().flat_map(|level| &level.layers) {
            ids.extend(layer.objects().iter().map(|object| object.id.clone()));
        }
        let mut has_lost = |properties: &Properties, kind: &str, owner: &str| {
            let before = self.leftovers.count();
            properties.references(&mut |name, id| {
                if !ids.contains(id) {
                    let note = format_args!("{kind} {owner}: `{name}` refers to object {id}");
                    self.leftovers.note(note);
                }
            });
            self.leftovers.count() > before
        };
        for level in &mut self.levels {
            has_lost(&level.info.properties, "level", &level.info.name);
            for layer in &mut level.layers {
                has_lost(&layer.properties, "layer", &layer.name);
                if let Content::Objects(objects) = &mut layer.content {
                    for object in objects {
                        object.refers_to_deleted =
                            has_lost(&object.properties, "object", &object.id);
                    }
                }
            }
        }
    }
}

/// The facts about one level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelInfo {
    /// As in the editor.
    pub name: String,
    /// The class of a Tiled map. It may be empty.
    pub class: String,
    /// Its rectangle.
    pub bounds: Rect,
    /// The floor of an LDtk world that it is on.
    pub depth: i32,
    /// The levels of an LDtk world that touch it.
    pub neighbors: Vec<crate::Neighbor>,
    /// The colour that the editor shows behind it.
    pub background: Option<Color>,
    /// The map's properties, or the level's fields.
    pub properties: Properties,
}

#[derive(Default)]
pub(crate) struct LevelData {
    /// Its `bounds` are relative to the level's origin, and are what the editor's image export covers.
    pub(crate) info: LevelInfo,
    /// Where the level's origin is in its world.
    pub(crate) position: Vec2,
    /// Relative to the level's origin. Parallax layers are in place when the view is centred here.
    pub(crate) parallax_origin: Vec2,
    /// Bottom first.
    pub(crate) layers: Vec<LayerData>,
}

pub(crate) struct LayerData {
    pub(crate) name: String,
    pub(crate) class: String,
    /// From the level's origin. For tiles it is where [`Grid`] has its origin.
    pub(crate) offset: Vec2,
    /// Its alpha includes the opacity.
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    /// 1 moves with the world and 0 with the camera.
    pub(crate) parallax: Vec2,
    /// Of the content, about the layer's offset.
    pub(crate) scale: f32,
    pub(crate) visible: bool,
    /// Spawning reads the bools `solid`, `one_way` and `y_sort`, and the int `draw_layer`.
    pub(crate) properties: Properties,
    pub(crate) content: Content,
}

impl LayerData {
    pub(crate) fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    pub(crate) fn new(name: impl Into<String>, content: Content) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            offset: Vec2::ZERO,
            tint: Color::WHITE,
            blend: Blend::Alpha,
            parallax: Vec2::ONE,
            scale: 1.0,
            visible: true,
            properties: Properties::default(),
            content,
        }
    }
}

pub(crate) enum Content {
    Tiles(TileLayer),
    Image(ImageData),
    /// In drawing order.
    Objects(Vec<Object>),
}

pub(crate) struct TileLayer {
    pub(crate) grid: Grid,
    pub(crate) cell_size: Vec2,
    pub(crate) order: RenderOrder,
    /// The first and the last cell of the map, whether or not they hold tiles.
    pub(crate) extent: Option<(IVec2, IVec2)>,
    /// Which of [`Document::tilesets`] the cells use, in rising order of `first_id`. The importer
    /// has checked every id with [`TilesetData::has`].
    pub(crate) tilesets: Range<usize>,
    pub(crate) cells: Cells,
    /// Drawn in this order, after the cells.
    pub(crate) loose: Vec<LooseTile>,
}

/// A picture that is in no cell: off the grid, stacked, translucent, or the art of an IntGrid.
#[derive(Clone, Debug)]
pub(crate) struct LooseTile {
    pub(crate) picture: Picture,
    pub(crate) source: Rect,
    /// Its top left corner, in the layer.
    pub(crate) position: Vec2,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) opacity: f32,
}

impl LooseTile {
    /// The cell that its middle is in.
    pub(crate) fn cell(&self, layout: crate::grid::Layout) -> IVec2 {
        layout.cell_at(self.position + self.source.size() / 2.0)
    }
}

/// Its top left corner is at the layer's offset.
pub(crate) struct ImageData {
    pub(crate) picture: Picture,
    /// `None` is all of it.
    pub(crate) source: Option<Rect>,
    pub(crate) scale: Vec2,
    pub(crate) repeat_x: bool,
    pub(crate) repeat_y: bool,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct TilesetData {
    /// Its name in Tiled, which identifies it after an edit has shifted its ids.
    pub(crate) name: String,
    pub(crate) properties: Properties,
    /// A [`Tile`]'s id is this plus its id here. For Tiled it is `firstgid - 1`.
    pub(crate) first_id: u32,
    pub(crate) sheet: Option<TileSheet>,
    /// Moves the art, which otherwise stands on the bottom left corner of its cell.
    pub(crate) offset: Vec2,
    pub(crate) fit: Fit,
    /// The tiles that have more than a place in the sheet. One with no picture draws nothing.
    pub(crate) tiles: BTreeMap<u32, TileData>,
}

impl TilesetData {
    /// Whether there is a tile with this id of the tileset's own.
    pub(crate) fn has(&self, id: u32) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| id < sheet.count()) || self.tiles.contains_key(&id)
    }

    pub(crate) fn tile_count(&self) -> usize {
        (self.sheet.as_ref()).map_or(self.tiles.len(), |sheet| sheet.count() as usize)
    }

    /// The picture of a tile and the part of it to show.
    pub(crate) fn art(&self, id: u32) -> Option<(&Picture, Rect)> {
        match self.tiles.get(&id).and_then(|tile| tile.art.as_ref()) {
            Some((picture, source)) => Some((picture, *source)),
            None => {
                let sheet = self.sheet.as_ref()?;
                Some((&sheet.picture, sheet.source(id)?))
            }
        }
    }
}

/// The size that tiles are drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Fit {
    #[default]
    Natural,
    /// That of the cell.
    Stretch,
    /// The largest of the same proportions that fits the cell, centred.
    Contain,
}

/// Tiles of one size, numbered row by row.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct TileSheet {
    pub(crate) picture: Picture,
    pub(crate) tile_size: UVec2,
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// Columns and rows.
    pub(crate) shape: UVec2,
}

impl TileSheet {
    /// As many whole tiles as the picture holds.
    pub(crate) fn new(picture: Picture, tile_size: UVec2, margin: u32, spacing: u32) -> Self {
        let gap = UVec2::splat(spacing);
        let room = picture.size.saturating_sub(UVec2::splat(margin));
        let shape = room.saturating_add(gap) / tile_size.max(UVec2::ONE).saturating_add(gap);
        Self {
            picture,
            tile_size,
            margin,
            spacing,
            shape,
        }
    }

    pub(crate) fn count(&self) -> u32 {
        self.shape.x.saturating_mul(self.shape.y)
    }

    /// The tile that is exactly `source`.
    pub(crate) fn id_of(&self, source: Rect) -> Option<u32> {
        let step = (self.tile_size + self.spacing).as_vec2();
        let place = ((source.min() - self.margin as f32) / step).as_uvec2();
        let id = place.y.checked_mul(self.shape.x)?.checked_add(place.x)?;
        (self.source(id)? == source).then_some(id)
    }

    pub(crate) fn source(&self, id: u32) -> Option<Rect> {
        (id < self.count()).then(|| {
            let (size, columns) = (self.tile_size.as_vec2(), self.shape.x);
            let place = UVec2::new(id % columns, id / columns).as_vec2();
            Rect::at(
                place * (size + self.spacing as f32) + self.margin as f32,
                size,
            )
        })
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct TileData {
    /// In place of the sheet's.
    pub(crate) art: Option<(Picture, Rect)>,
    /// Ids of the same tileset, each with how long it shows.
    pub(crate) frames: Vec<(u32, Duration)>,
    pub(crate) solid: Solid,
    /// Tiled's class, or the name of an IntGrid value.
    pub(crate) class: String,
    pub(crate) properties: Properties,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Solid {
    #[default]
    No,
    /// All of the tile's picture, or of its cell if it has none.
    Full,
    /// The same, but only from above.
    OneWay,
    Shapes(Vec<SolidShape>),
}

/// A polygon, in pixels from the top left corner of the tile's picture, or of its cell.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct SolidShape {
    pub(crate) points: Vec<Vec2>,
    pub(crate) one_way: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Object {
    /// Unique in the file, and the same after an edit. References name it.
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) class: String,
    /// Where its pivot is, in the layer; already projected on an isometric map.
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    /// From (0, 0) at the top left of its box to (1, 1) at the bottom right.
    pub(crate) pivot: Vec2,
    /// About the pivot, in radians.
    pub(crate) rotation: f32,
    pub(crate) shape: ObjectShape,
    pub(crate) hidden: bool,
    pub(crate) art: Option<ObjectArt>,
    /// If there are any, they show in place of the whole art: parts of its picture, each with its
    /// place relative to the pivot.
    pub(crate) pieces: Vec<(Rect, Rect)>,
    pub(crate) properties: Properties,
    /// Whether a property names an object that the file no longer has.
    pub(crate) refers_to_deleted: bool,
}

/// The picture of an object, stretched over its box.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ObjectArt {
    /// Which of [`Document::tilesets`]; it gives the offset and the animation.
    pub(crate) tileset: usize,
    /// Its id is the tileset's own, without `first_id`.
    pub(crate) tile: Tile,
    /// A part of the tileset's sheet, in place of the tile's.
    pub(crate) source: Option<Rect>,
    pub(crate) opacity: f32,
}

/// The outline of an object of a level.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its box.
    #[default]
    Rectangle,
    /// The ellipse that fits its box.
    Ellipse,
    /// Its box, with the short ends rounded.
    Capsule,
    /// Only a place.
    Point,
    /// A closed outline, relative to the entity.
    Polygon(Vec<Vec2>),
    /// An open line, relative to the entity.
    Polyline(Vec<Vec2>),
    /// Text in its box. It is not drawn.
    Text(String),
}

/// A name in lower case, without `_`, `-` and spaces.
pub(crate) fn normalized(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_lowercase()
}
