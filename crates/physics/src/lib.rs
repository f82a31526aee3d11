#![doc = include_str!("../README.md")]

/// Chained methods that each replace the field of their name.
macro_rules! setters {
    ($($field:ident: $type:ty),+) => {$(
        #[doc = concat!("The same with another `", stringify!($field), "`.")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )+};
}

mod body;
mod character;
mod collider;
mod contacts;
mod grid;
mod joint;
mod mirror;
mod outline;
mod parts;
mod path;
mod physics;
mod query;
mod saving;
mod shape;
mod step;
mod surfaces;
mod sweep;
mod table;

pub use body::{Body, BodyKind};
pub use character::{Dashed, JumpKind, Jumped, Landed, Platformer, TopDown};
pub use collider::{Collider, GridCollider};
pub use contacts::{CollisionEntered, CollisionExited};
pub use joint::{Joint, JointKind};
pub use path::{FlowField, NoPath, Pathfinder};
pub use physics::{PHYSICS, Physics, PhysicsSystems};
pub use query::{Hit, HitFilter};
pub use shape::Shape;

/// The kit's systems.
pub fn module() -> njin_app::Module {
    njin_app::Module::new("njin.physics", |systems| {
        physics::setup(systems);
        character::setup(systems);
    })
}
