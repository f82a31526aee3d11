//! Spawns the levels that the saved game had, where the scene has not.

use super::{Pairing, Pass, Restore};
use crate::save::data::{Fate, Id, Scope};
use crate::save::{BOTTOM_SCENE, read::SaveReader};
use crate::types::Types;
use njin_app::Context;
use rustc_hash::FxHashSet;

impl Restore {
    /// Pairs the save's origins with the game's, once the levels are there.
    pub(super) fn spawn_levels(&mut self, ctx: &mut Context, types: &Types, pass: Pass) -> Pairing {
        let data = &self.load.data;
        let pairing = Pairing::new(ctx, types, data);
        let living = |ctx: &Context, origin| {
            let entity = pairing.entity(origin);
            entity.filter(|&entity| ctx.world.contains(entity))
        };
        let dead: FxHashSet<_> = (data.entities.iter().filter_map(|entity| entity.origin))
            .filter(|&origin| pairing.entity(origin).is_some() && living(ctx, origin).is_none())
            .filter_map(|origin| match &data.origins()[origin].id {
                Id::Given(id) => Some(id.as_str()),
                _ => None,
            })
            .collect();

        let saved = (data.entities.iter()).filter_map(|it| Some((it.origin?, &it.parts)));
        let owners = saved.chain(data.unmarked.iter().map(|it| (it.origin, &it.parts)));
        let mut reader = SaveReader::new(types, data);
        let (depth, mut spawned, mut revived) = (ctx.scenes.stack().count() as u16, false, false);
        for (origin, parts) in owners {
            let is_global = data.origins()[origin].scope != Scope::Scene;
            for (&name, spawner) in &types.spawners {
                let Some(stored) = parts.get(name).filter(|_| is_global || pass == Pass::All)
                else {
                    continue;
                };
                let outcome = match living(ctx, origin) {
                    Some(_) if dead.is_empty() => continue,
                    Some(owner) => {
                        revived = true;
                        (spawner.revive)(ctx, owner, &|id| dead.contains(id))
                    }
                    None => {
                        let Some(part) = reader.part(ctx, name, stored) else {
                            continue;
                        };
                        (ctx.world).set_group(depth.min(if is_global { 0 } else { BOTTOM_SCENE }));
                        let outcome = (spawner.spawn)(part, ctx);
                        ctx.world.set_group(depth);
                        spawned |= outcome.is_ok();
                        outcome
                    }
                };
                self.missing.extend(outcome.err().map(|it| it.to_string()));
            }
        }
        if spawned {
            let mut replaced = Vec::from_iter(pairing.with_fate(data, Fate::Replaced));
            crate::save::sort_by_age(&ctx.world, &mut replaced);
            replaced
                .into_iter()
                .for_each(|it| _ = ctx.world.despawn(it));
        }
        if spawned || revived {
            return Pairing::new(ctx, types, data);
        }
        pairing
    }
}
