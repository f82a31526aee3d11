//! Rays, shape casts and overlaps.

use crate::parts::{Among, Part, PlacedPiece, Rank};
use crate::shape::{in_range, is_usable, pose, to_vec2, vector};
use crate::{BodyKind, Physics, Shape};
use njin_core::{Rect, Transform, Vec2};
use njin_ecs::Entity;
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::query::{self, Ray, RayCast};
use rapier2d::prelude::{Collider, ColliderHandle, QueryFilter};

/// What a query sees. By default that is every solid collider and grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitFilter {
    mask: u32,
    sensors: bool,
    except: Option<Entity>,
}

impl Default for HitFilter {
    fn default() -> Self {
        Self::new()
    }
}

impl HitFilter {
    /// Everything solid.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            except: None,
        }
    }

    /// Only what is on one of these layers.
    #[must_use]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sensors too.
    #[must_use]
    pub const fn with_sensors(mut self) -> Self {
        self.sensors = true;
        self
    }

    /// Not this entity, nor the colliders of its body. A second call replaces the first.
    #[must_use]
    pub const fn except(mut self, entity: Entity) -> Self {
        self.except = Some(entity);
        self
    }

    fn passes(&self, part: &Part) -> bool {
        part.surface.layers & self.mask != 0
            && (self.sensors || !part.sensor)
            && !self.except.is_some_and(|entity| part.belongs_to(entity))
    }
}

/// The first thing in the way of a ray or a moving shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity with the collider or grid.
    pub entity: Entity,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// Out of the surface that was hit. Zero for a ray that starts inside it.
    pub normal: Vec2,
    /// How many pixels the ray or shape went.
    pub distance: f32,
}

/// Of two hits equally far, the older entity wins.
#[derive(Default)]
struct Nearest(Option<(Hit, (Rank, usize))>);

impl Nearest {
    fn offer(&mut self, found: PlacedPiece, point: Vec2, normal: Vector, distance: f32) {
        let (entity, rank) = (found.part.entity, found.rank());
        let passes = !found.blocks_along(normal) || found.piece.one_way && distance == 0.0;
        let is_nearer = |(hit, old): (Hit, _)| (distance, rank) < (hit.distance, old);
        if !passes && self.0.is_none_or(is_nearer) {
            let hit = Hit {
                entity,
                point,
                normal: to_vec2(normal),
                distance,
            };
            self.0 = Some((hit, rank));
        }
    }
}

