use super::{Material, Order, Run, key::Key};
use crate::instance::{Instance, needs_full_shader};

/// Up to [`Chunk::CAPACITY`] instances, in the order they were added.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(super) instances: Vec<Instance>,
    /// Sorting regroups these, but never the instances.
    pub(super) keys: Vec<Key>,
    /// Where each bucket's keys end, once they are grouped.
    pub(super) bucket_ends: Vec<u32>,
    pub(super) in_order: bool,
    pub(super) materials: Vec<Material>,
    /// The flags of all its instances together.
    flags: u8,
    first_place: u32,
    pub(crate) culled: usize,
}

impl Chunk {
    /// With their keys, 448 KiB: within a core's second-level cache.
    pub(crate) const CAPACITY: usize = 8192;

    pub(super) fn reset(&mut self, number: usize) {
        self.instances.clear();
        self.keys.clear();
        self.materials.clear();
        (self.in_order, self.flags, self.culled) = (true, 0, 0);
        self.first_place = (number * Self::CAPACITY) as u32;
    }

    pub(super) fn len(&self) -> usize {
        self.instances.len()
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.instances.len() == Self::CAPACITY
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, order: Order, mut instance: Instance, material: &Material) {
        if !material.is_default() {
            instance.material = self.number_of(material);
        }
        let key = Key::new(order, self.first_place + self.keys.len() as u32);
        if self.in_order {
            self.in_order = self.keys.last().is_none_or(|last| *last < key);
        }
        self.flags |= instance.flags;
        self.keys.push(key);
        self.instances.push(instance);
    }

    fn number_of(&mut self, material: &Material) -> u16 {
        if self.materials.last() != Some(material) {
            self.materials.push(*material);
        }
        self.materials.len() as u16
    }

    /// Appends the runs of a chunk that is in order and is written from instance `start` on.
    pub(super) fn append_runs(&self, start: usize, runs: &mut Vec<Run>) {
        match (self.keys.first(), self.keys.last()) {
            (Some(first), Some(last))
                if first.layer() == last.layer() && self.materials.is_empty() =>
            {
                let full = needs_full_shader(self.flags);
                Run::new(start, self.len(), first.layer(), Material::DEFAULT, full).append_to(runs);
            }
            _ => (start..)
                .zip(&self.keys)
                .for_each(|(at, key)| self.run_of(*key, at).append_to(runs)),
        }
    }

    /// The run of the one instance of `key`, written as instance `at`.
    #[inline]
    pub(super) fn run_of(&self, key: Key, at: usize) -> Run {
        let instance = self.instance(key);
        let material = match usize::from(instance.material) {
            0 => Material::DEFAULT,
            number => self.materials[number - 1],
        };
        Run::new(at, 1, key.layer(), material, instance.needs_full_shader())
    }

    #[inline(always)]
    pub(super) fn instance(&self, key: Key) -> &Instance {
        &self.instances[key.place as usize % Self::CAPACITY]
    }

    /// The keys that grouping put in `bucket`.
    pub(super) fn bucket(&self, bucket: usize) -> &[Key] {
        let start = bucket
            .checked_sub(1)
            .map_or(0, |before| self.bucket_ends[before]);
        &self.keys[start as usize..self.bucket_ends[bucket] as usize]
    }
}
