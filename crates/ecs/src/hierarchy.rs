use crate::{ChildOf, Children, Entity, GlobalTransform, Registry};
use std::fmt;

/// Why [`Registry::set_parent`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParentError {
    /// The child is not alive.
    DeadChild,
    /// The parent is not alive.
    DeadParent,
    /// The parent is the child itself, or one of its descendants.
    Loop,
}

impl fmt::Display for ParentError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::DeadChild => "a dead entity cannot be given a parent",
            Self::DeadParent => "a dead entity cannot be a parent",
            Self::Loop => "an entity cannot be its own ancestor",
        })
    }
}

impl std::error::Error for ParentError {}

impl Registry {
    /// Makes `child` the last child of `parent`. Its `Transform` keeps its value, and from now on
    /// is relative to the parent.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        self.check_parent(child, parent)?;
        self.world.entity_mut(child).insert(ChildOf(parent));
        Ok(())
    }

    /// Makes `child` a root and returns the parent it had. Its `Transform` keeps its value, and
    /// from now on is relative to the world.
    pub fn remove_parent(&mut self, child: Entity) -> Option<Entity> {
        let parent = self.parent(child)?;
        self.entity_mut(child)?
            .remove::<(ChildOf, GlobalTransform)>();
        Some(parent)
    }

    /// The parent of an entity, if it is alive and has one.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get(entity).map(ChildOf::parent)
    }

    /// An entity, its parent, and so on up to its root.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        // Bounded, since a component's hook or the raw world can make a loop unchecked.
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
            .take(self.world.entities().len() as usize)
    }

    /// Undoes a `ChildOf` that came in a bundle, if `set_parent` would have refused it.
    pub(crate) fn vet_parent(&mut self, child: Entity, old_parent: Option<Entity>) {
        // bevy_ecs has already taken off one that names the child itself or a despawned entity.
        let parent = self.parent(child);
        if parent.is_some_and(|parent| self.check_parent(child, parent).is_ok()) {
            return;
        }
        tracing::warn!(
            "ignoring the `ChildOf` given to {child}: the parent is dead or makes a loop"
        );
        if old_parent.is_none_or(|old_parent| self.set_parent(child, old_parent).is_err()) {
            self.remove_parent(child);
        }
    }

    /// Leaves first, since bevy_ecs would recurse once per generation.
    pub(crate) fn despawn_descendants(&mut self, root: Entity) {
        let mut family = std::mem::take(&mut self.scratch);
        family.push(root);
        let mut visited = 0;
        while let Some(&parent) = family.get(visited) {
            visited += 1;
            let children = self.get::<Children>(parent).into_iter().flatten();
            family.extend(children.filter(|&&c| c != root && self.parent(c) == Some(parent)));
        }
        for entity in family.drain(..).skip(1).rev() {
            // A hook may have despawned it already.
            self.despawn_and_free(entity);
        }
        self.scratch = family;
    }

    fn check_parent(&self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        if !self.contains(child) {
            return Err(ParentError::DeadChild);
        }
        if !self.contains(parent) {
            return Err(ParentError::DeadParent);
        }
        // A leaf is nobody's ancestor; not walking for one keeps growing a chain linear.
        let is_ancestor = self.has::<Children>(child) && self.lineage(parent).any(|e| e == child);
        if child == parent || is_ancestor {
            return Err(ParentError::Loop);
        }
        Ok(())
    }
}
