//! The contents of a tilemap.

use crate::document::{LooseTile, Solid};
use crate::{RenderOrder, Tile, Tileset, cells::Cells, grid::Layout, loose::LooseTiles};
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
    pub(crate) loose: LooseTiles,
}

impl Tiles {
    /// The tile that decides each cell's collider. Where LDtk has stacked tiles, that is the topmost
    /// solid one, or else the lowest.
    pub(crate) fn solid_tiles(&self) -> Cow<'_, Cells> {
        let mut cells = Cow::Borrowed(&self.cells);
        for loose in self.loose.iter() {
            let cell = loose.cell(self.layout);
            if let Some(tile) = self.solid_in_place_of(cells.get(cell), loose) {
                cells.to_mut().set(cell, Some(tile));
            }
        }
        cells
    }

    /// One cell of [`solid_tiles`](Self::solid_tiles).
    pub(crate) fn solid_tile(&mut self, cell: IVec2) -> Option<Tile> {
        let loose = self.loose.in_cell(cell, self.layout);
        let loose = loose.filter_map(|index| self.loose.get(index));
        loose.fold(self.cells.get(cell), |under, loose| {
            self.solid_in_place_of(under, loose).or(under)
        })
    }

    fn solid_in_place_of(&self, under: Option<Tile>, loose: &LooseTile) -> Option<Tile> {
        let [part] = self.tileset.parts() else {
            return None;
        };
        let (cell, size) = (loose.cell(self.layout), self.layout.size);
        let fills_cell =
            Rect::at(loose.position, loose.source.size()) == Rect::at(cell.as_vec2() * size, size);
        let id = part
            .sheet
            .as_ref()
            .filter(|_| fills_cell)?
            .id_of(loose.source)?;
        let is_solid = (part.tiles.get(&id)).is_some_and(|tile| tile.solid != Solid::No);
        (is_solid || self.all_solid && under.is_none())
            .then(|| Tile::new(id).flip_x(loose.flip_x).flip_y(loose.flip_y))
    }

    /// Removes the loose tiles of a cell, and calls `removed` with the index of each.
    pub(crate) fn remove_loose(&mut self, cell: IVec2, mut removed: impl FnMut(usize)) {
        for index in self.loose.in_cell(cell, self.layout) {
            if self.loose.remove(index) {
                removed(index);
            }
        }
    }
}
