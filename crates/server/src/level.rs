//! Tilemaps, and Tiled and LDtk levels.

pub use njin_level::{
    Backdrop, Grid, Level, LevelContext, LevelInfo, LevelLayer, LevelObject, LevelOptions,
    Neighbor, ObjectShape, Properties, Property, RenderOrder, Side, SpawnedLevel, Stagger, Tile,
    Tilemap, Tileset, module,
};
