//! Values by entity, found without hashing.

use njin_ecs::Entity;
use njin_ecs::bevy_ecs::{entity::EntityIndex, storage::SparseSet};

/// A map whose values are stored in about query order, so that a pass over every entity reads
/// memory in order. A hash map would miss the cache for each.
pub(crate) struct EntityMap<T: 'static>(SparseSet<EntityIndex, (Entity, T)>);

impl<T: 'static> EntityMap<T> {
    pub(crate) fn new() -> Self {
        Self(SparseSet::new())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        let (owner, value) = self.0.get(entity.index())?;
        (*owner == entity).then_some(value)
    }

    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (owner, value) = self.0.get_mut(entity.index())?;
        (*owner == entity).then_some(value)
    }

    /// A dead entity must be removed before one that reuses its index is added.
    pub(crate) fn get_or_insert_with(&mut self, entity: Entity, new: impl FnOnce() -> T) -> &mut T {
        let index = entity.index();
        let (owner, value) = self.0.get_or_insert_with(index, || (entity, new()));
        debug_assert_eq!(*owner, entity);
        value
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if self.get(entity).is_some() {
            self.0.remove(entity.index());
        }
    }
}
