//! Continuous collision detection between moving bodies.
//!
//! Rapier sweeps a dynamic body against static colliders, and a bullet against the other bodies'
//! final positions. This runs after it, and sweeps each fast body by its motion relative to the
//! others.

use crate::parts::{Among, Part, PartId, PlacedPiece};
use crate::shape::vector;
use crate::{BodyKind, Physics};
use njin_core::Vec2;
use njin_ecs::Entity;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(crate) struct Sweeps {
    /// How far each character has walked in this tick, leaving out any teleport.
    pub(crate) character_moves: FxHashMap<Entity, Vec2>,
    // Empty between steps.
    fast: Vec<RigidBodyHandle>,
    impacts: Vec<Impact>,
}

/// A dynamic body that went through something, or that something went through.
#[derive(Clone)]
struct Impact {
    body: RigidBodyHandle,
    order: u64,
    /// The part of the step that had passed.
    time: f32,
    /// How far the body went after that.
    overshoot: Vector,
    /// How far the other went after that.
    carried: Vector,
}

/// What a body did in the step.
#[derive(Clone, Copy, Default)]
struct Motion {
    travel: Vector,
    /// The part of `travel` that sensors notice. It leaves out changes to the `Transform`: a game
    /// that moves a shot back into the gun must hit nothing on the way.
    sensor_travel: Vector,
    /// Half the width of its thinnest piece.
    thickness: f32,
    order: u64,
}

/// A piece where the step left it.
#[derive(Clone, Copy)]
struct Swept<'a> {
    found: PlacedPiece<'a>,
    collider: ColliderHandle,
    body: Option<RigidBodyHandle>,
    motion: Motion,
}

impl Physics {
    /// Call it between rapier's step and copying that back.
    pub(crate) fn sweep(&mut self) {
        let mut fast = std::mem::take(&mut self.sweeps.fast);
        fast.extend(self.rapier.islands.active_bodies().filter(|&body| {
            let motion = self.motion(body);
            motion.travel.length_squared() > motion.thickness * motion.thickness
        }));
        let mut impacts = std::mem::take(&mut self.sweeps.impacts);
        for &body in &fast {
            self.pairs(body, |own, other| impacts.extend(self.impact(own, other)));
        }
        impacts.sort_unstable_by(|a, b| a.order.cmp(&b.order).then(a.time.total_cmp(&b.time)));
        impacts.dedup_by_key(|impact| impact.order);
        for impact in &impacts {
            self.rewind(impact);
        }
        for &body in &fast {
            let order = self.motion(body).order;
            let was_rewound = impacts.binary_search_by_key(&order, |i| i.order).is_ok();
            self.report_crossings(body, was_rewound);
        }
        fast.clear();
        impacts.clear();
        (self.sweeps.fast, self.sweeps.impacts) = (fast, impacts);
    }

    #[inline]
    fn motion(&self, body: RigidBodyHandle) -> Motion {
        let rigid_body = &self.rapier.bodies[body];
        let entity = Entity::from_bits(rigid_body.user_data as u64);
        let Some(copy) = self.mirror.bodies.get(entity) else {
            return Motion::default();
        };
        let delta = self.rapier.integration_parameters.dt;
        let (travel, sensor_travel) = if rigid_body.is_dynamic() {
            let start = Pose::from_parts(vector(copy.place.position), copy.rapier_rotation);
            let travel = rigid_body.center_of_mass() - start * rigid_body.local_center_of_mass();
            (travel, travel)
        } else if rigid_body.linvel() == Vector::ZERO {
            (Vector::ZERO, Vector::ZERO)
        } else if let Some(&moved) = self.sweeps.character_moves.get(&entity) {
            (vector(moved), vector(moved))
        } else {
            (
                rigid_body.linvel() * delta,
                vector(copy.body.velocity) * delta,
            )
        };
        Motion {
            travel,
            sensor_travel,
            thickness: copy.thickness,
            order: copy.order,
        }
    }

