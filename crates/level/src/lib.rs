#![doc = include_str!("../README.md")]

mod art;
mod backdrop;
mod blocks;
mod cells;
mod document;
mod drawing;
mod edits;
mod geometry;
mod grid;
mod identity;
mod layers;
mod ldtk;
mod leftovers;
mod level;
mod loose;
mod neighbor;
mod objects;
mod options;
mod overview;
mod picture;
mod property;
mod reload;
mod saving;
mod scene_file;
mod solids;
mod spawn;
mod spawned;
mod tile;
mod tile_edits;
mod tiled;
mod tilemap;
mod tiles;
mod tileset;
mod view;

pub use backdrop::Backdrop;
pub use document::{LevelInfo, ObjectShape};
pub use grid::{Grid, RenderOrder, Stagger};
pub use layers::LevelLayer;
pub use level::Level;
pub use neighbor::{Neighbor, Side};
pub use objects::LevelObject;
pub use options::LevelOptions;
pub use property::{Properties, Property};
pub use spawn::LevelContext;
pub use spawned::SpawnedLevel;
pub use tile::Tile;
pub use tilemap::Tilemap;
pub use tileset::Tileset;

use njin_app::{Module, SnapshotSystems, Systems, TickEnded};
use njin_schedule::Phase;

/// The kit's systems. They come after the built-in modules, and before physics.
pub fn module() -> Module {
    Module::new("njin.level", |systems| {
        scene_file::setup(systems);
        saving::setup(systems);
        register_copies(systems);
        systems.on_event(reload::reload_levels);
        // Whichever phase edits a map, its `SolidGrid` is up to date in the next one.
        for phase in [
            Phase::PreUpdate,
            Phase::FixedUpdate,
            Phase::Update,
            Phase::PostUpdate,
        ] {
            systems.add(phase, solids::follow_edits);
        }
        // Its first `SolidGrid` moves a map among the rows, which must not wait for a frame.
        systems
            .on_event(|ctx, _: &TickEnded| solids::follow_edits(ctx))
            .named("follow_edits");
        systems.add(Phase::PreRender, art::animate_objects);
        systems
            .add(Phase::PreRender, drawing::sort_layers())
            .named("sort_layers");
        systems
            .add(Phase::Render, drawing::draw_maps())
            .named("draw_maps");
    })
}

fn register_copies(systems: &mut Systems) {
    systems.snapshot_component::<Backdrop>();
    systems.snapshot_component::<LevelLayer>();
    systems.snapshot_component::<LevelObject>();
    systems.snapshot_component::<SpawnedLevel>();
    systems.snapshot_component::<Tilemap>();
    systems.snapshot_component::<art::NextFrame>();
    systems.snapshot_component::<art::TileArt>();
    systems.snapshot_component::<layers::AsLoaded>();
    systems.snapshot_component::<solids::FromTiles>();
}
