#![doc = include_str!("../README.md")]

mod conflict;
mod dormant;
pub mod embed;
mod group;
mod hierarchy;
mod inspect;
mod propagate;
mod query;
mod registry;
mod relationship;
mod reserve;
mod revision;
mod snapshot;
mod solid;
mod table_order;

pub use dormant::Dormant;
pub use group::{Persistent, Spawned};
pub use hierarchy::ParentError;
pub use inspect::{Archetype, ChangeReader, ReadQuery};
pub use propagate::GlobalTransform;
pub use query::QuerySet;
pub use registry::Registry;
pub use relationship::{ChildOf, Children};
pub use reserve::{Reserved, Reserver};
pub use revision::Revision;
pub use snapshot::RegistrySnapshot;
pub use solid::{Solid, SolidGrid, SolidPolygon};

pub use bevy_ecs::bundle::Bundle;
pub use bevy_ecs::change_detection::{DetectChanges, DetectChangesMut, Mut, Ref};
pub use bevy_ecs::component::Component;
pub use bevy_ecs::entity::Entity;
pub use bevy_ecs::query::{Added, Allow, AnyOf, Changed, Has, Or, With, Without};
pub use bevy_ecs::system::Query;
pub use njin_core::Transform;

// The derives expand to paths that start with this name.
#[doc(hidden)]
pub use bevy_ecs;
