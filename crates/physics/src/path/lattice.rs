//! Where the cells of a path are, and the steps between them.

use njin_core::glam::Mat2;
use njin_core::{IVec2, Transform, Vec2, ivec2};
use njin_ecs::SolidGrid;

/// The cost of the shortest step. A square's diagonal is then 99, within 0.01% of its length.
pub(super) const UNIT: u64 = 70;
/// Cells further out are off the map, so that no sum of coordinates overflows.
const FARTHEST: f32 = (1 << 29) as f32;

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const SIDES_AND_CORNERS: [IVec2; 8] = [
    IVec2::X,
    IVec2::ONE,
    IVec2::Y,
    ivec2(-1, 1),
    IVec2::NEG_X,
    IVec2::NEG_ONE,
    IVec2::NEG_Y,
    ivec2(1, -1),
];
const HEXAGON_SIDES: [IVec2; 6] = [
    IVec2::X,
    IVec2::Y,
    ivec2(-1, 1),
    IVec2::NEG_X,
    IVec2::NEG_Y,
    ivec2(1, -1),
];

/// The cells that paths run over: a grid's own, or else its [tiles](SolidGrid::tile_outline), which
/// are numbered along two of the lines that join neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    transform: Transform,
    /// The size of a cell, if they are the grid's own.
    pub(super) own_cells: Option<Vec2>,
    /// The centre of cell (0, 0). This and the rest are in the grid's own space.
    origin: Vec2,
    axes: Mat2,
    /// The corners of a cell, from its centre. The first `side_count` are used.
    corners: [Vec2; 6],
    side_count: usize,
}

impl Lattice {
    pub(super) fn of(grid: &SolidGrid, transform: Transform) -> Self {
        let (size, tile) = (grid.cell_size(), grid.tile_outline());
        let own = [size * Vec2::X, size, size * Vec2::Y, Vec2::ZERO];
        let outline = if tile.is_empty() { &own } else { tile };
        let origin = outline[0].midpoint(outline[outline.len() / 2]);
        let corners: [_; 6] = std::array::from_fn(|i| outline[i % outline.len()] - origin);
        Self {
            own_cells: tile.is_empty().then_some(size),
            // The neighbour across a side is twice as far as the middle of that side.
            axes: Mat2::from_cols(corners[0] + corners[1], corners[1] + corners[2]),
            side_count: outline.len(),
            transform,
            origin,
            corners,
        }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.side_count == 6
    }

    /// The corners of a cell in turn, from its centre.
    pub(super) fn corners(&self) -> &[Vec2] {
        &self.corners[..self.side_count]
    }

    /// The steps to the cells that share a side with one.
    pub(super) fn sides(&self) -> &'static [IVec2] {
        self.steps(false)
    }

    /// Every step from a cell, in turn around it.
    fn steps(&self, diagonals: bool) -> &'static [IVec2] {
        match (self.is_hexagonal(), diagonals) {
            (true, _) => &HEXAGON_SIDES,
            (false, true) => &SIDES_AND_CORNERS,
            (false, false) => &SIDES,
        }
    }

    /// The cell at a point of the world.
    pub(super) fn cell(&self, point: Vec2) -> Option<IVec2> {
        let place = self.transform;
        let turned = Vec2::from_angle(-place.rotation).rotate(point - place.position);
        let cell = match self.own_cells {
            Some(size) => (turned / (place.scale * size)).floor(),
            None => self.tile_at(turned / place.scale),
        };
        let is_near = cell.abs().cmplt(Vec2::splat(FARTHEST)).all();
        is_near.then(|| cell.as_ivec2())
    }

    fn tile_at(&self, point: Vec2) -> Vec2 {
        // How far out the point is from a tile's centre, where 1 is the tile's edge.
        let reach = |tile: &Vec2| {
            let away = point - self.origin - self.axes * *tile;
            let sides = self.corners[..4].windows(2);
            let each =
                sides.map(|side| (side[1] - side[0]).perp_dot(away) / side[0].perp_dot(side[1]));
            each.map(f32::abs).fold(0.0, f32::max)
        };
        let first = self.coordinates(point).floor();
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|by| first + by);
        let nearest = around
            .into_iter()
            .min_by(|a, b| reach(a).total_cmp(&reach(b)));
        nearest.unwrap_or(first)
    }

    /// Where a point of the grid's own space is among the cells, whose centres are whole numbers.
    pub(super) fn coordinates(&self, point: Vec2) -> Vec2 {
        self.axes.inverse() * (point - self.origin)
    }

    /// The centre of a cell in the grid's own space.
    pub(super) fn local_center(&self, cell: IVec2) -> Vec2 {
        self.origin + self.axes * cell.as_vec2()
    }

    /// The centre of a cell in the world.
    pub(super) fn center(&self, cell: IVec2) -> Vec2 {
        self.transform.apply(self.local_center(cell))
    }

    /// The point of the world to head for from `point` in `cell`, so as to enter `next` and no other.
    pub(super) fn aim(&self, point: Vec2, cell: IVec2, next: IVec2) -> Vec2 {
        let center = self.center(next);
        let side = HEXAGON_SIDES.iter().position(|&side| cell + side == next);
        let Some(side) = side.filter(|_| self.is_hexagonal()) else {
            return center;
        };
        // Two hexagons are not convex together, so the straight way may clip a third.
        let [a, b] =
            [side, (side + 1) % 6].map(|corner| self.local_center(cell) + self.corners[corner]);
        let [one, middle, other] =
            [0.25, 0.5, 0.75].map(|share| self.transform.apply(a.lerp(b, share)));
        let turn = |gate: Vec2| (gate - point).perp_dot(center - point);
        if turn(one) * turn(other) <= 0.0 {
            center
        } else {
            middle
        }
    }

    pub(super) fn costs(&self, diagonals: bool) -> Costs {
        let length = |step: IVec2| (self.axes * step.as_vec2() * self.transform.scale).length();
        let sides = self.sides().iter().copied();
        let shortest = sides.map(length).fold(f32::INFINITY, f32::min);
        let cost = |step| (length(step) / shortest * UNIT as f32).round() as u64;
        Costs {
            by_step: std::array::from_fn(|y| {
                std::array::from_fn(|x| cost(ivec2(x as i32, y as i32) - 1).clamp(1, 1 << 24))
            }),
            steps: self.steps(diagonals),
        }
    }
}

/// The lengths of the steps, in [`UNIT`]s.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    by_step: [[u64; 3]; 3],
    steps: &'static [IVec2],
}

impl Costs {
    pub(super) fn of(&self, step: IVec2) -> u64 {
        self.by_step[(step.y + 1) as usize][(step.x + 1) as usize]
    }

    /// The cost of an unobstructed move by `cells`, made of the two steps nearest to it in
    /// direction.
    pub(super) fn across(&self, cells: IVec2) -> u64 {
        let cells = cells.as_i64vec2();
        let mut pairs = self.steps.iter().zip(self.steps.iter().cycle().skip(1));
        let cost = pairs.find_map(|(&one, &next)| {
            let ones = u64::try_from(cells.perp_dot(next.as_i64vec2())).ok()?;
            let nexts = u64::try_from(one.as_i64vec2().perp_dot(cells)).ok()?;
            Some(ones * self.of(one) + nexts * self.of(next))
        });
        cost.unwrap_or(0)
    }
}
