//! A sprite that moves, and a line of text.

use njin::prelude::*;

#[derive(Component)]
struct Velocity(Vec2);

fn spawn(ctx: &mut Context) -> Result {
    let hero = ctx.assets.texture("hero.png")?; // cached by path
    ctx.world.spawn((
        Transform::at(100.0, 80.0),
        Sprite::new(hero),
        Velocity(vec2(50.0, 0.0)),
    ));
    info!("ready");
    Ok(())
}

fn movement(ctx: &mut Context) {
    for (mut transform, velocity) in ctx.world.query::<(&mut Transform, &Velocity)>() {
        transform.position += velocity.0 * ctx.time.delta();
    }
}

fn hud(ctx: &mut Context) {
    ctx.draw
        .rect(Rect::new(0.0, 0.0, 200.0, 32.0), Color::rgb8(20, 20, 40));
    ctx.draw
        .text("Xin chào", vec2(8.0, 6.0))
        .size(18.0)
        .color(Color::WHITE);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, spawn);
    systems.add(Phase::Update, movement);
    systems.add(Phase::PostRender, hud);
}

fn main() -> Result {
    let config = Config::new("hello").size(800, 600).target_fps(60.0);
    njin::create(config)
        .register(Module::new("hello", setup))
        .run()
}
