//! What a save holds of the simulation, and starting it again from that.
//!
//! A load builds a new simulation from the components. So nothing is left from the game that was
//! running, and a load gives the same result whatever came before it.

use super::step::RESTING_SPEED;
use crate::body::LastStep;
use crate::contacts::Pair;
use crate::hooks::ContactHooks;
use crate::physics::Physics;
use crate::{Body, BodyKind, Joint};
use njin_app::{Context, State, Systems};
use njin_core::{Result, Vec2};
use njin_data::{DataSystems, Loaded, StatePart, register_state_part};
use njin_ecs::{Entity, Registry};
use njin_schedule::Events;
use rapier2d::prelude::RigidBodyHandle;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component_as("Body", with_last_step, |body, _| Ok(body));
    systems.register_component_as("Joint", with_frame, |joint, _| Ok(joint));
    register_state_part::<SavedPhysics>(systems);
    systems.on_event(restart);
}

fn with_last_step(body: &Body, ctx: &Context, entity: Entity) -> Result<Body> {
    let simulated = || ctx.state.try_get::<Physics>()?.lowest().last_step(entity);
    let last_step = body.last_step.or_else(simulated);
    Ok(Body { last_step, ..*body })
}

fn with_frame(joint: &Joint, ctx: &Context, entity: Entity) -> Result<Joint> {
    let physics = ctx.state.try_get::<Physics>();
    let simulated = || {
        physics?
            .lowest()
            .joints
            .frame(ctx.world.get(entity)?, joint)
    };
    let frame = joint.frame.or_else(simulated);
    Ok(Joint { frame, ..*joint })
}

#[derive(Serialize, Deserialize)]
struct SavedPhysics {
    gravity: Vec2,
    touching: Vec<Pair>,
}

impl StatePart for SavedPhysics {
    const NAME: &str = "Physics";

    fn capture(state: &State) -> Option<Self> {
        let physics = state.try_get::<Physics>()?.lowest();
        Some(Self {
            gravity: physics.gravity(),
            touching: physics.contacts.touching.pairs(),
        })
    }

    fn restore(self, state: &mut State) {
        if let Some(physics) = state.try_get_mut::<Physics>() {
            physics.set_gravity(self.gravity);
            physics.loaded_touching = Some(self.touching);
        }
    }
}

fn restart(ctx: &mut Context, _: &Loaded) {
    let physics = ctx.state.get_mut::<Physics>();
    let mut old = std::mem::replace(
        physics,
        Physics::new(&mut ctx.world, ctx.time.fixed_delta()),
    );
    physics.set_gravity(old.gravity());
    let still_touching = || old.contacts.touching.pairs();
    let touching = old.loaded_touching.take().unwrap_or_else(still_touching);
    physics.contacts.resume(touching);
    physics.joints.resume(&mut ctx.world, &old.joints);
    physics.resume_bodies(&mut ctx.world);
}

impl Physics {
    fn last_step(&self, entity: Entity) -> Option<LastStep> {
        let copy = self.mirror.bodies.get(entity).filter(|c| c.has_stepped)?;
        let mut last = LastStep::default();
        match (copy.body.kind, copy.handle) {
            (BodyKind::Static, _) => return None,
            (BodyKind::Kinematic, _) => {
                last.place = Some((copy.stepped.position, copy.stepped.rotation));
            }
            (BodyKind::Dynamic, Some(handle)) => {
                let rest = self.rapier.bodies[handle].activation();
                last.rested = rest.time_since_can_sleep.min(rest.time_until_sleep);
            }
            (BodyKind::Dynamic, None) => last.rested = *self.rested.get(&entity).unwrap_or(&0.0),
        }
        Some(last)
    }

    fn resume_bodies(&mut self, world: &mut Registry) {
        let bodies = world.query::<(Entity, &Body)>().into_iter();
        let loaded = bodies.filter_map(|(entity, body)| Some((entity, body.last_step?)));
        let loaded: Vec<_> = loaded.collect();
        self.mirror.refresh(world, false);
        for (entity, last) in loaded {
            match (self.mirror.bodies.get_mut(entity), last.place) {
                (Some(copy), Some((position, rotation))) => copy.resume_from(position, rotation),
                (Some(copy), None) => copy.has_stepped = copy.body.kind == BodyKind::Dynamic,
                (None, _) => {}
            }
            self.rested
                .extend((last.rested > 0.0).then_some((entity, last.rested)));
        }
    }

    /// Before the first step after a load, lets what was at rest go back to sleep. Without this a
    /// pile would sag, since the solver has forgotten the forces in it. Returns the bodies whose
    /// thresholds of rest are to be set again after the step.
    pub(crate) fn resume_rest(&mut self, events: &mut Events) -> Vec<RigidBodyHandle> {
        if self.rested.is_empty() {
            return Vec::new();
        }
        // A step of no time finds the contacts, which wakes the bodies that have them.
        let delta = std::mem::take(&mut self.rapier.integration_parameters.dt);
        let parts = &self.mirror.parts;
        self.rapier
            .step_with_events(&ContactHooks { parts, delta }, &self.contacts.collector);
        self.rapier.integration_parameters.dt = delta;
        let saved = self.contacts.resumed.clone();
        self.contacts.send_events(events);

        // The level may have changed since the save, and a body must not sleep on a floor that has
        // gone.
        let (mut held, mut dropped) = (FxHashSet::default(), FxHashSet::default());
        for pair in saved.iter().filter(|pair| !pair.sensor) {
            let parts = [pair.a, pair.b].map(|entity| self.mirror.part_of(entity));
            let bodies = parts.into_iter().filter_map(|part| Some(part?.owner?.0));
            match self.are_touching(pair.a, pair.b) {
                true => held.extend(bodies),
                false => dropped.extend(bodies),
            }
        }
        let mut resting = Vec::new();
        for (entity, rested) in self.rested.drain() {
            let copy = self.mirror.bodies.get(entity);
            if let Some((copy, handle)) = copy.and_then(|copy| Some((copy, copy.handle?)))
                && held.contains(&entity)
                && !dropped.contains(&entity)
            {
                resting.push((copy.order, handle, rested));
            }
        }
        resting.sort_unstable_by_key(|&(order, ..)| order);
        resting.retain(|&(_, handle, rested)| {
            let rigid_body = &mut self.rapier.bodies[handle];
            let is_still = rigid_body.linvel().length() + rigid_body.angvel().abs() < RESTING_SPEED;
            if is_still {
                let rest = rigid_body.activation_mut();
                rest.time_since_can_sleep = rested;
                // Rapier assumes that a new body came from the origin during the last step.
                rest.normalized_linear_threshold = f32::INFINITY;
            }
            is_still
        });
        resting.into_iter().map(|(_, handle, _)| handle).collect()
    }
}
