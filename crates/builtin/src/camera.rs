//! Cameras that follow and shake.

mod follow;
mod scroll;
mod shake;
mod steady;
mod ticks;

pub use follow::Follow;
pub use shake::Shake;
pub(crate) use steady::Steadied;

use crate::interpolation::{Interpolated, remember_transforms, resolve_hierarchy};
use njin_app::{Context, Module};
use njin_core::{Transform, Vec2};
use njin_ecs::{ChildOf, Entity, GlobalTransform, Has, Spawned};
use njin_render::Camera;
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.camera", |systems| {
        njin_data::register_part::<follow::SavedFollow>(systems);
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
        let mut watcher = ticks::TickWatcher::default();
        let before = move |ctx: &mut Context| watcher.before_tick(ctx);
        systems
            .add(Phase::FixedUpdate, before)
            .named("watch_targets");
        let mut watcher = ticks::TickWatcher::default();
        let after = move |ctx: &mut Context| watcher.after_ticks(ctx);
        systems.add(Phase::Update, after).named("watch_targets");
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
    /// From there to the whole pixel that its `Follow` chose.
    shift: Vec2,
    shake: Transform,
}

/// `scratch` is empty between calls, and kept so that they do not allocate.
fn place_cameras(ctx: &mut Context, alpha: f32, scratch: &mut Vec<Found>) {
    let cameras = ctx.world.query::<(
        (Entity, &Spawned, &Camera, Option<&Shake>),
        (&Transform, Option<&Interpolated>, Option<&Follow>),
        (Has<ChildOf>, Option<&GlobalTransform>),
    )>();
    for ((entity, spawned, camera, shake), (local, motion, follow), (is_child, global)) in cameras {
        let scroll = follow.and_then(Follow::scroll);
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
            shift: scroll.map_or(Vec2::ZERO, |scroll| scroll.camera_shift()),
            shake: shake.map_or(Transform::IDENTITY, Shake::jolt),
        });
    }
    scratch.sort_unstable_by_key(|found| found.age);
    ctx.draw
        .set_shaken_cameras(scratch.drain(..).filter_map(|found| {
            let mut at = found
                .at
                .or_else(|| ctx.world.global_transform(found.entity))?;
            at.position += found.shift;
            Some((at, found.camera, found.shake))
        }));
}
