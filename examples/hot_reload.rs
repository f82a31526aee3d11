//! Run this in a debug build, then edit and save `assets/hot_reload/orbit.toml`,
//! `assets/hot_reload/glow.wgsl` or `assets/hero.png`. Try a mistake too.

use njin::prelude::*;
use serde::Deserialize;
use std::f32::consts::TAU;

const SIZE: Vec2 = vec2(640.0, 400.0);

#[derive(Clone, Copy, Deserialize)]
struct Orbit {
    count: u8,
    radius: f32,
    turns_per_second: f32,
    scale: f32,
}

fn backdrop(ctx: &mut Context) -> Result {
    let glow = ctx.assets.shader("hot_reload/glow.wgsl")?;
    let sprite = Sprite::solid(SIZE, Color::WHITE).origin(Vec2::ZERO);
    ctx.world.spawn(sprite.shader(glow).layer(-1));
    Ok(())
}

fn heroes(ctx: &mut Context) -> Result {
    let orbit: Orbit = *ctx.assets.tuning("hot_reload/orbit.toml")?;
    let hero = Sprite::new(ctx.assets.texture("hero.png")?);
    for index in 0..orbit.count {
        let start = f32::from(index) / f32::from(orbit.count);
        let turns = start + ctx.time.elapsed() as f32 * orbit.turns_per_second;
        let mut place = Transform::IDENTITY;
        place.position = SIZE / 2.0 + Vec2::from_angle(turns * TAU) * orbit.radius;
        place.scale = Vec2::splat(orbit.scale);
        ctx.draw.sprite(hero, place);
    }
    Ok(())
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, backdrop);
    systems.add(Phase::Render, heroes);
}

fn main() -> Result {
    let config = Config::new("hot reload").size(SIZE.x as u32, SIZE.y as u32);
    njin::create(config)
        .register(Module::new("orbit", setup))
        .run()
}
