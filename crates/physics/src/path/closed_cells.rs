//! Finds the cells that solids close, including solids that extend beyond their own cell.

use super::lattice::Lattice;
use njin_core::{IVec2, Vec2, ivec2};
use njin_ecs::{Solid, SolidGrid, SolidPolygon};
use rustc_hash::FxHashSet;

/// The part of a cell's width that a solid has to reach into. Outlines that were drawn by hand often
/// stray a little into the next cell.
const INNER: f32 = 7.0 / 8.0;
/// Solids are rasterised in square blocks, whose side is this number of grid cells.
const BLOCK: i32 = 8;
/// A polygon closes nothing further than this many of the grid's cells from its own.
const MAX_OVERHANG: f32 = 256.0;
const WHOLE_CELL: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// The closed cells. They are computed as a search comes near, so a short path is cheap on a large
/// map.
#[derive(Default)]
pub(super) struct ClosedCells {
    closed: FxHashSet<IVec2>,
    /// The blocks whose solids are in `closed`.
    drawn: FxHashSet<IVec2>,
    /// The blocks that are complete: every block whose solids can reach them has been drawn.
    known: FxHashSet<IVec2>,
}

impl ClosedCells {
    pub(super) fn is_closed(&mut self, grid: &SolidGrid, lattice: &Lattice, cell: IVec2) -> bool {
        if lattice.own_cells.is_some() {
            let is_closed = match grid.get(cell) {
                Solid::Empty | Solid::OneWay => false,
                Solid::Polygons(all) => all.iter().any(|it| !it.one_way && keeps_to_its_cell(it)),
                _ => true,
            };
            if is_closed || grid.overhang() == 0.0 {
                return is_closed;
            }
        }
        let under = grid.cell_at(lattice.local_center(cell));
        let block = under.div_euclid(IVec2::splat(BLOCK));
        if self.known.insert(block) {
            let corners = lattice.corners().iter();
            let radius = corners.map(|corner| (*corner / grid.cell_size()).abs().max_element());
            let reach = (radius.fold(0.0, f32::max) + grid.overhang()).min(MAX_OVERHANG);
            let blocks = (reach / BLOCK as f32) as i32 + 1;
            for near in cells_between(block - blocks, block + blocks) {
                if self.drawn.insert(near) {
                    self.draw_block(grid, lattice, near);
                }
            }
        }
        self.closed.contains(&cell)
    }

    fn draw_block(&mut self, grid: &SolidGrid, lattice: &Lattice, block: IVec2) {
        let first = block.saturating_mul(IVec2::splat(BLOCK));
        let is_tiled = lattice.own_cells.is_none();
        for cell in cells_between(first, first.saturating_add(IVec2::splat(BLOCK - 1))) {
            let mut draw = |points| self.draw(lattice, grid.cell_size(), cell.as_vec2(), points);
            match grid.get(cell) {
                Solid::Full | Solid::SeeThrough if is_tiled => draw(&WHOLE_CELL),
                Solid::Polygons(polygons) => (polygons.iter())
                    .filter(|it| !it.one_way && (is_tiled || !keeps_to_its_cell(it)))
                    .for_each(|polygon| draw(&polygon.points)),
                _ => {}
            }
        }
    }

    /// Closes the cells under a polygon of the grid's cell `home`.
    fn draw(&mut self, lattice: &Lattice, cell_size: Vec2, home: Vec2, points: &[Vec2]) {
        let limit = Vec2::splat(MAX_OVERHANG);
        let within_reach = points.iter().map(|point| point.max(-limit).min(limit));
        let places = within_reach.map(|point| lattice.coordinates((home + point) * cell_size));
        let bounds = places.map(|at| (at, at));
        let Some((min, max)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return;
        };
        // The polygon's edges, from the centre of a cell.
        let edges = |cell: IVec2| {
            let start = home * cell_size - lattice.local_center(cell);
            let corners = points.iter().map(move |&point| start + point * cell_size);
            corners.clone().zip(corners.cycle().skip(1))
        };
        let enters = |cell| {
            let mut crossings = 0;
            edges(cell).any(|(from, to)| {
                crossings += usize::from(passes_right_of_origin(from, to));
                meets_convex(from / INNER, to / INNER, lattice.corners())
            }) || crossings % 2 == 1
        };
        // A thin wall along a side enters neither cell, and still has to stop the step.
        let fences = |cell| {
            lattice.sides().iter().any(|&side| {
                let half = (lattice.local_center(side) - lattice.local_center(IVec2::ZERO)) / 2.0;
                edges(cell).any(|(from, to)| crosses(from, to, half)) && !enters(cell + side)
            })
        };
        let cells = cells_between(min.floor().as_ivec2(), max.ceil().as_ivec2());
        self.closed
            .extend(cells.filter(|&cell| enters(cell) || fences(cell)));
    }
}

pub(super) fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

fn keeps_to_its_cell(polygon: &SolidPolygon) -> bool {
    let is_inside = |point: &Vec2| point.min_element() >= 0.0 && point.max_element() <= 1.0;
    polygon.points.iter().all(is_inside)
}

/// Whether a segment crosses the positive x axis. An odd number of a polygon's edges do if the
/// origin is inside it.
fn passes_right_of_origin(from: Vec2, to: Vec2) -> bool {
    (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > from.y)
}

/// Whether a segment meets the one from the origin to `end`, other than by lying along it.
fn crosses(from: Vec2, to: Vec2, end: Vec2) -> bool {
    let span = to - from;
    let shares = [from.perp_dot(span), from.perp_dot(end)];
    shares
        .iter()
        .all(|share| (0.0..=1.0).contains(&(share / end.perp_dot(span))))
}

/// Whether a segment meets a convex polygon that has the origin inside it.
fn meets_convex(from: Vec2, to: Vec2, corners: &[Vec2]) -> bool {
    let (mut first, mut last) = (0.0f32, 1.0f32);
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // Positive beyond the side.
        let [start, end] = [from, to].map(|at| (at - a).perp_dot(b - a) * a.perp_dot(b).signum());
        match (start > 0.0, end > 0.0) {
            (true, true) => return false,
            (true, false) => first = first.max(start / (start - end)),
            (false, true) => last = last.min(start / (start - end)),
            (false, false) => {}
        }
    }
    first <= last
}
