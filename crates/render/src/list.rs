//! Everything drawn in one pass, as instances with sort keys.
//!
//! A list is kept in chunks, so that threads can fill it and each works within its own cache.

mod chunk;
mod key;
mod radix;
mod run;
mod sorter;
#[cfg(test)]
mod tests;

pub(crate) use chunk::Chunk;
pub(crate) use key::{Order, YSortedLayers};
pub(crate) use run::{Geometry, Material, Run, Source};
pub(crate) use sorter::Sorter;

use crate::instance::Instance;

#[derive(Default)]
pub(crate) struct List {
    /// Those past `used` keep their memory for later frames.
    chunks: Vec<Chunk>,
    used: usize,
}

impl List {
    pub(crate) fn clear(&mut self) {
        self.used = 0;
    }

    pub(crate) fn len(&self) -> usize {
        self.chunks().iter().map(Chunk::len).sum()
    }

    pub(crate) fn culled(&self) -> usize {
        self.chunks().iter().map(|chunk| chunk.culled).sum()
    }

    #[inline]
    pub(crate) fn push(&mut self, order: Order, instance: Instance, material: &Material) {
        if self.chunks().last().is_none_or(Chunk::is_full) {
            self.add_chunks(1);
        }
        self.chunks[self.used - 1].push(order, instance, material);
    }

    /// Appends empty chunks, to be filled side by side.
    pub(crate) fn add_chunks(&mut self, count: usize) -> &mut [Chunk] {
        let added = self.used..self.used + count;
        self.used = added.end;
        if self.chunks.len() < added.end {
            self.chunks.resize_with(added.end, Chunk::default);
        }
        added
            .clone()
            .for_each(|number| self.chunks[number].reset(number));
        &mut self.chunks[added]
    }

    #[inline]
    fn chunks(&self) -> &[Chunk] {
        &self.chunks[..self.used]
    }

    fn is_in_order(&self) -> bool {
        let ends = self
            .chunks()
            .iter()
            .flat_map(|chunk| [chunk.keys.first(), chunk.keys.last()]);
        self.chunks().iter().all(|chunk| chunk.in_order) && ends.flatten().is_sorted()
    }
}
