//! Draws `peers/light_scene.rs`, and prints one line of JSON. `benches/compare --lights` runs it.
//!
//! Extra switches: `--soft` softens the shadows, `--unseen N` adds so many lights out of view, and
//! `--wait current` keeps the rasteriser out of the CPU's time.

#![expect(unreachable_pub, reason = "the scenes are shared with the peer")]

#[path = "peers/light_scene.rs"]
mod light_scene;
mod measure;
#[path = "peers/scene.rs"]
mod scene;

use light_scene::{AMBIENT, FLOOR, INTENSITY, RADIUS};
use njin::prelude::*;
use scene::{HEIGHT, Scene, WIDTH};

#[derive(Component)]
struct Velocity([f32; 2]);

fn bounce(ctx: &mut Context) {
    for (mut at, mut velocity) in ctx.world.query::<(&mut Transform, &mut Velocity)>() {
        scene::step(at.position.as_mut(), &mut velocity.0);
    }
}

fn spawn(ctx: &mut Context, scene: Scene) -> Result {
    ctx.state
        .insert(Ambient::new(Color::WHITE).intensity(AMBIENT));
    for (centre, size) in light_scene::boxes() {
        (ctx.world).spawn((
            Transform::from(Vec2::from(centre)),
            Occluder::rect(size.into()),
        ));
    }
    let softness = if scene::flag("--soft") { 4.0 } else { 0.0 };
    let light = Light::point(RADIUS).intensity(INTENSITY).softness(softness);
    for (index, bunny) in scene.spawn().into_iter().enumerate() {
        let ([r, g, b], at) = (light_scene::color(index), Vec2::from(bunny.position));
        let light = light.color(Color::rgb(r, g, b));
        (ctx.world).spawn((Transform::from(at), light, Velocity(bunny.velocity)));
    }
    let unseen: u32 = scene::option("--unseen").map_or(Ok(0), |count| count.parse())?;
    let far = |index| (Transform::at(2000.0 + index as f32, 0.0), light);
    ctx.world.spawn_batch((0..unseen).map(far));
    Ok(())
}

fn main() -> Result {
    let scene = Scene::among(&["lights"]);
    let config = Config::new("lights").size(WIDTH, HEIGHT);
    let module = Module::new("bounce", |systems| _ = systems.add(Phase::Update, bounce));
    let app = njin::create(config.background(Color::rgb(FLOOR, FLOOR, FLOOR)));
    let mut game = app.register(module).headless()?;
    spawn(game.context(), scene)?;
    measure::measure(game, scene)
}
