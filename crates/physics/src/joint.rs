//! Joints between two bodies.

use crate::body::finite;
use crate::mirror::Mirror;
use crate::shape::{in_range, or_zero, to_vec2, vector};
use njin_core::{Vec2, setters};
use njin_ecs::{Component, DetectChangesMut, Entity, Registry, Spawned, bevy_ecs};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The motion that a [`Joint`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum JointKind {
    /// None: the bodies stay as they were when joined.
    Weld,
    /// They turn about the anchor.
    Hinge,
    /// They slide along a line.
    Slider {
        /// The line's direction, in the space of `a`.
        axis: Vec2,
    },
    /// The anchors stay within a distance.
    Rope {
        /// In pixels.
        length: f32,
    },
    /// The anchors are pulled or pushed towards a distance.
    Spring {
        /// In pixels, at rest.
        length: f32,
        /// Force for each pixel of stretch.
        stiffness: f32,
        /// Force against each pixel a second of stretching.
        damping: f32,
    },
}

/// Ties two entities together while both have a [`Body`](crate::Body). It can be on either of
/// them or on an entity of its own, so a body can have any number.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// One body.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Where it holds `a`, in pixels from that entity along its axes.
    #[serde(default)]
    pub anchor_a: Vec2,
    /// Where it holds `b`. By default a rope or spring holds the entity's own position, and the
    /// others hold the point that `anchor_a` is at when they are joined.
    #[serde(default)]
    pub anchor_b: Option<Vec2>,
    /// The least and most angle of a hinge, or distance of a slider, from where it was joined.
    #[serde(default)]
    pub limits: Option<[f32; 2]>,
    /// The speed that a hinge or slider drives `b` at, in radians or pixels a second.
    #[serde(default)]
    pub motor: Option<f32>,
    /// Whether the two bodies still collide; not by default.
    #[serde(default)]
    pub collide: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) frame: Option<Frame>,
}

/// The joint's local frame on `b` when it was created, from which its limits are measured. A
/// [`Joint`] holds it only while it is being saved or loaded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    anchor: Vec2,
    /// The unit vector along its x axis.
    direction: Vec2,
}

impl Frame {
    fn of(pose: Pose) -> Self {
        Self {
            anchor: to_vec2(pose.translation),
            direction: Vec2::new(pose.rotation.cos(), pose.rotation.sin()),
        }
    }

    fn pose(self) -> Option<Pose> {
        let rotation = Rotation::from_cos_sin_unchecked(self.direction.x, self.direction.y);
        let is_usable = in_range(self.anchor) && self.direction.is_normalized();
        is_usable.then(|| Pose::from_parts(vector(self.anchor), rotation))
    }
}

impl Joint {
    /// A joint anchored at the position of `a`.
    pub fn new(kind: JointKind, a: Entity, b: Entity) -> Self {
        Self {
            kind,
            a,
            b,
            anchor_a: Vec2::ZERO,
            anchor_b: None,
            limits: None,
            motor: None,
            collide: false,
            frame: None,
        }
    }

    setters!(anchor_a: Vec2, anchor_b: Vec2 => Some(anchor_b));
    setters!(motor: f32 => Some(motor), collide: bool);

    /// Sets the field `limits`.
    #[must_use]
    pub fn limits(mut self, least: f32, most: f32) -> Self {
        self.limits = Some([least, most]);
        self
    }

    /// Whether `other` has the same kind, bodies and anchors, whatever its limits and motor.
    fn has_anchors_of(&self, other: &Self) -> bool {
        let grip = |j: &Self| (j.a, j.b, j.anchor_a, j.anchor_b, j.kind);
        grip(self) == grip(other)
    }

    /// The joint's local frame on each body, given the bodies' poses.
    fn frames(&self, a: &Pose, b: &Pose) -> [Pose; 2] {
        let usable = |at| vector(or_zero(at));
        let mut first = Pose::from_translation(usable(self.anchor_a));
        if let JointKind::Slider { axis } = self.kind {
            let axis = axis.normalize_or(Vec2::X);
            first.rotation = Rotation::from_cos_sin_unchecked(axis.x, axis.y);
        }
        let mut second = match self.kind {
            JointKind::Rope { .. } | JointKind::Spring { .. } => Pose::IDENTITY,
            _ => b.inv_mul(a) * first,
        };
        second.translation = self.anchor_b.map_or(second.translation, usable);
        [first, second]
    }

