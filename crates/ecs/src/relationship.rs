//! The components of the hierarchy. bevy_ecs's own take longer to lose a child the more follow it.

use crate::{Component, Entity};
use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::relationship::RelationshipSourceCollection;
use std::{fmt, iter::Copied, ops::Deref, slice};

/// Makes an entity the child of this one. Its `Transform` is then relative to the parent, and it is
/// despawned with the parent.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[relationship(relationship_target = Children)]
pub struct ChildOf(#[entities] pub Entity);

impl ChildOf {
    /// The parent.
    #[inline]
    pub fn parent(&self) -> Entity {
        self.0
    }
}

/// A parent's children, as a slice in the order that they became so. It follows their [`ChildOf`]s.
#[derive(Component, Debug, Default, PartialEq, Eq)]
#[relationship_target(relationship = ChildOf, linked_spawn)]
pub struct Children(ChildList);

impl Children {
    pub(crate) fn copy(&self) -> Self {
        let entities = self.to_vec();
        Self(ChildList { entities, first: 0 })
    }
}

impl Deref for Children {
    type Target = [Entity];

    #[inline]
    fn deref(&self) -> &[Entity] {
        self.0.as_slice()
    }
}

impl<'a> IntoIterator for &'a Children {
    type Item = &'a Entity;
    type IntoIter = slice::Iter<'a, Entity>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.as_slice().iter()
    }
}

/// A list that loses an entity in time proportional to its distance from the nearer end.
#[derive(Default)]
pub struct ChildList {
    entities: Vec<Entity>,
    /// The places before this are spare.
    first: usize,
}

impl ChildList {
    #[inline]
    fn as_slice(&self) -> &[Entity] {
        &self.entities[self.first..]
    }
}

impl MapEntities for ChildList {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        (self.entities[self.first..].iter_mut()).for_each(|it| it.map_entities(mapper));
    }
}

impl PartialEq for ChildList {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl Eq for ChildList {}

impl fmt::Debug for ChildList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

impl RelationshipSourceCollection for ChildList {
    type SourceIter<'a> = Copied<slice::Iter<'a, Entity>>;

    fn new() -> Self {
        Self::default()
    }

    fn with_capacity(capacity: usize) -> Self {
        let entities = Vec::with_capacity(capacity);
        Self { entities, first: 0 }
    }

    fn reserve(&mut self, additional: usize) {
        self.entities.reserve(additional);
    }

    fn add(&mut self, entity: Entity) -> bool {
        if self.first > self.len() {
            self.entities.drain(..std::mem::take(&mut self.first));
        }
        self.entities.push(entity);
        true
    }

    fn remove(&mut self, entity: Entity) -> bool {
        const STRIDE: usize = 16;
        let (list, mut searched) = (&mut self.entities[self.first..], 0);
        let len = list.len();
        while 2 * searched < len {
            let next = len.min(searched + STRIDE);
            let (front, back) = (searched..next, len - next..len - searched);
            if let Some(at) = back.rev().find(|&at| list[at] == entity) {
                self.entities.remove(self.first + at);
                return true;
            }
            if let Some(at) = front.into_iter().find(|&at| list[at] == entity) {
                list.copy_within(..at, 1);
                self.first += 1;
                return true;
            }
            searched = next;
        }
        false
    }

    fn iter(&self) -> Self::SourceIter<'_> {
        self.as_slice().iter().copied()
    }

    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn clear(&mut self) {
        self.entities.clear();
        self.first = 0;
    }

    fn shrink_to_fit(&mut self) {
        self.entities.drain(..std::mem::take(&mut self.first));
        self.entities.shrink_to_fit();
    }

    fn extend_from_iter(&mut self, entities: impl IntoIterator<Item = Entity>) {
        self.entities.extend(entities);
    }
}
