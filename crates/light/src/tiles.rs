//! The outlines of solid grids, without the edges that neighbours share.

use crate::edges::{Edge, Edges};
use njin_core::glam::{Affine2, I64Vec2};
use njin_core::{IVec2, Rect, Transform, Vec2, ivec2, vec2};
use njin_ecs::{Entity, Solid, SolidGrid};
use rustc_hash::FxHashMap;

const SIDE: i32 = SolidGrid::CHUNK_SIDE;
/// Corners are rounded to so many steps a cell, so that whole numbers tell which edges are in line.
const STEPS: f32 = 4096.0;
/// In cells. A polygon that reaches further out of its own casts no shadow.
const MAX_OVERHANG: f32 = 256.0;
/// A chunk's edges are dropped once so many rounds have not used them.
const KEPT_ROUNDS: u64 = 600;

#[derive(Default)]
struct Chunk {
    /// In pixels of the grid's own space.
    edges: Vec<Edge>,
    /// Its own revision and its neighbours', when `edges` was made.
    revisions: [Option<u64>; 9],
    /// The whole grid's, when those were last compared.
    grid_revision: Option<u64>,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct TileOutlines {
    chunks: FxHashMap<(Entity, IVec2), Chunk>,
    round: u64,
    wanted: Vec<IVec2>,
    ends: Vec<End>,
}

/// A grid in the world.
pub(crate) struct Grid<'a> {
    pub(crate) entity: Entity,
    pub(crate) cells: &'a SolidGrid,
    pub(crate) at: Transform,
    pub(crate) layers: u32,
}

impl TileOutlines {
    pub(crate) fn begin_round(&mut self) {
        self.round += 1;
        if self.round.is_multiple_of(KEPT_ROUNDS) {
            let oldest = self.round - KEPT_ROUNDS;
            self.chunks.retain(|_, chunk| chunk.last_used > oldest);
        }
    }

    /// Adds the edges of the chunks that touch one of `areas`. `around` holds all of those.
    pub(crate) fn add(&mut self, grid: &Grid, areas: &[Rect], around: Rect, edges: &mut Edges) {
        let Grid { cells, at, .. } = *grid;
        let place = Affine2::from_scale_angle_translation(at.scale, at.rotation, at.position);
        let to_cells = (place * Affine2::from_scale(cells.cell_size())).inverse();
        if !to_cells.is_finite() {
            return;
        }
        for area in areas {
            self.want(cells, to_cells, *area);
        }
        self.wanted.sort_unstable_by_key(IVec2::to_array);
        self.wanted.dedup();
        let is_mirrored = to_cells.matrix2.determinant() < 0.0;
        for key in self.wanted.drain(..) {
            let chunk = self.chunks.entry((grid.entity, key)).or_default();
            chunk.last_used = self.round;
            chunk.refresh(cells, key, &mut self.ends);
            for edge in &chunk.edges {
                let [a, b] = edge.map(|end| place.transform_point2(end));
                edges.add_edge(
                    if is_mirrored { [b, a] } else { [a, b] },
                    grid.layers,
                    around,
                );
            }
        }
    }

    fn want(&mut self, cells: &SolidGrid, to_cells: Affine2, area: Rect) {
        let axes = to_cells.matrix2;
        let half = (axes.x_axis.abs() * area.width + axes.y_axis.abs() * area.height) / 2.0;
        let reach = half + cells.overhang().min(MAX_OVERHANG) + 1.0;
        let middle = to_cells.transform_point2(area.center());
        let [min, max] = [middle - reach, middle + reach].map(|it| (it / SIDE as f32).floor());
        let is_few = (max - min + 1.0).element_product() < 64.0;
        let [min, max] = [min, max].map(|corner| corner.as_ivec2());
        if is_few {
            let all = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y)));
            (self.wanted).extend(all.filter(|key| cells.chunk_revision(*key).is_some()));
        } else {
            let all = cells.chunks().map(|(key, _)| key);
            (self.wanted).extend(all.filter(|key| key.clamp(min, max) == *key));
        }
    }
}

/// Where an edge starts or stops on its line.
struct End {
    /// The line's direction, and its offset from the origin.
    line: [i64; 3],
    along: i64,
    point: I64Vec2,
    /// The change in the number of edges that run forwards, less those that run backwards.
    change: i32,
    /// Whether the edge is the chunk's, and not a neighbour's.
    is_own: bool,
}

