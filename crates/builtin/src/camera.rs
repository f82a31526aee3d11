//! Cameras that follow and shake.

mod follow;
mod forms;
mod pixel_snap;
mod scroll;
mod shake;
mod ticks;
mod watch;

pub use follow::Follow;
pub use shake::Shake;

use crate::interpolated_transform;
use crate::stages::{CAMERAS, SPRITES};
use njin_app::{Context, Module, SnapshotSystems};
use njin_core::{Transform, Vec2};
use njin_data::DataSystems;
use njin_ecs::{Entity, Spawned};
use njin_render::Camera;
use njin_schedule::Phase;

#[derive(Clone, Default)]
struct LastAlpha(f32);

pub(crate) fn module() -> Module {
    Module::new("njin.camera", |systems| {
        forms::register(systems);
        systems.snapshot_component::<Camera>();
        systems.snapshot_component::<Follow>();
        systems.snapshot_component::<Shake>();
        systems.snapshot_state::<LastAlpha>();
        systems.checksum_ignore_entities::<Camera>();
        njin_data::register_part::<follow::SavedFollow>(systems);
        // Also before the update, so that the cursor converts rightly in a scene's first frame.
        // This frame's ticks have yet to run, so it is the last frame's alpha that fits.
        let mut cameras = Vec::new();
        let mut followers = follow::Followers::default();
        let place_as_last_drawn = move |ctx: &mut Context| {
            let LastAlpha(last) = ctx.state.get_or_default();
            let alpha = std::mem::replace(last, ctx.time.alpha());
            followers.place_new(ctx, alpha);
            place_cameras(ctx, alpha, &mut cameras);
        };
        systems
            .add(Phase::PreUpdate, place_as_last_drawn)
            .named("place_cameras");
        let mut watcher = watch::TickWatcher::default();
        let before = move |ctx: &mut Context| watcher.before_tick(ctx);
        systems
            .add(Phase::FixedUpdate, before)
            .named("watch_targets");
        let mut watcher = watch::TickWatcher::default();
        let after = move |ctx: &mut Context| watcher.after_ticks(ctx);
        systems.add(Phase::Update, after).named("watch_targets");
        // Before the hierarchy, so that a camera's own children keep up with it.
        let mut followers = follow::Followers::default();
        let follow = move |ctx: &mut Context| followers.advance(ctx);
        systems
            .add(Phase::PreRender, follow)
            .named("follow_targets");
        systems.add(Phase::PreRender, shake::shake_cameras);
        let mut cameras = Vec::new();
        let place = move |ctx: &mut Context| place_cameras(ctx, ctx.time.alpha(), &mut cameras);
        systems
            .add(Phase::PreRender, place)
            .named("place_cameras")
            .in_stage(CAMERAS);
        systems
            .add(Phase::Render, pixel_snap::snap_to_pixels())
            .named("snap_to_pixels")
            .in_stage(SPRITES);
    })
}

struct Found {
    age: u64,
    entity: Entity,
    camera: Camera,
    /// From there to the whole pixel that its `Follow` chose.
    shift: Vec2,
    shake: Transform,
}

/// `scratch` is empty between calls, and kept so that they do not allocate.
fn place_cameras(ctx: &mut Context, alpha: f32, scratch: &mut Vec<Found>) {
    let cameras =
        (ctx.world).query::<(Entity, &Spawned, &Camera, Option<&Shake>, Option<&Follow>)>();
    for (entity, spawned, camera, shake, follow) in cameras {
        let scroll = follow.and_then(Follow::scroll);
        scratch.push(Found {
            age: spawned.order(),
            entity,
            camera: camera.clone(),
            shift: scroll.map_or(Vec2::ZERO, |scroll| scroll.camera_shift()),
            shake: shake.map_or(Transform::IDENTITY, Shake::jolt),
        });
    }
    scratch.sort_unstable_by_key(|found| found.age);
    ctx.draw
        .set_shaken_cameras(scratch.drain(..).filter_map(|found| {
            let mut at = interpolated_transform(&ctx.world, found.entity, alpha)?;
            at.position += found.shift;
            Some((at, found.camera, found.shake))
        }));
}
