//! Lends the main camera to a sequence.
//!
//! A camera that follows is pointed at the sequence's own entity, which the sequence then moves.
//! So its bounds and its smoothing still hold, and the game's rules never depend on where it is.

use super::Sequence;
use njin_builtin::{Interpolated, camera::Follow};
use njin_core::{Transform, Vec2};
use njin_ecs::{Entity, Registry, Spawned};
use njin_render::Camera;

fn main_camera(world: &mut Registry) -> Option<Entity> {
    let cameras = world.query::<(Entity, &Camera, &Spawned)>().into_iter();
    let shown = cameras.filter(|(_, camera, _)| camera.active && camera.target.is_none());
    Some(
        shown
            .min_by_key(|(_, camera, age)| (camera.order, age.order()))?
            .0,
    )
}

impl Sequence {
    /// The entity to move in order to move the camera. `own` has this sequence.
    pub(super) fn take_camera(&mut self, world: &mut Registry, own: Entity) -> Option<Entity> {
        let camera = main_camera(world)?;
        let Some(target) = world.get::<Follow>(camera).map(|follow| follow.target) else {
            return Some(camera);
        };
        if self.followed.is_none() {
            let start = Transform::from(position_of(world, target).unwrap_or_default());
            world.insert(own, (start, Interpolated::new()));
            // Another sequence may have the camera, and may end first.
            let lent = world
                .get::<Sequence>(target)
                .and_then(|other| other.followed);
            self.followed = lent.or(Some(target));
        }
        self.hold_camera(world, own);
        Some(own)
    }

    /// In every tick, since a load makes the camera anew.
    pub(super) fn hold_camera(&self, world: &mut Registry, own: Entity) {
        if self.followed.is_some() {
            aim(world, own, self.is_skipping);
        }
    }

    pub(super) fn return_camera(&mut self, world: &mut Registry) {
        if let Some(target) = self.followed.take() {
            aim(world, target, self.is_skipping);
        }
    }
}

fn aim(world: &mut Registry, target: Entity, snaps: bool) {
    if let Some(mut follow) = main_camera(world).and_then(|it| world.get_mut::<Follow>(it)) {
        follow.target = target;
        if snaps {
            follow.snap();
        }
    }
}

pub(super) fn position_of(world: &Registry, entity: Entity) -> Option<Vec2> {
    Some(world.global_transform(entity)?.position)
}
