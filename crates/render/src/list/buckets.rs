//! The first half of the sort: groups each chunk's instances by ranges of order.

use super::{Chunk, chunk::Columns, radix};

pub(super) const MAX_BUCKETS: usize = 256;
/// The most that an even bucket holds. With its keys it fits a core's second-level cache.
pub(super) const BUCKET_SIZE: usize = 8192;
const SAMPLES_PER_BUCKET: usize = 16;

/// Where each bucket starts. Any values sort correctly; good ones fill the buckets evenly.
pub(crate) struct Splitters {
    /// The least major word of each bucket.
    majors: [u64; MAX_BUCKETS],
    /// A power of two.
    pub(super) count: usize,
}

impl Splitters {
    pub(super) fn count_for(len: usize) -> usize {
        len.div_ceil(BUCKET_SIZE)
            .next_power_of_two()
            .min(MAX_BUCKETS)
    }

    pub(super) fn sample(chunks: &[Chunk], len: usize, samples: &mut Vec<u64>) -> Self {
        let count = Self::count_for(len);
        let stride = (len / (count * SAMPLES_PER_BUCKET)).max(1);
        samples.clear();
        samples.reserve(2 * count * SAMPLES_PER_BUCKET + 1);
        // The stride runs on across chunks, since grouped ones all start with their least.
        let mut next = 0;
        for chunk in chunks {
            let majors = &chunk.columns.majors[..chunk.len];
            let before = samples.len();
            samples.extend(majors.iter().skip(next).step_by(stride));
            next = next + (samples.len() - before) * stride - majors.len();
        }
        samples.sort_unstable();
        let limit = |bucket: usize| samples.get(bucket * samples.len() / count).copied();
        Self {
            majors: std::array::from_fn(|bucket| limit(bucket).unwrap_or(u64::MAX)),
            count,
        }
    }
}

/// One thread's memory for grouping, on cache lines of its own.
#[repr(align(128))]
pub(crate) struct Grouper {
    buckets: Vec<u8>,
    columns: Box<Columns>,
}

impl Default for Grouper {
    fn default() -> Self {
        Self {
            buckets: Vec::with_capacity(Chunk::CAPACITY),
            columns: bytemuck::zeroed_box(),
        }
    }
}

impl Grouper {
    /// Arranges the chunk by bucket, keeping the order within each.
    pub(super) fn group(&mut self, chunk: &mut Chunk, splitters: &Splitters) {
        if chunk.is_in_order {
            let majors = &chunk.columns.majors[..chunk.len];
            let limits = splitters.majors[1..splitters.count].iter();
            let starts = limits.map(|limit| majors.partition_point(|major| major < limit) as u32);
            chunk.bucket_starts.clear();
            let all = [0].into_iter().chain(starts).chain([chunk.len as u32]);
            return chunk.bucket_starts.extend(all);
        }
        // Binary searches, eight at a time, so that none waits on another.
        let (limits, levels) = (&splitters.majors, splitters.count.ilog2());
        self.buckets.clear();
        for majors in &chunk.columns.majors.as_chunks::<8>().0[..chunk.len.div_ceil(8)] {
            let mut found = [0_usize; 8];
            for step in (0..levels).rev().map(|level| 1 << level) {
                for (bucket, major) in found.iter_mut().zip(majors) {
                    let next = *bucket + step;
                    let is_above = *major >= limits[next % MAX_BUCKETS];
                    *bucket = std::hint::select_unpredictable(is_above, next, *bucket);
                }
            }
            self.buckets.extend(found.map(|bucket| bucket as u8));
        }
        self.buckets.truncate(chunk.len);
        let mut slots = [0; MAX_BUCKETS + 1];
        self.buckets
            .iter()
            .for_each(|bucket| slots[usize::from(*bucket)] += 1);
        radix::counts_to_starts(&mut slots[..=splitters.count]);
        chunk.bucket_starts.clear();
        chunk
            .bucket_starts
            .extend_from_slice(&slots[..=splitters.count]);
        if self.buckets.is_sorted() {
            return;
        }
        let (from, to) = (&*chunk.columns, &mut *self.columns);
        for (row, bucket) in self.buckets.iter().enumerate() {
            let slot = &mut slots[usize::from(*bucket)];
            let place = *slot as usize;
            *slot += 1;
            to.instances[place] = from.instances[row];
            (to.majors[place], to.minors[place]) = (from.majors[row], from.minors[row]);
        }
        std::mem::swap(&mut chunk.columns, &mut self.columns);
    }
}
