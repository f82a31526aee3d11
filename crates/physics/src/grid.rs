//! Turning the chunks of a `SolidGrid` into few convex pieces.

use crate::parts::{Part, PartId, Parts};
use crate::shape::{Piece, Shape, cut_polygon, in_range, pose, vector};
use crate::{BodyKind, GridCollider};
use njin_core::{IVec2, Transform, Vec2, ivec2, vec2};
use njin_ecs::{Entity, Solid, SolidGrid};
use rapier2d::math::Pose;
use std::collections::BTreeMap;

const SIDE: i32 = SolidGrid::CHUNK_SIDE;
/// One bit for each cell of a chunk.
type Rows = [u32; SIDE as usize];
const _: () = assert!(SIDE as u32 == u32::BITS);

/// In cells.
const ONE_WAY_DEPTH: f32 = 0.25;
const LINE_DEPTH: f32 = 1.0 / 128.0;

/// A grid's position, surface and body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct GridPlacement {
    /// Relative to the owner, or else to the world.
    pub(crate) local: Transform,
    pub(crate) surface: GridCollider,
    /// Its body, unless that is static.
    pub(crate) owner: Option<(Entity, BodyKind)>,
}

/// The parts that were built from one grid's chunks.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) order: u64,
    placement: GridPlacement,
    revision: Option<u64>,
    chunks: BTreeMap<(i32, i32), (u64, Option<PartId>)>,
}

impl Grid {
    pub(crate) fn new(order: u64, placement: GridPlacement) -> Self {
        Self {
            order,
            placement,
            revision: None,
            chunks: BTreeMap::new(),
        }
    }

    pub(crate) fn clear(&mut self, parts: &mut Parts) {
        let chunks = std::mem::take(&mut self.chunks).into_values();
        chunks
            .flat_map(|(_, id)| id)
            .for_each(|id| parts.remove(id));
        self.revision = None;
    }

    /// Whether any of its chunks has been added to rapier.
    pub(crate) fn is_simulated(&self, parts: &Parts) -> bool {
        let mut ids = self.chunks.values().filter_map(|&(_, id)| id);
        ids.any(|id| !parts[id].handles.is_empty())
    }

    /// Rebuilds the chunks that were edited, and moves them all if the grid moved. `frame` is where
    /// its owner is.
    pub(crate) fn sync(
        &mut self,
        entity: Entity,
        cells: &SolidGrid,
        placement: GridPlacement,
        frame: Pose,
        parts: &mut Parts,
    ) {
        let (old, place) = (self.placement, placement.local);
        let (surface, owner) = (placement.surface, placement.owner);
        if (old.local.scale, old.surface, old.owner) != (place.scale, surface, owner) {
            self.clear(parts);
        }
        let has_moved = old.local != place || owner.is_some();
        if self.revision == Some(cells.revision()) && !has_moved {
            return;
        }
        (self.placement, self.revision) = (placement, Some(cells.revision()));
        self.chunks.retain(|&(y, x), &mut (revision, id)| {
            let is_current = cells.chunk_revision(ivec2(x, y)) == Some(revision);
            if !is_current && let Some(id) = id {
                parts.remove(id);
            }
            is_current
        });
        let (cell, order) = (cells.cell_size() * place.scale, self.order);
        for (chunk, revision) in cells.chunks() {
            let corner = chunk.as_vec2() * SIDE as f32 * cell;
            let mut must_place = has_moved;
            let (_, id) = *self.chunks.entry((chunk.y, chunk.x)).or_insert_with(|| {
                must_place = true;
                let pieces = in_range(corner).then(|| merge(cells, chunk, cell));
                let part = pieces.and_then(|p| Part::new(entity, order, Some(chunk), p, surface));
                let id = part.map(|part| parts.insert(Part { owner, ..part }));
                (revision, id)
            });
            if must_place && let Some(id) = id {
                let local = pose(place).prepend_translation(vector(corner));
                parts.place(id, frame, local);
            }
        }
    }
}

/// The pieces of a chunk, relative to its first cell.
fn merge(cells: &SolidGrid, chunk: IVec2, cell: Vec2) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let (mut full, mut one_way) = (Rows::default(), Rows::default());
    for (at, solid) in cells.chunk_cells(chunk) {
        let (x, y) = (at.x & (SIDE - 1), at.y & (SIDE - 1));
        match solid {
            Solid::Full | Solid::SeeThrough => full[y as usize] |= 1 << x,
            Solid::OneWay => one_way[y as usize] |= 1 << x,
            Solid::Polygons(polygons) => {
                let corner = ivec2(x, y).as_vec2() * cell;
                for polygon in polygons.iter() {
                    let add = |convex| pieces.push(Piece::new(convex, corner, polygon.one_way));
                    match polygon.points[..] {
                        [from, to] => cut_polygon(&sliver(from, to), cell, add),
                        _ => cut_polygon(&polygon.points, cell, add),
                    }
                }
            }
            _ => {}
        }
    }
    let mut add = |corner: Vec2, size: Vec2, one_way| {
        let center = (corner + size / 2.0) * cell;
        let add = |convex| pieces.push(Piece::new(convex, center, one_way));
        Shape::Rect(size).cut(cell, add);
    };
    for y in 0..full.len() {
        while let Some((run, x, width)) = take_run(&mut full[y]) {
            // Only a run of the very same cells joins, so that a floor stays one piece.
            let around = run | run << 1 | run >> 1;
            let below = full[y + 1..].iter_mut();
            let same = below.take_while(|row| **row & around == run);
            let height = same.fold(1.0, |height, row| {
                *row &= !run;
                height + 1.0
            });
            add(vec2(x, y as f32), vec2(width, height), false);
        }
        while let Some((_, x, width)) = take_run(&mut one_way[y]) {
            add(vec2(x, y as f32), vec2(width, ONE_WAY_DEPTH), true);
        }
    }
    pieces.shrink_to_fit();
    pieces
}

/// Clears the first run of set bits, and returns its mask, start and length.
fn take_run(row: &mut u32) -> Option<(u32, f32, f32)> {
    let start = row.trailing_zeros();
    let length = row.checked_shr(start)?.trailing_ones();
    let run = u32::MAX >> (u32::BITS - length) << start;
    *row &= !run;
    Some((run, start as f32, length as f32))
}

/// A line, thickened downwards.
fn sliver(from: Vec2, to: Vec2) -> [Vec2; 4] {
    let across = (to - from).perp().normalize_or_zero() * LINE_DEPTH;
    let down = if across.y < 0.0 { -across } else { across };
    [from, to, to + down, from + down]
}
