//! What happens to a spawned level when its file is saved.

use crate::{Level, SpawnedLevel, document::Object, spawn, spawned::SpawnedObject};
use njin_app::{Context, Reloaded, SceneId};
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
                SceneId::of(spawned),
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
        if let Err(error) = ctx.spawn_in(scene, |ctx| {
            spawn::build(ctx, Some(root), event.handle, options)
        }) {
            mistake = Some(error.context(path.display()));
        }
    }
    ctx.assets.set_reload_error(path, mistake.as_ref());
}

/// By id, the objects that keep their entity: those that the edit at most moved or turned, and
/// that refer to none that is added, replaced or deleted.
pub(crate) fn survivors<'a, 'b>(
    old: &'a [SpawnedObject],
    new: impl Iterator<Item = &'b Object>,
) -> BTreeMap<&'a str, &'a SpawnedObject> {
    let (mut before, mut kept, mut changed) =
        (BTreeMap::new(), BTreeMap::new(), Vec::<&str>::new());
    // A merge of two edits can repeat an id, and then there is no telling which is which.
    for old in old {
        if before.insert(&*old.object.id, old).is_some() {
            changed.push(&old.object.id);
        }
    }
    for new in new {
        let alike = before
            .get(&*new.id)
            .filter(|old| is_alike(&old.object, new));
        if alike.is_none_or(|&old| kept.insert(&*old.object.id, old).is_some()) {
            changed.push(&new.id);
        }
    }
    changed.extend(before.keys().copied().filter(|id| !kept.contains_key(id)));
    let mut referrers = BTreeMap::<&str, Vec<&str>>::new();
    for (&id, old) in &kept {
        for (_, value) in old.object.properties.iter() {
            value.references(&mut |to| referrers.entry(to).or_default().push(id));
        }
    }
    while let Some(id) = changed.pop() {
        kept.remove(id);
        changed.extend(referrers.remove(id).unwrap_or_default());
    }
    kept
}

fn is_alike(old: &Object, new: &Object) -> bool {
    let put_back = Object {
        position: old.position,
        rotation: old.rotation,
        ..new.clone()
    };
    put_back == *old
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
