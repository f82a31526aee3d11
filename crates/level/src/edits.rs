//! Tracks the edits to a tilemap that its `SolidGrid` has yet to follow.

use crate::geometry::{corners, including};
use crate::{Grid, grid::Layout};
use njin_core::{IVec2, Rect, Vec2};
use njin_ecs::Solid;

#[derive(Default)]
pub(crate) struct Edits {
    /// The edited cells. `None` means all of them, as in a new map or a clone.
    pub(crate) cells: Option<Vec<IVec2>>,
    /// The map's edge, as the grid has it.
    pub(crate) edge: Edge,
}

impl Clone for Edits {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Edits {
    pub(crate) fn note(&mut self, cell: IVec2) {
        if let Some(cells) = &mut self.cells {
            cells.push(cell);
        }
    }
}

/// Where a map ends, for pathfinding. The solid cells cannot tell, since walls may stand in an open field.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Edge {
    /// The first and the last cell of the map, and of the tiles that it has had.
    pub(crate) extent: Option<(IVec2, IVec2)>,
    /// Whether it has a size from its file or text, or has had a tile that is not solid.
    pub(crate) is_known: bool,
}

impl Edge {
    pub(crate) fn note(&mut self, cell: IVec2, solid: &Solid) {
        self.extent = Some(including(self.extent, cell));
        self.is_known |= *solid == Solid::Empty;
    }

    pub(crate) fn area(self, layout: Layout) -> Option<[Vec2; 4]> {
        let (first, last) = self.extent.filter(|_| self.is_known)?;
        if let Grid::Staggered(_) | Grid::Hexagonal(..) = layout.grid {
            // The sides zigzag, so the outermost centres are among two rows and columns.
            let ends = [first, (first + 1).min(last), (last - 1).max(first), last];
            let cells = ends
                .into_iter()
                .flat_map(|row| ends.map(|column| row.with_x(column.x)));
            let centers = cells.map(|cell| Rect::at(layout.center(cell), Vec2::ZERO));
            let (all, margin) = (centers.reduce(Rect::union)?, layout.size / 4.0);
            return Some(corners(Rect::from_corners(
                all.min() - margin,
                all.max() + margin,
            )));
        }
        let origin = layout.center(IVec2::ZERO);
        let [across, down] = [IVec2::X, IVec2::Y].map(|cell| layout.center(cell) - origin);
        let cells = Rect::from_corners(first.as_vec2() - 0.5, last.as_vec2() + 0.5);
        Some(corners(cells).map(|cell| origin + across * cell.x + down * cell.y))
    }
}
