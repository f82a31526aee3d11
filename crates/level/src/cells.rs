//! The sparse storage of a tilemap.

use crate::Tile;
use njin_core::glam::{IVec2, ivec2};
use std::{collections::BTreeMap, sync::Arc};

pub(crate) const SIDE: i32 = 32;
/// The furthest that a cell may be from (0, 0), on either axis.
pub(crate) const MAX_CELL: i32 = 1 << 24;
const EMPTY: u32 = u32::MAX;

#[derive(Clone)]
struct Chunk {
    tiles: [u32; (SIDE * SIDE) as usize],
    filled: u16,
}

/// Clones share each chunk until one of them writes to it, so spawning a level copies no cells.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    /// By row, then column.
    chunks: BTreeMap<(i32, i32), Arc<Chunk>>,
}

fn locate(IVec2 { x, y }: IVec2) -> ((i32, i32), usize) {
    let (shift, mask) = (SIDE.trailing_zeros(), SIDE - 1);
    (
        (y >> shift, x >> shift),
        ((y & mask) * SIDE + (x & mask)) as usize,
    )
}

fn tile(bits: u32) -> Option<Tile> {
    (bits != EMPTY).then_some(Tile(bits))
}

impl Cells {
    /// How many cells the chunks have that cover `min` to `max`.
    pub(crate) fn stored_for(min: IVec2, max: IVec2) -> u64 {
        let chunks = (max >> SIDE.trailing_zeros()) - (min >> SIDE.trailing_zeros()) + 1;
        (chunks.as_u64vec2() * SIDE as u64).element_product()
    }

    pub(crate) fn get(&self, cell: IVec2) -> Option<Tile> {
        let (key, index) = locate(cell);
        tile(self.chunks.get(&key)?.tiles[index])
    }

    /// [`get`](Self::get), for many cells that are mostly near the one before.
    pub(crate) fn reader(&self) -> impl FnMut(IVec2) -> Option<Tile> {
        let mut last = None;
        move |cell| {
            let (key, index) = locate(cell);
            last.take_if(|(known, _)| *known != key);
            let (_, chunk) = last.get_or_insert_with(|| (key, self.chunks.get(&key)));
            tile((*chunk)?.tiles[index])
        }
    }

    /// The cells of all its chunks, filled or not.
    pub(crate) fn capacity(&self) -> usize {
        self.chunks.len() * (SIDE * SIDE) as usize
    }

    /// Returns what was there.
    pub(crate) fn set(&mut self, cell: IVec2, new: Option<Tile>) -> Option<Tile> {
        let (key, index) = locate(cell);
        let chunk = match self.chunks.get_mut(&key) {
            Some(chunk) => chunk,
            None if new.is_none() => return None,
            None => self.chunks.entry(key).or_insert(Arc::new(Chunk {
                tiles: [EMPTY; _],
                filled: 0,
            })),
        };
        let old = tile(chunk.tiles[index]);
        if old != new {
            let chunk = Arc::make_mut(chunk);
            chunk.tiles[index] = new.map_or(EMPTY, |tile| tile.0);
            chunk.filled = chunk.filled + u16::from(new.is_some()) - u16::from(old.is_some());
            if chunk.filled == 0 {
                self.chunks.remove(&key);
            }
        }
        old
    }

    /// Chunk by chunk, in an order that depends only on the cells.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.iter().flat_map(|(&(y, x), chunk)| {
            (0..).zip(&chunk.tiles).filter_map(move |(index, bits)| {
                let cell = ivec2(x * SIDE + index % SIDE, y * SIDE + index / SIDE);
                Some((cell, tile(*bits)?))
            })
        })
    }

    /// The cells that differ from `old`'s, with what they hold now. Shared chunks are not searched.
    pub(crate) fn changes_since<'a>(
        &'a self,
        old: &'a Self,
    ) -> impl Iterator<Item = (IVec2, Option<Tile>)> {
        let emptied = (old.chunks.keys()).filter(|key| !self.chunks.contains_key(key));
        self.chunks
            .keys()
            .chain(emptied)
            .flat_map(move |key @ &(y, x)| {
                let (was, is) = (old.chunks.get(key), self.chunks.get(key));
                let is_shared = was.zip(is).is_some_and(|(was, is)| Arc::ptr_eq(was, is));
                (0..if is_shared { 0 } else { SIDE * SIDE }).filter_map(move |index| {
                    let [was, is] = [was, is].map(|chunk| tile(chunk?.tiles[index as usize]));
                    let cell = ivec2(x * SIDE + index % SIDE, y * SIDE + index / SIDE);
                    (was != is).then_some((cell, is))
                })
            })
    }

    /// The first and the last cell of each chunk that holds anything.
    pub(crate) fn areas(&self) -> impl ExactSizeIterator<Item = (IVec2, IVec2)> {
        self.chunks
            .keys()
            .map(|&(y, x)| (ivec2(x, y) * SIDE, ivec2(x, y) * SIDE + (SIDE - 1)))
    }
}
