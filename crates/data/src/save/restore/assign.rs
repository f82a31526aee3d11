//! Gives each saved entity the living one that it is, where there is one.

use super::{Pairing, Restore};
use crate::save::data::{Fate, SavedEntity, Scope};
use crate::save::matching::{self, Looks};
use crate::value::Value;
use crate::{Name, types::Types};
use njin_app::Context;
use njin_core::{Transform, Vec2};
use njin_ecs::Entity;
use rustc_hash::{FxHashMap, FxHashSet};

/// A spawned entity that no saved one has claimed by its origin.
struct Candidate {
    entity: Entity,
    looks: Looks,
    /// The save lists it as gone.
    is_gone: bool,
    /// A file describes it, so a later release may have added it. What code spawns may instead
    /// depend on the saved state, and be one that the saved game got while playing.
    is_from_file: bool,
    /// Nothing else of its kind was spawned.
    is_alone: bool,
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

        // The rest go by their looks, among the children of one parent.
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
                self.assign_by_looks(types, &open, &offered);
            }
            let found = places.iter().filter(|&&place| self.ids[place].is_some());
            families.extend(found.map(|&place| (&entities[place].children[..], self.ids[place])));
        }
    }

    /// By their parents. Those at the top of what is saved have none.
    fn candidates(
        &self,
        ctx: &Context,
        pairing: &Pairing,
        members: &[Entity],
        taken: &FxHashSet<Entity>,
    ) -> FxHashMap<Option<Entity>, Vec<Candidate>> {
        let (world, census) = (&ctx.world, &pairing.census);
        let gone = pairing.with_fate(&self.load.data, Fate::Gone);
        let is_member: FxHashSet<_> = members.iter().collect();
        let mut counts = vec![0; census.kinds.len()];
        census.origins.iter().for_each(|it| counts[it.kind] += 1);
        let mut candidates = FxHashMap::<_, Vec<_>>::default();
        for &entity in members.iter().filter(|entity| !taken.contains(entity)) {
            let Some(place) = census.place(entity) else {
                continue;
            };
            let origin = &census.origins[place];
            if let Scope::Earlier(_) = origin.scope {
                continue;
            }
            let parent = world.parent(entity).filter(|it| is_member.contains(it));
            candidates.entry(parent).or_default().push(Candidate {
                entity,
                looks: Looks {
                    name: world.get(entity).map(|Name(name)| name.clone()),
                    kind: census.kind(place).clone(),
                    at: (world.get::<Transform>(entity)).map_or(Vec2::ZERO, |at| at.position),
                },
                is_gone: gone.contains(&entity),
                is_from_file: census.records[place].is_from_file,
                is_alone: counts[origin.kind] == 1,
            });
        }
        candidates
    }

    fn assign_by_looks(&mut self, types: &Types, places: &[usize], candidates: &[Candidate]) {
        let data = &self.load.data;
        let saved: Vec<_> = places.iter().map(|&it| looks(&data.entities[it])).collect();
        let mut is_taken = vec![false; candidates.len()];
        let mut step =
            |seeks: &dyn Fn(&SavedEntity) -> bool,
             offers: &dyn Fn(&Candidate) -> bool,
             pair: &dyn Fn(&[&Looks], &[&Looks]) -> Vec<(usize, usize)>| {
                let (seeking, wanted): (Vec<usize>, Vec<_>) = (places.iter().zip(&saved))
                    .filter(|&(&it, _)| self.ids[it].is_none() && seeks(&data.entities[it]))
                    .unzip();
                let (available, offered): (Vec<_>, Vec<_>) = (candidates.iter().enumerate())
                    .filter(|&(index, candidate)| !is_taken[index] && offers(candidate))
                    .map(|(index, candidate)| (index, &candidate.looks))
                    .unzip();
                for (wanted, offered) in pair(&wanted, &offered) {
                    self.ids[seeking[wanted]] = Some(candidates[available[offered]].entity);
                    is_taken[available[offered]] = true;
                }
            };
        let by_kind = |a: &[&Looks], b: &[&Looks]| matching::by_kind(types, a, b);
        let has_no_origins = data.origins.is_none();

        step(&|_| true, &|_| true, &matching::by_name);
        let is_open = |it: &Candidate| has_no_origins || !it.is_gone && !it.is_from_file;
        step(&|_| true, &is_open, &by_kind);
        // A hero that was deleted in the editor and placed again has another id.
        let is_only_one = |it: &Candidate| !it.is_gone && it.is_alone;
        step(&|saved| saved.origin.is_some(), &is_only_one, &by_kind);
    }
}

fn looks(saved: &SavedEntity) -> Looks {
    let components = &saved.components;
    let position = (components.get("Transform")).and_then(|at| at.get("position"));
    Looks {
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
