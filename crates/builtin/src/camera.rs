//! Cameras that follow and shake.

mod follow;
mod shake;

pub use follow::Follow;
pub use shake::Shake;

use crate::interpolation::{Interpolated, remember_transforms, resolve_hierarchy};
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{ChildOf, Entity, GlobalTransform, Has, Spawned};
use njin_render::Camera;
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.camera", |systems| {
        // Also before the update, so that the cursor converts rightly in a scene's first frame.
        // This frame's ticks have yet to run, so it is the last frame's alpha that fits.
        let (mut cameras, mut last_alpha) = (Vec::new(), 0.0);
        let mut followers = follow::Followers::default();
        let place_as_last_drawn = move |ctx: &mut Context| {
            let alpha = std::mem::replace(&mut last_alpha, ctx.time.alpha());
            followers.place_new(ctx, alpha);
            place_cameras(ctx, alpha, &mut cameras);
        };
        systems
            .add(Phase::PreUpdate, place_as_last_drawn)
            .named("place_cameras");
        systems.add(Phase::FixedUpdate, remember_transforms);
        // Before the hierarchy, so that a camera's own children keep up with it.
        let mut followers = follow::Followers::default();
        let follow = move |ctx: &mut Context| followers.advance(ctx);
        systems
            .add(Phase::PreRender, follow)
            .named("follow_targets");
        systems.add(Phase::PreRender, shake::shake_cameras);
        systems.add(Phase::PreRender, resolve_hierarchy);
        let mut cameras = Vec::new();
        let place = move |ctx: &mut Context| place_cameras(ctx, ctx.time.alpha(), &mut cameras);
        systems.add(Phase::PreRender, place).named("place_cameras");
    })
}

struct Found {
    age: u64,
    entity: Entity,
    /// Missing for a child that the hierarchy has yet to place.
    at: Option<Transform>,
    camera: Camera,
    shake: Transform,
}

/// `scratch` is empty between calls, and kept so that they do not allocate.
fn place_cameras(ctx: &mut Context, alpha: f32, scratch: &mut Vec<Found>) {
    let cameras = ctx.world.query::<(
        (Entity, &Spawned, &Camera, Option<&Shake>),
        (&Transform, Option<&Interpolated>),
        (Has<ChildOf>, Option<&GlobalTransform>),
    )>();
    for ((entity, spawned, camera, shake), (local, motion), (is_child, global)) in cameras {
        let at = if is_child {
            global.map(GlobalTransform::get)
        } else {
            Some(motion.map_or(*local, |motion| motion.blend(*local, alpha)))
        };
        scratch.push(Found {
            age: spawned.order(),
            entity,
            at,
            camera: camera.clone(),
            shake: shake.map_or(Transform::IDENTITY, Shake::jolt),
        });
    }
    scratch.sort_unstable_by_key(|found| found.age);
    ctx.draw
        .set_shaken_cameras(scratch.drain(..).filter_map(|found| {
            let at = found
                .at
                .or_else(|| ctx.world.global_transform(found.entity));
            Some((at?, found.camera, found.shake))
        }));
}
