//! Writes a list to staging memory in drawing order.
//!
//! A list that is already in order is copied. Any other is sample-sorted: each chunk groups its
//! keys into buckets of neighbouring values, then each bucket is radix-sorted and its instances
//! gathered. Both steps are shared among threads and stay in cache at any size.

use super::{Chunk, List, Material, Run, key::Key, radix};
use crate::{
    instance::{Instance, needs_full_shader},
    parallel,
};
use wgpu::WriteOnly;

const MAX_BUCKETS: usize = 256;
const KEYS_PER_BUCKET: usize = 8192;
const SAMPLES_PER_BUCKET: usize = 16;

type Output<'a> = WriteOnly<'a, [[u8; Instance::BYTES]]>;

#[derive(Default)]
pub(crate) struct Sorter {
    samples: Vec<u64>,
    workers: Vec<Scratch>,
    bucket_runs: Vec<Vec<Run>>,
}

struct Scratch {
    keys: Vec<Key>,
    spare: Vec<Key>,
    buckets: Vec<u8>,
}

impl Scratch {
    /// Roomy from the start, since any worker may get the largest bucket in any frame.
    fn new() -> Self {
        Self {
            keys: Vec::with_capacity(4 * KEYS_PER_BUCKET),
            spare: Vec::with_capacity(4 * KEYS_PER_BUCKET),
            buckets: Vec::with_capacity(Chunk::CAPACITY),
        }
    }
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
        let count = (out.len() / KEYS_PER_BUCKET)
            .next_power_of_two()
            .min(MAX_BUCKETS);
        let limits = self.bucket_limits(list, count);
        let workers = parallel::worker_count(count);
        self.workers
            .resize_with(workers.max(self.workers.len()), Scratch::new);
        self.bucket_runs
            .resize_with(count.max(self.bucket_runs.len()), Vec::new);
        let workers = &mut self.workers[..workers];

        let chunks = &mut list.chunks[..list.used];
        parallel::share(workers, chunks.iter_mut(), |scratch, chunk| {
            scratch.group(chunk, &limits, count);
        });

        let (chunks, mut rest, mut next) = (&*chunks, out, start);
        let buckets = self.bucket_runs[..count]
            .iter_mut()
            .enumerate()
            .map(|(bucket, runs)| {
                let len = chunks.iter().map(|chunk| chunk.bucket(bucket).len()).sum();
                next += len;
                (bucket, next - len, split_off(&mut rest, len), runs)
            });
        parallel::share(workers, buckets, |scratch, (bucket, start, out, runs)| {
            scratch.keys.clear();
            chunks
                .iter()
                .for_each(|chunk| scratch.keys.extend_from_slice(chunk.bucket(bucket)));
            radix::sort(&mut scratch.keys, &mut scratch.spare);
            gather(chunks, &scratch.keys, start, out, runs);
        });
        let found = self.bucket_runs[..count]
            .iter_mut()
            .flat_map(|runs| runs.drain(..));
        found.for_each(|run| run.append_to(runs));
    }

    /// The least major word of each bucket, chosen from a sample so that they fill evenly.
    fn bucket_limits(&mut self, list: &List, count: usize) -> [u64; MAX_BUCKETS] {
        let stride = (list.len() / (count * SAMPLES_PER_BUCKET)).max(1);
        let keys = list
            .chunks()
            .iter()
            .flat_map(|chunk| chunk.keys.iter().step_by(stride));
        self.samples.clear();
        self.samples.extend(keys.map(|key| key.major));
        self.samples.sort_unstable();
        let limit = |bucket: usize| {
            self.samples
                .get(bucket * self.samples.len() / count)
                .copied()
        };
        std::array::from_fn(|bucket| limit(bucket).unwrap_or(u64::MAX))
    }
}

impl Scratch {
    /// Arranges the chunk's keys by bucket, keeping their order within each.
    fn group(&mut self, chunk: &mut Chunk, limits: &[u64; MAX_BUCKETS], count: usize) {
        // A binary search, one level at a time over all keys, so that none waits on another.
        self.buckets.clear();
        self.buckets.resize(chunk.keys.len(), 0);
        for level in (0..count.ilog2()).rev() {
            for (bucket, key) in self.buckets.iter_mut().zip(&chunk.keys) {
                let above = key.major >= limits[usize::from(*bucket | 1 << level)];
                *bucket |= u8::from(above) << level;
            }
        }
        let mut slots = [0; MAX_BUCKETS];
        self.buckets
            .iter()
            .for_each(|bucket| slots[usize::from(*bucket)] += 1);
        radix::counts_to_starts(&mut slots[..count]);
        self.keys.clone_from(&chunk.keys);
        for (key, bucket) in self.keys.iter().zip(&self.buckets) {
            let slot = &mut slots[usize::from(*bucket)];
            chunk.keys[*slot as usize] = *key;
            *slot += 1;
        }
        chunk.bucket_ends.clear();
        chunk.bucket_ends.extend_from_slice(&slots[..count]);
    }
}

fn split_off<'a>(rest: &mut Output<'a>, len: usize) -> Output<'a> {
    let (first, others) = std::mem::take(rest).split_at(len);
    *rest = others;
    first
}

fn copy(chunks: &[Chunk], mut start: usize, mut out: Output, runs: &mut Vec<Run>) {
    // Waking a thread takes as long as copying a few chunks.
    let worthwhile_jobs = out.len() / (2 * Chunk::CAPACITY);
    let jobs = chunks
        .iter()
        .map(|chunk| (chunk, split_off(&mut out, chunk.len())));
    parallel::for_each(worthwhile_jobs, jobs, |(chunk, mut out)| {
        out.copy_from_slice(bytemuck::cast_slice(&chunk.instances));
    });
    for chunk in chunks {
        chunk.append_runs(start, runs);
        start += chunk.len();
    }
}

fn gather(chunks: &[Chunk], keys: &[Key], start: usize, out: Output, runs: &mut Vec<Run>) {
    let chunk_of = |key: Key| &chunks[key.place as usize / Chunk::CAPACITY];
    let (mut flags, mut materials) = (0, 0);
    for (slot, &key) in out.into_iter().zip(keys) {
        let instance = chunk_of(key).instance(key);
        flags |= instance.flags;
        materials |= instance.material;
        slot.write(bytemuck::cast(*instance));
    }
    match (keys.first(), keys.last()) {
        (Some(first), Some(last)) if first.layer() == last.layer() && materials == 0 => {
            let full = needs_full_shader(flags);
            runs.push(Run::new(
                start,
                keys.len(),
                first.layer(),
                Material::DEFAULT,
                full,
            ));
        }
        _ => (start..)
            .zip(keys)
            .for_each(|(at, &key)| chunk_of(key).run_of(key, at).append_to(runs)),
    }
}
