//! Which levels of a world touch.

/// A level that touches another in an LDtk world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor {
    /// Its name.
    pub level: String,
    /// Where it lies.
    pub side: Side,
}

/// Where a [`Neighbor`] lies. North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along the top edge.
    North,
    /// Along the bottom edge.
    South,
    /// Along the right edge.
    East,
    /// Along the left edge.
    West,
    /// At the top right corner.
    NorthEast,
    /// At the top left corner.
    NorthWest,
    /// At the bottom right corner.
    SouthEast,
    /// At the bottom left corner.
    SouthWest,
    /// Overlapping, at a greater depth: a floor up.
    Above,
    /// Overlapping, at a lesser depth.
    Below,
    /// Overlapping, at the same depth.
    Overlapping,
}
