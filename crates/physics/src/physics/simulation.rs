//! Rapier's world, made copyable.

use rapier2d::prelude::PhysicsWorld;
use std::ops::{Deref, DerefMut};

pub(crate) struct Simulation(pub(super) PhysicsWorld);

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            ccd_solver: self.ccd_solver.clone(),
            // Scratch space, which rapier's own serialisation leaves out too.
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
        })
    }
}

impl Deref for Simulation {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Simulation {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
