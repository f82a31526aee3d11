//! A copy of the entities' physics components, updated through change detection.

use crate::ancestry::Ancestry;
use crate::entity_map::EntityMap;
use crate::grid::{Grid, GridPlacement};
use crate::parts::{Part, PartId, Parts};
use crate::shape::{Piece, is_usable, pose};
use crate::shared::Shared;
use crate::{Body, BodyKind, Collider, GridCollider};
use njin_builtin::Interpolated;
use njin_core::{Transform, Vec2};
use njin_ecs::bevy_ecs::lifecycle::RemovedComponents;
use njin_ecs::{ChangeReader, DetectChangesMut, Dormant, Spawned, With};
use njin_ecs::{Changed, ChildOf, Children, Entity, Has, Or, Query, Registry, SolidGrid};
use rapier2d::math::{Pose, Rotation};
use rapier2d::prelude::RigidBodyHandle;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

/// A kinematic body that moves farther in one tick has teleported, and pushes nothing on its way.
const MAX_KINEMATIC_MOVE: f32 = 128.0;

type Physical = Or<(With<Body>, With<Collider>, With<SolidGrid>)>;
type Relevant = Or<(Physical, With<Children>)>;
type Edited = Or<(
    Changed<Transform>,
    Changed<ChildOf>,
    Changed<Body>,
    Changed<Collider>,
    Changed<SolidGrid>,
    Changed<GridCollider>,
)>;
type Removed<T> = RemovedComponents<'static, 'static, T>;
type Changes = (
    Query<'static, 'static, Entity, (Edited, Relevant)>,
    (
        Query<'static, 'static, (), Physical>,
        Query<'static, 'static, (), With<Dormant>>,
    ),
    (Removed<Transform>, Query<'static, 'static, (), Relevant>),
    (Removed<Body>, Removed<Collider>, Removed<SolidGrid>),
    (Removed<GridCollider>, Removed<ChildOf>),
);
type Writable = (
    Entity,
    &'static mut Transform,
    &'static mut Body,
    Has<ChildOf>,
    Has<Children>,
);

#[derive(Clone)]
pub(crate) struct BodyCopy {
    pub(crate) order: u64,
    pub(crate) body: Body,
    /// In the world.
    pub(crate) place: Transform,
    pub(crate) handle: Option<RigidBodyHandle>,
    /// Whether the game has moved it since the last step.
    pub(crate) moved: bool,
    /// Whether it is in `Mirror::stale_bodies`.
    pub(crate) stale: bool,
    /// Where it was after the last step.
    pub(crate) stepped: Transform,
    /// Whether there has been such a step, in this game or in the one that was loaded.
    pub(crate) has_stepped: bool,
    /// Rapier's rotation at that step. Converting it to an angle is slow, so that is done only on a
    /// change.
    pub(crate) rapier_rotation: Rotation,
    /// The mass that was last sent to rapier.
    pub(crate) sent_mass: f32,
    /// Half the width of its thinnest piece.
    pub(crate) thickness: f32,
}

impl BodyCopy {
    /// Whether it teleports in the next step, rather than moving through what lies between.
    pub(crate) fn teleports(&self) -> bool {
        let far = self.place.position.distance(self.stepped.position) > MAX_KINEMATIC_MOVE;
        self.moved && (self.body.kind != BodyKind::Kinematic || far)
    }

    /// Where a kinematic body starts from, if it moves through the next step.
    pub(crate) fn driven_from(&self) -> Option<Transform> {
        (self.has_stepped && self.moved && !self.teleports()).then_some(self.stepped)
    }

    /// Restores where the last step before a save left a kinematic body.
    pub(crate) fn resume_from(&mut self, position: Vec2, rotation: f32) {
        let stepped = Transform::from(position).rotation(rotation);
        if is_usable(&stepped) {
            self.moved = (position, rotation) != (self.place.position, self.place.rotation);
            (self.stepped, self.has_stepped) = (stepped, true);
        }
    }
}

