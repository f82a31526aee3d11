//! Handles the unsaved entities that outlive a load. It keeps the scene from duplicating them, and
//! updates their references to the entities that the load replaces.

use super::origins::{Origins, SpawnTable};
use super::{matching, members};
use crate::save_data::{Id, Scope};
use crate::value::Value;
use crate::{Name, name, types::Types};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{Entity, Persistent};
use rustc_hash::{FxHashMap, FxHashSet};

type Replacements = FxHashMap<Entity, Entity>;

/// What the game had before a load.
pub(super) struct PreviousGame {
    /// What the saved scene spawned on earlier visits has the scope [`Scope::Scene`].
    spawns: SpawnTable,
    /// Each entity that has had a name, with that name.
    holders: Vec<(Entity, String)>,
    /// Maps each duplicate that the scene file spawned to its original.
    originals: Replacements,
}

impl PreviousGame {
    pub(super) fn new(ctx: &mut Context, scene: Option<&str>) -> Self {
        let mut spawns = SpawnTable::new(ctx, &Types::of(ctx));
        let mut holders = name::holders(ctx);
        for (origin, record) in spawns.origins.iter_mut().zip(&spawns.records) {
            let spawner = match &origin.scope {
                Scope::Scene => Some(spawns.scene.as_str()),
                Scope::Earlier(name) => Some(name.as_str()),
                Scope::Startup => None,
            };
            let is_of_scene = scene.is_some() && spawner == scene;
            // No record has this scope, so these pair with nothing.
            let no_scope = || Scope::Earlier(String::new());
            origin.scope = if is_of_scene {
                Scope::Scene
            } else {
                no_scope()
            };
            if let Id::Name(name) = &origin.id {
                holders.push((record.entity, name.clone()));
            }
        }
        Self {
            spawns,
            holders,
            originals: Replacements::default(),
        }
    }

    pub(super) fn note_names(&mut self, ctx: &mut Context) {
        self.holders.extend(name::holders(ctx));
    }

    /// Despawns what the scene's file has just spawned for the second time.
    pub(super) fn drop_second_copies(&mut self, ctx: &mut Context) {
        let saved: FxHashSet<_> = members(ctx).into_iter().collect();
        for (old, new) in self.successors(ctx) {
            if ctx.world.contains(old) && !saved.contains(&old) && !saved.contains(&new) {
                self.originals.insert(new, old);
            }
        }
        let mut copies: Vec<_> = self.originals.keys().copied().collect();
        super::sort_by_age(&ctx.world, &mut copies);
        copies.into_iter().for_each(|it| _ = ctx.world.despawn(it));
        Origins::transfer(ctx, &self.originals);
    }

    /// Points the references in unsaved entities at the replacements of their targets.
    pub(super) fn redirect(
        &self,
        ctx: &mut Context,
        types: &Types,
        saved: &FxHashSet<Entity>,
        replacements: &mut Replacements,
    ) -> Result {
        for (old, new) in self.successors(ctx) {
            // Hooks may have stored the id of the copy that they spawned, so that one stays.
            let is_doubled = old != new && ctx.world.has::<Persistent>(new);
            if is_doubled && !saved.contains(&old) {
                ctx.world.despawn(old);
            }
            replacements.entry(old).or_insert(new);
        }
        replacements.extend(&self.originals);
        let with_name = |&entity: &Entity| Some((entity, ctx.world.get::<Name>(entity)?.0.clone()));
        let loaded = name::unique_among(saved.iter().filter_map(with_name));
        for (old, name) in &self.holders {
            replacements.extend(loaded.get(name).map(|&replacement| (*old, replacement)));
        }
        replacements.retain(|&old, _| !ctx.world.contains(old));
        references(ctx, types, saved, replacements)
    }

    /// Each entity of an earlier visit, with the one that this visit has spawned for it.
    fn successors(&self, ctx: &mut Context) -> Vec<(Entity, Entity)> {
        let types = Types::of(ctx);
        let (old, new) = (&self.spawns, SpawnTable::new(ctx, &types));
        let pairs = matching::by_origin(
            &types,
            (&old.origins, &old.kinds),
            (&new.origins, &new.kinds),
        );
        let of_scene = (old.records.iter().zip(&old.origins).zip(pairs))
            .filter(|((_, origin), _)| origin.scope == Scope::Scene);
        of_scene
            .filter_map(|((old, _), pair)| Some((old.entity, new.records[pair?].entity)))
            .collect()
    }
}

/// Points references at their `replacements`, in all entities except `skipped`.
pub(super) fn references(
    ctx: &mut Context,
    types: &Types,
    skipped: &FxHashSet<Entity>,
    replacements: &Replacements,
) -> Result {
    if replacements.is_empty() {
        return Ok(());
    }
    let mut referrers: Vec<_> = ctx.world.query::<Entity>().into_iter().collect();
    referrers.retain(|entity| !skipped.contains(entity));
    (referrers.into_iter()).try_for_each(|entity| redirect(ctx, types, entity, replacements))
}

fn redirect(
    ctx: &mut Context,
    types: &Types,
    entity: Entity,
    replacements: &Replacements,
) -> Result {
    for kind in types.components.values() {
        let Some(Ok(mut value)) = (kind.get)(ctx, entity, types.packed()) else {
            continue;
        };
        let mut has_changed = false;
        value.for_each_leaf(&mut |leaf| {
            if let Value::Entity(target) = leaf
                && let Some(replacement) = replacements.get(target)
            {
                (*target, has_changed) = (*replacement, true);
            }
        });
        if has_changed {
            types.read_written(ctx, &[&value], &*kind.read)?(ctx, entity);
        }
    }
    Ok(())
}
