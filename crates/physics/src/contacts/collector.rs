//! Collects rapier's collision events during a step.

use rapier2d::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Rapier's events, each with its normal.
#[derive(Default)]
pub(crate) struct EventCollector(Mutex<Vec<(CollisionEvent, Vector)>>);

impl EventCollector {
    pub(super) fn events(&self) -> MutexGuard<'_, Vec<(CollisionEvent, Vector)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a piece went right through another within the step, one of them a sensor.
    pub(crate) fn add_crossing(&self, fast: ColliderHandle, other: ColliderHandle) {
        let flags = CollisionEventFlags::SENSOR;
        let both = [CollisionEvent::Started, CollisionEvent::Stopped];
        let events = both.map(|event| (event(fast, other, flags), Vector::ZERO));
        self.events().extend(events);
    }

    /// Drops the crossings made by these pieces. Rapier writes them as `add_crossing` does.
    pub(crate) fn forget_crossings(&self, fast: &[ColliderHandle]) {
        let is_crossing = |events: &[(CollisionEvent, Vector)]| {
            let [start, stop] = [events[0].0, events[1].0];
            let pieces = |event: CollisionEvent| (event.collider1(), event.collider2());
            pieces(start) == pieces(stop) && start.started() && fast.contains(&start.collider1())
        };
        let mut events = self.events();
        while let Some(at) = events.windows(2).position(is_crossing) {
            events.drain(at..at + 2);
        }
    }
}

impl EventHandler for EventCollector {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let mut manifolds = pair.into_iter().flat_map(ContactPair::manifolds);
        let normal = manifolds.next().map_or(Vector::ZERO, |m| m.data.normal);
        self.events().push((event, normal));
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

impl Clone for EventCollector {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.events().clone()))
    }
}