#[derive(Clone)]
struct ColliderCopy {
    collider: Collider,
    scale: Vec2,
    owner: Option<(Entity, BodyKind)>,
    part: Option<PartId>,
}

/// The maps are never iterated, so their order cannot affect the game.
#[derive(Clone)]
pub(crate) struct Mirror {
    /// One view of changes for all the systems that refresh, so that each is read once.
    /// Shared with the copies that snapshots hold.
    changes: Rc<RefCell<ChangeReader<Changes>>>,
    pub(crate) touched: Vec<Entity>,
    /// The parents whose children are in `touched`. Empty between refreshes.
    expanded: FxHashSet<Entity>,
    ancestry: Ancestry,
    pub(crate) bodies: EntityMap<BodyCopy>,
    colliders: Shared<FxHashMap<Entity, ColliderCopy>>,
    pub(crate) grids: FxHashMap<Entity, Grid>,
    pub(crate) parts: Parts,
    pub(crate) stale_bodies: Vec<(u64, Entity)>,
    pub(crate) retired_bodies: Vec<(u64, RigidBodyHandle)>,
}

impl Mirror {
    pub(crate) fn new(world: &mut Registry) -> Self {
        Self {
            changes: Rc::new(ChangeReader::new(world).into()),
            touched: Vec::new(),
            expanded: FxHashSet::default(),
            ancestry: Ancestry::default(),
            bodies: EntityMap::new(),
            colliders: Shared::default(),
            grids: FxHashMap::default(),
            parts: Parts::default(),
            stale_bodies: Vec::new(),
            retired_bodies: Vec::new(),
        }
    }

    pub(crate) fn part_of(&self, entity: Entity) -> Option<&Part> {
        self.parts.get(self.part_id_of(entity)?)
    }

    pub(crate) fn part_id_of(&self, entity: Entity) -> Option<PartId> {
        self.colliders.get(&entity)?.part
    }

    pub(crate) fn order_of(&self, entity: Entity) -> Option<u64> {
        let of_collider = self.part_of(entity).map(|part| part.rank.0);
        of_collider.or_else(|| Some(self.grids.get(&entity)?.order))
    }

    /// Reads the components that changed. `between_ticks` is true if the changes were made outside
    /// a fixed tick.
    pub(crate) fn refresh(&mut self, world: &mut Registry, between_ticks: bool) {
        let mut touched = std::mem::take(&mut self.touched);
        let is_unused = self.bodies.len() + self.colliders.len() + self.grids.len() == 0;
        let changes = self.changes.clone();
        let mut changes = changes.borrow_mut();
        let (edited, (physical, dormant), (mut unplaced, relevant), mut gone, mut lost) =
            changes.read(world);
        if is_unused && physical.is_empty() {
            return;
        }
        // Bodies that have gone come first, since a new one may have the index of one.
        let removals = gone.0.read().chain(gone.1.read()).chain(gone.2.read());
        let removals = removals.chain(lost.0.read()).chain(lost.1.read());
        touched.extend(removals.filter(|&entity| !dormant.contains(entity)));
        touched.extend(edited);
        touched.extend(unplaced.read().filter(|&entity| relevant.contains(entity)));
        let mut next = 0;
        while let Some(&entity) = touched.get(next) {
            let children = world.get::<Children>(entity);
            let children = children.filter(|_| self.expanded.insert(entity));
            touched.extend(children.into_iter().flatten());
            next += 1;
        }
        for &entity in &touched {
            self.read_body(world, entity, between_ticks);
        }
        for entity in touched.drain(..) {
            self.read_collider(world, entity);
            self.read_grid(world, entity);
        }
        self.touched = touched;
        self.expanded.clear();
        self.ancestry.forget();
    }

