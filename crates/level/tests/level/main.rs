//! Tests of njin-level.
mod tiled;

mod colliders;
mod ldtk;
mod maps;
mod objects;
mod overview;
mod pictures;
mod reloading;
mod spawning;
mod support;
