//! Writes a list to staging memory in drawing order.
//!
//! A list that is already in order is copied. Any other is sample-sorted: each chunk groups its
//! instances into buckets of neighbouring orders, then each bucket is collected and radix-sorted.
//! Both steps are shared among threads. Both read and write main memory only in sequence, and jump
//! about only within a core's own cache, so the cost per sprite is the same at any size.

use super::{
    Chunk, List,
    buckets::{BUCKET_SIZE, MAX_BUCKETS},
    merge,
    radix::Radix,
};
use crate::{
    instance::{Instance, needs_full_shader},
    material::{Material, Run},
    order::layer_of,
};
use njin_core::jobs;
use wgpu::WriteOnly;

pub(super) type Output<'a> = WriteOnly<'a, [[u8; Instance::BYTES]]>;

#[derive(Default)]
pub(crate) struct Sorter {
    workers: Vec<Scratch>,
    bucket_runs: Vec<Vec<Run>>,
}

impl Sorter {
    /// Fills `out`, which is instances `start..` of the buffer, and appends the list's runs.
    pub(crate) fn write(
        &mut self,
        list: &mut List,
        start: usize,
        out: Output,
        runs: &mut Vec<Run>,
    ) {
        if list.is_in_order() {
            return copy(list.chunks(), start, out, runs);
        }
        let count = list.group();
        let workers = jobs::workers(&mut self.workers, count);
        self.bucket_runs
            .resize_with(count.max(self.bucket_runs.len()), Vec::new);
        let (chunks, mut rest, mut next) = (list.chunks(), out, start);
        let buckets = self.bucket_runs[..count]
            .iter_mut()
            .enumerate()
            .map(|(bucket, runs)| {
                let len = chunks.iter().map(|chunk| chunk.bucket(bucket).len()).sum();
                next += len;
                (bucket, next - len, split_off(&mut rest, len), runs)
            });
        jobs::run_with(workers, buckets, |scratch, (bucket, start, out, runs)| {
            scratch.write_bucket(chunks, bucket, start, out, runs);
        });
        let found = self.bucket_runs[..count]
            .iter_mut()
            .flat_map(|runs| runs.drain(..));
        found.for_each(|run| run.append_to(runs));
    }
}

/// One thread's working memory, on cache lines of its own.
#[repr(align(128))]
struct Scratch {
    radix: Radix,
    majors: Vec<u64>,
    minors: Vec<u32>,
    instances: Vec<Instance>,
    /// Where each chunk's share of `instances` ends.
    chunk_ends: Vec<usize>,
}

impl Default for Scratch {
    /// Roomy from the start, since any worker may get the largest bucket in any frame.
    fn default() -> Self {
        Self {
            radix: Radix::with_capacity(4 * BUCKET_SIZE),
            majors: Vec::with_capacity(4 * BUCKET_SIZE),
            minors: Vec::with_capacity(4 * BUCKET_SIZE),
            instances: Vec::with_capacity(4 * BUCKET_SIZE),
            chunk_ends: Vec::with_capacity(MAX_BUCKETS),
        }
    }
}

impl Scratch {
    fn write_bucket(
        &mut self,
        chunks: &[Chunk],
        bucket: usize,
        mut start: usize,
        mut out: Output,
        runs: &mut Vec<Run>,
    ) {
        let parts = chunks.iter().map(|chunk| (chunk, chunk.bucket(bucket)));
        if parts
            .clone()
            .flat_map(|(chunk, part)| chunk.orders(part))
            .is_sorted()
        {
            for (chunk, part) in parts {
                let instances = &chunk.columns.instances[part.clone()];
                split_off(&mut out, part.len()).copy_from_slice(bytemuck::cast_slice(instances));
                chunk.append_runs(part, start, runs);
                start += instances.len();
            }
            return;
        }
        let filled = parts.clone().filter(|(_, part)| !part.is_empty());
        if merge::suits(filled.clone()) {
            return merge::write(filled, start, out, runs);
        }
        self.majors.clear();
        self.minors.clear();
        self.instances.clear();
        self.chunk_ends.clear();
        for (chunk, part) in parts {
            let all = &chunk.columns;
            self.majors.extend_from_slice(&all.majors[part.clone()]);
            self.minors.extend_from_slice(&all.minors[part.clone()]);
            self.instances.extend_from_slice(&all.instances[part]);
            self.chunk_ends.push(self.instances.len());
        }
        self.gather(chunks, start, out, runs);
    }

    fn gather(&mut self, chunks: &[Chunk], start: usize, out: Output, runs: &mut Vec<Run>) {
        let (majors, instances) = (&self.majors[..], &self.instances[..]);
        let places = self.radix.sort(majors, &self.minors);
        let (mut flags, mut materials) = (0, 0);
        for (slot, place) in out.into_iter().zip(places.clone()) {
            let instance = &instances[place];
            flags |= instance.flags;
            materials |= instance.material;
            slot.write(bytemuck::cast(*instance));
        }
        let ends = [places.clone().next(), places.clone().next_back()];
        if let [Some(first), Some(last)] = ends.map(|end| end.map(|it| layer_of(majors[it])))
            && (first, materials) == (last, 0)
        {
            let full = needs_full_shader(flags);
            return runs.push(Run::new(
                start,
                majors.len(),
                first,
                Material::DEFAULT,
                full,
            ));
        }
        for (at, place) in (start..).zip(places) {
            let chunk = &chunks[self.chunk_ends.partition_point(|end| *end <= place)];
            (chunk.run_of(&instances[place], majors[place], at)).append_to(runs);
        }
    }
}

fn split_off<'a>(rest: &mut Output<'a>, len: usize) -> Output<'a> {
    let (first, others) = std::mem::take(rest).split_at(len);
    *rest = others;
    first
}

fn copy(chunks: &[Chunk], mut start: usize, mut out: Output, runs: &mut Vec<Run>) {
    // Copying a row is about half the work of packing it.
    let work = out.len() / 2;
    let parts = (chunks.iter()).map(|chunk| (chunk, split_off(&mut out, chunk.len)));
    jobs::run(work, parts, |(chunk, mut out)| {
        out.copy_from_slice(bytemuck::cast_slice(&chunk.columns.instances[..chunk.len]));
    });
    for chunk in chunks {
        chunk.append_runs(0..chunk.len, start, runs);
        start += chunk.len;
    }
}
