//! What happens to a spawned level when its file is saved.

use crate::{Level, SpawnedLevel, spawn};
use njin_app::{Context, Reloaded, SceneId};
use njin_ecs::{Allow, Dormant, Entity, Spawned};

pub(crate) fn reload_levels(ctx: &mut Context, event: &Reloaded<Level>) {
    let mut levels = Vec::new();
    for (root, spawned, level) in ctx
        .world
        .query_filtered::<(Entity, &Spawned, &SpawnedLevel), Allow<Dormant>>()
    {
        if level.file == event.handle {
            levels.push((
                spawned.order(),
                SceneId::of(spawned),
                root,
                level.options.clone(),
            ));
        }
    }
    levels.sort_unstable_by_key(|(order, ..)| *order);
    let Some(path) = ctx.assets.files(event.handle).next().map(ToOwned::to_owned) else {
        return;
    };
    let mut failure = None;
    for (_, scene, root, options) in levels {
        let build = |ctx: &mut Context| spawn::build(ctx, Some(root), event.handle, options);
        if let Err(error) = ctx.spawn_in(scene, build) {
            failure = Some(error.context(path.display()));
        }
    }
    ctx.assets.set_reload_error(path, failure.as_ref());
}
