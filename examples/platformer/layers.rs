//! The collision layers, which the prefabs give as numbers. The fox is on 2, and what it can pick
//! up or set off is on 8.

pub(crate) const GROUND: u32 = 1;
pub(crate) const ENEMIES: u32 = 4;
