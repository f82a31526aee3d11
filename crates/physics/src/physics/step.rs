//! One tick: tell rapier what changed, in spawn order; step; copy the results back.

use crate::body::finite;
use crate::hooks::ContactHooks;
use crate::mirror::BodyCopy;
use crate::parts::{Among, PartId, user_data};
use crate::physics::PIXELS_PER_METRE;
use crate::shape::{angle, in_range, or_zero, pose, to_vec2, vector};
use crate::{Body, BodyKind, Physics};
use njin_core::{Transform, Vec2};
use njin_ecs::{DetectChangesMut, Entity, Registry};
use njin_schedule::Events;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::prelude::*;

/// A chunk is added to rapier this many pixels before anything could reach it.
pub(super) const ACTIVATION_MARGIN: f32 = 64.0;
/// A body sleeps once every point of it is slower than this, in pixels a second. Rapier's default
/// would stop a visible drift.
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
        self.activate_chunks();
        // Last, since rapier leaks the pairs of a collider whose slot is reused within a step.
        self.remove_retired();
        self.apply_masses_and_torques();
        self.joints.sync(world, &self.mirror, &mut self.rapier);
        self.thin_crowd();
        let resting = self.resume_rest(events);
        let hooks = ContactHooks {
            parts: &self.mirror.parts,
            delta: self.rapier.integration_parameters.dt,
        };
        self.rapier
            .step_with_events(&hooks, &self.contacts.collector);
        for handle in resting {
            set_rest_thresholds(&mut self.rapier.bodies[handle]);
        }
        self.sweep();
        self.contacts.send_events(events);
        self.copy_back(world);
    }

    fn remove_retired(&mut self) {
        let retired = &mut self.mirror.parts.retired;
        retired.sort_unstable_by_key(|&(rank, index, ..)| (rank, index));
        for (_, _, handle) in retired.drain(..) {
            self.contacts.remove(handle);
            self.mass_updates
                .extend(self.rapier.colliders[handle].parent());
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
                let mut rigid_body = builder.allow_fast_rotation(true).pose(pose(start)).build();
                set_rest_thresholds(&mut rigid_body);
                self.rapier.insert_body(rigid_body)
            });
            let rigid_body = &mut self.rapier.bodies[handle];
            if copy.teleports() {
                rigid_body.set_position(pose(copy.place), true);
            } else if copy.moved {
                rigid_body.set_next_kinematic_position(pose(copy.place));
            }
            copy.rapier_rotation = *rigid_body.rotation();
            let body = &copy.body;
            if body.kind == BodyKind::Dynamic {
                send_motion(body, rigid_body, delta);
                if copy.sent_mass != body.mass {
                    self.mass_updates.push(handle);
                }
                let impulse = finite(body.pushes.angular_impulse + body.pushes.torque * delta);
                self.torque_impulses
                    .extend((impulse != 0.0).then_some((handle, impulse)));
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
                let collider = &mut self.rapier.colliders[handle];
                let local = part.local.prepend_translation(piece.offset);
                match collider.parent() {
                    Some(_) if collider.position_wrt_parent() == Some(&local) => {}
                    Some(body) => {
                        collider.set_position_wrt_parent(local);
                        self.mass_updates.push(body);
                    }
                    None => collider.set_position(local),
                }
            }
            if part.handles.is_empty() && !part.is_ground() {
                if part.sensor || part.kind() == BodyKind::Dynamic {
                    self.chunk_activators.push((part.rank, id));
                }
                self.insert_part(id);
            }
            if self.mirror.parts[id].kind() == BodyKind::Dynamic {
                self.mirror.parts.leave_tree(id);
            }
        }
        let parts = &mut self.mirror.parts;
        parts.stale = stale;
        if has_new_ground || self.chunk_activators.len() > 2 * parts.len() {
            let lives = |id, rank| parts.get(id).is_some_and(|part| part.rank == rank);
            self.chunk_activators.retain(|&(rank, id)| lives(id, rank));
            self.chunk_activators.sort_unstable();
            self.chunk_activators.dedup();
            for &(_, id) in &self.chunk_activators {
                parts[id].activated_area = Aabb::new_invalid();
            }
        }
    }

    /// Adds to rapier the chunks that a dynamic body or a sensor is near, so that the rest of a
    /// large map costs nothing.
    fn activate_chunks(&mut self) {
        if self.mirror.grids.is_empty() {
            return;
        }
        let (parts, rapier) = (&mut self.mirror.parts, &self.rapier);
        let mut activated = Vec::new();
        for &(rank, id) in &self.chunk_activators {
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
            let reach = Vector::splat(radius + travel + ACTIVATION_MARGIN);
            let needed = Aabb::from_half_extents(center, reach);
            if !part.activated_area.contains(&needed) {
                let area = needed.loosened(ACTIVATION_MARGIN);
                for id in parts.search(Among::All, |bounds| bounds.intersects(&area)) {
                    let near = &parts[id];
                    // The tree's own bounds depend on its history.
                    let bounds = || near.bounds.transform_by(&near.pose);
                    if near.handles.is_empty() && bounds().intersects(&area) {
                        activated.push((near.rank, id));
                    }
                }
                parts[id].activated_area = area;
            }
        }
        activated.sort_unstable();
        activated.dedup();
        for (_, id) in activated {
            self.insert_part(id);
        }
    }

    fn insert_part(&mut self, id: PartId) {
        let part = &mut self.mirror.parts[id];
        let owner = part.owner.and_then(|(e, _)| self.mirror.bodies.get(e));
        let parent = owner.and_then(|owner| owner.handle);
        self.mass_updates.extend(parent);
        // Any static piece may lie flush with another, even one of another collider.
        let has_seams = part.kind() == BodyKind::Static;
        for (index, piece) in part.pieces.iter().enumerate() {
            let mut builder = ColliderBuilder::new(piece.convex.shared(&mut self.last_shape))
                .position(part.local.prepend_translation(piece.offset))
                .user_data(user_data(id, index))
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
            } else if has_seams || piece.one_way {
                builder = builder.active_hooks(
                    ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS,
                );
            }
            let handle = self.rapier.insert_collider(builder, parent);
            self.contacts.add(handle, part.entity, part.rank.0);
            part.handles.push(handle);
        }
    }

    fn apply_masses_and_torques(&mut self) {
        let PhysicsWorld {
            bodies, colliders, ..
        } = &mut *self.rapier;
        self.mass_updates.dedup();
        for handle in self.mass_updates.drain(..) {
            let Some(rigid_body) = bodies.get_mut(handle).filter(|it| !it.is_fixed()) else {
                continue;
            };
            let entity = Entity::from_bits(rigid_body.user_data as u64);
            let Some(copy) = self.mirror.bodies.get_mut(entity) else {
                continue;
            };
            let own = rigid_body.colliders().iter().map(|&id| &colliders[id]);
            let thicknesses = own.clone().map(|collider| collider.shape().ccd_thickness());
            copy.thickness = thicknesses.fold(f32::INFINITY, f32::min);
            if !rigid_body.is_dynamic() {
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
            if rigid_body.colliders().is_empty() {
                total = MassProperties::from_ball(1.0, 8.0);
            }
            total.set_mass(copy.body.usable_mass(), true);
            rigid_body.set_additional_mass_properties(total, true);
            rigid_body.recompute_mass_properties_from_colliders(colliders);
            copy.sent_mass = copy.body.mass;
        }
        for (handle, impulse) in self.torque_impulses.drain(..) {
            let rigid_body = &mut bodies[handle];
            rigid_body.apply_torque_impulse(impulse, true);
            rigid_body.set_angvel(usable_spin(rigid_body.angvel()), true);
        }
    }

    fn copy_back(&mut self, world: &mut Registry) {
        let (rigid_bodies, children) = (&self.rapier.bodies, &mut self.child_bodies);
        self.mirror.write(world, |mirror, bodies| {
            for (entity, mut transform, mut body, is_child, is_parent) in bodies {
                if body.kind != BodyKind::Dynamic {
                    continue;
                }
                let Some(copy) = mirror.bodies.get_mut(entity) else {
                    continue;
                };
                let Some(rigid_body) = copy.handle.and_then(|handle| rigid_bodies.get(handle))
                else {
                    continue;
                };
                let has_moved = read_motion(rigid_body, copy);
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
        children.sort_by_cached_key(|&entity| world.lineage(entity).count());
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

fn set_rest_thresholds(rigid_body: &mut RigidBody) {
    let rest = rigid_body.activation_mut();
    // Rapier compares half of the speed with this.
    rest.normalized_linear_threshold = RESTING_SPEED / 2.0 / PIXELS_PER_METRE;
    rest.angular_threshold = RESTING_SPIN;
}

fn usable_spin(spin: f32) -> f32 {
    finite(spin).clamp(-TOP_SPIN, TOP_SPIN)
}

fn send_motion(body: &Body, rigid_body: &mut RigidBody, delta: f32) {
    let velocity = body.velocity + body.pushes.force / body.usable_mass() * delta;
    rigid_body.set_linvel(vector(or_zero(velocity)), true);
    rigid_body.set_angvel(usable_spin(body.angular_velocity), true);
    rigid_body.set_gravity_scale(finite(body.gravity_scale), true);
    rigid_body.set_linear_damping(finite(body.damping).max(0.0));
    rigid_body.set_angular_damping(finite(body.angular_damping).max(0.0));
    rigid_body.lock_rotations(body.lock_rotation, true);
    rigid_body.enable_ccd(body.bullet);
}

/// Returns whether the body has moved.
#[inline]
fn read_motion(rigid_body: &RigidBody, copy: &mut BodyCopy) -> bool {
    let before = copy.place;
    let is_still = copy.body.angular_velocity == 0.0 && rigid_body.angvel() == 0.0;
    copy.place.position = to_vec2(rigid_body.translation());
    let has_turned = std::mem::replace(&mut copy.rapier_rotation, *rigid_body.rotation())
        != copy.rapier_rotation;
    if has_turned && !(is_still && copy.body.lock_rotation) {
        copy.place.rotation = angle(rigid_body.rotation());
    }
    copy.body.velocity = to_vec2(rigid_body.linvel());
    copy.body.angular_velocity = rigid_body.angvel();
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
    // Stores the position as rounded by the round trip, so that the next refresh does not see a
    // teleport.
    copy.place = world.global_transform(entity).unwrap_or(copy.place);
}
