use std::fmt;

/// What a cell holds: the id of a tile in the map's [`Tileset`](crate::Tileset), and how it is
/// turned. As in Tiled, the diagonal flip comes first, then the horizontal, then the vertical.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(pub(crate) u32);

/// A chained setter and a getter for each flag.
macro_rules! flags {
    ($($(#[$doc:meta])* $set:ident, $get:ident = $bit:literal;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $set(self, on: bool) -> Self {
            Self(self.0 & !(1 << $bit) | (on as u32) << $bit)
        }

        #[doc = concat!("Whether [`", stringify!($set), "`](Self::", stringify!($set), ") is on.")]
        pub const fn $get(self) -> bool {
            self.0 >> $bit & 1 == 1
        }
    )*};
}

impl Tile {
    /// The highest id.
    pub const MAX_ID: u32 = Self::ID_BITS - 1;
    const ID_BITS: u32 = (1 << 28) - 1;

    /// The tile with this id, upright. Ids count from 0; one past [`MAX_ID`](Self::MAX_ID) becomes it.
    pub const fn new(id: u32) -> Self {
        Self(if id < Self::MAX_ID { id } else { Self::MAX_ID })
    }

    /// Its number in the tileset.
    pub const fn id(self) -> u32 {
        self.0 & Self::ID_BITS
    }

    /// With the flags of the top four bits of a Tiled gid.
    pub(crate) const fn with_flags_of(self, gid: u32) -> Self {
        Self(self.id() | gid & !Self::ID_BITS)
    }

    flags! {
        /// Mirrors it left to right.
        flip_x, is_flipped_x = 31;
        /// Mirrors it top to bottom.
        flip_y, is_flipped_y = 30;
        /// Swaps its x and y. On a hexagonal grid it turns the tile by 60° instead, after the flips.
        flip_diagonal, is_flipped_diagonally = 29;
        /// On a hexagonal grid, turns it by 120°. Other grids ignore it.
        turn_120, is_turned_120 = 28;
    }
}

impl From<u32> for Tile {
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tile({}", self.id())?;
        for (bit, name) in [(31, "x"), (30, "y"), (29, "diagonal"), (28, "120")] {
            if self.0 >> bit & 1 == 1 {
                write!(f, ", {name}")?;
            }
        }
        f.write_str(")")
    }
}
