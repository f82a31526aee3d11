//! Values by entity, found without hashing.

use njin_ecs::Entity;

const NONE: u32 = u32::MAX;

/// It holds one generation of an index at a time, so remove a dead entity before adding its successor.
#[derive(Clone)]
pub(crate) struct EntityMap<T> {
    /// Places in `values`, by the entity's index.
    places: Vec<u32>,
    values: Vec<(Entity, T)>,
}

impl<T> EntityMap<T> {
    pub(crate) fn new() -> Self {
        Self {
            places: Vec::new(),
            values: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.values.iter().map(|&(entity, _)| entity)
    }

    fn place(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index_u32() as usize)? as usize;
        (self.values.get(place)?.0 == entity).then_some(place)
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        Some(&self.values[self.place(entity)?].1)
    }

    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let place = self.place(entity)?;
        Some(&mut self.values[place].1)
    }

    pub(crate) fn get_or_insert_with(&mut self, entity: Entity, new: impl FnOnce() -> T) -> &mut T {
        let index = entity.index_u32() as usize;
        if self.places.len() <= index {
            self.places.resize(index + 1, NONE);
        }
        if self.places[index] == NONE {
            self.places[index] = self.values.len() as u32;
            self.values.push((entity, new()));
        }
        let (owner, value) = &mut self.values[self.places[index] as usize];
        debug_assert_eq!(*owner, entity);
        value
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        let Some(place) = self.place(entity) else {
            return;
        };
        self.values.swap_remove(place);
        self.places[entity.index_u32() as usize] = NONE;
        if let Some((moved, _)) = self.values.get(place) {
            self.places[moved.index_u32() as usize] = place as u32;
        }
    }
}
