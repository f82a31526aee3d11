//! Which cells of a grid are solid: what levels write, and what collision and pathfinding read.

#[cfg(feature = "serde")]
mod serial;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bevy_ecs::component::Component;
use njin_core::{IVec2, Vec2, ivec2};

const SIDE: i32 = SolidGrid::CHUNK_SIDE;
const AREA: usize = (SIDE * SIDE) as usize;

/// What fills one cell of a [`SolidGrid`].
#[derive(Clone, Debug, Default, PartialEq, Hash)]
#[non_exhaustive]
pub enum Solid {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Full,
    /// A platform along the cell's top edge, which stops only what comes from above.
    OneWay,
    /// Polygons, such as a slope.
    Polygons(Arc<[SolidPolygon]>),
    /// The whole cell, but it casts no shadow: water, a pit or glass.
    SeeThrough,
}

impl Solid {
    /// A cell that holds one polygon, in the coordinates of [`SolidPolygon::new`].
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::polygons([SolidPolygon::new(points)])
    }

    /// A cell that holds these polygons; with none, [`Solid::Empty`].
    pub fn polygons(polygons: impl IntoIterator<Item = SolidPolygon>) -> Self {
        let polygons: Arc<[_]> = polygons.into_iter().collect();
        if polygons.is_empty() {
            Self::Empty
        } else {
            Self::Polygons(polygons)
        }
    }

    /// A slope whose surface runs from height `left` to height `right`, where 0 is the bottom of
    /// the cell and 1 its top. `slope(0.0, 1.0)` climbs to the right.
    pub fn slope(left: f32, right: f32) -> Self {
        let mut points = vec![Vec2::new(0.0, 1.0 - left), Vec2::new(1.0, 1.0 - right)];
        points.extend((right != 0.0).then_some(Vec2::ONE));
        points.extend((left != 0.0).then_some(Vec2::Y));
        Self::polygon(points)
    }

    fn overhang(&self) -> f32 {
        let Self::Polygons(polygons) = self else {
            return 0.0;
        };
        let points = polygons.iter().flat_map(|polygon| &polygon.points);
        let beyond = points.map(|&point| (-point).max(point - 1.0).max_element());
        beyond.fold(0.0, f32::max)
    }
}

/// One outline in a cell of a [`SolidGrid`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidPolygon {
    /// The corners, in cells.
    pub points: Vec<Vec2>,
    /// Whether it stops only what comes from above.
    pub one_way: bool,
    /// Whether it casts no shadow.
    pub see_through: bool,
}

impl SolidPolygon {
    /// A polygon, convex or not, wound either way; two points make a line. (0, 0) is the top left
    /// of the cell and (1, 1) its bottom right, and points may lie outside it.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self {
            points: points.into_iter().collect(),
            one_way: false,
            see_through: false,
        }
    }

    /// Makes it stop only what comes from above.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }
}

impl Hash for SolidPolygon {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.one_way, self.see_through, self.points.len()).hash(state);
        for point in &self.points {
            // Adding zero turns -0 into the 0 that it equals.
            (*point + 0.0).to_array().map(f32::to_bits).hash(state);
        }
    }
}

/// A sparse, unbounded grid of solid cells, in the space of its entity's `Transform`.
///
/// Cell (0, 0) has its top left at the origin. Cells are kept in square chunks, each with a
/// revision, so that a reader rebuilds only what an edit changed.
#[derive(Component, Clone, Debug)]
pub struct SolidGrid {
    cell_size: Vec2,
    /// By row, then column.
    chunks: BTreeMap<(i32, i32), Chunk>,
    /// Each distinct solid once, with its fingerprint. The first is the empty one.
    palette: Vec<(Solid, u64)>,
    by_fingerprint: BTreeMap<u64, u32>,
    revision: u64,
    overhang: f32,
    tile_outline: Vec<Vec2>,
    areas: Vec<[Vec2; 4]>,
    /// A fingerprint of those two.
    map_revision: u64,
}

#[derive(Clone, Debug)]
struct Chunk {
    cells: Arc<[u32; AREA]>,
    filled: u32,
    revision: u64,
}

impl SolidGrid {
    /// How many cells a chunk is wide and high.
    pub const CHUNK_SIDE: i32 = 32;

