/// Where something comes in the drawing order: by layer, then y on a y-sorted layer, then sequence
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    pub(crate) major: u64,
    pub(crate) minor: u32,
}

impl Order {
    /// Sequence numbers from here on belong to draw calls, which come after the sprites of entities.
    pub(crate) const FIRST_CALL: u64 = 1 << 47;

    /// `sequence` has 48 bits. Without a y they all go in the major word, so that it alone can spread
    /// keys over buckets.
    #[inline(always)]
    pub(crate) fn new(layer: i16, y: Option<f32>, sequence: u64) -> Self {
        let layer = u64::from(layer as u16 ^ 0x8000) << 48;
        match y {
            None => Self {
                major: layer | sequence,
                minor: 0,
            },
            Some(y) => Self {
                major: layer | u64::from(ordered_bits(y)) << 16 | sequence >> 32,
                minor: sequence as u32,
            },
        }
    }
}

/// An integer that sorts as `value` does, with both zeroes equal.
#[inline(always)]
fn ordered_bits(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

#[inline(always)]
pub(crate) fn layer_of(major: u64) -> i16 {
    ((major >> 48) as u16 ^ 0x8000) as i16
}

/// One bit for each layer.
pub(crate) struct YSortedLayers(Box<[u64; 1024]>);

impl Default for YSortedLayers {
    fn default() -> Self {
        Self(Box::new([0; 1024]))
    }
}

impl YSortedLayers {
    pub(crate) fn set(&mut self, layer: i16, sorted: bool) {
        let (word, bit) = Self::place(layer);
        self.0[word] = self.0[word] & !bit | if sorted { bit } else { 0 };
    }

    #[inline(always)]
    pub(crate) fn contains(&self, layer: i16) -> bool {
        let (word, bit) = Self::place(layer);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub(crate) fn order(&self, layer: i16, y: f32, sequence: u64) -> Order {
        Order::new(layer, self.contains(layer).then_some(y), sequence)
    }

    #[inline(always)]
    fn place(layer: i16) -> (usize, u64) {
        (usize::from(layer as u16 / 64), 1 << (layer as u16 % 64))
    }
}
