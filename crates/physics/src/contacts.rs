//! Enter and exit events, counted by entity so that the pieces of one collider make one of each.

use crate::shape::plain;
use njin_core::Vec2;
use njin_ecs::Entity;
use njin_schedule::Events;
use rapier2d::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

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

/// Rapier's events, each with its normal.
#[derive(Default)]
pub(crate) struct Inbox(Mutex<Vec<(CollisionEvent, Vector)>>);

impl EventHandler for Inbox {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let mut manifolds = pair.into_iter().flat_map(ContactPair::manifolds);
        let normal = manifolds.next().map_or(Vector::ZERO, |m| m.data.normal);
        let mut events = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        events.push((event, normal));
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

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
    /// How many pairs of pieces touch, and the event for when none does.
    touching: FxHashMap<[Entity; 2], (u32, CollisionExited)>,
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
        self.touching.contains_key(&key(a, b))
    }

    /// Starts come before stops, so that passing from one piece to the next is no event.
    pub(crate) fn announce(&mut self, events: &mut Events) {
        let inbox = self.inbox.0.get_mut();
        let inbox = inbox.unwrap_or_else(PoisonError::into_inner);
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
            let exit = CollisionExited { a, b, sensor };
            let (count, _) = self.touching.entry(key(a, b)).or_insert((0, exit));
            *count += 1;
            if *count == 1 {
                events.trigger(CollisionEntered {
                    a,
                    b,
                    sensor,
                    normal,
                });
            }
        }
        let owner = |handle| owner(handle).map(|owner| owner.entity);
        for (event, _) in inbox.drain(..).filter(|(event, _)| event.stopped()) {
            if let (Some(a), Some(b)) = (owner(event.collider1()), owner(event.collider2()))
                && let Some((count, exit)) = self.touching.get_mut(&key(a, b))
            {
                *count -= 1;
                if *count == 0 {
                    events.trigger(*exit);
                    self.touching.remove(&key(a, b));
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
