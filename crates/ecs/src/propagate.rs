use crate::{ChildOf, Children, Component, DetectChangesMut, Entity, Query, Registry};
use crate::{Transform, With, Without};
use bevy_ecs::query::QueryState;
use bevy_ecs::world::World;
use std::ops::Deref;

/// Where a child was in the world at the last [`Registry::propagate_transforms`].
///
/// Only children have one: a root's `Transform` is already in world space.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct GlobalTransform(Transform);

impl GlobalTransform {
    /// The transform in world space.
    #[inline]
    pub fn get(&self) -> Transform {
        self.0
    }
}

impl Deref for GlobalTransform {
    type Target = Transform;

    #[inline]
    fn deref(&self) -> &Transform {
        &self.0
    }
}

type Node<C> = (
    Entity,
    (Option<&'static Transform>, Option<&'static C>),
    Option<&'static Children>,
);
type Roots<C> = Query<'static, 'static, Node<C>, (With<Children>, Without<ChildOf>)>;
type Descendants<C> =
    Query<'static, 'static, (Node<C>, &'static ChildOf, &'static mut GlobalTransform)>;

/// A child whose parent has been placed.
struct Pending {
    child: Entity,
    parent: Entity,
    parent_global: Transform,
}

pub(crate) struct Propagation {
    former_children: QueryState<Entity, (With<GlobalTransform>, Without<ChildOf>)>,
    new_children: QueryState<Entity, (With<ChildOf>, Without<GlobalTransform>)>,
    pending: Vec<Pending>,
}

impl Propagation {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            former_children: QueryState::new(world),
            new_children: QueryState::new(world),
            pending: Vec::new(),
        }
    }

    fn give_globals_to_children_only(&mut self, world: &mut World, scratch: &mut Vec<Entity>) {
        scratch.extend(self.former_children.iter(world));
        for entity in scratch.drain(..) {
            world.entity_mut(entity).remove::<GlobalTransform>();
        }
        scratch.extend(self.new_children.iter(world));
        for entity in scratch.drain(..) {
            let unplaced = GlobalTransform(Transform::IDENTITY);
            world.entity_mut(entity).insert(unplaced);
        }
    }
}

fn pending(
    parent: Entity,
    parent_global: Transform,
    children: Option<&Children>,
) -> impl Iterator<Item = Pending> {
    children.into_iter().flatten().map(move |&child| Pending {
        child,
        parent,
        parent_global,
    })
}

impl Registry {
    /// Brings the [`GlobalTransform`] of every child up to date, and takes it off former children.
    ///
    /// A missing `Transform` counts as the identity. Entities outside any hierarchy cost nothing.
    pub fn propagate_transforms(&mut self) {
        self.propagate_transforms_with(|local, _: &Children| local);
    }

    /// Like [`propagate_transforms`](Self::propagate_transforms), but an entity with a `C` counts as
    /// having the local transform that `adjust` returns. Its `Transform` is not changed.
    pub fn propagate_transforms_with<C: Component>(
        &mut self,
        adjust: impl Fn(Transform, &C) -> Transform,
    ) {
        let local_of = |(local, by): (Option<&Transform>, Option<&C>)| {
            let local = local.copied().unwrap_or_default();
            by.map_or(local, |by| adjust(local, by))
        };
        (self.propagation).give_globals_to_children_only(&mut self.world, &mut self.scratch);
        let mut stack = std::mem::take(&mut self.propagation.pending);
        let (roots, mut descendants) = self.queries::<(Roots<C>, Descendants<C>)>();
        for (root, local, children) in roots {
            stack.extend(pending(root, local_of(local), children));
            while let Some(next) = stack.pop() {
                // `ChildOf` is the source of truth, should a `Children` have been moved by hand.
                if let Ok(((_, local, children), child_of, mut global)) =
                    descendants.get_mut(next.child)
                    && child_of.parent() == next.parent
                {
                    let placed = next.parent_global.then(local_of(local));
                    global.set_if_neq(GlobalTransform(placed));
                    stack.extend(pending(next.child, placed, children));
                }
            }
        }
        self.propagation.pending = stack;
    }

    /// Where an entity is in the world right now, whether or not transforms have been propagated.
    /// `None` if it is dead, or neither it nor an ancestor has a `Transform`.
    pub fn global_transform(&self, entity: Entity) -> Option<Transform> {
        self.global_transform_with(entity, |local, _: &Children| local)
    }

    /// Like [`global_transform`](Self::global_transform), with the `adjust` of
    /// [`propagate_transforms_with`](Self::propagate_transforms_with).
    pub fn global_transform_with<C: Component>(
        &self,
        entity: Entity,
        adjust: impl Fn(Transform, &C) -> Transform,
    ) -> Option<Transform> {
        let local_of = |entity| {
            let local = *self.get::<Transform>(entity)?;
            Some(self.get(entity).map_or(local, |by| adjust(local, by)))
        };
        // `then` is not associative under uneven scale, so this must start at the root, as
        // propagation does. Only a very deep chain spills to the heap.
        let mut locals = self.lineage(entity).filter_map(local_of).fuse();
        let near: [_; 16] = std::array::from_fn(|_| locals.next());
        let far: Vec<_> = locals.collect();
        let upwards = near.into_iter().flatten().chain(far);
        upwards.rev().reduce(Transform::then)
    }
}
