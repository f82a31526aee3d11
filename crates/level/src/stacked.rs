//! What LDtk's stacked and translucent tiles, which are in no cell, add to a map's solids.

use crate::{Tile, cells::Cells, document::Solid, tilemap::Tiles};
use njin_core::Rect;
use std::borrow::Cow;

impl Tiles {
    /// The tile that decides each cell's collider: the topmost solid one, or else the lowest.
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
