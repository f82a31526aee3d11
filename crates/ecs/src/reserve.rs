//! Entity ids. The registry keeps its own list of the free ones, since bevy_ecs's cannot be rewound.

use crate::{Bundle, Entity, Registry};
use bevy_ecs::entity::{EntityAllocator, EntityGeneration, EntityIndex, RemoteAllocator};
use bevy_ecs::resource::Resource;
use njin_core::Result;
use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub(crate) struct FreeIds {
    ready: Vec<Entity>,
    /// Those that were reserved and then dropped. Their generation has yet to rise.
    unused: Vec<Entity>,
}

pub(crate) struct Ids {
    free: FreeIds,
    fresh: RemoteAllocator,
    /// How many [`Reserved`] there are.
    reserved: usize,
    /// The entities that hooks have asked to despawn.
    pub(crate) dependents: VecDeque<Entity>,
}

/// How a hook reaches the registry.
#[derive(Resource)]
pub(crate) struct SharedIds(pub(crate) Reserver);

impl Ids {
    pub(crate) fn take(&mut self) -> Entity {
        self.free.ready.pop().unwrap_or_else(|| self.fresh.alloc())
    }

    pub(crate) fn free_count(&self) -> usize {
        self.free.ready.len()
    }
}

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
pub struct Reserver(Arc<Mutex<Ids>>);

impl Reserver {
    pub(crate) fn new(allocator: &EntityAllocator) -> Self {
        Self(Arc::new(Mutex::new(Ids {
            free: FreeIds::default(),
            fresh: allocator.build_remote_allocator(),
            reserved: 0,
            dependents: VecDeque::new(),
        })))
    }

    /// Sets an id aside.
    pub fn reserve(&self) -> Reserved {
        let mut ids = self.lock();
        ids.reserved += 1;
        Reserved {
            entity: ids.take(),
            source: self.clone(),
            is_used: false,
        }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Ids> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
pub struct Reserved {
    entity: Entity,
    source: Reserver,
    is_used: bool,
}

impl Drop for Reserved {
    fn drop(&mut self) {
        let mut ids = self.source.lock();
        ids.reserved -= 1;
        if !self.is_used {
            ids.free.unused.push(self.entity);
        }
    }
}

impl Reserved {
    /// The id that the entity will have.
    pub fn entity(&self) -> Entity {
        self.entity
    }
}

impl Registry {
    /// A source of ids that lasts as long as this registry.
    pub fn reserver(&self) -> Reserver {
        self.ids.clone()
    }

    /// Despawns one entity, whose hooks take its children along.
    pub(crate) fn despawn_and_free(&mut self, entity: Entity) -> bool {
        let Ok(next) = self.world.try_despawn_no_free(entity) else {
            return false;
        };
        self.ids.lock().free.ready.push(next);
        true
    }

    pub(crate) fn free_unused_ids(&mut self) {
        let unused = std::mem::take(&mut self.ids.lock().free.unused);
        for entity in unused {
            // Despawning raises the generation, so a copy of the id never names another entity.
            if self.world.spawn_empty_at(entity).is_ok() {
                self.despawn_and_free(entity);
            }
        }
    }

    pub(crate) fn free_ids(&self) -> Result<FreeIds> {
        match &*self.ids.lock() {
            ids if ids.reserved == 0 => Ok(ids.free.clone()),
            _ => Err("a `Reserved` entity has yet to be spawned or dropped".into()),
        }
    }

    /// For a world whose entities have just been restored.
    pub(crate) fn set_free_ids(&mut self, free: &FreeIds) {
        let entities = self.world.entities();
        let was_used = |index| {
            EntityIndex::from_raw_u32(index).is_some_and(|index| {
                let generation = entities.resolve_from_index(index).generation();
                entities.is_index_spawned(index) || generation != EntityGeneration::FIRST
            })
        };
        let last = (0..entities.len()).rfind(|&index| was_used(index));
        let last = (free.unused.iter().map(|it| it.index_u32()))
            .chain(last)
            .max();
        let allocator = EntityAllocator::default();
        (allocator.alloc_many(last.map_or(0, |last| last + 1))).for_each(drop);

        let mut ids = self.ids.lock();
        (ids.free, ids.fresh) = (free.clone(), allocator.build_remote_allocator());
        *self.world.entity_allocator_mut() = allocator;
    }

    /// Like [`spawn`](Self::spawn), under a reserved id. The order and group are those of this call.
    ///
    /// # Panics
    ///
    /// As `spawn` does. It may also panic, now or later, if the id is from another registry.
    pub fn spawn_reserved<B: Bundle>(&mut self, mut reserved: Reserved, bundle: B) -> Entity {
        let entity = reserved.entity;
        reserved.is_used = true;
        if let Err(error) = self.world.spawn_at(entity, (bundle, self.stamper.next())) {
            panic!("{entity} was reserved from another registry: {error}");
        }
        self.vet_spawned::<B>(&[entity]);
        entity
    }
}
