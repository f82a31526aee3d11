use crate::interpolation::{Interpolated, remember_transforms, resolve_hierarchy};
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{GlobalTransform, Spawned};
use njin_render::Camera;
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.camera", |systems| {
        // Also before the update, so that the cursor converts rightly in a scene's first frame.
        systems
            .add(Phase::PreUpdate, place_cameras())
            .named("place_cameras");
        systems.add(Phase::FixedUpdate, remember_transforms);
        systems.add(Phase::PreRender, resolve_hierarchy);
        systems
            .add(Phase::PreRender, place_cameras())
            .named("place_cameras");
    })
}

fn place_cameras() -> impl FnMut(&mut Context) {
    let mut cameras = Vec::new();
    move |ctx| {
        let alpha = ctx.time.alpha();
        let query = ctx.world.query::<(
            &Spawned,
            &Camera,
            &Transform,
            Option<&GlobalTransform>,
            Option<&Interpolated>,
        )>();
        cameras.extend(
            query
                .iter()
                .map(|(spawned, camera, local, global, interpolated)| {
                    let own = || interpolated.map_or(*local, |motion| motion.blend(*local, alpha));
                    (
                        spawned.order(),
                        global.map_or_else(own, GlobalTransform::get),
                        camera.clone(),
                    )
                }),
        );
        cameras.sort_unstable_by_key(|(age, ..)| *age);
        ctx.draw
            .set_cameras(cameras.drain(..).map(|(_, at, camera)| (at, camera)));
    }
}