    /// Lets `write` change the bodies without the next refresh reading them all again.
    /// Nothing else may have changed since the last one.
    pub(crate) fn write(
        &mut self,
        world: &mut Registry,
        write: impl FnOnce(&mut Self, Query<Writable>),
    ) {
        write(self, world.query::<Writable>());
        _ = self.changes.borrow_mut().read(world);
    }

    /// Catches up after a time in which it has missed changes.
    pub(crate) fn read_all(&mut self, world: &mut Registry) {
        let known = self.colliders.keys().chain(self.grids.keys()).copied();
        self.touched.extend(known.chain(self.bodies.entities()));
        self.touched
            .extend(world.query_filtered::<Entity, Physical>());
        // Those that have gone come first.
        (self.touched)
            .sort_by_cached_key(|&entity| (world.get(entity).map(Spawned::order), entity));
        self.touched.dedup();
        self.refresh(world, true);
    }

    fn read_body(&mut self, world: &mut Registry, entity: Entity, between_ticks: bool) {
        let body = world.get_mut::<Body>(entity).map(|mut body| {
            let body = body.bypass_change_detection();
            body.last_step = None;
            *body
        });
        let now = body.and_then(|body| Some((body, self.locate(world, entity)?)));
        let kind = now.map(|(body, _)| body.kind);
        if let Some(old) = self.bodies.get(entity)
            && Some(old.body.kind) != kind
        {
            let retired = old.handle.map(|handle| (old.order, handle));
            self.retired_bodies.extend(retired);
            self.bodies.remove(entity);
        }
        let Some((body, place)) = now else { return };
        let copy = self.bodies.get_or_insert_with(entity, || BodyCopy {
            order: order(world, entity),
            handle: None,
            moved: false,
            stale: false,
            stepped: place,
            has_stepped: false,
            rapier_rotation: Rotation::IDENTITY,
            sent_mass: f32::NAN,
            thickness: f32::INFINITY,
            body,
            place,
        });
        let shifted = copy.place.position != place.position;
        let moved = shifted || copy.place.rotation != place.rotation;
        let changed = moved || copy.body != body || copy.handle.is_none();
        (copy.body, copy.place, copy.moved) = (body, place, copy.moved || moved);
        if changed && !std::mem::replace(&mut copy.stale, true) {
            self.stale_bodies.push((copy.order, entity));
        }
        // If the game changed only its rotation, a body's position is still interpolated.
        if shifted
            && (between_ticks || copy.teleports())
            && let Some(mut drawn) = world.get_mut::<Interpolated>(entity)
        {
            drawn.teleport();
        }
        // No step empties the list while the game is paused.
        if self.stale_bodies.len() > 64 + 2 * self.bodies.len() {
            self.stale_bodies
                .retain(|&(_, e)| self.bodies.get(e).is_some());
            self.stale_bodies.sort_unstable();
            self.stale_bodies.dedup();
        }
    }

    /// An entity's world transform, if it has one with usable numbers.
    fn locate(&mut self, world: &Registry, entity: Entity) -> Option<Transform> {
        let local = *world.get::<Transform>(entity)?;
        let place = match world.parent(entity) {
            Some(_) => self.ancestry.of(world, entity).global,
            None => Some(local),
        };
        place.filter(is_usable)
    }

