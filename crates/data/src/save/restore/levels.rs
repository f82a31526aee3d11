//! Spawns the levels that the saved game had, where the scene has not.

use super::{Pairing, Pass, Restore, target_scene};
use crate::save::read::SaveReader;
use crate::save_data::{Id, Origin, SaveData, Scope, Status};
use crate::{types::Types, value::Table};
use njin_app::Context;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

impl Restore {
    /// Pairs the save's origins with the game's, once the levels are there.
    pub(super) fn spawn_levels(&mut self, ctx: &mut Context, types: &Types, pass: Pass) -> Pairing {
        let (load, mut pairing) = (self.load.clone(), Pairing::new(ctx, types, self));
        let data = &load.data;
        let mut superseded = Vec::new();
        if pass == Pass::All {
            superseded = self.find_superseded(ctx, types, &pairing);
        }
        if !self.renamed.is_empty() {
            pairing = Pairing::new(ctx, types, self);
        }
        let living = |ctx: &Context, origin| {
            let entity = pairing.entity(origin);
            entity.filter(|&entity| ctx.world.contains(entity))
        };
        let dead: FxHashSet<_> = (data.entities.iter().filter_map(|entity| entity.origin))
            .filter(|&origin| pairing.entity(origin).is_some() && living(ctx, origin).is_none())
            .filter_map(|origin| match &data.origins()[origin].id {
                Id::Given(file, id) => Some((Some(file.as_str()), id.as_str())),
                _ => None,
            })
            .collect();

        let mut reader = SaveReader::new(types, data);
        let (mut spawned, mut revived) = (false, false);
        for (origin, parts) in with_parts(data).filter(|(it, _)| !superseded.contains(it)) {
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
                        let file = data.origins()[origin].id.file();
                        (spawner.revive)(ctx, owner, &|id| dead.contains(&(file, id)))
                    }
                    None => {
                        let Some(part) = reader.part(ctx, name, stored) else {
                            continue;
                        };
                        let outcome = ctx.spawn_in(target_scene(ctx, is_global), |ctx| {
                            (spawner.spawn)(part, ctx)
                        });
                        spawned |= outcome.is_ok();
                        outcome
                    }
                };
                self.missing.extend(outcome.err().map(|it| it.to_string()));
            }
        }
        if spawned {
            let mut replaced = Vec::from_iter(pairing.with_status(data, Status::Replaced));
            crate::save::sort_by_age(&ctx.world, &mut replaced);
            replaced
                .into_iter()
                .for_each(|it| _ = ctx.world.despawn(it));
        }
        if spawned || revived {
            pairing = Pairing::new(ctx, types, self);
        }
        self.leave_behind(&superseded, &pairing);
        pairing
    }

    /// The origins of the saved levels that the scene has replaced with others, as when the game saves
    /// on finishing a level. If a level's file is gone, it counts as renamed instead.
    fn find_superseded(
        &mut self,
        ctx: &mut Context,
        types: &Types,
        pairing: &Pairing,
    ) -> Vec<usize> {
        let (data, spawns) = (&self.load.data, &pairing.spawns);
        let is_first = |origin: &Origin| !origin.late && !matches!(origin.scope, Scope::Earlier(_));
        let owners = (0..spawns.records.len()).filter(|&it| spawns.records[it].is_owner());
        let mut new: VecDeque<_> = owners
            .filter(|&it| is_first(&spawns.origins[it]) && !pairing.pairs.contains(&Some(it)))
            .filter_map(|it| spawns.origins[it].id.file())
            .collect();
        let (mut reader, mut superseded) = (SaveReader::new(types, data), Vec::new());
        for (place, parts) in with_parts(data) {
            let origin = &data.origins()[place];
            for (&name, spawner) in &types.spawners {
                if is_first(origin)
                    && pairing.pairs[place].is_none()
                    && let Some(part) = parts.get(name).and_then(|it| reader.part(ctx, name, it))
                    && let Some((old, new)) = origin.id.file().zip(new.pop_front())
                {
                    match (spawner.exists)(part, ctx) {
                        true => superseded.push(place),
                        false => _ = self.renamed.insert(old.into(), new.into()),
                    }
                }
            }
        }
        superseded
    }

    /// What the superseded levels spawned goes with them, as it would have in the saved game.
    fn leave_behind(&mut self, superseded: &[usize], pairing: &Pairing) {
        let (entities, origins) = (&self.load.data.entities, self.load.data.origins());
        let files: Vec<_> = superseded.iter().map(|&it| origins[it].id.file()).collect();
        let is_left = |&place: &usize| {
            let is_theirs =
                |it: usize| files.contains(&origins[it].id.file()) && pairing.pairs[it].is_none();
            let saved = &entities[place];
            saved.origin.is_some_and(is_theirs)
                && !saved.global
                && !saved.components.contains_key("Persistent")
        };
        let mut left: Vec<_> = (0..entities.len()).filter(is_left).collect();
        while let Some(place) = left.pop() {
            if self.left_behind.insert(place) {
                left.extend(&entities[place].children);
            }
        }
    }
}

/// Each origin that may be a level's root, with its parts.
fn with_parts(data: &SaveData) -> impl Iterator<Item = (usize, &Table)> {
    let saved = (data.entities.iter()).filter_map(|it| Some((it.origin?, &it.parts)));
    saved.chain(data.unmarked.iter().map(|it| (it.origin, &it.parts)))
}
