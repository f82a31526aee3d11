//! Looks after the entities that outlive a load without being saved: they are not doubled by the
//! scene that spawned them, and their references follow what the load replaces.

use super::data::{Id, Scope};
use super::origins::{Census, Origins};
use super::{matching, members};
use crate::value::{Value, read_written};
use crate::{Name, name, types::Types};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{Entity, Persistent};
use rustc_hash::{FxHashMap, FxHashSet};

type Heirs = FxHashMap<Entity, Entity>;

/// What the game had before a load.
pub(super) struct Before {
    /// What the saved scene spawned on earlier visits has the scope [`Scope::Scene`].
    census: Census,
    /// Who has had which name.
    holders: Vec<(Entity, String)>,
    /// From the second copies that a scene file spawned to the first.
    originals: Heirs,
}

impl Before {
    pub(super) fn new(ctx: &mut Context, scene: Option<&str>) -> Self {
        let mut census = Census::take(ctx, &Types::of(ctx));
        let mut holders = name::holders(ctx);
        for (origin, record) in census.origins.iter_mut().zip(&census.records) {
            let spawner = match &origin.scope {
                Scope::Scene => Some(census.scene.as_str()),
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
            census,
            holders,
            originals: Heirs::default(),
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
        Origins::hand_over(ctx, &self.originals);
    }

    /// Points the references in unsaved entities at what has taken their targets' places.
    pub(super) fn redirect(
        &self,
        ctx: &mut Context,
        types: &Types,
        saved: &FxHashSet<Entity>,
        heirs: &mut Heirs,
    ) -> Result {
        for (old, new) in self.successors(ctx) {
            // Hooks may have stored the id of the copy that they spawned, so that one stays.
            let is_doubled = old != new && ctx.world.has::<Persistent>(new);
            if is_doubled && !saved.contains(&old) {
                ctx.world.despawn(old);
            }
            heirs.entry(old).or_insert(new);
        }
        heirs.extend(&self.originals);
        let with_name = |&entity: &Entity| Some((entity, ctx.world.get::<Name>(entity)?.0.clone()));
        let loaded = name::unique_among(saved.iter().filter_map(with_name));
        for (old, name) in &self.holders {
            heirs.extend(loaded.get(name).map(|&heir| (*old, heir)));
        }
        heirs.retain(|&old, _| !ctx.world.contains(old));
        references(ctx, types, saved, heirs)
    }

    /// Each entity of an earlier visit, with the one that this visit has spawned for it.
    fn successors(&self, ctx: &mut Context) -> Vec<(Entity, Entity)> {
        let types = Types::of(ctx);
        let (old, new) = (&self.census, Census::take(ctx, &types));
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

/// Points the references to each key of `heirs` at its value, in all entities but `skipped`.
pub(super) fn references(
    ctx: &mut Context,
    types: &Types,
    skipped: &FxHashSet<Entity>,
    heirs: &Heirs,
) -> Result {
    if heirs.is_empty() {
        return Ok(());
    }
    let mut referrers: Vec<_> = ctx.world.query::<Entity>().into_iter().collect();
    referrers.retain(|entity| !skipped.contains(entity));
    (referrers.into_iter()).try_for_each(|entity| redirect(ctx, types, entity, heirs))
}

fn redirect(ctx: &mut Context, types: &Types, entity: Entity, heirs: &Heirs) -> Result {
    for kind in types.components.values() {
        let Some(Ok(mut value)) = (kind.get)(ctx, entity, types.packed()) else {
            continue;
        };
        let mut has_changed = false;
        value.for_each_leaf(&mut |leaf| {
            if let Value::Entity(target) = leaf
                && let Some(heir) = heirs.get(target)
            {
                (*target, has_changed) = (*heir, true);
            }
        });
        if has_changed {
            read_written(ctx, types, [&value], &*kind.read)?(ctx, entity);
        }
    }
    Ok(())
}
