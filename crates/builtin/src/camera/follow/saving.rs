//! Saves where a camera has got to in following a saved entity, whether or not it is saved itself.
//! It would otherwise jump onto its target, and keep that difference inside its dead zone.

use super::{Follow, Track};
use njin_app::Context;
use njin_core::{Result, Transform};
use njin_data::{SavePart, Saving};
use njin_ecs::{Allow, Dormant, Entity, With};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFollow {
    target: Entity,
    at: Transform,
    track: Option<Track>,
}

impl SavePart for SavedFollow {
    const NAME: &str = "Follow";

    fn unmarked(ctx: &mut Context) -> Vec<Entity> {
        let cameras = ctx
            .world
            .query_filtered::<Entity, (With<Follow>, Allow<Dormant>)>();
        cameras.into_iter().collect()
    }

    fn capture(ctx: &Context, camera: Entity, saving: &Saving) -> Option<Self> {
        let follow = ctx.world.get::<Follow>(camera)?;
        let is_wanted = saving.is_saved(camera) || saving.is_saved(follow.target);
        is_wanted.then_some(Self {
            target: follow.target,
            at: *ctx.world.get(camera)?,
            track: follow.track.filter(|_| !follow.snapping),
        })
    }

    fn restore(ctx: &mut Context, camera: Entity, part: Option<Self>) -> Result {
        let Some((saved, mut follow)) = part.zip(ctx.world.get_mut::<Follow>(camera)) else {
            return Ok(());
        };
        (follow.target, follow.track) = (saved.target, saved.track);
        follow.snapping = saved.track.is_none();
        ctx.world.insert(camera, saved.at);
        Ok(())
    }
}
