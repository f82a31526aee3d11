use super::lattice::{Lattice, UNIT};
use super::{MAX_CELLS, Pathfinder, Rules, terrain::Terrain};
use njin_core::{IVec2, Rect, Vec2};
use njin_ecs::SolidGrid;
use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

/// How many cells a field covers by default in the open space of a grid that has no edge.
const OPEN_CELLS: usize = 65_536;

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
    lattice: Lattice,
    rules: Rules,
    revision: u64,
    goal: IVec2,
}

impl FlowField {
    /// A field that leads nowhere until it is [aimed](Self::aim).
    pub fn new() -> Self {
        Self::default()
    }

    /// Leads to `target` from all over the map, or from the [`max_cells`](Pathfinder::max_cells)
    /// cells nearest to it. The target's own cell need not be open.
    ///
    /// Call it every tick: it searches again, and returns true, only if the target is in another
    /// cell or the grid or the options have changed.
    pub fn aim(&mut self, over: Pathfinder<'_>, target: Vec2) -> bool {
        self.target = target;
        let search = over.lattice.cell(target).map(|goal| Search {
            lattice: over.lattice,
            rules: over.rules,
            revision: over.grid.revision(),
            goal,
        });
        if std::mem::replace(&mut self.searched, search) == search {
            return false;
        }
        self.cells.clear();
        if let Some(Search { goal, .. }) = search {
            let is_endless = over.grid.areas().is_empty() && over.rules.max_cells.is_none();
            let (terrain, built, mut visited) = (Terrain::new(over), solid_bounds(over), 0);
            let reached = dijkstra_reach(&goal, |&cell| {
                visited += 1;
                let goes_on = !is_endless
                    || visited <= OPEN_CELLS
                    || built.is_some_and(|area| area.contains(over.lattice.local_center(cell)));
                goes_on.then(|| terrain.steps(cell)).into_iter().flatten()
            });
            let nearest = reached.take(over.rules.max_cells.unwrap_or(MAX_CELLS));
            self.cells
                .extend(nearest.map(|cell| (cell.node, (cell.parent, cell.total_cost))));
        }
        true
    }

    /// The unit vector to walk along from `point`: into the next cell, or in the
    /// target's cell to the target, where it is zero. `None` where the field knows no way.
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        let lattice = self.searched?.lattice;
        let (next, _) = self.way_from(point)?;
        let cell = lattice.cell(point)?;
        let aim = next.map_or(self.target, |next| lattice.aim(point, cell, next));
        Some((aim - point).normalize_or_zero())
    }

    /// How far it is to walk from the cell at `point` to the target's, in cells. Where steps to
    /// the sides differ in length, the shortest counts as one.
    pub fn distance(&self, point: Vec2) -> Option<f32> {
        let (_, cost) = self.way_from(point)?;
        Some(cost as f32 / UNIT as f32)
    }

    /// A walker can stand in a cell that is only partly solid, or too near a wall for the
    /// clearance. It is led out to the best cell beside it.
    fn way_from(&self, point: Vec2) -> Option<(Option<IVec2>, u64)> {
        let lattice = &self.searched.as_ref()?.lattice;
        let cell = lattice.cell(point)?;
        self.cells.get(&cell).copied().or_else(|| {
            let costs = lattice.costs(false);
            let ways = lattice.sides().iter().filter_map(|&side| {
                let (_, onward) = self.cells.get(&(cell + side))?;
                Some((Some(cell + side), onward + costs.of(side)))
            });
            ways.min_by_key(|(_, cost)| *cost)
        })
    }
}

/// The rectangle that holds a grid's solids and the ways round them, unless they are so far apart
/// that no search could cover it.
fn solid_bounds(over: Pathfinder<'_>) -> Option<Rect> {
    let side = SolidGrid::CHUNK_SIDE as f32;
    let chunks = over.grid.chunks();
    let chunks = chunks.map(|(chunk, _)| Rect::at(chunk.as_vec2() * side, Vec2::splat(side)));
    let margin = over.grid.overhang() + 4.0 * (1.0 + f32::from(over.rules.clearance));
    let cells = chunks.reduce(Rect::union)?.grown(margin);
    let size = over.grid.cell_size();
    let is_coverable = cells.size().element_product() <= MAX_CELLS as f32;
    is_coverable.then(|| Rect::from_corners(cells.min() * size, cells.max() * size))
}
