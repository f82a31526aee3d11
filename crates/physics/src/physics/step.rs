//! One tick: tell rapier what changed, in spawn order; step; copy the results back.

use crate::body::finite;
use crate::mirror::BodyCopy;
use crate::parts::{PartId, tag};
use crate::physics::PIXELS_PER_METRE;
use crate::shape::{angle, in_range, or_zero, plain, pose, vector};
use crate::surfaces::Surfaces;
use crate::{Body, BodyKind, Physics};
use njin_core::{Transform, Vec2};
use njin_ecs::{DetectChangesMut, Entity, Registry};
use njin_schedule::Events;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::prelude::*;

/// Chunks join the simulation this many pixels before anything could reach them.
const WAKE_MARGIN: f32 = 64.0;
/// A body sleeps once no point of it beats this many pixels a second. Rapier's own limit would
/// halt a drift that can be seen.
pub(crate) const RESTING_SPEED: f32 = 0.5;
/// The same in radians a second, for a body with no collider.
const RESTING_SPIN: f32 = 0.01;
/// In radians a second. It only keeps absurd numbers from overflowing.
const TOP_SPIN: f32 = 1_000_000.0;

impl Physics {
    pub(crate) fn step(&mut self, world: &mut Registry, events: &mut Events) {
        self.mirror.refresh(world, false);
        let mirror = &self.mirror;
        if self.rapier.colliders.is_empty()
            && self.rapier.bodies.is_empty()
            && mirror.parts.stale.is_empty()
            && mirror.stale_bodies.is_empty()
            && self.contacts.resumed.is_empty()
        {
            return;
        }
        self.contacts.begin_step();
        self.send_bodies();
        self.send_parts();
        self.wake_chunks();
        // Last, since rapier leaks the pairs of a collider whose slot is reused within a step.
        self.remove_retired();
        self.weigh_and_twist();
        self.joints.follow(world, &self.mirror, &mut self.rapier);
        let resting = self.resume_rest(events);
        let surfaces = Surfaces {
            parts: &self.mirror.parts,
            delta: self.rapier.integration_parameters.dt,
        };
        self.rapier
            .step_with_events(&surfaces, &self.contacts.inbox);
        for handle in resting {
            set_rest_thresholds(&mut self.rapier.bodies[handle]);
        }
        self.sweep();
        self.contacts.announce(events);
        self.copy_back(world);
    }

    fn remove_retired(&mut self) {
        let retired = &mut self.mirror.parts.retired;
        retired.sort_unstable_by_key(|&(rank, index, ..)| (rank, index));
        for (_, _, handle) in retired.drain(..) {
            self.contacts.remove(handle);
            self.to_weigh.extend(self.rapier.colliders[handle].parent());
            self.rapier.remove_collider(handle);
        }
        let retired = &mut self.mirror.retired_bodies;
        retired.sort_unstable_by_key(|&(order, _)| order);
        for (_, handle) in retired.drain(..) {
            self.rapier.remove_body(handle);
        }
    }

    fn send_bodies(&mut self) {
        let delta = self.rapier.integration_parameters.dt;
        self.mirror.stale_bodies.sort_unstable();
        for (_, entity) in self.mirror.stale_bodies.drain(..) {
            let copy = self.mirror.bodies.get_mut(entity);
            let Some(copy) = copy.filter(|copy| copy.stale) else {
                continue;
            };
            let start = copy.driven_from().unwrap_or(copy.place);
            let handle = *copy.handle.get_or_insert_with(|| {
                let builder = RigidBodyBuilder::new(match copy.body.kind {
                    BodyKind::Static => RigidBodyType::Fixed,
                    BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
                    BodyKind::Dynamic => RigidBodyType::Dynamic,
                });
                let builder = builder.user_data(entity.to_bits().into());
                let mut twin = builder.allow_fast_rotation(true).pose(pose(start)).build();
                set_rest_thresholds(&mut twin);
                self.rapier.insert_body(twin)
            });
            let twin = &mut self.rapier.bodies[handle];
            if copy.jumps() {
                twin.set_position(pose(copy.place), true);
            } else if copy.moved {
                twin.set_next_kinematic_position(pose(copy.place));
            }
            copy.turned = *twin.rotation();
            let body = &copy.body;
            if body.kind == BodyKind::Dynamic {
                send_motion(body, twin, delta);
                if copy.weighed != body.mass {
                    self.to_weigh.push(handle);
                }
                let twist = finite(body.pushes.angular_impulse + body.pushes.torque * delta);
                self.to_twist
                    .extend((twist != 0.0).then_some((handle, twist)));
            }
            (copy.stale, copy.moved) = (false, false);
            (copy.stepped, copy.has_stepped) = (copy.place, true);
        }
    }

