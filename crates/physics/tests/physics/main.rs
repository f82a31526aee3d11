//! Tests of njin-physics.
mod bodies;
mod character;
mod grids;
mod path;
mod support;
