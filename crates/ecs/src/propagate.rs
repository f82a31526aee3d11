use crate::{ChildOf, Children, Component, DetectChangesMut, Entity, Query, Registry};
use crate::{Transform, With, Without};
use bevy_ecs::query::QueryState;
use bevy_ecs::world::World;
use njin_core::Vec2;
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

type Local<C> = (Option<&'static Transform>, Option<&'static C>);
type Roots<C> = Query<'static, 'static, (Entity, Local<C>), (With<Children>, Without<ChildOf>)>;
type Child<C> = (&'static ChildOf, Local<C>, &'static mut GlobalTransform);
type Branches<C> = Query<'static, 'static, Child<C>, With<Children>>;
type BranchIds = Query<'static, 'static, Entity, (With<Children>, With<ChildOf>)>;

/// The parents that have been placed in this pass, each with its x axis.
#[derive(Default)]
struct Parents {
    /// By the entity's index. An older pass's places are harmless, since `placed` has the entity.
    places: Vec<u32>,
    placed: Vec<(Entity, Transform, Vec2)>,
}

impl Parents {
    fn add(&mut self, parent: Entity, at: Transform) {
        let index = parent.index_u32() as usize;
        if self.places.len() <= index {
            self.places.resize(index + 1, 0);
        }
        self.places[index] = self.placed.len() as u32;
        let axis = Vec2::from_angle(at.rotation);
        self.placed.push((parent, at, axis));
    }

    #[inline]
    fn get(&self, parent: Entity) -> Option<&(Entity, Transform, Vec2)> {
        let place = *self.places.get(parent.index_u32() as usize)?;
        self.placed.get(place as usize).filter(|it| it.0 == parent)
    }

    /// The same as [`Transform::then`], without a sine for each child.
    #[inline]
    fn place(&self, parent: Entity, local: Transform) -> Option<Transform> {
        let (_, at, axis) = self.get(parent)?;
        Some(at.then_along(*axis, local))
    }
}

pub(crate) struct Propagation {
    former_children: QueryState<Entity, (With<GlobalTransform>, Without<ChildOf>)>,
    new_children: QueryState<Entity, (With<ChildOf>, Without<GlobalTransform>)>,
    parents: Parents,
}

impl Propagation {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            former_children: QueryState::new(world),
            new_children: QueryState::new(world),
            parents: Parents::default(),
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
        adjust: impl Fn(Transform, &C) -> Transform + Sync,
    ) {
        let local_of = |(local, by): (Option<&Transform>, Option<&C>)| {
            let local = local.copied().unwrap_or_default();
            by.map_or(local, |by| adjust(local, by))
        };
        (self.propagation).give_globals_to_children_only(&mut self.world, &mut self.scratch);
        let mut parents = std::mem::take(&mut self.propagation.parents);
        let mut waiting = std::mem::take(&mut self.scratch);
        parents.placed.clear();
        let (roots, mut branches, ids) = self.queries::<(Roots<C>, Branches<C>, BranchIds)>();
        for (root, local) in roots {
            parents.add(root, local_of(local));
        }
        let count = ids.count();
        for branch in ids {
            waiting.extend(Some(branch).filter(|&it| parents.get(it).is_none()));
            // Up to the first ancestor that has been placed, and down again. Only a loop is longer.
            while let Some(&entity) = waiting.last().filter(|_| waiting.len() <= count)
                && let Ok((child_of, local, mut global)) = branches.get_mut(entity)
            {
                let Some(placed) = parents.place(child_of.parent(), local_of(local)) else {
                    waiting.push(child_of.parent());
                    continue;
                };
                global.set_if_neq(GlobalTransform(placed));
                parents.add(entity, placed);
                waiting.pop();
            }
            waiting.clear();
        }
        self.par_for_each_filtered::<Child<C>, Without<Children>>(
            |(child_of, local, mut global)| {
                if let Some(placed) = parents.place(child_of.parent(), local_of(local)) {
                    global.set_if_neq(GlobalTransform(placed));
                }
            },
        );
        (self.propagation.parents, self.scratch) = (parents, waiting);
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
        if !self.has::<ChildOf>(entity) {
            return local_of(entity);
        }
        // `then` is not associative under uneven scale, so this must start at the root, as
        // propagation does. Only a very deep chain spills to the heap.
        let mut locals = self.lineage(entity).filter_map(local_of).fuse();
        let near: [_; 16] = std::array::from_fn(|_| locals.next());
        let far: Vec<_> = locals.collect();
        let upwards = near.into_iter().flatten().chain(far);
        upwards.rev().reduce(Transform::then)
    }
}