    fn send_parts(&mut self) {
        self.mirror.parts.tidy_stale();
        let mut stale = std::mem::take(&mut self.mirror.parts.stale);
        let mut has_new_ground = false;
        for (_, id) in stale.drain(..) {
            let part = &self.mirror.parts[id];
            has_new_ground |= part.is_ground() && part.handles.is_empty();
            for (piece, &handle) in part.pieces.iter().zip(&part.handles) {
                let twin = &mut self.rapier.colliders[handle];
                let local = part.local.prepend_translation(piece.offset);
                match twin.parent() {
                    Some(_) if twin.position_wrt_parent() == Some(&local) => {}
                    Some(body) => {
                        twin.set_position_wrt_parent(local);
                        self.to_weigh.push(body);
                    }
                    None => twin.set_position(local),
                }
            }
            if part.handles.is_empty() && !part.is_ground() {
                if part.sensor || part.kind() == BodyKind::Dynamic {
                    self.wakers.push((part.rank, id));
                }
                self.insert_part(id);
            }
            if self.mirror.parts[id].kind() == BodyKind::Dynamic {
                self.mirror.parts.leave_tree(id);
            }
        }
        let parts = &mut self.mirror.parts;
        parts.stale = stale;
        if has_new_ground || self.wakers.len() > 2 * parts.len() {
            let lives = |id, rank| parts.get(id).is_some_and(|part| part.rank == rank);
            self.wakers.retain(|&(rank, id)| lives(id, rank));
            self.wakers.sort_unstable();
            self.wakers.dedup();
            for &(_, id) in &self.wakers {
                parts[id].cleared = Aabb::new_invalid();
            }
        }
    }

    /// Gives rapier the chunks that a dynamic body or a sensor is near. The rest of a vast map
    /// costs it nothing.
    fn wake_chunks(&mut self) {
        if self.mirror.grids.is_empty() {
            return;
        }
        let (parts, rapier) = (&mut self.mirror.parts, &self.rapier);
        let mut woken = Vec::new();
        for &(rank, id) in &self.wakers {
            let Some(part) = parts.get(id).filter(|part| part.rank == rank) else {
                continue;
            };
            let (mut center, mut travel) = (part.pose.translation, 0.0);
            if let Some(body) = rapier.colliders[part.handles[0]].parent() {
                let body = &rapier.bodies[body];
                center = body.next_position() * part.local.translation;
                travel = body.linvel().length() * rapier.integration_parameters.dt;
            }
            let radius = part.bounds.mins.abs().max(part.bounds.maxs.abs()).length();
            let reach = Vector::splat(radius + travel + WAKE_MARGIN);
            let needed = Aabb::from_half_extents(center, reach);
            if !part.cleared.contains(&needed) {
                let area = needed.loosened(WAKE_MARGIN);
                for id in parts.search(|bounds| bounds.intersects(&area)) {
                    let near = &parts[id];
                    // The tree's own bounds depend on its history.
                    let bounds = || near.bounds.transform_by(&near.pose);
                    if near.handles.is_empty() && bounds().intersects(&area) {
                        woken.push((near.rank, id));
                    }
                }
                parts[id].cleared = area;
            }
        }
        woken.sort_unstable();
        woken.dedup();
        for (_, id) in woken {
            self.insert_part(id);
        }
    }

    fn insert_part(&mut self, id: PartId) {
        let part = &mut self.mirror.parts[id];
        let owner = part.owner.and_then(|(e, _)| self.mirror.bodies.get(e));
        let parent = owner.and_then(|owner| owner.handle);
        self.to_weigh.extend(parent);
        // Any static piece may lie flush with another, even one of another collider.
        let has_joins = part.kind() == BodyKind::Static;
        for (index, piece) in part.pieces.iter().enumerate() {
            let mut builder = ColliderBuilder::new(piece.convex.shared(&mut self.last_shape))
                .position(part.local.prepend_translation(piece.offset))
                .user_data(tag(id, index))
                .density(0.0)
                .sensor(part.sensor)
                .friction(finite(part.surface.friction).max(0.0))
                .friction_combine_rule(CoefficientCombineRule::GeometricMean)
                .restitution(finite(part.surface.bounce).max(0.0))
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .collision_groups(InteractionGroups::new(
                    Group::from_bits_retain(part.surface.layers),
                    Group::from_bits_retain(part.surface.mask),
                    InteractionTestMode::And,
                ));
            if part.sensor {
                builder = builder.active_collision_types(ActiveCollisionTypes::all());
            } else if has_joins || piece.one_way {
                builder = builder.active_hooks(
                    ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS,
                );
            }
            let handle = self.rapier.insert_collider(builder, parent);
            self.contacts.add(handle, part.entity, part.rank.0);
            part.handles.push(handle);
        }
    }

