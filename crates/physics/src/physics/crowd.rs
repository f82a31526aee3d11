//! Keeps a crowd of characters from costing the square of its size.
//!
//! Rapier's broad phase visits every two colliders that overlap, even two that cannot meet. A
//! character that others walk through meets only dynamic bodies and sensors. So in a crowd its
//! collider is disabled unless a dynamic body or a fast sensor is near, and this module reports its
//! overlaps with the other sensors.

use super::step::ACTIVATION_MARGIN;
use crate::parts::{Part, PartId, Rank};
use crate::{BodyKind, Physics};
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::*;

/// Fewer characters than this cost less in rapier than the search for what is near them.
const CROWD: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Crowd {
    /// The parts whose colliders are disabled, in spawn order.
    disabled: Vec<(Rank, PartId)>,
    // Empty between steps.
    wanted: Vec<(Rank, PartId)>,
    is_needed: Vec<bool>,
    overlaps: Vec<[(Rank, PartId); 2]>,
}

impl Physics {
    /// Call it just before rapier's step.
    pub(super) fn thin_crowd(&mut self) {
        let is_crowd = self.mirror.parts.passable_count() >= CROWD;
        if !is_crowd && self.crowd.disabled.is_empty() {
            return;
        }
        let mut crowd = std::mem::take(&mut self.crowd);
        if is_crowd {
            self.choose_disabled(&mut crowd);
        }
        for part in &crowd.disabled {
            if crowd.wanted.binary_search(part).is_err() {
                self.set_enabled(*part, true);
            }
        }
        for &part in &crowd.wanted {
            self.set_enabled(part, false);
        }
        crowd.disabled.clear();
        crowd.disabled.append(&mut crowd.wanted);
        crowd.overlaps.sort_unstable();
        crowd.overlaps.dedup();
        for pair in crowd.overlaps.drain(..) {
            let side = |(rank, id): (Rank, PartId)| (Some(rank.0), self.mirror.parts[id].entity);
            self.contacts.add_overlap(pair.map(side));
        }
        self.crowd = crowd;
    }

    fn choose_disabled(&self, crowd: &mut Crowd) {
        let parts = &self.mirror.parts;
        let is_member = |part: &Part| {
            !part.sensor && part.kind() == BodyKind::Kinematic && !part.handles.is_empty()
        };
        // How far from its place in the tree a character may be during the step.
        let mut slack: f32 = 0.0;
        for id in parts.passable(|_| true).filter(|&id| is_member(&parts[id])) {
            crowd.wanted.push((parts[id].rank, id));
            let apart = |at: Pose| at.translation.distance(parts[id].pose.translation);
            let [start, end] = self.poses(&parts[id]);
            slack = slack.max(apart(start)).max(apart(end));
        }
        crowd.is_needed.resize(parts.id_limit(), false);
        for &(rank, id) in &self.chunk_activators {
            let Some(part) = parts.get(id).filter(|part| part.rank == rank) else {
                continue;
            };
            let (path, needs_rapier) = self.path(part);
            let area = path.loosened(slack);
            for near in parts.passable(|bounds| bounds.intersects(&area)) {
                let character = &parts[near];
                if !is_member(character) || character.owner == part.owner || !character.meets(part)
                {
                    continue;
                }
                if needs_rapier {
                    // The tree's own bounds depend on its history.
                    let bounds = character.bounds.transform_by(&character.pose);
                    crowd.is_needed[near as usize] |= bounds.intersects(&area);
                } else if self.overlap_at_start(part, character) {
                    crowd.overlaps.push([(rank, id), (character.rank, near)]);
                }
            }
        }
        let is_disabled = |id: PartId| !crowd.is_needed[id as usize];
        crowd.wanted.retain(|&(_, id)| is_disabled(id));
        crowd.wanted.sort_unstable();
        crowd.overlaps.retain(|&[_, (_, id)]| is_disabled(id));
        crowd.is_needed.clear();
    }

    /// Where a part is at the start of the step, and where it is told to be at the end.
    fn poses(&self, part: &Part) -> [Pose; 2] {
        match self.rapier.colliders[part.handles[0]].parent() {
            Some(body) => {
                let body = &self.rapier.bodies[body];
                [body.position(), body.next_position()].map(|at| at * part.local)
            }
            None => [part.local; 2],
        }
    }

    /// What a dynamic part or a sensor may reach in the step, and whether only rapier and the sweep
    /// can tell what it meets there.
    fn path(&self, part: &Part) -> (Aabb, bool) {
        let [start, end] = self.poses(part).map(|at| part.bounds.transform_by(&at));
        let Some(body) = self.rapier.colliders[part.handles[0]].parent() else {
            return (start, false);
        };
        let body = &self.rapier.bodies[body];
        if body.is_dynamic() {
            let travel = body.linvel().length() * self.rapier.integration_parameters.dt;
            return (start.loosened(travel + ACTIVATION_MARGIN), true);
        }
        let travel = body
            .translation()
            .distance(body.next_position().translation);
        let owner = part.owner.and_then(|(it, _)| self.mirror.bodies.get(it));
        match owner.is_some_and(|owner| travel > owner.thickness / 2.0) {
            true => (start.merged(&end).loosened(travel), true),
            false => (start, false),
        }
    }

    /// Rapier, too, tests sensors before it moves anything.
    fn overlap_at_start(&self, one: &Part, two: &Part) -> bool {
        let frames = [one, two].map(|part| self.poses(part)[0]);
        one.pieces.iter().any(|a| {
            let at_a = frames[0].prepend_translation(a.offset);
            two.pieces.iter().any(|b| {
                let at_b = frames[1].prepend_translation(b.offset);
                intersection_test(&at_a, a.convex.shape(), &at_b, b.convex.shape())
                    .is_ok_and(|found| found.intersecting)
            })
        })
    }

    fn set_enabled(&mut self, (rank, id): (Rank, PartId), enabled: bool) {
        let part = self.mirror.parts.get(id).filter(|part| part.rank == rank);
        for &handle in part.into_iter().flat_map(|part| &part.handles) {
            // Borrowing it mutably would make rapier look at it again.
            if self.rapier.colliders[handle].is_enabled() != enabled {
                self.rapier.colliders[handle].set_enabled(enabled);
            }
        }
    }
}