impl Chunk {
    fn refresh(&mut self, cells: &SolidGrid, key: IVec2, ends: &mut Vec<End>) {
        if self.grid_revision.replace(cells.revision()) == Some(cells.revision()) {
            return;
        }
        let neighbor = |index: usize| key + ivec2(index as i32 % 3, index as i32 / 3) - 1;
        let revisions = std::array::from_fn(|index| cells.chunk_revision(neighbor(index)));
        if std::mem::replace(&mut self.revisions, revisions) == revisions {
            return;
        }
        self.edges.clear();
        let (origin, cell_size) = (key * SIDE, cells.cell_size().as_dvec2());
        let pixels = |point: I64Vec2| {
            ((origin.as_dvec2() + point.as_dvec2() / f64::from(STEPS)) * cell_size).as_vec2()
        };
        let margin = (2.0 * cells.overhang() + 1.0).min(SIDE as f32).ceil() as i32;
        let near = (0..9).flat_map(|index| cells.chunk_cells(neighbor(index)));
        for (cell, solid) in near.map(|(cell, solid)| (cell - origin, solid)) {
            let outside = (-cell).max(cell - SIDE + 1).max_element();
            if outside > margin {
                continue;
            }
            let is_own = outside <= 0;
            let rounded = |point: &Vec2| ((cell.as_vec2() + *point) * STEPS).round().as_i64vec2();
            for corners in outlines(solid) {
                let next = corners.iter().cycle().skip(1);
                let fan = corners
                    .iter()
                    .zip(next.clone())
                    .map(|(a, b)| a.perp_dot(*b));
                let area: f32 = fan.sum();
                for (a, b) in corners.iter().map(rounded).zip(next.map(rounded)) {
                    match area {
                        // The two sides of a thin wall would cancel each other.
                        0.0 => self.edges.extend(is_own.then(|| [a, b].map(pixels))),
                        ..0.0 => add_ends(b, a, is_own, ends),
                        _ => add_ends(a, b, is_own, ends),
                    }
                }
            }
        }
        merge(ends, |edge| self.edges.push(edge.map(pixels)));
    }
}

/// One-way platforms are thin, and let light through.
fn outlines(solid: &Solid) -> impl Iterator<Item = &[Vec2]> {
    const SQUARE: &[Vec2] = &[Vec2::ZERO, vec2(1.0, 0.0), Vec2::ONE, vec2(0.0, 1.0)];
    let polygons = match solid {
        Solid::Polygons(polygons) => &polygons[..],
        _ => &[],
    };
    let in_range = |it: &Vec2| it.abs().cmple(Vec2::splat(MAX_OVERHANG)).all();
    let polygons = polygons
        .iter()
        .filter(|polygon| !polygon.one_way && !polygon.see_through);
    let polygons = polygons.map(|polygon| &polygon.points[..]);
    let polygons = polygons.filter(move |points| points.iter().all(in_range));
    polygons.chain((*solid == Solid::Full).then_some(SQUARE))
}

fn add_ends(a: I64Vec2, b: I64Vec2, is_own: bool, ends: &mut Vec<End>) {
    let (mut divisor, mut rest) = (b - a).abs().into();
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    if divisor == 0 {
        return;
    }
    let step = (b - a) / divisor;
    let step = if step.to_array() < [0, 0] {
        -step
    } else {
        step
    };
    ends.extend([(a, 1), (b, -1)].map(|(point, change)| End {
        line: [step.x, step.y, step.perp_dot(point)],
        along: step.dot(point),
        point,
        change,
        is_own,
    }));
}

/// Joins the edges that continue each other, and cancels those that face each other. Empties `ends`.
fn merge(ends: &mut Vec<End>, mut emit: impl FnMut([I64Vec2; 2])) {
    ends.sort_unstable_by_key(|end| (end.line, end.along));
    let (mut own, mut all) = (0, 0);
    let (mut start, mut direction) = (I64Vec2::ZERO, 0);
    for together in ends.chunk_by(|a, b| (a.line, a.along) == (b.line, b.along)) {
        for end in together {
            all += end.change;
            own += end.change * i32::from(end.is_own);
        }
        let now = own.signum() * i32::from(own.signum() == all.signum());
        if now != direction {
            let point = together[0].point;
            match std::mem::replace(&mut direction, now) {
                1 => emit([start, point]),
                -1 => emit([point, start]),
                _ => {}
            }
            start = point;
        }
    }
    ends.clear();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges_of(grid: &SolidGrid) -> Vec<Edge> {
        let each = grid.chunks().flat_map(|(key, _)| {
            let mut chunk = Chunk::default();
            chunk.refresh(grid, key, &mut Vec::new());
            chunk.edges
        });
        each.collect()
    }

    #[test]
    fn a_block_and_a_slope_have_only_their_outer_edges() {
        let mut grid = SolidGrid::new(Vec2::splat(10.0));
        for (x, y) in [(2, 0), (3, 0), (1, 1), (2, 1), (3, 1)] {
            grid.set(ivec2(x, y), Solid::Full);
        }
        for (x, y) in [(1, 0), (0, 1)] {
            grid.set(ivec2(x, y), Solid::slope(0.0, 1.0));
        }
        let corners = [(0.0, 20.0), (20.0, 0.0), (40.0, 0.0), (40.0, 20.0)].map(Vec2::from);
        let edges = edges_of(&grid);
        assert_eq!(edges.len(), 4, "{edges:?}");
        assert!((0..4).all(|at| edges.contains(&[corners[at], corners[(at + 1) % 4]])));
    }

    #[test]
    fn no_edge_lies_between_two_chunks() {
        let mut grid = SolidGrid::new(Vec2::ONE);
        (-3..3).for_each(|x| grid.set(ivec2(x, 5), Solid::Full));
        let length: f32 = edges_of(&grid).iter().map(|[a, b]| a.distance(*b)).sum();
        assert_eq!(length, 14.0);
    }
}