    fn weigh_and_twist(&mut self) {
        let (bodies, colliders) = (&mut self.rapier.bodies, &self.rapier.colliders);
        self.to_weigh.dedup();
        for handle in self.to_weigh.drain(..) {
            let Some(twin) = bodies.get_mut(handle).filter(|twin| !twin.is_fixed()) else {
                continue;
            };
            let entity = Entity::from_bits(twin.user_data as u64);
            let Some(copy) = self.mirror.bodies.get_mut(entity) else {
                continue;
            };
            let own = twin.colliders().iter().map(|&handle| &colliders[handle]);
            let thicknesses = own.clone().map(|collider| collider.shape().ccd_thickness());
            copy.thickness = thicknesses.fold(f32::INFINITY, f32::min);
            if !twin.is_dynamic() {
                continue;
            }
            let only_sensors = own.clone().all(Collider::is_sensor);
            let mut total: MassProperties = own
                .filter(|collider| collider.is_sensor() == only_sensors)
                .filter_map(|collider| {
                    let unit = collider.shape().mass_properties(1.0);
                    Some(unit.transform_by(collider.position_wrt_parent()?))
                })
                .sum();
            if twin.colliders().is_empty() {
                total = MassProperties::from_ball(1.0, 8.0);
            }
            total.set_mass(copy.body.usable_mass(), true);
            twin.set_additional_mass_properties(total, true);
            twin.recompute_mass_properties_from_colliders(colliders);
            copy.weighed = copy.body.mass;
        }
        for (handle, twist) in self.to_twist.drain(..) {
            let twin = &mut bodies[handle];
            twin.apply_torque_impulse(twist, true);
            twin.set_angvel(usable_spin(twin.angvel()), true);
        }
    }

    fn copy_back(&mut self, world: &mut Registry) {
        let (twins, children) = (&self.rapier.bodies, &mut self.child_bodies);
        self.mirror.write(world, |mirror, bodies| {
            for (entity, mut transform, mut body, is_child, is_parent) in bodies {
                if body.kind != BodyKind::Dynamic {
                    continue;
                }
                let Some(copy) = mirror.bodies.get_mut(entity) else {
                    continue;
                };
                let Some(twin) = copy.handle.and_then(|handle| twins.get(handle)) else {
                    continue;
                };
                let has_moved = read_motion(twin, copy);
                body.set_if_neq(copy.body);
                if is_child {
                    children.push(entity);
                } else if has_moved {
                    *transform = copy.place;
                }
                if has_moved && is_parent {
                    mirror.touched.push(entity);
                }
            }
        });
        // Parents first, since a child's `Transform` is relative to where its parent ends up.
        children.sort_unstable_by_key(|&entity| world.lineage(entity).count());
        for entity in children.drain(..) {
            if let Some(copy) = self.mirror.bodies.get_mut(entity) {
                place_child(world, entity, copy);
            }
        }
        if !self.mirror.touched.is_empty() {
            self.mirror.refresh(world, false);
        }
    }
}

fn set_rest_thresholds(twin: &mut RigidBody) {
    let rest = twin.activation_mut();
    // Rapier compares half of the speed with this.
    rest.normalized_linear_threshold = RESTING_SPEED / 2.0 / PIXELS_PER_METRE;
    rest.angular_threshold = RESTING_SPIN;
}

fn usable_spin(spin: f32) -> f32 {
    finite(spin).clamp(-TOP_SPIN, TOP_SPIN)
}

fn send_motion(body: &Body, twin: &mut RigidBody, delta: f32) {
    let velocity = body.velocity + body.pushes.force / body.usable_mass() * delta;
    twin.set_linvel(vector(or_zero(velocity)), true);
    twin.set_angvel(usable_spin(body.angular_velocity), true);
    twin.set_gravity_scale(finite(body.gravity_scale), true);
    twin.set_linear_damping(finite(body.damping).max(0.0));
    twin.set_angular_damping(finite(body.angular_damping).max(0.0));
    twin.lock_rotations(body.lock_rotation, true);
    twin.enable_ccd(body.bullet);
}

/// Returns whether the body has moved.
#[inline]
fn read_motion(twin: &RigidBody, copy: &mut BodyCopy) -> bool {
    let before = copy.place;
    let is_still = copy.body.angular_velocity == 0.0 && twin.angvel() == 0.0;
    copy.place.position = plain(twin.translation());
    let has_turned = std::mem::replace(&mut copy.turned, *twin.rotation()) != copy.turned;
    if has_turned && !(is_still && copy.body.lock_rotation) {
        copy.place.rotation = angle(twin.rotation());
    }
    copy.body.velocity = plain(twin.linvel());
    copy.body.angular_velocity = twin.angvel();
    copy.body.pushes = Default::default();
    copy.place != before
}

fn place_child(world: &mut Registry, entity: Entity, copy: &mut BodyCopy) {
    let parent = world.parent(entity).and_then(|e| world.global_transform(e));
    let parent = parent.unwrap_or_default();
    let handedness = (parent.scale.x * parent.scale.y).signum();
    let away = copy.place.position - parent.position;
    let position = Vec2::from_angle(-parent.rotation).rotate(away) / parent.scale;
    if let Some(mut transform) = world.get_mut::<Transform>(entity)
        && in_range(position)
    {
        let rotation = (copy.place.rotation - parent.rotation) * handedness;
        let local = Transform::from(position).rotation(rotation);
        transform.set_if_neq(local.scale(transform.scale));
    }
    // With the rounding of the round trip, so that it does not look like a teleport.
    copy.place = world.global_transform(entity).unwrap_or(copy.place);
}
