//! Sorts a bucket's keys.

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Below this, clearing the counters costs more than comparing.
const FEWEST_FOR_RADIX: usize = 256;
const PLACE_BITS: u32 = 32;

/// One thread's working memory.
pub(super) struct Radix {
    /// Up to 32 bits of a major word, above its place.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Radix {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self {
            keys: Vec::with_capacity(capacity),
            spare: Vec::with_capacity(capacity),
        }
    }

    /// The places of the words, by major word, then minor word, then place.
    pub(super) fn sort(
        &mut self,
        majors: &[u64],
        minors: &[u32],
    ) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let place = |key: &u64| *key as u32 as usize;
        let order = |key: &u64| (majors[place(key)], minors[place(key)], place(key));
        self.keys.clear();
        self.keys.extend(0..majors.len() as u64);
        if majors.len() < FEWEST_FOR_RADIX {
            self.keys.sort_unstable_by_key(order);
            return self.keys.iter().map(place);
        }
        // Passes are spent only on the bits that differ.
        let mut differing = majors.iter().fold(0, |bits, it| bits | it ^ majors[0]);
        while differing != 0 {
            let shift = differing.trailing_zeros();
            for key in &mut self.keys {
                *key = majors[place(key)] >> shift << PLACE_BITS | place(key) as u64;
            }
            self.sort_by_bits((differing >> shift) as u32);
            differing &= !(u64::from(u32::MAX) << shift);
        }
        if !minors.is_sorted() {
            let ties = (self.keys).chunk_by_mut(|a, b| majors[place(a)] == majors[place(b)]);
            (ties.filter(|tie| tie.len() > 1)).for_each(|tie| tie.sort_unstable_by_key(order));
        }
        self.keys.iter().map(place)
    }

    fn sort_by_bits(&mut self, mut differing: u32) {
        self.spare.resize(self.keys.len(), 0);
        while differing != 0 {
            let shift = differing.trailing_zeros();
            differing &= !((DIGITS as u32 - 1) << shift);
            let digit = |key: u64| (key >> (PLACE_BITS + shift)) as usize % DIGITS;
            let (mut slots, spare) = ([0; DIGITS], &mut self.spare[..]);
            self.keys.iter().for_each(|&key| slots[digit(key)] += 1);
            counts_to_starts(&mut slots);
            for &key in &self.keys {
                let slot = &mut slots[digit(key)];
                spare[*slot as usize] = key;
                *slot += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
    }
}

pub(super) fn counts_to_starts(slots: &mut [u32]) {
    let mut total = 0;
    for slot in slots {
        (*slot, total) = (total, total + *slot);
    }
}
