//! Enter and exit events, counted by entity so that the pieces of one collider make one of each.

mod collector;

use crate::shape::to_vec2;
use crate::shared::Shared;
use collector::EventCollector;
use njin_core::Vec2;
use njin_ecs::Entity;
use njin_schedule::Events;
use rapier2d::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Triggered after the step in which two entities' colliders, or a collider and a grid, begin to
/// touch. One of them is a sensor or on a dynamic body.
///
/// ```
/// # use {njin_app::{App, Config, Context, Module}, njin_physics::*};
/// fn collect(ctx: &mut Context, met: &CollisionEntered) {
///     if let Some((coin, _hero)) = met.find(|entity| !ctx.world.has::<Body>(entity)) {
///         ctx.world.despawn(coin);
///     }
/// }
///
/// let rules = Module::new("rules", |systems| _ = systems.on_event(collect));
/// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
/// let mut game = app.register_all([module(), rules]).headless()?;
/// let coin = game.context().world.spawn(Collider::circle(6.0).sensor());
/// game.context().world.spawn((Body::dynamic(), Collider::circle(8.0)));
/// game.steps(3)?;
/// assert!(!game.context().world.contains(coin));
/// # Ok::<(), njin_core::Error>(())
/// ```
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

/// The entity that a rapier collider belongs to. It is kept small, since each event looks up two.
#[derive(Clone, Copy)]
struct Owner {
    handle: ColliderHandle,
    entity: Entity,
    order: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Contacts {
    pub(crate) collector: EventCollector,
    /// By the index of the handle.
    owners: Shared<Vec<Option<Owner>>>,
    /// The owners of the colliders that this step removed.
    removed: FxHashMap<ColliderHandle, Owner>,
    pub(crate) touching: Touching,
    /// From a load to the next step, the pairs that touched in the saved game.
    pub(crate) resumed: Vec<Pair>,
    /// The bodies that characters have pushed in this tick, with the normals from `a` to `b`.
    pushes: Vec<(Pair, Vec2)>,
    /// The pushes of this tick whose events have been sent.
    sent_pushes: Vec<Pair>,
    /// The pushes of the tick before, which end unless they are repeated.
    old_pushes: Vec<Pair>,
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

#[derive(Clone)]
struct Touch {
    pair: Pair,
    /// How many pairs of their pieces touch. Zero until the first step after a load.
    pieces: u32,
    /// How many pairs began to touch before it.
    age: u64,
}

#[derive(Clone, Default)]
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

    /// Restores the pairs that touched in a saved game, without enter events. The next step sends
    /// an exit for each that no longer touches.
    pub(crate) fn resume(&mut self, pairs: Vec<Pair>) {
        for &pair in &pairs {
            self.touching.add(pair, 0);
        }
        self.resumed = pairs;
    }

    /// Counts a character and the body that it pushes as touching during this tick. Each comes with
    /// its spawn order. Rapier misses the contact, since the body is always a little ahead.
    pub(crate) fn add_push(&mut self, [one, two]: [(Option<u64>, Entity); 2], normal: Vec2) {
        let (a, b, normal) = match one < two {
            true => (one.1, two.1, normal),
            false => (two.1, one.1, -normal),
        };
        let sensor = false;
        self.pushes.push((Pair { a, b, sensor }, normal));
    }

    /// Counts a sensor and a character of a crowd as touching during this tick, like a push.
    pub(crate) fn add_overlap(&mut self, [one, two]: [(Option<u64>, Entity); 2]) {
        let (a, b, sensor) = (one.min(two).1, one.max(two).1, true);
        self.pushes.push((Pair { a, b, sensor }, Vec2::ZERO));
    }

    /// Makes the last tick's pushes end when the next events are sent.
    pub(crate) fn begin_step(&mut self) {
        self.old_pushes.append(&mut self.sent_pushes);
    }

    /// Triggers the step's events. It handles starts before stops, so that sliding from one piece
    /// of a collider to the next sends none.
    pub(crate) fn send_events(&mut self, events: &mut Events) {
        let (mut collector, touching) = (self.collector.events(), &mut self.touching);
        let owner = |handle| {
            let living = self.owners[slot(handle)].filter(|owner| owner.handle == handle);
            living.or_else(|| self.removed.get(&handle).copied())
        };
        for &(event, normal) in collector.iter().filter(|(event, _)| event.started()) {
            let (Some(one), Some(two)) = (owner(event.collider1()), owner(event.collider2()))
            else {
                continue;
            };
            let (a, b, normal) = if one.order < two.order {
                (one.entity, two.entity, to_vec2(normal))
            } else {
                (two.entity, one.entity, -to_vec2(normal))
            };
            let sensor = event.sensor();
            let pair = Pair { a, b, sensor };
            if touching.add(pair, 1) {
                events.trigger(pair.enter(normal));
            }
        }
        for (pair, normal) in self.pushes.drain(..) {
            self.sent_pushes.push(pair);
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
        let stops = collector.drain(..).filter(|(event, _)| event.stopped());
        let stops =
            stops.filter_map(|(event, _)| owner(event.collider1()).zip(owner(event.collider2())));
        for (a, b) in stops.chain(self.old_pushes.drain(..).map(|pair| (pair.a, pair.b))) {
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
