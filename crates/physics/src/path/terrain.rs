//! The open cells and the steps between them, cached for one search.

use super::Pathfinder;
use super::closed_cells::{ClosedCells, cells_between};
use super::lattice::Costs;
use njin_core::{IVec2, Vec2};
use std::cell::{Cell, RefCell};

pub(super) struct Terrain<'a> {
    finder: Pathfinder<'a>,
    pub(super) costs: Costs,
    closed_cells: RefCell<ClosedCells>,
    /// The area that the last cell was in, and so most likely the next.
    last_area: Cell<usize>,
}

impl<'a> Terrain<'a> {
    pub(super) fn new(finder: Pathfinder<'a>) -> Self {
        Self {
            costs: finder.lattice.costs(finder.rules.diagonals),
            closed_cells: RefCell::default(),
            last_area: Cell::new(0),
            finder,
        }
    }

    /// Whether `cell` and those within the clearance are open.
    pub(super) fn fits(&self, cell: IVec2) -> bool {
        let Pathfinder {
            grid,
            lattice,
            rules,
        } = &self.finder;
        let (reach, mut closed) = (i32::from(rules.clearance), self.closed_cells.borrow_mut());
        cells_between(IVec2::splat(-reach), IVec2::splat(reach))
            .filter(|by| !lattice.is_hexagonal() || (by.x + by.y).abs() <= reach)
            .all(|by| self.is_on_map(cell + by) && !closed.is_closed(grid, lattice, cell + by))
    }

    fn is_on_map(&self, cell: IVec2) -> bool {
        let areas = self.finder.grid.areas();
        if areas.is_empty() {
            return true;
        }
        let center = self.finder.lattice.local_center(cell);
        let mut order = (self.last_area.get()..areas.len()).chain(0..self.last_area.get());
        let found = order.find(|&area| contains(&areas[area], center));
        found.inspect(|&area| self.last_area.set(area)).is_some()
    }

    /// The cells one step from `cell`, and what each step costs.
    pub(super) fn steps(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64)> + use<> {
        let (sides, mut steps) = (self.finder.lattice.sides(), [None; 8]);
        let step = |by| self.fits(cell + by).then(|| (cell + by, self.costs.of(by)));
        for (slot, &side) in steps.iter_mut().zip(sides) {
            *slot = step(side);
        }
        if self.finder.rules.diagonals && !self.finder.lattice.is_hexagonal() {
            for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                if steps[side].is_some() && steps[next].is_some() {
                    steps[4 + side] = step(sides[side] + sides[next]);
                }
            }
        }
        steps.into_iter().flatten()
    }
}

fn contains(area: &[Vec2; 4], point: Vec2) -> bool {
    let turns = [0, 1, 2, 3].map(|i| (area[(i + 1) % 4] - area[i]).perp_dot(point - area[i]));
    turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
}