    fn build(&self, [first, second]: [Pose; 2]) -> GenericJoint {
        let size = |value: f32| finite(value).max(0.0);
        let (mut joint, free): (GenericJoint, _) = match self.kind {
            JointKind::Weld => (FixedJoint::new().into(), None),
            JointKind::Hinge => (RevoluteJoint::new().into(), Some(JointAxis::AngX)),
            JointKind::Slider { .. } => {
                (PrismaticJoint::new(Vector::X).into(), Some(JointAxis::LinX))
            }
            JointKind::Rope { length } => (RopeJoint::new(size(length).max(0.01)).into(), None),
            JointKind::Spring {
                length,
                stiffness,
                damping,
            } => {
                let spring = SpringJoint::new(size(length), size(stiffness), size(damping));
                (spring.into(), None)
            }
        };
        joint.set_local_frame1(first).set_local_frame2(second);
        joint.set_contacts_enabled(self.collide);
        if let (Some(axis), Some([a, b])) = (free, self.limits) {
            joint.set_limits(axis, [finite(a.min(b)), finite(a.max(b))]);
        }
        if let (Some(axis), Some(speed)) = (free, self.motor) {
            joint.set_motor_velocity(axis, finite(speed), MOTOR_FACTOR);
        }
        joint
    }
}

/// High enough that a motor is at its speed within a tick.
const MOTOR_FACTOR: f32 = 10_000.0;

#[derive(Clone)]
struct SimulatedJoint {
    joint: Joint,
    frames: [Pose; 2],
    handle: ImpulseJointHandle,
}

/// The joints that rapier has, by their entity's spawn order.
#[derive(Clone, Default)]
pub(crate) struct Joints {
    simulated: BTreeMap<u64, SimulatedJoint>,
    wanted: Vec<(u64, Joint, [RigidBodyHandle; 2])>,
    /// From a load to the next step, the joints that had been made before.
    resumed: BTreeMap<u64, (Joint, Frame)>,
}

impl Joints {
    /// The joint's local frame on `b`, or `None` if rapier has not created the joint yet.
    pub(crate) fn frame(&self, spawned: &Spawned, joint: &Joint) -> Option<Frame> {
        let simulated = self.simulated.get(&spawned.order());
        let simulated =
            simulated.map(|simulated| (simulated.joint, Frame::of(simulated.frames[1])));
        let (old, frame) = simulated.or_else(|| self.resumed.get(&spawned.order()).copied())?;
        old.has_anchors_of(joint).then_some(frame)
    }

    /// Keeps the frames of the joints that were loaded, and of the joints in `old` that survived
    /// the load.
    pub(crate) fn resume(&mut self, world: &mut Registry, old: &Self) {
        for (spawned, mut joint) in world.query::<(&Spawned, &mut Joint)>() {
            let loaded = joint.bypass_change_detection().frame.take();
            if let Some(frame) = loaded.or_else(|| old.frame(spawned, &joint)) {
                self.resumed.insert(spawned.order(), (*joint, frame));
            }
        }
    }

    pub(crate) fn sync(
        &mut self,
        world: &mut Registry,
        mirror: &Mirror,
        rapier: &mut PhysicsWorld,
    ) {
        let handle = |entity| mirror.bodies.get(entity)?.handle;
        for (spawned, mut joint) in world.query::<(&Spawned, &mut Joint)>() {
            joint.bypass_change_detection().frame = None;
            if let (Some(a), Some(b)) = (handle(joint.a), handle(joint.b))
                && a != b
            {
                self.wanted.push((spawned.order(), *joint, [a, b]));
            }
        }
        self.wanted.sort_unstable_by_key(|&(order, ..)| order);
        self.simulated.retain(|order, simulated| {
            let found = self
                .wanted
                .binary_search_by_key(order, |&(order, ..)| order);
            let holds = found.is_ok_and(|at| self.wanted[at].1.has_anchors_of(&simulated.joint));
            if !holds {
                rapier.remove_impulse_joint(simulated.handle);
            }
            holds && rapier.impulse_joints.contains(simulated.handle)
        });
        for (order, joint, [a, b]) in self.wanted.drain(..) {
            let simulated = self.simulated.entry(order).or_insert_with(|| {
                let mut frames =
                    joint.frames(rapier.bodies[a].position(), rapier.bodies[b].position());
                let resumed = self
                    .resumed
                    .get(&order)
                    .filter(|(old, _)| old.has_anchors_of(&joint));
                frames[1] = resumed
                    .and_then(|(_, frame)| frame.pose())
                    .unwrap_or(frames[1]);
                let handle = rapier.insert_impulse_joint(a, b, joint.build(frames));
                SimulatedJoint {
                    joint,
                    frames,
                    handle,
                }
            });
            if joint.motor.is_some_and(|speed| speed != 0.0) {
                // Otherwise rapier would put a slow wheel to sleep.
                rapier.wake_up(a, true);
                rapier.wake_up(b, true);
            }
            if std::mem::replace(&mut simulated.joint, joint) != joint
                && let Some(rapier_joint) = rapier.impulse_joints.get_mut(simulated.handle, true)
            {
                rapier_joint.data = joint.build(simulated.frames);
            }
        }
        self.resumed.clear();
    }
}
