//! Finding ways over the empty cells of a [`SolidGrid`].

mod field;

pub use field::FlowField;

use njin_core::{IVec2, Transform, Vec2, ivec2};
use njin_ecs::{Entity, Registry, Solid, SolidGrid};
use pathfinding::directed::astar::astar;

/// The costs of a step, whose ratio is within 0.01% of the square root of two.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
/// Cells further out are off the map, so that no sum of coordinates overflows.
const FARTHEST: f32 = (1 << 29) as f32;

/// A [`SolidGrid`] placed in the world, to find paths over.
///
/// Empty and one-way cells are open. A diagonal step needs both cells beside it open, so no path
/// cuts a corner.
#[derive(Clone, Copy, Debug)]
pub struct Pathfinder<'a> {
    grid: &'a SolidGrid,
    space: Space,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rules {
    diagonals: bool,
    clearance: u8,
    max_cells: usize,
}

impl<'a> Pathfinder<'a> {
    /// Over a grid whose entity is at `transform` in the world.
    pub fn new(grid: &'a SolidGrid, transform: Transform) -> Self {
        let space = Space {
            transform,
            cell_size: grid.cell_size(),
        };
        let rules = Rules {
            diagonals: true,
            clearance: 0,
            max_cells: 65_536,
        };
        Self { grid, space, rules }
    }

    /// Over the grid of `entity`, or `None` if it has none.
    pub fn of(world: &'a Registry, entity: Entity) -> Option<Self> {
        let transform = world.global_transform(entity).unwrap_or_default();
        Some(Self::new(world.get::<SolidGrid>(entity)?, transform))
    }

    /// Whether paths may step diagonally, as they do by default.
    #[must_use]
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.rules.diagonals = diagonals;
        self
    }

    /// Keeps so many open cells on every side, for a walker wider than a cell. 0 by default.
    #[must_use]
    pub fn clearance(mut self, cells: u8) -> Self {
        self.rules.clearance = cells;
        self
    }

    /// How many cells a search visits before it gives up, since a grid has no edge. 65,536 by
    /// default.
    #[must_use]
    pub fn max_cells(mut self, cells: usize) -> Self {
        self.rules.max_cells = cells;
        self
    }

    /// Whether a path may pass through the cell at `point`.
    pub fn is_open(&self, point: Vec2) -> bool {
        self.space.cell(point).is_some_and(|cell| self.fits(cell))
    }

    /// The points to walk to in turn on a shortest path: the centre of each cell after the one at
    /// `from`, with `to` itself in place of the last.
    ///
    /// `None` if `to` is not open, or is not reached within [`max_cells`](Self::max_cells). The
    /// cell at `from` need not be open.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.space.cell(from)?, self.space.cell(to)?);
        if !self.fits(goal) {
            return None;
        }
        let estimate = |cell: &IVec2| {
            let apart = (goal - *cell).abs().as_u64vec2();
            let corner = if self.rules.diagonals {
                DIAGONAL - STRAIGHT
            } else {
                STRAIGHT
            };
            apart.max_element() * STRAIGHT + apart.min_element() * corner
        };
        let mut visited = 0;
        let spent = std::cell::Cell::new(false);
        let onward = |cell: &IVec2| {
            visited += 1;
            spent.set(visited > self.rules.max_cells);
            self.steps(*cell)
        };
        let (cells, _) = astar(&start, onward, estimate, |cell| {
            spent.get() || *cell == goal
        })?;
        if spent.get() {
            return None;
        }
        let between = cells[..cells.len() - 1].iter().skip(1);
        Some(
            between
                .map(|cell| self.space.center(*cell))
                .chain([to])
                .collect(),
        )
    }

    fn fits(&self, cell: IVec2) -> bool {
        let reach = i32::from(self.rules.clearance);
        (-reach..=reach).all(|y| {
            (-reach..=reach).all(|x| match self.grid.get(cell + ivec2(x, y)) {
                Solid::Empty | Solid::OneWay => true,
                Solid::Polygons(polygons) => polygons.iter().all(|polygon| polygon.one_way),
                _ => false,
            })
        })
    }

    /// The cells one step from `cell`, and what each step costs.
    fn steps(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64)> + use<> {
        const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let open = SIDES.map(|side| self.fits(cell + side));
        let mut steps = [None; 8];
        for side in (0..4).filter(|&side| open[side]) {
            steps[side] = Some((cell + SIDES[side], STRAIGHT));
            let next = (side + 1) % 4;
            let corner = cell + SIDES[side] + SIDES[next];
            if self.rules.diagonals && open[next] && self.fits(corner) {
                steps[4 + side] = Some((corner, DIAGONAL));
            }
        }
        steps.into_iter().flatten()
    }
}

/// Converts between the world and a grid's cells.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Space {
    transform: Transform,
    cell_size: Vec2,
}

impl Space {
    fn cell(&self, point: Vec2) -> Option<IVec2> {
        let Transform {
            position,
            rotation,
            scale,
        } = self.transform;
        let local = Vec2::from_angle(-rotation).rotate(point - position);
        let cell = (local / (scale * self.cell_size)).floor();
        cell.abs()
            .cmplt(Vec2::splat(FARTHEST))
            .all()
            .then(|| cell.as_ivec2())
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        self.transform
            .apply((cell.as_vec2() + 0.5) * self.cell_size)
    }
}