impl Physics {
    /// The first thing on the line between two points. One-way platforms stop it only from above.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Transform, Vec2, vec2}, njin_physics::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let floor = (Transform::at(0.0, 30.0), Collider::rect(vec2(100.0, 20.0)));
    /// let floor = game.context().world.spawn(floor);
    /// game.step()?;
    /// let physics = game.context().state.get::<Physics>();
    /// let hit = physics.ray(Vec2::ZERO, vec2(0.0, 40.0), HitFilter::new()).unwrap();
    /// assert_eq!((hit.entity, hit.distance.round()), (floor, 20.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn ray(&self, from: Vec2, to: Vec2, filter: HitFilter) -> Option<Hit> {
        let (direction, length) = heading(from, to - from)?;
        let (ray, mut nearest) = (Ray::new(vector(from), direction), Nearest::default());
        let reaches = |bounds: &Aabb| bounds.intersects_local_ray(&ray, length);
        let wanted = |part: &Part| filter.passes(part);
        let local_ray = Ray::new(Vector::ZERO, direction);
        self.find(Among::All, reaches, wanted, |found| {
            let (shape, pose) = (found.piece.convex.shape(), found.pose_from(from));
            if let Some(hit) = shape.cast_ray_and_get_normal(&pose, &local_ray, length, true) {
                let distance = hit.time_of_impact;
                let normal = if distance > 0.0 {
                    hit.normal
                } else {
                    Vector::ZERO
                };
                let point = from + to_vec2(direction) * distance;
                nearest.offer(found, point, normal, distance);
            }
        });
        nearest.0.map(|(hit, _)| hit)
    }

    /// The first thing that `shape` runs into on moving by `motion` from `start`, a `Vec2` or a
    /// `Transform`. What it touches at the start counts only if it moves further in.
    pub fn cast(
        &self,
        shape: &Shape,
        start: impl Into<Transform>,
        motion: Vec2,
        filter: HitFilter,
    ) -> Option<Hit> {
        let start = Some(start.into()).filter(is_usable)?;
        let (direction, length) = heading(start.position, motion)?;
        let (turned, mut nearest) = (Pose::new(Vector::ZERO, start.rotation), Nearest::default());
        let wanted = |part: &Part| filter.passes(part);
        shape.cut(start.scale, |convex| {
            let own = convex.shape().compute_aabb(&turned);
            let ray = Ray::new(vector(start.position) + own.center(), direction);
            let reaches = |bounds: &Aabb| {
                let grown = bounds.add_half_extents(own.half_extents());
                grown.intersects_local_ray(&ray, length)
            };
            self.find(Among::All, reaches, wanted, |found| {
                let (other, pose) = (&found.piece.convex, found.pose_from(start.position));
                if let Some(hit) = convex.cast(&turned, direction, length, other, &pose) {
                    let normal =
                        pose.rotation * other.face_along(hit.normal1).unwrap_or(hit.normal1);
                    if normal.dot(direction) < -1e-4 {
                        let point = start.position + to_vec2(pose * hit.witness1);
                        nearest.offer(found, point, normal, hit.time_of_impact);
                    }
                }
            });
        });
        nearest.0.map(|(hit, _)| hit)
    }

    /// Replaces the contents of `entities` with those that `shape` overlaps at `place`, a `Vec2` or
    /// a `Transform`: each once, oldest first. Reuse the list, and nothing is allocated.
    pub fn overlap(
        &self,
        shape: &Shape,
        place: impl Into<Transform>,
        filter: HitFilter,
        entities: &mut Vec<Entity>,
    ) {
        entities.clear();
        self.overlapping(shape, place.into(), filter, |part| {
            entities.push(part.entity)
        });
        entities.sort_unstable_by_key(|&entity| (self.mirror.order_of(entity), entity));
        entities.dedup();
    }

    /// The oldest entity that `shape` overlaps at `place`.
    pub fn first_overlap(
        &self,
        shape: &Shape,
        place: impl Into<Transform>,
        filter: HitFilter,
    ) -> Option<Entity> {
        let mut oldest: Option<(u64, Entity)> = None;
        self.overlapping(shape, place.into(), filter, |part| {
            let this = (part.rank.0, part.entity);
            oldest = Some(oldest.map_or(this, |old| old.min(this)));
        });
        oldest.map(|(_, entity)| entity)
    }

    fn overlapping(
        &self,
        shape: &Shape,
        place: Transform,
        filter: HitFilter,
        mut each: impl FnMut(&Part),
    ) {
        if !is_usable(&place) {
            return;
        }
        let turned = Pose::new(Vector::ZERO, place.rotation);
        let wanted = |part: &Part| filter.passes(part);
        shape.cut(place.scale, |convex| {
            let own = convex.shape();
            let area = own.compute_aabb(&turned).translated(vector(place.position));
            let reaches = |bounds: &Aabb| bounds.intersects(&area);
            self.find(Among::All, reaches, wanted, |found| {
                let (other, pose) = (found.piece.convex.shape(), found.pose_from(place.position));
                let test = query::intersection_test(&turned, own, &pose, other);
                if test.is_ok_and(|test| test.intersecting) {
                    each(found.part);
                }
            });
        });
    }

    /// The solid pieces between two corners, other than those of `entity`, in no fixed order.
    pub(crate) fn solids_near<'a>(
        &'a self,
        entity: Entity,
        min: Vec2,
        max: Vec2,
        each: impl FnMut(PlacedPiece<'a>),
    ) {
        let area = Aabb::new(vector(min), vector(max));
        let blocks = |part: &Part| !part.sensor && !part.belongs_to(entity);
        self.find(
            Among::Blocking,
            |bounds| bounds.intersects(&area),
            blocks,
            each,
        );
    }

    /// The pieces in an area, sensors included.
    pub(crate) fn pieces_in<'a>(&'a self, area: Rect, each: impl FnMut(PlacedPiece<'a>)) {
        let area = Aabb::new(vector(area.min()), vector(area.max()));
        self.find(
            Among::All,
            |bounds| bounds.intersects(&area),
            |_| true,
            each,
        );
    }

    /// How fast a point of `part` moves during this tick.
    pub(crate) fn surface_velocity(&self, part: &Part, point: Vec2) -> Vec2 {
        let body = part
            .owner
            .and_then(|(owner, _)| self.mirror.bodies.get(owner));
        let Some(copy) = body.filter(|copy| copy.has_stepped) else {
            return Vec2::ZERO;
        };
        match (part.kind(), copy.handle, copy.driven_from()) {
            (BodyKind::Dynamic, Some(handle), _) => {
                to_vec2(self.rapier.bodies[handle].velocity_at_point(vector(point)))
            }
            // Just loaded.
            (BodyKind::Dynamic, None, _) => {
                let lever = point - copy.place.position;
                copy.body.velocity + lever.perp() * copy.body.angular_velocity
            }
            (BodyKind::Kinematic, _, Some(start)) => {
                let (old, new) = (pose(start), pose(copy.place));
                let lever = vector(point) - new.translation;
                let swing = lever - old.rotation * (new.rotation.inverse() * lever);
                to_vec2(new.translation - old.translation + swing)
                    / self.rapier.integration_parameters.dt
            }
            _ => Vec2::ZERO,
        }
    }

    fn find<'a>(
        &'a self,
        among: Among,
        reaches: impl Fn(&Aabb) -> bool,
        wanted: impl Fn(&Part) -> bool,
        mut each: impl FnMut(PlacedPiece<'a>),
    ) {
        let parts = &self.mirror.parts;
        parts.pieces(among, &reaches, &wanted, &mut each);
        if parts.all_in_tree() {
            return;
        }
        self.simulated_near(reaches, |handle, collider| {
            if let Some(found) = parts.piece_of(handle, collider)
                && !found.part.in_tree
                && wanted(found.part)
            {
                each(found);
            }
        });
    }

    /// Rapier's colliders whose rough bounds after the last step `reaches` accepts.
    pub(crate) fn simulated_near<'a>(
        &'a self,
        reaches: impl Fn(&Aabb) -> bool,
        mut each: impl FnMut(ColliderHandle, &'a Collider),
    ) {
        let rapier = &self.rapier;
        let dispatcher = rapier.narrow_phase.query_dispatcher();
        let (bodies, colliders, all) = (&rapier.bodies, &rapier.colliders, QueryFilter::new());
        let tree = rapier
            .broad_phase
            .as_query_pipeline(dispatcher, bodies, colliders, all)
            .bvh;
        for leaf in tree.leaves(|node| reaches(&node.aabb())) {
            if let Some((collider, handle)) = colliders.get_unknown_gen(leaf) {
                each(handle, collider);
            }
        }
    }
}

/// The direction and length of `motion`, unless it goes nowhere or is not a number.
fn heading(from: Vec2, motion: Vec2) -> Option<(Vector, f32)> {
    let length = motion.length();
    (in_range(from) && length.is_normal()).then(|| (vector(motion / length), length))
}
