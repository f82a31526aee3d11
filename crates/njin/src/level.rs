//! Tilemaps, and Tiled and LDtk levels.

pub use njin_level::{
    Backdrop, Grid, Level, LevelContext, LevelInfo, LevelLayer, LevelObject, LevelOptions,
    Neighbour, Properties, Property, RenderOrder, Shape, Side, SpawnedLevel, Stagger, Tile,
    Tilemap, Tileset, module,
};