    /// An empty grid whose cells are `cell_size` pixels.
    pub fn new(cell_size: Vec2) -> Self {
        Self {
            cell_size,
            chunks: BTreeMap::new(),
            palette: vec![(Solid::Empty, 0)],
            by_fingerprint: BTreeMap::from([(fingerprint(&Solid::Empty), 0)]),
            revision: 0,
            overhang: 0.0,
            tile_outline: Vec::new(),
            areas: Vec::new(),
            map_revision: 0,
        }
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds `point`, which is in the grid's own space.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    /// What fills `cell`.
    pub fn get(&self, cell: IVec2) -> &Solid {
        let (key, index) = locate(cell);
        let entry = self.chunks.get(&key).map_or(0, |chunk| chunk.cells[index]);
        &self.palette[entry as usize].0
    }

    /// Fills `cell`, or empties it with [`Solid::Empty`].
    pub fn set(&mut self, cell: IVec2, solid: Solid) {
        if *self.get(cell) == solid {
            return;
        }
        let print = fingerprint(&solid);
        let new = *self.by_fingerprint.entry(print).or_insert_with(|| {
            self.overhang = self.overhang.max(solid.overhang());
            self.palette.push((solid, print));
            self.palette.len() as u32 - 1
        });
        let (key, index) = locate(cell);
        let chunk = self.chunks.entry(key).or_insert_with(|| Chunk {
            cells: Arc::new([0; AREA]),
            filled: 0,
            revision: 0,
        });
        let old = std::mem::replace(&mut Arc::make_mut(&mut chunk.cells)[index], new);
        let size = self.cell_size.to_array().map(f32::to_bits);
        let mark = |entry: u32| match entry {
            0 => 0,
            _ => fingerprint(&(cell, size, self.palette[entry as usize].1)),
        };
        let change = mark(old) ^ mark(new);
        chunk.revision ^= change;
        self.revision ^= change;
        chunk.filled = chunk.filled + u32::from(new != 0) - u32::from(old != 0);
        if chunk.filled == 0 {
            self.chunks.remove(&key);
        }
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        *self = Self {
            tile_outline: std::mem::take(&mut self.tile_outline),
            areas: std::mem::take(&mut self.areas),
            map_revision: self.map_revision,
            ..Self::new(self.cell_size)
        };
    }

    /// No polygon reaches further than this many cells out of its own.
    pub fn overhang(&self) -> f32 {
        self.overhang
    }

    /// The parts of the plane that paths keep to. With none, as at first, the grid has no edge.
    pub fn areas(&self) -> &[[Vec2; 4]] {
        &self.areas
    }

    /// Keeps paths to the cells whose centres are in one of these convex areas. Each is its corners
    /// in turn, in pixels of the grid's own space.
    pub fn set_areas(&mut self, areas: impl IntoIterator<Item = [Vec2; 4]>) {
        self.areas.clear();
        self.areas.extend(areas);
        self.revise_map();
    }

    /// The outline of the tiles that paths step between. It is empty if those are the grid's cells.
    pub fn tile_outline(&self) -> &[Vec2] {
        &self.tile_outline
    }

    /// Has paths step between parallelograms or hexagons that fill the plane, and not between the
    /// grid's cells. `corners` are those of any one of them in turn, in pixels of the grid's own
    /// space. Any number of corners but four or six brings back the cells.
    pub fn set_tile_outline(&mut self, corners: &[Vec2]) {
        self.tile_outline.clear();
        if matches!(corners.len(), 4 | 6) {
            self.tile_outline.extend(corners);
        }
        self.revise_map();
    }

    fn revise_map(&mut self) {
        let lists = [&self.tile_outline, self.areas.as_flattened()]
            .into_iter()
            .zip(0u8..);
        let points = lists.flat_map(|(points, list)| points.iter().map(move |point| (list, point)));
        self.map_revision = points.fold(0, |print, (list, point)| {
            fingerprint(&(print, list, point.to_array().map(f32::to_bits)))
        });
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The cells that are not empty: chunk by chunk, and in reading order within each.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, &Solid)> {
        self.chunks().flat_map(|(chunk, _)| self.chunk_cells(chunk))
    }

    /// A fingerprint of the contents, cell size, areas and tiles. Compare it for equality only; that
    /// holds between grids too, so a reader also notices a grid that was replaced by another.
    pub fn revision(&self) -> u64 {
        self.revision ^ self.map_revision
    }

    /// The chunks that hold anything, in reading order, each with its [revision](Self::revision).
    /// A chunk's first cell is its coordinates times [`CHUNK_SIDE`](Self::CHUNK_SIDE).
    pub fn chunks(&self) -> impl Iterator<Item = (IVec2, u64)> {
        self.chunks
            .iter()
            .map(|(&(y, x), chunk)| (ivec2(x, y), chunk.revision))
    }

    /// The revision of `chunk`, or `None` if it holds nothing.
    pub fn chunk_revision(&self, chunk: IVec2) -> Option<u64> {
        Some(self.chunks.get(&(chunk.y, chunk.x))?.revision)
    }

    /// The cells of `chunk` that are not empty, in reading order and in the grid's coordinates.
    pub fn chunk_cells(&self, chunk: IVec2) -> impl Iterator<Item = (IVec2, &Solid)> {
        let entries = self
            .chunks
            .get(&(chunk.y, chunk.x))
            .map_or(&[][..], |c| &c.cells[..]);
        (0..)
            .zip(entries)
            .filter(|(_, entry)| **entry != 0)
            .map(move |(index, entry)| {
                (
                    chunk * SIDE + ivec2(index % SIDE, index / SIDE),
                    &self.palette[*entry as usize].0,
                )
            })
    }
}

/// The key of the chunk that holds `cell`, and the cell's place in it.
fn locate(cell: IVec2) -> ((i32, i32), usize) {
    let key = (cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE));
    (
        key,
        (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize,
    )
}

fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
