//! Saves how far an animator has got in its clip.

use super::{Animator, Cursor};
use njin_app::Context;
use njin_core::Result;
use njin_data::{SavePart, Saving};
use njin_ecs::Entity;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedCursor(Cursor);

impl SavePart for SavedCursor {
    const NAME: &str = "Animator";

    fn capture(ctx: &Context, entity: Entity, _: &Saving) -> Option<Self> {
        Some(Self(ctx.world.get::<Animator>(entity)?.cursor))
    }

    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result {
        if let Some((Self(cursor), mut animator)) = part.zip(ctx.world.get_mut::<Animator>(entity))
        {
            animator.cursor = cursor;
            // The sheet may have been edited since.
            animator.fit_cursor();
        }
        Ok(())
    }
}
