//! Enter and exit events, counted by entity so that the pieces of one collider make one of each.

mod inbox;

use crate::shape::plain;
use inbox::Inbox;
use njin_core::Vec2;
use njin_ecs::Entity;
use njin_schedule::Events;
use rapier2d::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Triggered after the step in which two entities' colliders, or a collider and a grid, begin to
/// touch. One of them is a sensor or on a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionEntered {
    /// The entity that was spawned first.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Whether either is a sensor.
    pub sensor: bool,
    /// From `a` towards `b`; zero for a sensor.
    pub normal: Vec2,
}

/// Triggered once for each [`CollisionEntered`], when the two part or one is despawned or loses
/// its collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionExited {
    /// The entity that was spawned first. Either may be dead by now.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Whether either was a sensor.
    pub sensor: bool,
}

macro_rules! pair_methods {
    ($($event:ty),+) => {$(
        impl $event {
            /// What `entity` met, if it is one of the two.
            pub fn other(&self, entity: Entity) -> Option<Entity> {
                self.find(|one| one == entity).map(|(_, other)| other)
            }

            /// The one of the two that `is_wanted`, then the other.
            pub fn find(&self, mut is_wanted: impl FnMut(Entity) -> bool) -> Option<(Entity, Entity)> {
                [(self.a, self.b), (self.b, self.a)].into_iter().find(|pair| is_wanted(pair.0))
            }
        }
    )+};
}

pair_methods!(CollisionEntered, CollisionExited);

/// Whose a rapier collider is. It is small, since each event looks up two.
#[derive(Clone, Copy)]
struct Owner {
    handle: ColliderHandle,
    entity: Entity,
    order: u64,
}

#[derive(Default)]
pub(crate) struct Contacts {
    pub(crate) inbox: Inbox,
    /// By the index of the handle.
    owners: Vec<Option<Owner>>,
    /// Those of the colliders that this step removed.
    removed: FxHashMap<ColliderHandle, Owner>,
    pub(crate) touching: Touching,
    /// From a load to the next step, the pairs that touched in the saved game.
    pub(crate) resumed: Vec<Pair>,
    /// The bodies that characters have pushed in this tick, with the normals from `a` to `b`.
    bumps: Vec<(Pair, Vec2)>,
    /// Those that have been announced.
    bumped: Vec<Pair>,
    /// Those of the tick before.
    unbumped: Vec<Pair>,
}

/// Two entities that have had an enter and no exit since, as a save holds them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) a: Entity,
    pub(crate) b: Entity,
    pub(crate) sensor: bool,
}

impl Pair {
    fn enter(self, normal: Vec2) -> CollisionEntered {
        let Self { a, b, sensor } = self;
        CollisionEntered {
            a,
            b,
            sensor,
            normal,
        }
    }

    fn exit(self) -> CollisionExited {
        let Self { a, b, sensor } = self;
        CollisionExited { a, b, sensor }
    }
}

struct Touch {
    pair: Pair,
    /// How many pairs of their pieces touch. Zero until the first step after a load.
    pieces: u32,
    /// How many pairs began to touch before it.
    age: u64,
}

#[derive(Default)]
pub(crate) struct Touching {
    by_entities: FxHashMap<[Entity; 2], Touch>,
    begun: u64,
}

impl Touching {
    /// In the order that they began.
    pub(crate) fn pairs(&self) -> Vec<Pair> {
        let mut touches: Vec<_> = self.by_entities.values().collect();
        touches.sort_unstable_by_key(|touch| touch.age);
        touches.into_iter().map(|touch| touch.pair).collect()
    }

    /// Returns whether the two did not touch before.
    fn add(&mut self, pair: Pair, pieces: u32) -> bool {
        let age = self.begun;
        let touch = self
            .by_entities
            .entry(key(pair.a, pair.b))
            .or_insert(Touch {
                pieces: 0,
                pair,
                age,
            });
        touch.pieces += pieces;
        self.begun += u64::from(touch.age == age);
        touch.age == age
    }
}

