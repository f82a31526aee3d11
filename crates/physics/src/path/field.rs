use super::{Pathfinder, Rules, STRAIGHT, Space};
use njin_core::{IVec2, Vec2};
use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

/// The way to one target from every cell around it: one search serves any number of walkers.
///
/// It holds no borrow, so keep it in `ctx.state` and read it inside a query loop.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    searched: Option<Search>,
    target: Vec2,
    /// For each cell, the next one on the way and the cost of the whole way.
    cells: FxHashMap<IVec2, (Option<IVec2>, u64)>,
}

/// All that a search depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Search {
    space: Space,
    rules: Rules,
    revision: u64,
    goal: IVec2,
}

impl FlowField {
    /// A field that leads nowhere until it is [aimed](Self::aim).
    pub fn new() -> Self {
        Self::default()
    }

    /// Leads to `target` from the [`max_cells`](Pathfinder::max_cells) cells nearest to it. The
    /// target's own cell need not be open.
    ///
    /// Call it every tick: it searches again, and returns true, only if the target is in another
    /// cell or the grid or the options have changed.
    pub fn aim(&mut self, over: Pathfinder<'_>, target: Vec2) -> bool {
        self.target = target;
        let search = over.space.cell(target).map(|goal| Search {
            space: over.space,
            rules: over.rules,
            revision: over.grid.revision(),
            goal,
        });
        if std::mem::replace(&mut self.searched, search) == search {
            return false;
        }
        self.cells.clear();
        if let Some(Search { goal, .. }) = search {
            let reached = dijkstra_reach(&goal, |cell| over.steps(*cell));
            let nearest = reached.take(over.rules.max_cells);
            self.cells
                .extend(nearest.map(|cell| (cell.node, (cell.parent, cell.total_cost))));
        }
        true
    }

    /// The unit vector to walk along from `point`: to the centre of the next cell, or in the
    /// target's cell to the target, where it is zero. `None` where the field knows no way.
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        let space = self.searched?.space;
        let (next, _) = self.way_from(space.cell(point)?)?;
        let aim = next.map_or(self.target, |cell| space.center(cell));
        Some((aim - point).normalize_or_zero())
    }

    /// How far it is to walk from the cell at `point` to the target's, in cells.
    pub fn distance(&self, point: Vec2) -> Option<f32> {
        let (_, cost) = self.way_from(self.searched?.space.cell(point)?)?;
        Some(cost as f32 / STRAIGHT as f32)
    }

    /// A walker can stand in a cell that is only partly solid, or too near a wall for the
    /// clearance. It is led out to the best cell beside it.
    fn way_from(&self, cell: IVec2) -> Option<(Option<IVec2>, u64)> {
        self.cells.get(&cell).copied().or_else(|| {
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .into_iter()
                .filter_map(|side| {
                    Some((
                        Some(cell + side),
                        self.cells.get(&(cell + side))?.1 + STRAIGHT,
                    ))
                })
                .min_by_key(|(_, cost)| *cost)
        })
    }
}
