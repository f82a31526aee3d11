//! The contents of a tilemap.

use crate::document::{LooseTile, Solid};
use crate::{RenderOrder, Tile, Tileset, cells::Cells, grid::Layout};
use njin_core::{IVec2, Rect};
use std::borrow::Cow;

/// What the picture and the colliders are made from.
#[derive(Clone)]
pub(crate) struct Tiles {
    pub(crate) tileset: Tileset,
    pub(crate) layout: Layout,
    pub(crate) order: RenderOrder,
    pub(crate) all_solid: bool,
    /// Whether `all_solid` makes platforms.
    pub(crate) one_way: bool,
    /// The first and the last cell that its file or text gave it, whether or not they hold tiles.
    pub(crate) extent: Option<(IVec2, IVec2)>,
    pub(crate) cells: Cells,
    pub(crate) loose: Vec<LooseTile>,
}

impl Tiles {
    /// The tile that decides each cell's collider. Where LDtk has stacked tiles, that is the topmost
    /// solid one, or else the lowest.
    pub(crate) fn solid_tiles(&self) -> Cow<'_, Cells> {
        let mut cells = Cow::Borrowed(&self.cells);
        let [part] = self.tileset.parts() else {
            return cells;
        };
        for loose in &self.loose {
            let (cell, size) = (loose.cell(self.layout), self.layout.size);
            let fills_cell = Rect::at(loose.position, loose.source.size())
                == Rect::at(cell.as_vec2() * size, size);
            let sheet = part.sheet.as_ref().filter(|_| fills_cell);
            let Some(id) = sheet.and_then(|sheet| sheet.id_of(loose.source)) else {
                continue;
            };
            let is_solid = part
                .tiles
                .get(&id)
                .is_some_and(|tile| tile.solid != Solid::No);
            if is_solid || self.all_solid && cells.get(cell).is_none() {
                let tile = Tile::new(id).flip_x(loose.flip_x).flip_y(loose.flip_y);
                cells.to_mut().set(cell, Some(tile));
            }
        }
        cells
    }
}
