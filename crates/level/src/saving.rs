//! What saves hold of levels: which ones there are, what the game has done to their tiles, and the
//! parts of saved objects that a load cannot get from the file.

mod respawn;
mod tiles;

use crate::art::{NextFrame, TileArt};
use crate::{Backdrop, LevelLayer, LevelObject, SpawnedLevel, Tilemap};
use crate::{layers::AsLoaded, solids::FromTiles, tile_edits::TileEdits};
use njin_app::{Context, SceneId, Systems};
use njin_core::Result;
use njin_data::{DataSystems, SavePart, Saving, register_part, register_spawner};
use njin_ecs::{Entity, SolidGrid, Spawned};
use serde::{Deserialize, Serialize};

pub(crate) fn setup(systems: &mut Systems) {
    register_spawner::<respawn::SavedLevel>(systems);
    register_part::<TileEdits>(systems);
    register_part::<SavedSolids>(systems);
    register_part::<Backdrop>(systems);
    register_part::<LevelObject>(systems);

    // The parts above hold these, or a level spawns them again.
    systems.register_unsaved::<SpawnedLevel>();
    systems.register_unsaved::<LevelLayer>();
    systems.register_unsaved::<AsLoaded>();
    systems.register_unsaved::<Tilemap>();
    systems.register_unsaved::<Backdrop>();
    systems.register_unsaved::<LevelObject>();
    systems.register_unsaved::<TileArt>();
    systems.register_unsaved::<NextFrame>();
    systems.register_unsaved::<FromTiles>();
}

/// Replaces the data crate's part for a `SolidGrid`. `None` means the grid that the tiles give.
#[derive(Serialize, Deserialize)]
struct SavedSolids(Option<SolidGrid>);

impl SavePart for SavedSolids {
    const NAME: &str = SolidGrid::NAME;

    fn capture(ctx: &Context, entity: Entity, saving: &Saving) -> Option<Self> {
        let (world, grid) = (&ctx.world, ctx.world.get::<SolidGrid>(entity));
        let follows_map = world.has::<Tilemap>(entity) && world.has::<FromTiles>(entity);
        // A load does not respawn an object that belongs to no scene, so its grid must be saved.
        let is_fresh = saving.is_spawned_again(entity)
            && (world.get::<Spawned>(entity))
                .is_some_and(|spawned| SceneId::of(spawned) != SceneId::NONE);
        let is_as_given =
            (world.get::<TileArt>(entity)).is_some_and(|art| art.has_given_solids(world, entity));
        match follows_map || is_fresh && is_as_given {
            true => Some(Self(None)),
            false => Some(Self(Some(grid?.clone()))),
        }
    }

    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result {
        match part {
            Some(Self(None)) => Ok(()),
            part => SolidGrid::restore(ctx, entity, part.and_then(|part| part.0)),
        }
    }
}

impl SavePart for Backdrop {
    const NAME: &str = "Backdrop";

    fn capture(ctx: &Context, entity: Entity, _: &Saving) -> Option<Self> {
        ctx.world.get(entity).cloned()
    }

    fn restore(ctx: &mut Context, entity: Entity, backdrop: Option<Self>) -> Result {
        match backdrop {
            Some(backdrop) => _ = ctx.world.insert(entity, backdrop),
            None => _ = ctx.world.remove::<Self>(entity),
        }
        Ok(())
    }
}

/// For an object that has outlived its level.
impl SavePart for LevelObject {
    const NAME: &str = "LevelObject";

    fn capture(ctx: &Context, entity: Entity, saving: &Saving) -> Option<Self> {
        let object = ctx.world.get(entity);
        object.filter(|_| !saving.is_spawned_again(entity)).cloned()
    }

    fn restore(ctx: &mut Context, entity: Entity, object: Option<Self>) -> Result {
        if let Some(object) = object {
            ctx.world.insert(entity, object);
        }
        Ok(())
    }
}
