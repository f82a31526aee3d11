//! Crates and balls tumble down a slope past a pendulum. Space throws them up; F3 shows outlines.

use njin::ecs::{Solid, SolidGrid};
use njin::physics::{Body, Collider, CollisionEntered, Joint, JointKind};
use njin::prelude::*;

const CELL: f32 = 32.0;

fn spawn(ctx: &mut Context) {
    let mut ground = SolidGrid::new(Vec2::splat(CELL));
    for x in 0..20 {
        let top = if x == 19 { 6 } else { (8 + x).min(13) };
        (top..15).for_each(|y| ground.set(ivec2(x, y), Solid::Full));
        if x < 5 {
            ground.set(ivec2(x, top), Solid::slope(1.0, 0.0));
        }
    }
    (13..17).for_each(|x| ground.set(ivec2(x, 9), Solid::OneWay));
    ctx.world.spawn((Transform::IDENTITY, ground));

    for index in 0..30 {
        let at = Transform::at(
            30.0 + 19.0 * index as f32,
            200.0 - 25.0 * (index % 7) as f32,
        );
        let shape = match index % 3 {
            0 => Collider::circle(10.0).bounce(0.6),
            1 => Collider::capsule(8.0, 28.0),
            _ => Collider::rect(Vec2::splat(20.0)),
        };
        let look = Sprite::solid(Vec2::splat(12.0), Color::WHITE);
        ctx.world.spawn((at, Body::dynamic(), shape, look));
    }

    let hook = ctx
        .world
        .spawn((Transform::at(240.0, 200.0), Body::fixed()));
    let weight = (Body::dynamic().mass(20.0), Collider::circle(20.0));
    let weight = ctx.world.spawn((Transform::at(380.0, 230.0), weight));
    ctx.world.spawn(Joint::new(JointKind::Hinge, hook, weight));

    let paint = Collider::rect(vec2(80.0, 40.0)).sensor();
    ctx.world.spawn((Transform::at(220.0, 390.0), paint));
    ctx.state.get_mut::<njin::debug::Overlay>().set_shown(true);
}

fn throw(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::Space) {
        for mut body in ctx.world.query::<&mut Body>() {
            body.apply_impulse(vec2(0.0, -600.0));
        }
    }
}

fn paint(ctx: &mut Context, met: &CollisionEntered) {
    if met.sensor
        && let Some((entity, _)) = met.find(|entity| ctx.world.has::<Sprite>(entity))
        && let Some(mut sprite) = ctx.world.get_mut::<Sprite>(entity)
    {
        sprite.tint = Color::RED;
    }
}

fn main() -> Result {
    let toys = Module::new("toys", |systems| {
        systems.add(Phase::Startup, spawn);
        systems.add(Phase::FixedUpdate, throw);
        systems.on_event(paint);
    });
    njin::create(Config::new("physics").size(960, 480))
        .register(toys)
        .run()
}
