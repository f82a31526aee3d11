//! Rapier's contact hooks: for one-way platforms, and against ghost collisions at the seams between
//! pieces.

use crate::BodyKind;
use crate::parts::{Among, Part, Parts, PlacedPiece, faces_up};
use crate::shape::to_vec2;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::prelude::*;

/// How many pixels outside a contact to look for a neighbouring piece.
const PROBE: f32 = 0.5;
/// How many pixels a body may have sunk into a one-way platform and still be on it.
const SINK: f32 = 1.5;
/// In a manifold's `user_data`.
const STANDING: u32 = 1;

pub(crate) struct ContactHooks<'a> {
    pub(crate) parts: &'a Parts,
    pub(crate) delta: f32,
}

impl PhysicsHooks for ContactHooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let sides = [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        // Rapier sweeps a fast body, which comes first, after it has chosen its next position.
        if let Some(body) = pair.rigid_body1.map(|handle| &pair.bodies[handle])
            && body.is_dynamic()
            && body.next_position() != body.position()
            && let Some(wall) = self.parts.piece_of(pair.collider2, sides[1])
        {
            let motion = body.next_position().translation - body.translation();
            let start = sides[0].compute_aabb();
            let inset = start.half_extents().min_element().min(1.0) / 2.0;
            let path = start.merged(&start.translated(motion)).tightened(inset);
            let only_grazes = !path.intersects(&sides[1].compute_aabb());
            let rises = motion.dot(wall.frame.rotation * Vector::Y) <= 0.0;
            if only_grazes || wall.piece.one_way && rises {
                return None;
            }
        }
        Some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let ModifiableContacts::Rigid(contact) = &mut pair.contacts else {
            return;
        };
        let was_standing = std::mem::take(contact.user_data) == STANDING;
        if contact.solver_contacts.is_empty() {
            return;
        }
        let velocity =
            |body: Option<RigidBodyHandle>| body.map_or(Vector::ZERO, |b| pair.bodies[b].linvel());
        let closing =
            (velocity(pair.rigid_body1) - velocity(pair.rigid_body2)).dot(*contact.normal);
        let (first, second) = (pair.collider1, pair.collider2);
        for (handle, other, is_first) in [(first, second, true), (second, first, false)] {
            let Some(side) = self.parts.piece_of(handle, &pair.colliders[handle]) else {
                continue;
            };
            let manifold = contact.manifold;
            let normal = [manifold.local_n2, manifold.local_n1][usize::from(is_first)];
            let mut holds = true;
            if side.piece.one_way {
                let allowed = SINK + closing.max(0.0) * self.delta;
                let is_shallow = contact.solver_contacts.iter().all(|c| c.dist > -allowed);
                holds = faces_up(&Pose::IDENTITY, normal) && (was_standing || is_shallow);
                *contact.user_data = if holds { STANDING } else { 0 };
            }
            if holds && side.part.kind() == BodyKind::Static {
                let other = self.parts.piece_of(other, &pair.colliders[other]);
                holds = manifold.points.iter().any(|point| {
                    let point = [point.local_p2, point.local_p1][usize::from(is_first)];
                    !other.is_some_and(|other| self.is_buried(side, other.part, point, normal))
                });
            }
            if !holds {
                contact.solver_contacts.clear();
            }
        }
    }
}

impl ContactHooks<'_> {
    /// Whether a contact on `side`, given in its own frame, faces into a neighbouring piece. Then
    /// it is not on the surface that they make together, and `body` would snag on it.
    fn is_buried(&self, side: PlacedPiece, body: &Part, point: Vector, normal: Vector) -> bool {
        let convex = &side.piece.convex;
        // Beside a face, only what covers it counts, or a wall would hide the floor at its foot.
        // Off a corner, the normal is true only if no neighbour is nearer than the corner.
        let (probe, reach) = match convex.face_along(normal) {
            Some(face) => {
                let along = (convex.middle() - point).reject_from_normalized(face);
                (point + along.clamp_length_max(0.1) + face * PROBE, 0.0)
            }
            None => (point + normal * PROBE, PROBE * 0.9999),
        };
        // From the part's own origin, where sums of whole pixels are exact.
        let origin = side.part.pose.translation;
        let probe = side.part.pose.rotation * (side.piece.offset + probe);
        let area = Aabb::from_half_extents(origin + probe, Vector::splat(2.0 * PROBE));
        let is_wall = |p: &Part| p.kind() == BodyKind::Static && !p.sensor && p.meets(body);
        let mut is_buried = false;
        let look = |near: PlacedPiece| {
            let covers = !near.piece.one_way || side.piece.one_way;
            if !is_buried && covers && near.rank() != side.rank() {
                let (shape, pose) = (near.piece.convex.shape(), near.pose_from(to_vec2(origin)));
                is_buried = shape.distance_to_point(&pose, probe, true) <= reach;
            }
        };
        self.parts
            .pieces(Among::All, |b| b.intersects(&area), is_wall, look);
        is_buried
    }
}
