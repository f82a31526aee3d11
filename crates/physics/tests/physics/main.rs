//! Tests of njin-physics.
mod bodies;
mod character;
mod crowds;
mod grids;
mod meetings;
mod motion;
mod path;
mod saves;
mod speed;
mod support;
