//! Pathfinding over the empty cells of a [`SolidGrid`].

mod closed_cells;
mod field;
mod lattice;
mod terrain;

pub use field::FlowField;

use lattice::Lattice;
use njin_core::{IVec2, Transform, Vec2};
use njin_ecs::{Entity, Registry, SolidGrid};
use pathfinding::directed::{astar::astar, bfs::bfs_reach};
use std::fmt;
use terrain::Terrain;

/// What a search visits by default before it gives up: a map of 4096×4096 cells.
const MAX_CELLS: usize = 1 << 24;
/// A search of up to this many cells is not worth checking for a goal that is walled in.
const SHORT_SEARCH: usize = 256;

/// A [`SolidGrid`] placed in the world, to find paths over.
///
/// A cell is open unless a solid reaches into it or it is off the map; one-way platforms close
/// nothing. A diagonal step needs both cells beside it open, so no path cuts a corner. On a map that
/// is not orthogonal, the cells are its tiles.
#[derive(Clone, Copy, Debug)]
pub struct Pathfinder<'a> {
    grid: &'a SolidGrid,
    lattice: Lattice,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rules {
    diagonals: bool,
    clearance: u8,
    max_cells: Option<usize>,
}

impl<'a> Pathfinder<'a> {
    /// Over a grid whose entity is at `transform` in the world.
    pub fn new(grid: &'a SolidGrid, transform: Transform) -> Self {
        let lattice = Lattice::of(grid, transform);
        let rules = Rules {
            diagonals: true,
            clearance: 0,
            max_cells: None,
        };
        Self {
            grid,
            lattice,
            rules,
        }
    }

    /// Over the grid of `entity`, or `None` if it has none.
    pub fn of(world: &'a Registry, entity: Entity) -> Option<Self> {
        let transform = world.global_transform(entity).unwrap_or_default();
        Some(Self::new(world.get::<SolidGrid>(entity)?, transform))
    }

    /// Whether paths may step diagonally, as they do by default. Hexagons have no diagonals.
    #[must_use]
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.rules.diagonals = diagonals;
        self
    }

    /// Keeps this number of open cells on every side, for a walker wider than a cell. 0 by default.
    #[must_use]
    pub fn clearance(mut self, cells: u8) -> Self {
        self.rules.clearance = cells;
        self
    }

    /// Limits the cells that a search visits: there a path search gives up, and a flow field ends.
    /// By default it covers the whole map, up to 16,777,216 cells.
    #[must_use]
    pub fn max_cells(mut self, cells: usize) -> Self {
        self.rules.max_cells = Some(cells);
        self
    }

    /// Whether a path may pass through the cell at `point`.
    pub fn is_open(&self, point: Vec2) -> bool {
        let cell = self.lattice.cell(point);
        cell.is_some_and(|cell| Terrain::new(*self).fits(cell))
    }

    /// The points to walk to in turn on a shortest path: the centre of each cell after the one at
    /// `from`, with `to` itself in place of the last. The cell at `from` need not be open.
    ///
    /// [`try_path`](Self::try_path) says why there is none.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.try_path(from, to).ok()
    }

    /// Like [`path`](Self::path), but it tells a search that gave up from one that found no way.
    pub fn try_path(&self, from: Vec2, to: Vec2) -> Result<Vec<Vec2>, NoPath> {
        let terrain = Terrain::new(*self);
        let limit = self.rules.max_cells.unwrap_or(MAX_CELLS);
        let ends = self.lattice.cell(from).zip(self.lattice.cell(to));
        let ends = ends.filter(|&(_, goal)| terrain.fits(goal));
        let (start, goal) = ends.ok_or(NoPath::Blocked)?;
        if (goal - start).abs().max_element() as usize > limit {
            return Err(NoPath::TooFar);
        }
        // A flood fill from the goal soon shows whether the goal is walled in. A* alone would
        // search everything outside the walls, which may be endless.
        let mut flood = Some(bfs_reach(goal, |&cell| {
            terrain.steps(cell).map(|step| step.0)
        }));
        let first_steps: Vec<_> = terrain.steps(start).map(|step| step.0).collect();
        let (mut visited, mut failure) = (0, None);
        let is_over = |&cell: &IVec2| {
            if cell == goal {
                return true;
            }
            visited += 1;
            if visited > limit {
                failure = Some(NoPath::TooFar);
            } else if visited > SHORT_SEARCH {
                match flood.as_mut().map(Iterator::next) {
                    Some(None) => failure = Some(NoPath::Blocked),
                    Some(Some(cell)) if first_steps.contains(&cell) => flood = None,
                    _ => {}
                }
            }
            failure.is_some()
        };
        let estimate = |&cell: &IVec2| terrain.costs.across(goal - cell);
        let found = astar(&start, |&cell| terrain.steps(cell), estimate, is_over);
        let (cells, _) = failure.map_or(found.ok_or(NoPath::Blocked), Err)?;
        let between = cells[..cells.len() - 1].iter().skip(1);
        let centers = between.map(|&cell| self.lattice.center(cell));
        Ok(centers.chain([to]).collect())
    }
}

/// Why [`Pathfinder::try_path`] found no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPath {
    /// There is none: the goal is closed, off the map or cut off.
    Blocked,
    /// There may be one, but not within [`max_cells`](Pathfinder::max_cells).
    TooFar,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Blocked => "there is no path to the goal",
            Self::TooFar => "no path to the goal was found within `max_cells`",
        })
    }
}

impl std::error::Error for NoPath {}