impl Contacts {
    pub(crate) fn add(&mut self, handle: ColliderHandle, entity: Entity, order: u64) {
        if self.owners.len() <= slot(handle) {
            self.owners.resize(slot(handle) + 1, None);
        }
        self.owners[slot(handle)] = Some(Owner {
            handle,
            entity,
            order,
        });
    }

    pub(crate) fn remove(&mut self, handle: ColliderHandle) {
        let owner = self.owners[slot(handle)].take();
        self.removed.extend(owner.map(|owner| (handle, owner)));
    }

    pub(crate) fn are_touching(&self, a: Entity, b: Entity) -> bool {
        self.touching.by_entities.contains_key(&key(a, b))
    }

    /// Takes these pairs to have had their enter. The next step ends those that it does not find.
    pub(crate) fn resume(&mut self, pairs: Vec<Pair>) {
        for &pair in &pairs {
            self.touching.add(pair, 0);
        }
        self.resumed = pairs;
    }

    /// Counts two entities, each given with its spawn order, as touching during this tick. A body
    /// that a character pushes is always a little ahead when rapier looks.
    pub(crate) fn bump(&mut self, [one, two]: [(Option<u64>, Entity); 2], normal: Vec2) {
        let (a, b, normal) = match one < two {
            true => (one.1, two.1, normal),
            false => (two.1, one.1, -normal),
        };
        let sensor = false;
        self.bumps.push((Pair { a, b, sensor }, normal));
    }

    /// Lets the bumps of the last tick end at the next announcement.
    pub(crate) fn begin_step(&mut self) {
        self.unbumped.append(&mut self.bumped);
    }

    /// Starts come before stops, so that passing from one piece to the next is no event.
    pub(crate) fn announce(&mut self, events: &mut Events) {
        let (mut inbox, touching) = (self.inbox.events(), &mut self.touching);
        let owner = |handle| {
            let living = self.owners[slot(handle)].filter(|owner| owner.handle == handle);
            living.or_else(|| self.removed.get(&handle).copied())
        };
        for &(event, normal) in inbox.iter().filter(|(event, _)| event.started()) {
            let (Some(one), Some(two)) = (owner(event.collider1()), owner(event.collider2()))
            else {
                continue;
            };
            let (a, b, normal) = if one.order < two.order {
                (one.entity, two.entity, plain(normal))
            } else {
                (two.entity, one.entity, -plain(normal))
            };
            let sensor = event.sensor();
            let pair = Pair { a, b, sensor };
            if touching.add(pair, 1) {
                events.trigger(pair.enter(normal));
            }
        }
        for (pair, normal) in self.bumps.drain(..) {
            self.bumped.push(pair);
            if touching.add(pair, 1) {
                events.trigger(pair.enter(normal));
            }
        }
        let touching = &mut touching.by_entities;
        // Entities that were not loaded all have one id, so several pairs may have one key.
        for pair in self.resumed.drain(..) {
            let key = key(pair.a, pair.b);
            if touching.get(&key).is_none_or(|touch| touch.pieces == 0) {
                events.trigger(pair.exit());
                touching.remove(&key);
            }
        }
        let owner = |handle| owner(handle).map(|owner| owner.entity);
        let stops = inbox.drain(..).filter(|(event, _)| event.stopped());
        let stops =
            stops.filter_map(|(event, _)| owner(event.collider1()).zip(owner(event.collider2())));
        for (a, b) in stops.chain(self.unbumped.drain(..).map(|pair| (pair.a, pair.b))) {
            if let Some(touch) = touching.get_mut(&key(a, b)) {
                touch.pieces -= 1;
                if touch.pieces == 0 {
                    events.trigger(touch.pair.exit());
                    touching.remove(&key(a, b));
                }
            }
        }
        self.removed.clear();
    }
}

fn slot(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

fn key(a: Entity, b: Entity) -> [Entity; 2] {
    [a.min(b), a.max(b)]
}
