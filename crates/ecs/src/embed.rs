//! The bevy_ecs `World` inside a [`Registry`], for tools and for mixing with other bevy_ecs code.
//!
//! This module follows bevy_ecs's releases and is not covered by njin's promise of stability.

use crate::{Entity, Registry, reserve::SharedIds};

pub use bevy_ecs::world::World;

/// The registry's world.
pub fn world(registry: &Registry) -> &World {
    &registry.world
}

/// The registry's world, to change.
///
/// An entity spawned here has no [`Spawned`](crate::Spawned), so no order and no group, and a
/// parent set here is not checked for loops. Queries and snapshots
/// panic if the world is swapped for another.
pub fn world_mut(registry: &mut Registry) -> &mut World {
    &mut registry.world
}

/// For an `on_despawn` hook: has the registry despawn these entities too. Unlike a command, this
/// keeps their ids for snapshots, and does nothing during a restore.
pub fn despawn_too(world: &World, entities: impl IntoIterator<Item = Entity>) {
    let SharedIds(ids) = world.resource();
    ids.lock().dependents.extend(entities);
}
