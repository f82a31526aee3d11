//! Saves a `SolidGrid` that the game made.

use crate::parts::{SavePart, Saving};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{Entity, SolidGrid};

impl SavePart for SolidGrid {
    const NAME: &str = "SolidGrid";

    fn capture(ctx: &Context, entity: Entity, _: &Saving) -> Option<Self> {
        ctx.world.get(entity).cloned()
    }

    fn restore(ctx: &mut Context, entity: Entity, grid: Option<Self>) -> Result {
        match grid {
            Some(grid) => _ = ctx.world.insert(entity, grid),
            None => _ = ctx.world.remove::<Self>(entity),
        }
        Ok(())
    }
}
