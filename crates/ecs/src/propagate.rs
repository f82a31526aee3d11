use crate::{ChildOf, Children, Component, DetectChangesMut, Entity, Query, Registry};
use crate::{Transform, With, Without};
use bevy_ecs::query::QueryState;
use bevy_ecs::system::SystemState;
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

type Node = (
    Entity,
    Option<&'static Transform>,
    Option<&'static Children>,
);
type Roots = Query<'static, 'static, Node, (With<Children>, Without<ChildOf>)>;
type Descendants = Query<'static, 'static, (Node, &'static ChildOf, &'static mut GlobalTransform)>;

/// A child whose parent has been placed.
struct Pending {
    child: Entity,
    parent: Entity,
    parent_global: Transform,
}

pub(crate) struct Propagation {
    former_children: QueryState<Entity, (With<GlobalTransform>, Without<ChildOf>)>,
    new_children: QueryState<Entity, (With<ChildOf>, Without<GlobalTransform>)>,
    trees: SystemState<(Roots, Descendants)>,
    pending: Vec<Pending>,
}

impl Propagation {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            former_children: QueryState::new(world),
            new_children: QueryState::new(world),
            trees: SystemState::new(world),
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

    fn place_children(&mut self, world: &mut World) {
        let trees = self.trees.get_mut(world);
        let (roots, mut descendants) = trees.expect("plain queries are always valid");
        for (root, local, children) in roots {
            let global = local.copied().unwrap_or_default();
            self.pending.extend(pending(root, global, children));
            while let Some(next) = self.pending.pop() {
                // `ChildOf` is the source of truth, should a `Children` have been moved by hand.
                if let Ok(((_, local, children), child_of, mut global)) =
                    descendants.get_mut(next.child)
                    && child_of.parent() == next.parent
                {
                    let placed = next.parent_global.then(local.copied().unwrap_or_default());
                    global.set_if_neq(GlobalTransform(placed));
                    self.pending.extend(pending(next.child, placed, children));
                }
            }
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
        let propagation = &mut self.propagation;
        propagation.give_globals_to_children_only(&mut self.world, &mut self.scratch);
        propagation.place_children(&mut self.world);
    }

    /// Where an entity is in the world right now, whether or not transforms have been propagated.
    /// `None` if it is dead, or neither it nor an ancestor has a `Transform`.
    pub fn global_transform(&self, entity: Entity) -> Option<Transform> {
        // `then` is not associative under uneven scale, so this must start at the root, as
        // propagation does. Only a very deep chain spills to the heap.
        let mut locals = self
            .lineage(entity)
            .filter_map(|e| self.get::<Transform>(e))
            .fuse();
        let near: [_; 16] = std::array::from_fn(|_| locals.next());
        let far: Vec<_> = locals.collect();
        let upwards = near.into_iter().flatten().chain(far);
        upwards.rev().copied().reduce(Transform::then)
    }
}
