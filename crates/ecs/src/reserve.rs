use crate::{Bundle, Entity, Registry};
use bevy_ecs::entity::RemoteAllocator;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The ids that were reserved and then dropped.
pub(crate) type Unused = Arc<Mutex<Vec<Entity>>>;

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
pub struct Reserver(RemoteAllocator, Unused);

impl Reserver {
    /// Sets an id aside.
    pub fn reserve(&self) -> Reserved {
        Reserved(self.0.alloc(), Some(self.1.clone()))
    }
}

impl fmt::Debug for Reserver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reserver").finish_non_exhaustive()
    }
}

/// The right to spawn one entity under a known id. Until then the entity counts as dead. If it is
/// dropped, [`Registry::end_frame`] frees the id.
#[derive(Debug)]
#[must_use]
pub struct Reserved(Entity, Option<Unused>);

impl Drop for Reserved {
    fn drop(&mut self) {
        if let Some(unused) = &self.1 {
            (unused.lock().unwrap_or_else(PoisonError::into_inner)).push(self.0);
        }
    }
}

impl Reserved {
    /// The id that the entity will have.
    pub fn entity(&self) -> Entity {
        self.0
    }
}

impl Registry {
    /// A source of ids that lasts as long as this registry.
    pub fn reserver(&self) -> Reserver {
        let allocator = self.world.entity_allocator().build_remote_allocator();
        Reserver(allocator, self.unused.clone())
    }

    pub(crate) fn free_unused_ids(&mut self) {
        let mut unused = self.unused.lock().unwrap_or_else(PoisonError::into_inner);
        for entity in unused.drain(..) {
            // Despawning raises the generation, so a copy of the id never names another entity.
            if let Ok(entity) = self.world.spawn_empty_at(entity) {
                entity.despawn();
            }
        }
    }

    /// Like [`spawn`](Self::spawn), under a reserved id. The order and group are those of this call.
    ///
    /// # Panics
    ///
    /// As `spawn` does. It may also panic, now or later, if the id is from another registry.
    pub fn spawn_reserved<B: Bundle>(&mut self, mut reserved: Reserved, bundle: B) -> Entity {
        let entity = reserved.0;
        reserved.1 = None;
        if let Err(error) = self.world.spawn_at(entity, (bundle, self.stamper.next())) {
            panic!("{entity} was reserved from another registry: {error}");
        }
        self.vet_spawned::<B>(&[entity]);
        entity
    }
}
