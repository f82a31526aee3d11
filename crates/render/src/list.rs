//! Everything drawn in one pass, as instances with their order.
//!
//! A list is kept in chunks, so that threads can fill it and each works within its own cache.

mod buckets;
mod chunk;
mod merge;
mod radix;
mod sorter;
#[cfg(test)]
mod tests;

pub(crate) use chunk::ChunkWriter;
pub(crate) use sorter::Sorter;

use crate::{instance::Instance, material::Material, order::Order};
use buckets::{Grouper, Splitters};
use chunk::Chunk;
use njin_core::jobs;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct List {
    /// Those past `used` keep their memory for later frames.
    chunks: Vec<Chunk>,
    used: usize,
    /// What this frame's chunks are grouped by, if they are expected to need sorting.
    splitters: Option<Splitters>,
    /// Sampled from this frame for the next, which can then group each chunk while it is in cache.
    next_splitters: Option<Splitters>,
    groupers: Vec<Grouper>,
    samples: Vec<u64>,
}

impl List {
    pub(crate) fn clear(&mut self) {
        self.used = 0;
        self.splitters = self.next_splitters.take();
    }

    pub(crate) fn len(&self) -> usize {
        self.chunks().iter().map(|chunk| chunk.len).sum()
    }

    pub(crate) fn culled(&self) -> usize {
        self.chunks().iter().map(|chunk| chunk.culled).sum()
    }

    #[inline]
    pub(crate) fn push(&mut self, order: Order, instance: Instance, material: &Material) {
        if self
            .chunks()
            .last()
            .is_none_or(|last| last.len == Chunk::CAPACITY)
        {
            self.add_chunks(1);
        }
        self.chunks[self.used - 1].fill(|writer| writer.push(order, instance, || *material));
    }

    /// Adds up to one instance for each of `rows` rows, splitting them among threads.
    pub(crate) fn fill(
        &mut self,
        rows: usize,
        fill: impl Fn(Range<usize>, &mut ChunkWriter) + Sync,
    ) {
        let added = self.add_chunks(rows.div_ceil(Chunk::CAPACITY));
        let groupers = jobs::workers(&mut self.groupers, added.len());
        let parts = (0..).step_by(Chunk::CAPACITY).zip(&mut self.chunks[added]);
        jobs::run_with(groupers, parts, |grouper, (first, chunk)| {
            chunk.fill(|writer| fill(first..rows.min(first + Chunk::CAPACITY), writer));
            if let (false, Some(splitters)) = (chunk.is_in_order, &self.splitters) {
                grouper.group(chunk, splitters);
            }
        });
    }

    fn add_chunks(&mut self, count: usize) -> Range<usize> {
        let added = self.used..self.used + count;
        self.used = added.end;
        if self.chunks.len() < added.end {
            self.chunks.resize_with(added.end, Chunk::default);
        }
        self.chunks[added.clone()].iter_mut().for_each(Chunk::reset);
        added
    }

    #[inline]
    fn chunks(&self) -> &[Chunk] {
        &self.chunks[..self.used]
    }

    fn is_in_order(&self) -> bool {
        let ends = |chunk: &Chunk| {
            [
                chunk.orders(0..chunk.len).next(),
                chunk.orders(0..chunk.len).next_back(),
            ]
        };
        let each = self.chunks().iter().all(|chunk| chunk.is_in_order);
        each && self.chunks().iter().flat_map(ends).flatten().is_sorted()
    }

    /// Groups the chunks that are not grouped yet, and returns the number of buckets.
    fn group(&mut self) -> usize {
        let len = self.len();
        let chunks = &mut self.chunks[..self.used];
        // The last frame's splitters are too few if the list has grown a lot since.
        self.splitters
            .take_if(|splitters| 2 * splitters.count < Splitters::count_for(len));
        let splitters = self.splitters.get_or_insert_with(|| {
            chunks
                .iter_mut()
                .for_each(|chunk| chunk.bucket_starts.clear());
            Splitters::sample(chunks, len, &mut self.samples)
        });
        let ungrouped = |chunk: &&mut Chunk| chunk.bucket_starts.is_empty();
        let rows: usize = chunks
            .iter_mut()
            .filter(ungrouped)
            .map(|chunk| if chunk.is_in_order { 0 } else { chunk.len })
            .sum();
        let groupers = jobs::workers(&mut self.groupers, rows / Chunk::CAPACITY);
        jobs::run_with(
            groupers,
            chunks.iter_mut().filter(ungrouped),
            |grouper, chunk| grouper.group(chunk, splitters),
        );
        self.next_splitters = Some(Splitters::sample(chunks, len, &mut self.samples));
        splitters.count
    }
}
