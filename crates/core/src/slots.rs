use std::{collections::VecDeque, num::NonZeroU32};

const INDEX_BITS: u32 = 20;
const LAST_GENERATION: u32 = u32::MAX >> INDEX_BITS;

/// A four-byte key into [`Slots`]. Once its value is removed it never finds another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(NonZeroU32);

impl Slot {
    /// The key that the first insertion into an empty [`Slots`] returns.
    pub const FIRST: Self = Self::new(0, 1);

    const fn new(index: u32, generation: u32) -> Self {
        Self(NonZeroU32::new(generation << INDEX_BITS | index).expect("generations start at 1"))
    }

    /// A small number that no other live key shares, for tables kept beside the [`Slots`].
    #[inline]
    pub const fn index(self) -> usize {
        (self.0.get() & ((1 << INDEX_BITS) - 1)) as usize
    }

    /// The key as a number, which means nothing to another [`Slots`].
    pub fn to_bits(self) -> u64 {
        self.0.get().into()
    }

    /// The key that [`to_bits`](Self::to_bits) gave this number for, if any can have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU32::new(bits.try_into().ok()?).map(Self)
    }

    const fn generation(self) -> u32 {
        self.0.get() >> INDEX_BITS
    }
}

/// The storage behind generational handles.
///
/// Keys are half the size of `slotmap`'s, which counts in a million sprites.
#[derive(Clone, Debug)]
pub struct Slots<T> {
    entries: Vec<(Slot, Option<T>)>,
    free: VecDeque<Slot>,
    len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            free: VecDeque::new(),
            len: 0,
        }
    }
}

impl<T> Slots<T> {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `value` and returns its key.
    ///
    /// # Panics
    /// When about a million values are held at once, or four billion have been inserted.
    pub fn insert(&mut self, value: T) -> Slot {
        let slot = self.free.pop_front().unwrap_or_else(|| {
            assert!(self.entries.len() < 1 << INDEX_BITS, "out of handles");
            let slot = Slot::new(self.entries.len() as u32, 1);
            self.entries.push((slot, None));
            slot
        });
        self.entries[slot.index()] = (slot, Some(value));
        self.len += 1;
        slot
    }

    /// The value of `slot`, unless it was removed.
    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&T> {
        match self.entries.get(slot.index()) {
            Some((key, value)) if *key == slot => value.as_ref(),
            _ => None,
        }
    }

    /// The value of `slot`, unless it was removed.
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        let (key, value) = self.entries.get_mut(slot.index())?;
        value.as_mut().filter(|_| *key == slot)
    }

    /// Takes the value of `slot` out.
    pub fn remove(&mut self, slot: Slot) -> Option<T> {
        let (key, value) = self.entries.get_mut(slot.index())?;
        let value = value.take_if(|_| *key == slot)?;
        self.len -= 1;
        // A place that has used up its generations is retired, so no key is given out twice.
        if slot.generation() < LAST_GENERATION {
            let next = Slot::new(slot.index() as u32, slot.generation() + 1);
            self.free.push_back(next);
        }
        Some(value)
    }

    /// Every key and value, by index.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &T)> {
        let entries = self.entries.iter();
        entries.filter_map(|(slot, value)| Some((*slot, value.as_ref()?)))
    }

    /// Every key and value, by index.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Slot, &mut T)> {
        let entries = self.entries.iter_mut();
        entries.filter_map(|(slot, value)| Some((*slot, value.as_mut()?)))
    }

    /// How many values are held.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no value is held.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_key_never_finds_a_later_value() {
        let mut slots = Slots::new();
        let stale = slots.insert(0);
        assert_eq!(stale, Slot::FIRST);
        assert_eq!(slots.remove(stale), Some(0));
        for value in 0..10_000 {
            let slot = slots.insert(value);
            assert_eq!((slots.get(stale), slots.get(slot)), (None, Some(&value)));
            assert_eq!(slots.remove(stale), None);
            assert_eq!(slots.remove(slot), Some(value));
        }
        assert!(slots.is_empty());
        assert_eq!(slots.entries.len(), 3, "places are reused");
    }
}
