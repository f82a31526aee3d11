use glam::Vec2;
use std::ops::{Range, RangeInclusive};

/// A seeded random number generator (SplitMix64). Not for secrets.
///
/// It is written out here, not taken from a crate, because a seed must give the same numbers in
/// every release: saved worlds and replays depend on it.
///
/// ```
/// # use njin_core::Rng;
/// let mut rng = Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert!(rng.range(-1.0..1.0) < 1.0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The generator for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The seed of a generator that would carry on from here.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// 64 random bits.
    pub fn u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn f32(&mut self) -> f32 {
        (self.u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number in `range`; its start if it is empty.
    ///
    /// ```
    /// # let mut rng = njin_core::Rng::new(7);
    /// let roll = rng.range(1..=6);
    /// assert!((1..=6).contains(&roll));
    /// ```
    pub fn range<T>(&mut self, range: impl RngRange<T>) -> T {
        range.sample(self)
    }

    /// True with this probability.
    ///
    /// ```
    /// # let mut rng = njin_core::Rng::new(7);
    /// let hits = (0..1000).filter(|_| rng.chance(0.25)).count();
    /// assert!((200..300).contains(&hits));
    /// ```
    pub fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    /// A vector of length 1.
    ///
    /// ```
    /// # let mut rng = njin_core::Rng::new(7);
    /// let velocity = rng.direction() * 90.0;
    /// assert!((velocity.length() - 90.0).abs() < 0.01);
    /// ```
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.f32() * std::f32::consts::TAU)
    }

    /// One of `items`, unless there are none.
    ///
    /// ```
    /// # let mut rng = njin_core::Rng::new(7);
    /// let loot = rng.pick(&["gold", "gem"]);
    /// assert!(loot.is_some());
    /// ```
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in random order.
    ///
    /// ```
    /// # let mut rng = njin_core::Rng::new(7);
    /// let mut deck = [1, 2, 3, 4];
    /// rng.shuffle(&mut deck);
    /// assert_eq!(deck.iter().sum::<i32>(), 10);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A new generator, whose use leaves this one's sequence alone.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(self.u64())
    }

    fn offset_below(&mut self, count: i128) -> i128 {
        ((u128::from(self.u64()) * count.max(0) as u128) >> 64) as i128
    }
}

/// A range of integers or of `f32` that [`Rng::range`] can draw from.
pub trait RngRange<T> {
    /// Draws one value.
    fn sample(self, rng: &mut Rng) -> T;
}

macro_rules! integer_ranges {
    ($($int:ty)*) => {$(
        impl RngRange<$int> for Range<$int> {
            fn sample(self, rng: &mut Rng) -> $int {
                let start = self.start as i128;
                (start + rng.offset_below(self.end as i128 - start)) as $int
            }
        }

        impl RngRange<$int> for RangeInclusive<$int> {
            fn sample(self, rng: &mut Rng) -> $int {
                let start = *self.start() as i128;
                (start + rng.offset_below(*self.end() as i128 - start + 1)) as $int
            }
        }
    )*};
}

integer_ranges!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl RngRange<f32> for Range<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        // Rounding could otherwise land on the excluded end.
        (self.start..=self.end.next_down()).sample(rng)
    }
}

impl RngRange<f32> for RangeInclusive<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        let (start, end) = self.into_inner();
        (start + (end - start) * rng.f32()).min(end).max(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_published_splitmix_sequence() {
        let mut rng = Rng::new(0);
        let first = [rng.u64(), rng.u64()];
        assert_eq!(first, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_die_is_fair() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 6];
        (0..60_000).for_each(|_| counts[rng.range(1..=6_usize) - 1] += 1);
        assert!(
            counts.iter().all(|count| (9_700..10_300).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn extreme_and_empty_ranges_stay_in_bounds() {
        let mut rng = Rng::new(2);
        assert_ne!(
            rng.range(i64::MIN..=i64::MAX),
            rng.range(i64::MIN..=i64::MAX)
        );
        assert_eq!((rng.range(5..5), rng.range(2.0..2.0)), (5, 2.0));
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert!((0..1000).all(|_| rng.range(1e7..1e7 + 1.0) == 1e7));
    }

    #[test]
    fn shuffling_reorders_and_loses_nothing() {
        let sorted: Vec<_> = (0..50).collect();
        let mut items = sorted.clone();
        Rng::new(3).shuffle(&mut items);
        assert_ne!(items, sorted);
        items.sort();
        assert_eq!(items, sorted);
    }
}
