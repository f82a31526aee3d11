//! Undoes work that the game's systems repeat in the frame of a load. They see the scene's entities as
//! newly added, and may insert components or spawn entities for them again.

use super::{Pairing, Restore};
use crate::save::origins::{Origins, SpawnTable, component_set};
use crate::save::redirect::{self, PreviousGame};
use crate::types::Types;
use njin_app::Context;
use njin_core::Result;
use njin_ecs::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;

impl Restore {
    /// `spawned` are the `Saved` entities that systems have spawned, and `inserts` what they have put
    /// on entities.
    pub(in crate::save) fn end_first_frame(
        mut self,
        ctx: &mut Context,
        spawned: &[Entity],
        inserts: &[(Entity, TypeId)],
    ) -> Result {
        let types = Types::of(ctx);
        if self.load.data.origins.is_none() && self.has_new_level(ctx, &types) {
            return self.match_again(ctx);
        }
        if spawned.is_empty() && inserts.is_empty() {
            return Ok(());
        }
        let pairing = Pairing::new(ctx, &types, &self);
        self.restore_inserted(ctx, &types, &pairing, inserts)?;
        self.drop_copies(ctx, &types, &pairing, spawned)
    }

    fn has_new_level(&self, ctx: &mut Context, types: &Types) -> bool {
        !self.spawned.is_empty() && {
            let records = SpawnTable::new(ctx, types).records;
            records.iter().filter(|it| it.is_from_file).count() > self.origin_count
        }
    }

    /// Format 1 does not say which levels there were, so its entities are matched again, in place of
    /// the ones that the load had to spawn.
    fn match_again(&mut self, ctx: &mut Context) -> Result {
        self.before = PreviousGame::new(ctx, None);
        for id in &mut self.ids {
            id.take_if(|id| self.spawned.contains(id));
        }
        self.finish(ctx)
    }

    /// Gives the saved value to each inserted component that the scene did not spawn its entity with.
    fn restore_inserted(
        &self,
        ctx: &mut Context,
        types: &Types,
        pairing: &Pairing,
        inserts: &[(Entity, TypeId)],
    ) -> Result {
        let inserts: FxHashSet<_> = inserts.iter().collect();
        let mut reader = self.reader(ctx, types, &self.load.data, Some(pairing));
        for (place, &entity) in self.ids.iter().enumerate() {
            let Some((entity, origin)) =
                entity.and_then(|it| Some((it, pairing.spawns.place(it)?)))
            else {
                continue;
            };
            let is_wanted = |name: &str| {
                let was_inserted = inserts.contains(&(entity, types.components[name].id));
                was_inserted && !pairing.spawns.kind(origin).contains(name)
            };
            for put in reader.components(ctx, place, is_wanted)? {
                put(ctx, entity);
            }
        }
        Ok(())
    }

    /// Despawns each of `spawned` that duplicates an entity in the save.
    fn drop_copies(
        &self,
        ctx: &mut Context,
        types: &Types,
        pairing: &Pairing,
        spawned: &[Entity],
    ) -> Result {
        let data = &self.load.data;
        let restored: FxHashMap<_, _> = (data.entities.iter().zip(&self.ids))
            .filter_map(|(saved, id)| saved.origin.zip(*id))
            .collect();
        let origins = 0..data.origins().len();
        let mut originals: FxHashMap<_, _> = origins
            .filter(|&origin| data.origins()[origin].late)
            .filter_map(|origin| Some((pairing.entity(origin)?, restored.get(&origin).copied())))
            .collect();

        // The children of an entity that was spawned in play have no origins.
        let family = |entity| {
            let parent = ctx
                .world
                .parent(entity)
                .filter(|it| self.spawned.contains(it))?;
            let archetype = ctx.world.archetype(entity)?;
            Some((parent, component_set(&ctx.world, types, archetype)))
        };
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for &entity in self.ids.iter().rev().flatten() {
            if let Some(family) = family(entity) {
                children.entry(family).or_default().push(entity);
            }
        }
        for &copy in spawned {
            if let Some(original) = family(copy).and_then(|it| children.get_mut(&it)?.pop()) {
                originals.entry(copy).or_insert(Some(original));
            }
        }

        let mut replacements = FxHashMap::default();
        for &copy in spawned {
            if let Some(&original) = originals.get(&copy) {
                ctx.world.despawn(copy);
                replacements.extend(original.map(|original| (copy, original)));
            }
        }
        Origins::transfer(ctx, &replacements);
        redirect::references(ctx, types, &FxHashSet::default(), &replacements)
    }
}
