use crate::{Bundle, Entity, Registry};
use bevy_ecs::entity::RemoteAllocator;
use std::fmt;

/// Hands out ids for entities to be spawned later, without borrowing the [`Registry`].
///
/// It draws on the same ids as `spawn`, so on one thread they are the same on every run.
///
/// ```
/// # use njin_ecs::{Registry, Transform};
/// let mut world = Registry::new();
/// let reserved = world.reserver().reserve();
/// let entity = reserved.entity();
/// assert!(!world.contains(entity));
/// world.spawn_reserved(reserved, Transform::IDENTITY);
/// assert!(world.contains(entity));
/// ```
#[derive(Clone)]
pub struct Reserver(RemoteAllocator);

impl Reserver {
    /// Sets an id aside.
    pub fn reserve(&self) -> Reserved {
        Reserved(self.0.alloc())
    }
}

impl fmt::Debug for Reserver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reserver").finish_non_exhaustive()
    }
}

/// The right to spawn one entity under a known id. Until then the entity counts as dead.
#[derive(Debug)]
#[must_use = "an id that is never spawned is never reused"]
pub struct Reserved(Entity);

impl Reserved {
    /// The id that the entity will have.
    pub fn entity(&self) -> Entity {
        self.0
    }
}

impl Registry {
    /// A source of ids that lasts as long as this registry.
    pub fn reserver(&self) -> Reserver {
        Reserver(self.world.entity_allocator().build_remote_allocator())
    }

    /// Like [`spawn`](Self::spawn), under a reserved id. The order and group are those of this call.
    ///
    /// # Panics
    ///
    /// As `spawn` does. It may also panic, now or later, if the id is from another registry.
    pub fn spawn_reserved<B: Bundle>(&mut self, reserved: Reserved, bundle: B) -> Entity {
        let Reserved(entity) = reserved;
        if let Err(error) = self.world.spawn_at(entity, (bundle, self.stamper.next())) {
            panic!("{entity} was reserved from another registry: {error}");
        }
        self.vet_spawned::<B>(&[entity]);
        entity
    }
}
