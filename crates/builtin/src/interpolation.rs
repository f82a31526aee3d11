use njin_app::Context;
use njin_core::Transform;
use njin_ecs::{
    ChildOf, Children, Component, DetectChangesMut, Entity, Or, Registry, With, bevy_ecs,
};
use std::f32::consts::{PI, TAU};

/// Draws an entity that moves in `FixedUpdate` between its last two ticks, so that it is smooth at
/// any frame rate. It is shown up to one tick behind, and so are its children. Cameras take it too.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Interpolated {
    previous: Option<Transform>,
    /// The true transform, while the blended one stands in for it.
    set_aside: Transform,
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

/// Gives each child the place it is drawn at, with blended transforms standing in meanwhile.
pub(crate) fn resolve_hierarchy(ctx: &mut Context) {
    type InAFamily = Or<(With<ChildOf>, With<Children>)>;
    let alpha = ctx.time.alpha();
    for (mut transform, mut motion) in ctx
        .world
        .query_filtered::<(&mut Transform, &mut Interpolated), InAFamily>()
    {
        motion.set_aside = *transform;
        *transform.bypass_change_detection() = motion.blend(*transform, alpha);
    }
    ctx.world.propagate_transforms();
    for (mut transform, motion) in ctx
        .world
        .query_filtered::<(&mut Transform, &Interpolated), InAFamily>()
    {
        *transform.bypass_change_detection() = motion.set_aside;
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

/// Where in the world an entity will be drawn, before the hierarchy is resolved. `scratch` is empty
/// between calls.
pub(crate) fn drawn_transform(
    world: &Registry,
    entity: Entity,
    alpha: f32,
    scratch: &mut Vec<Transform>,
) -> Option<Transform> {
    scratch.extend(lineage(world, entity).filter_map(|entity| {
        let local = *world.get::<Transform>(entity)?;
        let motion = world.get::<Interpolated>(entity);
        Some(motion.map_or(local, |motion| motion.blend(local, alpha)))
    }));
    scratch.drain(..).rev().reduce(Transform::then)
}

/// An entity and its ancestors, from it up.
pub(crate) fn lineage(world: &Registry, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| world.parent(entity))
}
