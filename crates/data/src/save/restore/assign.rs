//! Matches each saved entity with a living one, where possible.

use super::{Pairing, Restore};
use crate::save::matching::{self, Signature};
use crate::save_data::{SavedEntity, Scope, Status};
use crate::value::Value;
use crate::{Name, types::Types};
use njin_app::Context;
use njin_core::{Transform, Vec2};
use njin_ecs::Entity;
use rustc_hash::{FxHashMap, FxHashSet};

/// A spawned entity that no saved one has claimed by its origin.
struct Candidate {
    entity: Entity,
    signature: Signature,
    /// The save lists it as gone.
    is_gone: bool,
    /// It comes from a file, so a later release may have added it. An entity from code may instead be
    /// one that the saved game spawned during play, and that a hook now spawns from the saved state.
    is_from_file: bool,
    /// Nothing else of its kind was spawned.
    is_only_of_its_kind: bool,
}

impl Restore {
    pub(super) fn assign(
        &mut self,
        ctx: &Context,
        types: &Types,
        pairing: &Pairing,
        members: &[Entity],
        due: &[usize],
    ) {
        let load = self.load.clone();
        let (world, entities) = (&ctx.world, &load.data.entities);
        for id in &mut self.ids {
            id.take_if(|id| !world.contains(*id));
        }
        let mut taken: FxHashSet<_> = self.ids.iter().flatten().copied().collect();
        for &place in due {
            if self.ids[place].is_none() {
                let entity = entities[place].origin.and_then(|it| pairing.entity(it));
                self.ids[place] = entity.filter(|&it| world.contains(it) && taken.insert(it));
            }
        }

        // The rest are matched by signature, among the children of one parent.
        let mut candidates = self.candidates(ctx, pairing, members, &taken);
        let mut is_top = vec![true; entities.len()];
        let children = entities.iter().flat_map(|entity| &entity.children);
        children.for_each(|&child| is_top[child] = false);
        let tops: Vec<_> = due.iter().copied().filter(|&it| is_top[it]).collect();
        let mut families = vec![(&tops[..], None)];
        while let Some((places, parent)) = families.pop() {
            if let Some(offered) = candidates.remove(&parent) {
                let is_open = |it: &usize| self.ids[*it].is_none() && due.binary_search(it).is_ok();
                let open: Vec<_> = places.iter().copied().filter(is_open).collect();
                self.assign_by_signature(types, &open, &offered);
            }
            let found = places.iter().filter(|&&place| self.ids[place].is_some());
            families.extend(found.map(|&place| (&entities[place].children[..], self.ids[place])));
        }
    }

    /// The unmatched entities, grouped by parent. The key is `None` if the parent is not saved.
    fn candidates(
        &self,
        ctx: &Context,
        pairing: &Pairing,
        members: &[Entity],
        taken: &FxHashSet<Entity>,
    ) -> FxHashMap<Option<Entity>, Vec<Candidate>> {
        let (world, spawns) = (&ctx.world, &pairing.spawns);
        let gone = pairing.with_status(&self.load.data, Status::Gone);
        let is_member: FxHashSet<_> = members.iter().collect();
        let mut counts = vec![0; spawns.kinds.len()];
        spawns.origins.iter().for_each(|it| counts[it.kind] += 1);
        let mut candidates = FxHashMap::<_, Vec<_>>::default();
        for &entity in members.iter().filter(|entity| !taken.contains(entity)) {
            let Some(place) = spawns.place(entity) else {
                continue;
            };
            let origin = &spawns.origins[place];
            if let Scope::Earlier(_) = origin.scope {
                continue;
            }
            let parent = world.parent(entity).filter(|it| is_member.contains(it));
            candidates.entry(parent).or_default().push(Candidate {
                entity,
                signature: Signature {
                    name: world.get(entity).map(|Name(name)| name.clone()),
                    kind: spawns.kind(place).clone(),
                    at: (world.get::<Transform>(entity)).map_or(Vec2::ZERO, |at| at.position),
                },
                is_gone: gone.contains(&entity),
                is_from_file: spawns.records[place].is_from_file,
                is_only_of_its_kind: counts[origin.kind] == 1,
            });
        }
        candidates
    }

    fn assign_by_signature(&mut self, types: &Types, places: &[usize], candidates: &[Candidate]) {
        let data = &self.load.data;
        let saved: Vec<_> = places
            .iter()
            .map(|&it| signature(&data.entities[it]))
            .collect();
        let mut is_taken = vec![false; candidates.len()];
        let mut step =
            |seeks: &dyn Fn(&SavedEntity) -> bool,
             offers: &dyn Fn(&Candidate) -> bool,
             pair: &dyn Fn(&[&Signature], &[&Signature]) -> Vec<(usize, usize)>| {
                let (unpaired, wanted): (Vec<usize>, Vec<_>) = (places.iter().zip(&saved))
                    .filter(|&(&it, _)| self.ids[it].is_none() && seeks(&data.entities[it]))
                    .unzip();
                let (available, offered): (Vec<_>, Vec<_>) = (candidates.iter().enumerate())
                    .filter(|&(index, candidate)| !is_taken[index] && offers(candidate))
                    .map(|(index, candidate)| (index, &candidate.signature))
                    .unzip();
                for (wanted, offered) in pair(&wanted, &offered) {
                    self.ids[unpaired[wanted]] = Some(candidates[available[offered]].entity);
                    is_taken[available[offered]] = true;
                }
            };
        let by_kind = |a: &[&Signature], b: &[&Signature]| matching::by_kind(types, a, b);
        let has_no_origins = data.origins.is_none();

        step(&|_| true, &|_| true, &matching::by_name);
        let is_open = |it: &Candidate| has_no_origins || !it.is_gone && !it.is_from_file;
        step(&|_| true, &is_open, &by_kind);
        // A hero that was deleted in the editor and placed again has another id.
        let is_only_one = |it: &Candidate| !it.is_gone && it.is_only_of_its_kind;
        step(&|saved| saved.origin.is_some(), &is_only_one, &by_kind);
    }
}

fn signature(saved: &SavedEntity) -> Signature {
    let components = &saved.components;
    let position = (components.get("Transform")).and_then(|at| at.get("position"));
    Signature {
        name: match components.get("Name") {
            Some(Value::Text(name)) => Some(name.clone()),
            _ => None,
        },
        kind: components.keys().cloned().collect(),
        at: match position {
            Some(Value::List(at)) if let [Value::Float(x), Value::Float(y)] = at[..] => {
                Vec2::new(x as f32, y as f32)
            }
            _ => Vec2::ZERO,
        },
    }
}