    fn swept(&self, collider: ColliderHandle) -> Option<Swept<'_>> {
        let simulated = &self.rapier.colliders[collider];
        let mut found = self.mirror.parts.piece_of(collider, simulated)?;
        let body = simulated.parent();
        if let Some((body, local)) = body.zip(simulated.position_wrt_parent()) {
            // The collider follows a body that was put back only in the next step.
            found.frame = self.rapier.bodies[body].position() * local;
        }
        Some(Swept {
            motion: body.map(|body| self.motion(body)).unwrap_or_default(),
            found,
            collider,
            body,
        })
    }

    fn pieces_of(&self, body: RigidBodyHandle) -> impl Iterator<Item = Swept<'_>> {
        let colliders = self.rapier.bodies[body].colliders().iter();
        colliders.filter_map(|&collider| self.swept(collider))
    }

    /// Calls `each` with a piece of `body` and a piece that it may have hit. A faster body is found
    /// by its own call.
    fn pairs(&self, body: RigidBodyHandle, mut each: impl FnMut(Swept, Swept)) {
        for own in self.pieces_of(body) {
            let (end, travel) = (bounds(own.found), own.motion.travel);
            let path = end.merged(&end.translated(-travel));
            let area = path.loosened(travel.length());
            let reaches = |node: &Aabb| node.intersects(&area);
            self.simulated_near(reaches, |collider, near| {
                if near.parent() != Some(body)
                    && let Some(other) = self.swept(collider)
                    && own.found.part.meets(other.found.part)
                {
                    each(own, other);
                }
            });
        }
    }

    fn impact(&self, own: Swept, other: Swept) -> Option<Impact> {
        let (mine, theirs) = (own.motion, other.motion);
        let (relative, kinds) = (mine.travel - theirs.travel, [own, other].map(Swept::kind));
        // The solver separates two bodies that overlap by less than this.
        let thickness = mine.thickness.min(theirs.thickness);
        if own.found.part.sensor
            || other.found.part.sensor
            || kinds.contains(&BodyKind::Static)
            || !kinds.contains(&BodyKind::Dynamic)
            || relative.length() <= thickness
        {
            return None;
        }
        let time = time_of_impact(own.found, -relative, relative, other.found)?;
        let contact = (self.rapier.narrow_phase).contact_pair(own.collider, other.collider);
        let mut joints = (self.rapier.impulse_joints).joints_between(own.body?, other.body?);
        if (1.0 - time) * relative.length() <= thickness
            || contact.is_some_and(ContactPair::has_any_active_contact)
            || joints.any(|(_, joint)| !joint.data.contacts_enabled)
        {
            return None;
        }
        let rank = |side: Swept| {
            let is_dynamic = side.kind() == BodyKind::Dynamic;
            (is_dynamic, side.motion.travel.length(), side.motion.order)
        };
        let (stopped, by) = match rank(own) > rank(other) {
            true => (own, other),
            false => (other, own),
        };
        Some(Impact {
            body: stopped.body?,
            order: stopped.motion.order,
            overshoot: stopped.motion.travel * (1.0 - time),
            carried: by.motion.travel * (1.0 - time),
            time,
        })
    }

    /// Moves the body back into contact with what it hit, unless a wall is in the way. It keeps its
    /// velocity, so the next step resolves the collision.
    fn rewind(&mut self, impact: &Impact) {
        let mut share: f32 = 1.0;
        for own in self
            .pieces_of(impact.body)
            .filter(|own| !own.found.part.sensor)
        {
            let start = bounds(own.found).translated(-impact.overshoot);
            let path = start.merged(&start.translated(impact.carried));
            let is_wall = |part: &Part| {
                part.kind() == BodyKind::Static && !part.sensor && part.meets(own.found.part)
            };
            let stop = |mut wall: PlacedPiece| {
                wall.frame = wall.pose_from(Vec2::ZERO);
                let time = time_of_impact(own.found, -impact.overshoot, impact.carried, wall);
                share = share.min(time.unwrap_or(1.0));
            };
            let parts = &self.mirror.parts;
            parts.pieces(Among::All, |node| node.intersects(&path), is_wall, stop);
        }
        let rapier = &mut *self.rapier;
        let rigid_body = &mut rapier.bodies[impact.body];
        let mut place = *rigid_body.position();
        place.translation += impact.carried * share - impact.overshoot;
        rigid_body.set_position(place, true);
        // Rapier's tree has the old position until the next step, so queries need the new one in
        // ours.
        for &collider in rigid_body.colliders() {
            let id = rapier.colliders[collider].user_data as PartId;
            let local = self.mirror.parts[id].local;
            self.mirror.parts.place(id, place, local);
        }
    }

    /// Reports the sensors that `body` passed right through, and what its own sensors passed
    /// through.
    fn report_crossings(&self, body: RigidBodyHandle, was_rewound: bool) {
        let collector = &self.contacts.collector;
        if was_rewound {
            collector.forget_crossings(self.rapier.bodies[body].colliders());
        }
        self.pairs(body, |own, other| {
            let relative = own.motion.sensor_travel - other.motion.sensor_travel;
            let rapier_has_looked =
                !was_rewound && (own.kind(), other.kind()) == (BodyKind::Dynamic, BodyKind::Static);
            if !own.found.part.sensor && !other.found.part.sensor || rapier_has_looked {
                return;
            }
            let narrow_phase = &self.rapier.narrow_phase;
            let ([a, b], still) = ([own.found, other.found], Vector::ZERO);
            let (mine, theirs) = (a.piece.convex.shape(), b.piece.convex.shape());
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            // Backwards from the end, so a time of zero is an overlap, which the next step reports.
            let hit =
                query::cast_shapes(&a.frame, -relative, mine, &b.frame, still, theirs, options);
            if hit.is_ok_and(|hit| hit.is_some_and(|hit| hit.time_of_impact > 0.0))
                && narrow_phase.intersection_pair(own.collider, other.collider) != Some(true)
            {
                collector.add_crossing(own.collider, other.collider);
            }
        });
    }
}

impl Swept<'_> {
    fn kind(self) -> BodyKind {
        self.found.part.kind()
    }
}

fn bounds(found: PlacedPiece) -> Aabb {
    found.piece.convex.shape().compute_aabb(&found.frame)
}

/// The part of `motion` that a solid piece, shifted by `start`, makes before `other` stops it.
fn time_of_impact(
    own: PlacedPiece,
    start: Vector,
    motion: Vector,
    other: PlacedPiece,
) -> Option<f32> {
    let first = bounds(own).translated(start);
    // What slides along a surface has sunk into it a little, and must not snag on its joins.
    let inset = first.half_extents().min_element().min(1.0) / 2.0;
    let path = first.merged(&first.translated(motion)).tightened(inset);
    if !path.intersects(&bounds(other)) {
        return None;
    }
    let from = Pose::from_parts(own.frame.translation + start, own.frame.rotation);
    let (mine, theirs) = (&own.piece.convex, &other.piece.convex);
    let hit = mine.cast(&from, motion, 1.0, theirs, &other.frame)?;
    let normal = other.frame.rotation * hit.normal1;
    let is_within_platform =
        hit.time_of_impact == 0.0 && (own.piece.one_way || other.piece.one_way);
    let blocks = other.blocks_along(normal) && own.blocks_along(-normal) && !is_within_platform;
    (blocks && normal.dot(motion) < 0.0).then_some(hit.time_of_impact)
}
