//! A scene and a prefab in TOML, under `assets/data`. Click to plant a tree; press R after
//! editing the scene to see the change.

use njin::data::{DataContext, DataSystems};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Serialize, Deserialize)]
struct Spin {
    speed: f32,
}

fn spin(ctx: &mut Context) {
    for (mut transform, spin) in ctx.world.query::<(&mut Transform, &Spin)>() {
        transform.rotation += spin.speed * ctx.time.delta();
    }
}

fn controls(ctx: &mut Context) -> Result {
    if ctx.input.just_pressed(MouseButton::Left)
        && let Some(cursor) = ctx.input.cursor()
    {
        let at = ctx.draw.screen_to_world(cursor);
        ctx.spawn_prefab("tree", Transform::from(at))?;
    }
    if ctx.input.just_pressed(Key::R) {
        ctx.scenes.restart();
    }
    Ok(())
}

fn setup(systems: &mut Systems) {
    systems.register_component::<Spin>("Spin");
    systems.add(Phase::Update, spin);
    systems.add(Phase::Update, controls);
}

fn main() -> Result {
    let config = Config::new("scene files")
        .size(640, 360)
        .assets("assets/data")
        .start_scene("garden");
    njin::create(config)
        .register(Module::new("garden", setup))
        .run()
}
