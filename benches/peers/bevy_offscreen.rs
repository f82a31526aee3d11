//! A Bevy app that draws to an offscreen image, with pipelined rendering.

use crate::scene::{self, HEIGHT, Scene, Timer, WIDTH};
use bevy::{
    app::{PluginGroupBuilder, PluginsState},
    camera::RenderTarget,
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        render_resource::{PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
};

pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub fn plugins() -> PluginGroupBuilder {
    DefaultPlugins
        .set(ImagePlugin::default_nearest())
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
}

/// Spawns a camera with `extras`, lets `spawn` fill the world, and reports the frames' times.
pub fn measure(mut app: App, scene: Scene, extras: impl Bundle, spawn: fn(&mut World, Scene)) {
    app.sub_app_mut(RenderApp)
        .add_systems(Render, await_previous_frame.in_set(RenderSystems::Cleanup));
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    println!(
        "device: {}",
        app.world().resource::<RenderAdapterInfo>().name
    );

    let target = spawn_camera(app.world_mut(), extras);
    spawn(app.world_mut(), scene);
    let mut timer = Timer::new(scene);
    while timer.running() {
        app.update();
        timer.end_frame();
    }

    if let Some(path) = scene::option("--screenshot") {
        let save = move |shot: On<ScreenshotCaptured>| {
            scene::save_ppm(&path, shot.image.data.as_ref().unwrap());
        };
        let request = Screenshot::image(target);
        app.world_mut().spawn(request).observe(save);
        (0..10).for_each(|_| app.update());
    }
    timer.report("bevy");
}

fn spawn_camera(world: &mut World, extras: impl Bundle) -> Handle<Image> {
    let target = world.add_asset(Image::new_target_texture(WIDTH, HEIGHT, FORMAT, None));
    world.spawn((
        Camera2d,
        RenderTarget::Image(target.clone().into()),
        Transform::from_xyz(WIDTH as f32 / 2.0, HEIGHT as f32 / -2.0, 0.0),
        Msaa::Off,
        Tonemapping::None,
        extras,
    ));
    target
}

/// Keeps the GPU at most one frame behind, as a swap chain would.
fn await_previous_frame(
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut previous: Local<Option<PollType>>,
) {
    let current = PollType::Wait {
        submission_index: Some(queue.submit([])),
        timeout: None,
    };
    if let Some(wait) = previous.replace(current) {
        device.poll(wait).unwrap();
    }
}
