//! Finds entities by name without visiting them all.

use super::Name;
use njin_ecs::bevy_ecs::change_detection::ContiguousRef;
use njin_ecs::{ChangeReader, Dormant, Entity, Or, Query, Ref, Registry, Spawned, With, Without};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap};

/// The filter lets it see the entities of hidden scenes. `Allow` would rule out reading whole tables.
type Names = Query<
    'static,
    'static,
    (Entity, Ref<'static, Name>, &'static Spawned),
    Or<(With<Dormant>, Without<Dormant>)>,
>;

/// In `ctx.state` from the first search on.
pub(crate) struct NameIndex {
    changes: ChangeReader<Names>,
    restores: u64,
    holders: Holders,
}

/// Every entity that has each name, oldest first, and some that have lost it or died since.
#[derive(Default)]
struct Holders {
    by_name: FxHashMap<String, BinaryHeap<Reverse<(u64, Entity)>>>,
    added: usize,
}

impl Holders {
    fn add(&mut self, name: &Name, entity: Entity, age: &Spawned) {
        let holders = self.by_name.entry(name.0.clone()).or_default();
        holders.push(Reverse((age.order(), entity)));
        self.added += 1;
    }
}

impl NameIndex {
    pub(super) fn new(world: &mut Registry) -> Self {
        Self {
            changes: ChangeReader::new(world),
            restores: world.restore_count(),
            holders: Holders::default(),
        }
    }

    pub(super) fn oldest(&mut self, world: &mut Registry, name: &str) -> Option<Entity> {
        self.catch_up(world);
        let holders = self.holders.by_name.get_mut(name)?;
        while let Some(&Reverse((_, entity))) = holders.peek() {
            let holds = |entity| world.get::<Name>(entity).is_some_and(|own| own.0 == name);
            if holds(entity) && world.has::<Dormant>(entity) {
                // A scene means its own entity, rather than one of a scene that it hides.
                let awake = holders
                    .iter()
                    .filter(|it| holds(it.0.1) && !world.has::<Dormant>(it.0.1));
                return Some(awake.max().map_or(entity, |it| it.0.1));
            } else if holds(entity) {
                return Some(entity);
            }
            holders.pop();
        }
        None
    }

    /// Names an entity, and spares the next search from looking for what has changed.
    pub(super) fn insert(&mut self, world: &mut Registry, entity: Entity, name: Name) {
        self.catch_up(world);
        if let Some(age) = world.get(entity) {
            self.holders.add(&name, entity, age);
        }
        world.insert(entity, name);
        _ = self.changes.read(world);
    }

    fn catch_up(&mut self, world: &mut Registry) {
        let restores = std::mem::replace(&mut self.restores, world.restore_count());
        let names = self.changes.read(world);
        let is_stale = restores != self.restores || self.holders.added > 2 * names.count() + 64;
        if is_stale {
            self.holders = Holders::default();
        }
        for (entities, names, ages) in names.contiguous_iter().into_iter().flatten() {
            let (last, now) = (names.last_run_tick(), names.this_run_tick());
            let changed = names.changed_ticks_slice();
            let (names, ticks) = ContiguousRef::split(names);
            if is_stale || ticks.summary_tick_is_changed() != Some(false) {
                let is_new = |&row: &usize| is_stale || changed[row].is_newer_than(last, now);
                for row in (0..names.len()).filter(is_new) {
                    self.holders.add(&names[row], entities[row], &ages[row]);
                }
            }
        }
    }
}