    fn read_collider(&mut self, world: &Registry, entity: Entity) {
        let now = world.get::<Collider>(entity).and_then(|collider| {
            world.get::<Transform>(entity)?;
            // If a body has no usable position, its colliders leave the simulation too.
            let placement = self.ancestry.of(world, entity);
            let (owner, local) = match placement.on_body {
                Some((top, within)) => (Some((top, self.bodies.get(top)?)), within),
                None => (None, placement.global?),
            };
            is_usable(&local).then_some((collider, owner, local))
        });
        let Some((collider, body, local)) = now else {
            return self.forget_collider(entity);
        };
        let owner = body.map(|(owner, copy)| (owner, copy.body.kind));
        let frame = body.map_or(Pose::IDENTITY, |(_, copy)| pose(copy.place));
        let was_moved = body.is_some_and(|(_, copy)| copy.moved || copy.handle.is_none());
        let is_new = body.is_some_and(|(_, copy)| copy.handle.is_none());
        let is_current = self.colliders.get(&entity).is_some_and(|old| {
            // A `Body` that was removed and inserted again is a new body in rapier.
            let on_old_body = is_new && old.part.is_some_and(|p| !self.parts[p].handles.is_empty());
            (&old.collider, old.scale, old.owner) == (collider, local.scale, owner) && !on_old_body
        });
        if !is_current {
            self.forget_collider(entity);
            let part = build(world, entity, collider, local.scale);
            let copy = ColliderCopy {
                part: part.map(|part| self.parts.insert(Part { owner, ..part })),
                collider: collider.clone(),
                scale: local.scale,
                owner,
            };
            self.colliders.insert(entity, copy);
        }
        if let Some(id) = self.colliders[&entity].part {
            let (part, local) = (&self.parts[id], pose(local));
            let rapier_follows = !part.in_tree && !part.handles.is_empty() && !was_moved;
            if !rapier_follows || part.local != local {
                self.parts.place(id, frame, local);
            }
        }
    }

    fn forget_collider(&mut self, entity: Entity) {
        if self.colliders.contains_key(&entity)
            && let Some(id) = self.colliders.remove(&entity).and_then(|old| old.part)
        {
            self.parts.remove(id);
        }
    }

    fn read_grid(&mut self, world: &Registry, entity: Entity) {
        let now = world.get::<SolidGrid>(entity).and_then(|cells| {
            let options = world
                .lineage(entity)
                .find_map(|e| world.get::<GridCollider>(e));
            let own = self.ancestry.of(world, entity);
            let mut placement = GridPlacement {
                local: own.global.unwrap_or_default(),
                surface: options.copied().unwrap_or_default(),
                owner: None,
            };
            let (mut frame, mut is_new) = (Pose::IDENTITY, false);
            if let Some((top, within)) = own.on_body
                && let copy = self.bodies.get(top)?
                && copy.body.kind != BodyKind::Static
            {
                placement.local = within;
                placement.owner = Some((top, copy.body.kind));
                (frame, is_new) = (pose(copy.place), copy.handle.is_none());
            }
            is_usable(&placement.local).then_some((cells, placement, frame, is_new))
        });
        if let Some((cells, placement, frame, is_new)) = now {
            let grid = self.grids.entry(entity);
            let grid = grid.or_insert_with(|| Grid::new(order(world, entity), placement));
            // A `Body` that was removed and inserted again is a new body in rapier.
            if is_new && grid.is_simulated(&self.parts) {
                grid.clear(&mut self.parts);
            }
            grid.sync(entity, cells, placement, frame, &mut self.parts);
        } else if let Some(mut grid) = self.grids.remove(&entity) {
            grid.clear(&mut self.parts);
        }
    }
}

fn build(world: &Registry, entity: Entity, collider: &Collider, scale: Vec2) -> Option<Part> {
    let (mut pieces, offset) = (Vec::new(), collider.offset * scale);
    if crate::shape::in_range(offset) {
        let add = |convex| pieces.push(Piece::new(convex, offset, collider.one_way));
        collider.shape.cut(scale, add);
    }
    if pieces.is_empty() && scale.abs().min_element() > 0.01 {
        tracing::warn!("the collider of {entity} has no usable area, so it touches nothing");
    }
    let order = order(world, entity);
    let part = Part::new(entity, order, None, pieces, collider.surface())?;
    Some(Part {
        sensor: collider.sensor,
        ..part
    })
}

fn order(world: &Registry, entity: Entity) -> u64 {
    world.get(entity).map_or(entity.to_bits(), Spawned::order)
}
