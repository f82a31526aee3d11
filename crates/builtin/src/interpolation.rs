use crate::drawn::Drawn;
use njin_app::Context;
use njin_core::Transform;
use njin_ecs::{Component, DetectChangesMut, Entity, Registry, bevy_ecs};
use std::f32::consts::{PI, TAU};

/// Draws an entity that moves in `FixedUpdate` between its last two ticks, so that it is smooth at
/// any frame rate. It is shown up to one tick behind, and so are its children. Cameras take it too.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform, Drawn)]
pub struct Interpolated {
    previous: Option<Transform>,
    teleports: u32,
}

impl Interpolated {
    /// Starts with no motion, so a new entity does not streak in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the entity at its `Transform` until the next tick. Call it when the entity jumps.
    pub fn teleport(&mut self) {
        self.previous = None;
        self.teleports = self.teleports.wrapping_add(1);
    }

    /// How often it has teleported. What draws a trail behind it starts afresh when this changes.
    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    /// Where an entity at `current` is drawn, given `ctx.time.alpha()`.
    #[inline]
    pub fn blend(&self, current: Transform, alpha: f32) -> Transform {
        let Some(previous) = self.previous else {
            return current;
        };
        let shortest_turn = (current.rotation - previous.rotation + PI).rem_euclid(TAU) - PI;
        // Mirroring is a switch, not a squash through nothing.
        let from_scale = previous.scale.copysign(current.scale);
        Transform {
            position: previous.position + (current.position - previous.position) * alpha,
            rotation: current.rotation - shortest_turn * (1.0 - alpha),
            scale: from_scale + (current.scale - from_scale) * alpha,
        }
    }
}

pub(crate) fn remember_transforms(ctx: &mut Context) {
    for (transform, mut motion) in ctx.world.query::<(&Transform, &mut Interpolated)>() {
        motion.previous = Some(*transform);
    }
}

/// Sets part of a transform outside the fixed ticks. That part is then drawn as set, since blending
/// it by tick would make it judder. `None` if there is no such transform.
pub(crate) fn set_between_ticks(
    world: &mut Registry,
    entity: Entity,
    set: impl Fn(&mut Transform),
) -> Option<()> {
    let mut transform = world.get_mut::<Transform>(entity)?;
    let mut changed = *transform;
    set(&mut changed);
    transform.set_if_neq(changed);
    if let Some(mut motion) = world.get_mut::<Interpolated>(entity)
        && let Some(previous) = &mut motion.previous
    {
        set(previous);
    }
    Some(())
}

/// Where an entity is in the world right now, between its last two ticks if it or an ancestor is
/// [`Interpolated`]. `alpha` is `ctx.time.alpha()`. To draw it, use [`drawn_at`](crate::drawn_at).
pub fn interpolated_transform(world: &Registry, entity: Entity, alpha: f32) -> Option<Transform> {
    world.global_transform_with(entity, |local, motion: &Interpolated| {
        motion.blend(local, alpha)
    })
}
