#![doc = include_str!("../README.md")]

mod ancestry;
mod body;
mod character;
mod collider;
mod contacts;
mod entity_map;
mod grid;
mod hooks;
mod joint;
mod mirror;
mod parts;
mod path;
mod physics;
mod shape;
mod shared;

pub use body::{Body, BodyKind};
pub use character::{Dashed, JumpKind, Jumped, Landed, Platformer, TopDown};
pub use collider::{Collider, GridCollider};
pub use contacts::{CollisionEntered, CollisionExited};
pub use joint::{Joint, JointKind};
pub use path::{FlowField, NoPath, Pathfinder};
pub use physics::{Hit, HitFilter, PHYSICS, Physics, PhysicsSystems};
pub use shape::Shape;

/// The kit's systems.
pub fn module() -> njin_app::Module {
    njin_app::Module::new("njin.physics", |systems| {
        physics::setup(systems);
        character::setup(systems);
    })
}
