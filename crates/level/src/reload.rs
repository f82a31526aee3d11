//! What happens to a spawned level when its file is saved.

use crate::{Level, Property, SpawnedLevel, document::Object, spawn, spawned::SpawnedObject};
use njin_app::{Context, Reloaded};
use njin_builtin::Interpolated;
use njin_core::Transform;
use njin_ecs::{Entity, Registry, Spawned};
use std::collections::BTreeMap;

pub(crate) fn reload_levels(ctx: &mut Context, event: &Reloaded<Level>) {
    let levels = ctx
        .world
        .query::<(Entity, &Spawned, &SpawnedLevel)>()
        .into_iter();
    let mut levels: Vec<_> = (levels.filter(|(.., level)| level.file == event.handle))
        .map(|(root, spawned, level)| {
            (
                spawned.order(),
                spawned.group(),
                root,
                level.options.clone(),
            )
        })
        .collect();
    levels.sort_unstable_by_key(|(age, ..)| *age);
    let Some(path) = ctx.assets.files(event.handle).next().map(ToOwned::to_owned) else {
        return;
    };
    let mut mistake = None;
    for (_, scene, root, options) in levels {
        if let Err(error) = in_scene(ctx, scene, |ctx| {
            spawn::build(ctx, Some(root), event.handle, options)
        }) {
            mistake = Some(error.context(path.display()));
        }
    }
    ctx.assets.set_reload_error(path, mistake.as_ref());
}

/// Spawns into a level's own scene, which another may be covering.
pub(crate) fn in_scene<T>(
    ctx: &mut Context,
    scene: u16,
    spawn: impl FnOnce(&mut Context) -> T,
) -> T {
    let probe = ctx.world.spawn(());
    let current = ctx.world.get::<Spawned>(probe).map_or(0, Spawned::group);
    ctx.world.despawn(probe);
    ctx.world.set_group(scene);
    let result = spawn(ctx);
    ctx.world.set_group(current);
    result
}

/// By id, the objects that keep their entity: those that the edit at most moved or turned, and
/// that refer to none that is replaced.
pub(crate) fn survivors<'a, 'b>(
    old: &'a [SpawnedObject],
    new: impl Iterator<Item = &'b Object>,
) -> BTreeMap<&'a str, &'a SpawnedObject> {
    let before: BTreeMap<_, _> = old.iter().map(|old| (&*old.object.id, old)).collect();
    let alike = new.filter_map(|new| {
        let old = *before.get(&*new.id)?;
        let Object {
            position, rotation, ..
        } = old.object;
        (Object {
            position,
            rotation,
            ..new.clone()
        } == old.object)
            .then_some((&*old.object.id, old))
    });
    let mut kept: BTreeMap<_, _> = alike.collect();
    loop {
        let replaced = |id: &str| before.contains_key(id) && !kept.contains_key(id);
        let dangles = |old: &SpawnedObject| {
            old.object
                .properties
                .iter()
                .any(|(_, value)| refers(value, &replaced))
        };
        let stale: Vec<_> = kept
            .iter()
            .filter(|(_, old)| dangles(old))
            .map(|(id, _)| *id)
            .collect();
        if stale.is_empty() {
            return kept;
        }
        stale.into_iter().for_each(|id| _ = kept.remove(id));
    }
}

fn refers(value: &Property, to: &impl Fn(&str) -> bool) -> bool {
    match value {
        Property::Object(id) => to(id),
        Property::List(items) => items.iter().any(|item| refers(item, to)),
        Property::Class(members) => members.iter().any(|(_, member)| refers(member, to)),
        _ => false,
    }
}

/// Puts an entity where its object has been moved to, if it has been.
pub(crate) fn follow_move(world: &mut Registry, old: &SpawnedObject, new: &SpawnedObject) {
    let [from, to] = [old, new].map(|one| (one.origin + one.object.position, one.object.rotation));
    if from == to {
        return;
    }
    if let Some(mut at) = world.get_mut::<Transform>(new.entity) {
        (at.position, at.rotation) = (to.0, at.rotation + to.1 - from.1);
    }
    if let Some(mut motion) = world.get_mut::<Interpolated>(new.entity) {
        motion.teleport();
    }
}
