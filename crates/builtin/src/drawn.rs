//! Where an entity is drawn, and whether it is.

use njin_core::Transform;
use njin_ecs::{ChildOf, Children, Component, Dormant, Entity, Registry, bevy_ecs};

/// Hides an entity and its descendants: their sprites, text, tilemaps, backdrops and particles. They go on
/// moving and colliding. `Sprite::visible` hides one sprite alone.
///
/// ```
/// # use {njin_builtin::{Hidden, is_hidden}, njin_ecs::{ChildOf, Registry}};
/// # let mut world = Registry::new();
/// let ghost = world.spawn(Hidden);
/// let lantern = world.spawn(ChildOf(ghost));
/// assert!(is_hidden(&world, lantern));
/// world.remove::<Hidden>(ghost);
/// assert!(!is_hidden(&world, lantern));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;

/// Whether an entity or one of its ancestors is [`Hidden`], or it is in a hidden scene.
pub fn is_hidden(world: &Registry, entity: Entity) -> bool {
    world.has::<Dormant>(entity) || world.lineage(entity).any(|it| world.has::<Hidden>(it))
}

/// Where an entity is drawn in this frame, in the world. That takes in its parents, interpolation and
/// a camera's pixel snap. `None` if it is hidden or has no place. Ask in `Render` or `PostRender`.
pub fn drawn_at(world: &Registry, entity: Entity) -> Option<Transform> {
    match world.get::<Drawn>(entity) {
        _ if world.has::<Hidden>(entity) || world.has::<Dormant>(entity) => None,
        Some(drawn) => drawn.0,
        None => world.get(entity).copied(),
    }
}

/// Where an entity is drawn, or `None` if it is not. Most roots are drawn at their `Transform` and
/// have none, so they cost nothing here.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Drawn(pub(crate) Option<Transform>);

/// Changes where `roots` and their descendants are drawn, and empties `roots`. It leaves out a skipped
/// or hidden entity with its descendants. Of a root without a [`Drawn`], it changes only the descendants.
pub(crate) fn adjust_families(
    world: &mut Registry,
    roots: &mut Vec<Entity>,
    is_skipped: impl Fn(Entity) -> bool,
    adjust: impl Fn(Transform) -> Option<Transform>,
) {
    while let Some(entity) = roots.pop() {
        let is_child = world.has::<ChildOf>(entity);
        match world.get_mut::<Drawn>(entity) {
            _ if is_skipped(entity) => continue,
            Some(drawn) if drawn.0.is_none() && is_child => continue,
            Some(mut drawn) => drawn.0 = drawn.0.and_then(&adjust),
            None => {}
        }
        roots.extend(world.get::<Children>(entity).into_iter().flatten());
    }
}
