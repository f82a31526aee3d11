//! The loose tiles of a map. Each keeps its index when others are removed.

use crate::{document::LooseTile, grid::Layout};
use njin_core::IVec2;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct LooseTiles {
    /// Shared with the map's copies until one is removed.
    tiles: Arc<Vec<Option<LooseTile>>>,
    /// Each tile's cell and index, in order. It is made when a cell is first asked for.
    by_cell: Option<(Layout, Arc<[([i32; 2], usize)]>)>,
}

impl LooseTiles {
    pub(crate) fn new(tiles: &[LooseTile]) -> Self {
        Self {
            tiles: Arc::new(tiles.iter().cloned().map(Some).collect()),
            by_cell: None,
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<&LooseTile> {
        self.tiles[index].as_ref()
    }

    /// In the order of drawing.
    pub(crate) fn indexed(&self) -> impl Iterator<Item = (usize, &LooseTile)> {
        (self.tiles.iter().enumerate()).filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &LooseTile> {
        self.tiles.iter().flatten()
    }

    /// The indices that are or were in a cell, in the order of drawing.
    pub(crate) fn in_cell(
        &mut self,
        cell: IVec2,
        layout: Layout,
    ) -> impl Iterator<Item = usize> + use<> {
        self.by_cell.take_if(|(made_for, _)| *made_for != layout);
        if self.by_cell.is_none() && !self.tiles.is_empty() {
            let cells = self
                .indexed()
                .map(|(index, it)| (it.cell(layout).into(), index));
            let mut cells: Vec<_> = cells.collect();
            cells.sort_unstable();
            self.by_cell = Some((layout, cells.into()));
        }
        let (all, cell) = (self.by_cell.clone(), cell.to_array());
        all.into_iter().flat_map(move |(_, all)| {
            let range =
                all.partition_point(|it| it.0 < cell)..all.partition_point(|it| it.0 <= cell);
            range.map(move |place| all[place].1)
        })
    }

    /// Returns whether the tile was still there.
    pub(crate) fn remove(&mut self, index: usize) -> bool {
        self.get(index).is_some() && Arc::make_mut(&mut self.tiles)[index].take().is_some()
    }
}
