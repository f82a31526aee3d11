use crate::{
    instance::{Instance, needs_full_shader},
    material::{Material, Run},
    order::{Order, layer_of},
};
use bytemuck::Zeroable;
use std::ops::Range;

/// Instances and the two words of their order, side by side. It is allocated as zeroes, so the
/// part that is never written takes no memory.
#[derive(Zeroable)]
pub(super) struct Columns {
    pub(super) instances: [Instance; Chunk::CAPACITY],
    pub(super) majors: [u64; Chunk::CAPACITY],
    pub(super) minors: [u32; Chunk::CAPACITY],
}

/// Up to [`Chunk::CAPACITY`] instances. Those of equal order stay in the order they were added.
pub(crate) struct Chunk {
    pub(super) columns: Box<Columns>,
    pub(super) len: usize,
    /// Where each bucket starts, and the last ends; empty until the instances are grouped.
    pub(super) bucket_starts: Vec<u32>,
    pub(super) culled: usize,
    /// Whether they were added in order.
    pub(super) is_in_order: bool,
    materials: Vec<Material>,
    /// The flags of all its instances together.
    pub(super) flags: u8,
}

impl Default for Chunk {
    fn default() -> Self {
        Self {
            columns: bytemuck::zeroed_box(),
            len: 0,
            bucket_starts: Vec::new(),
            culled: 0,
            is_in_order: true,
            materials: Vec::new(),
            flags: 0,
        }
    }
}

impl Chunk {
    /// With their order, 416 KiB: within a core's second-level cache.
    pub(crate) const CAPACITY: usize = njin_core::jobs::ROWS_PER_JOB;

    pub(super) fn reset(&mut self) {
        self.materials.clear();
        self.bucket_starts.clear();
        (self.len, self.flags, self.culled, self.is_in_order) = (0, 0, 0, true);
    }

    /// Lets `fill` add instances, no more than there is room for.
    #[inline(always)]
    pub(crate) fn fill(&mut self, fill: impl FnOnce(&mut ChunkWriter)) {
        let Self {
            len, flags, culled, ..
        } = *self;
        let (columns, materials) = (&mut *self.columns, &mut self.materials);
        let mut writer = ChunkWriter {
            columns,
            materials,
            len,
            flags,
            culled,
        };
        fill(&mut writer);
        (self.len, self.flags, self.culled) = (writer.len, writer.flags, writer.culled);
        // Checked while they are in cache.
        let added = len.saturating_sub(1)..self.len;
        self.is_in_order = self.is_in_order
            && (self.columns.majors[added.clone()].is_sorted_by(|a, b| a < b)
                || self.orders(added).is_sorted());
        self.bucket_starts.clear();
    }

    /// Whether it is in order, and all of the default material.
    pub(super) fn is_simple(&self) -> bool {
        self.is_in_order && self.materials.is_empty()
    }

    #[inline]
    pub(super) fn orders(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Order> {
        let words = self.columns.majors[range.clone()]
            .iter()
            .zip(&self.columns.minors[range]);
        words.map(|(&major, &minor)| Order { major, minor })
    }

    /// The part that grouping gave to `bucket`.
    pub(super) fn bucket(&self, bucket: usize) -> Range<usize> {
        self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize
    }

    /// Appends the runs of a part that is in order and is written from instance `start` on.
    pub(super) fn append_runs(&self, part: Range<usize>, start: usize, runs: &mut Vec<Run>) {
        let majors = &self.columns.majors[part.clone()];
        let layers = [majors.first(), majors.last()].map(|major| major.copied().map(layer_of));
        match layers {
            [Some(first), Some(last)] if first == last && self.materials.is_empty() => {
                let full = needs_full_shader(self.flags);
                Run::new(start, part.len(), first, Material::DEFAULT, full).append_to(runs);
            }
            _ => {
                for (at, (instance, major)) in
                    (start..).zip(self.columns.instances[part].iter().zip(majors))
                {
                    self.run_of(instance, *major, at).append_to(runs);
                }
            }
        }
    }

    /// The run of one of its instances, written as instance `at`.
    #[inline]
    pub(super) fn run_of(&self, instance: &Instance, major: u64, at: usize) -> Run {
        let material = match usize::from(instance.material) {
            0 => Material::DEFAULT,
            number => self.materials[number - 1],
        };
        Run::new(
            at,
            1,
            layer_of(major),
            material,
            instance.needs_full_shader(),
        )
    }
}

/// Adds to a chunk. Its counters are copies that stay in registers: in the chunk they would share
/// a cache line with those of the next chunk, which another thread is filling.
pub(crate) struct ChunkWriter<'a> {
    columns: &'a mut Columns,
    materials: &'a mut Vec<Material>,
    len: usize,
    flags: u8,
    pub(crate) culled: usize,
}

impl ChunkWriter<'_> {
    /// Lends a copy to a function that is not inlined, so that this one's counters stay in registers.
    #[inline(always)]
    pub(crate) fn through_memory(&mut self, add: impl FnOnce(&mut ChunkWriter)) {
        let (columns, materials) = (&mut *self.columns, &mut *self.materials);
        let mut copy = ChunkWriter {
            columns,
            materials,
            ..*self
        };
        add(&mut copy);
        (self.len, self.flags, self.culled) = (copy.len, copy.flags, copy.culled);
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        order: Order,
        mut instance: Instance,
        material: impl Fn() -> Material,
    ) {
        // Calling `material` twice keeps the default material in registers.
        if !material().is_default() {
            instance.material = number_of(material(), self.materials);
        }
        self.columns.instances[self.len] = instance;
        self.columns.majors[self.len] = order.major;
        self.columns.minors[self.len] = order.minor;
        self.flags |= instance.flags;
        self.len += 1;
    }
}

#[cold]
fn number_of(material: Material, materials: &mut Vec<Material>) -> u16 {
    if materials.last() != Some(&material) {
        materials.push(material);
    }
    materials.len() as u16
}
