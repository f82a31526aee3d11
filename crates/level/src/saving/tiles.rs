//! Saves a `Tilemap`. For a level's layer it saves only the game's edits, so that the rest follows
//! later edits of the file.

use crate::tile_edits::{self, TileEdits};
use crate::{Tilemap, layers, layers::AsLoaded};
use njin_app::Context;
use njin_core::Result;
use njin_data::{SavePart, Saving};
use njin_ecs::{Allow, Dormant, Entity, Registry, With};

fn as_loaded(world: &Registry, entity: Entity) -> Option<&Tilemap> {
    world.get::<AsLoaded>(entity)?.map.as_ref()
}

/// Whether the game has changed the map of a level's layer.
pub(super) fn is_edited(world: &Registry, layer: Entity) -> bool {
    let map = world.get::<Tilemap>(layer);
    as_loaded(world, layer).is_some_and(|old| map.is_none_or(|map| tile_edits::is_edited(map, old)))
}

impl SavePart for TileEdits {
    const NAME: &str = "Tilemap";

    fn unmarked(ctx: &mut Context) -> Vec<Entity> {
        let layers = ctx
            .world
            .query_filtered::<Entity, (With<AsLoaded>, Allow<Dormant>)>();
        layers.into_iter().collect()
    }

    fn capture(ctx: &Context, entity: Entity, saving: &Saving) -> Option<Self> {
        let old = as_loaded(&ctx.world, entity);
        if old.is_some() && !is_edited(&ctx.world, entity) {
            return None;
        }
        let Some(map) = ctx.world.get::<Tilemap>(entity) else {
            return old.map(|_| Self::removed());
        };
        let parts = map.tileset().parts();
        let keeps_tileset = match old {
            Some(old) => map.tileset().is(old.tileset()),
            // The code that spawns the map again makes its unnamed textures again too.
            None => {
                let mut sheets = parts.iter().filter_map(|part| part.sheet.as_ref());
                saving.is_spawned_again(entity)
                    && sheets.any(|sheet| !saving.has_name(ctx, sheet.picture.texture))
            }
        };
        Some(Self::new(map, old, keeps_tileset))
    }

    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result {
        let world = &mut ctx.world;
        let map = match (part, as_loaded(world, entity)) {
            (None, Some(_)) if !is_edited(world, entity) => return Ok(()),
            (None, None) if !world.has::<Tilemap>(entity) => return Ok(()),
            (None, old) => old.cloned(),
            (Some(saved), _) if saved.removed => None,
            (Some(saved), old) => Some(saved.apply(old, world.get(entity))?),
        };
        layers::set_map(world, entity, map);
        Ok(())
    }
}
