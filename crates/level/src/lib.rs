#![doc = include_str!("../README.md")]

mod art;
mod backdrop;
mod blocks;
mod cells;
mod document;
mod drawing;
mod grid;
mod layers;
mod ldtk;
mod leftovers;
mod level;
mod merge;
mod objects;
mod options;
mod picture;
mod property;
mod reload;
mod saving;
mod scene_file;
mod solids;
mod spawn;
mod spawned;
mod stacked;
mod tile;
mod tiled;
mod tilemap;
mod tileset;

pub use backdrop::Backdrop;
pub use document::ObjectShape;
pub use grid::{Grid, RenderOrder, Stagger};
pub use ldtk::{Neighbor, Side};
pub use level::{Level, LevelInfo};
pub use objects::LevelObject;
pub use options::LevelOptions;
pub use property::{Properties, Property};
pub use spawn::LevelContext;
pub use spawned::{LevelLayer, SpawnedLevel};
pub use tile::Tile;
pub use tilemap::Tilemap;
pub use tileset::Tileset;

use njin_app::Module;
use njin_schedule::Phase;

/// The kit's systems. They come after the built-in modules, and before physics.
pub fn module() -> Module {
    Module::new("njin.level", |systems| {
        scene_file::setup(systems);
        saving::setup(systems);
        systems.on_event(reload::reload_levels);
        // Whichever phase edits a map, the next one finds its grid in step.
        for phase in [
            Phase::PreUpdate,
            Phase::FixedUpdate,
            Phase::Update,
            Phase::PostUpdate,
        ] {
            systems.add(phase, solids::follow_edits);
        }
        systems.add(Phase::PreRender, art::animate_objects);
        systems
            .add(Phase::PreRender, drawing::sort_layers())
            .named("sort_layers");
        systems
            .add(Phase::Render, drawing::draw_maps())
            .named("draw_maps");
    })
}
