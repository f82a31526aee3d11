//! Rapier's world, made copyable.

use rapier2d::prelude::PhysicsWorld;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// A snapshot copies the world at once. A restore shares the snapshot's until the next step, which
/// copies it only if the snapshot is still kept.
pub(crate) enum Simulation {
    Own(Box<PhysicsWorld>),
    Shared(Rc<PhysicsWorld>),
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self::Shared(match self {
            Self::Own(world) => Rc::new(copy(world)),
            Self::Shared(world) => world.clone(),
        })
    }
}

fn copy(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        impulse_joints: world.impulse_joints.clone(),
        multibody_joints: world.multibody_joints.clone(),
        soft_bodies: world.soft_bodies.clone(),
        ccd_solver: world.ccd_solver.clone(),
        // Caches, which rapier's own serialisation leaves out too. Kept from another future, they
        // could pass for current.
        physics_pipeline: Default::default(),
        collision_pipeline: Default::default(),
    }
}

impl Deref for Simulation {
    type Target = PhysicsWorld;

    #[inline]
    fn deref(&self) -> &PhysicsWorld {
        match self {
            Self::Own(world) => world,
            Self::Shared(world) => world,
        }
    }
}

impl DerefMut for Simulation {
    #[inline]
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        match self {
            Self::Own(world) => world,
            Self::Shared(_) => self.take_over(),
        }
    }
}

impl Simulation {
    #[cold]
    fn take_over(&mut self) -> &mut PhysicsWorld {
        if let Self::Shared(world) = self {
            *self = Self::Own(Box::new(match Rc::get_mut(world) {
                Some(last) => std::mem::take(last),
                None => copy(world),
            }));
        }
        self
    }
}
