use crate::order::Order;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Below this, clearing the counters costs more than comparing.
const FEWEST_FOR_RADIX: usize = 256;

/// An [`Order`] and the place of its instance in a bucket, which breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) major: u64,
    pub(super) minor: u32,
    pub(super) place: u32,
}

impl Key {
    #[inline(always)]
    pub(super) fn new(order: Order, place: u32) -> Self {
        Self {
            major: order.major,
            minor: order.minor,
            place,
        }
    }
}

/// Sorts keys, whose equal orders must already be arranged by place. Passes are spent only on bits
/// that differ, and on a word only if it is out of order.
pub(super) fn sort(keys: &mut Vec<Key>, spare: &mut Vec<Key>) {
    if keys.len() < FEWEST_FOR_RADIX {
        return keys.sort_unstable();
    }
    sort_by_word(keys, spare, |key| key.minor.into());
    sort_by_word(keys, spare, |key| key.major);
}

fn sort_by_word(keys: &mut Vec<Key>, spare: &mut Vec<Key>, word: impl Fn(&Key) -> u64) {
    if keys.is_sorted_by_key(&word) {
        return;
    }
    let first = word(&keys[0]);
    let mut differing = keys.iter().fold(0, |bits, key| bits | word(key) ^ first);
    spare.resize(keys.len(), Key::default());
    while differing != 0 {
        let shift = differing.trailing_zeros();
        differing &= !((DIGITS as u64 - 1) << shift);
        let digit = |key: &Key| (word(key) >> shift) as usize % DIGITS;
        let mut slots = [0; DIGITS];
        keys.iter().for_each(|key| slots[digit(key)] += 1);
        counts_to_starts(&mut slots);
        for key in keys.iter() {
            let slot = &mut slots[digit(key)];
            spare[*slot as usize] = *key;
            *slot += 1;
        }
        std::mem::swap(keys, spare);
    }
}

pub(super) fn counts_to_starts(slots: &mut [u32]) {
    let mut total = 0;
    for slot in slots {
        (*slot, total) = (total, total + *slot);
    }
}
