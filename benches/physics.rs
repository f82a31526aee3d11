//! A whole njin frame of one tick with 2,000 moving bodies, against rapier's bare step.
//!
//! Prints one line of JSON.

use njin::physics::{Body, Collider, Physics};
use njin::prelude::*;
use rapier2d::prelude as rapier;
use std::time::Instant;

const BODIES: usize = 2_000;
const ROUNDS: usize = 601;
const RADIUS: f32 = 4.0;

/// Balls bounce for ever in a square room, `spacing` pixels apart at first. Returns the median
/// seconds of njin and rapier, which take turns so that noise falls on both.
fn compare(spacing: f32) -> Result<[f64; 2]> {
    let mut game = njin::create(Config::new("physics")).headless()?;
    let ctx = game.context();
    ctx.state.get_mut::<Physics>().set_gravity(Vec2::ZERO);
    let mut bare = rapier::PhysicsWorld::new();
    bare.gravity = rapier::Vector::ZERO;
    bare.integration_parameters.length_unit = 32.0;
    let vector = |v: Vec2| rapier::Vector::new(v.x, v.y);

    let half = spacing * 23.0;
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let at = side * half * 2.0;
        let wall = Collider::rect(Vec2::splat(half * 2.0));
        ctx.world
            .spawn((Transform::from(at), wall.bounce(1.0).friction(0.0)));
        let wall = rapier::ColliderBuilder::cuboid(half, half).translation(vector(at));
        bare.insert_collider(wall.restitution(1.0).friction(0.0), None);
    }
    for index in 0..BODIES {
        let at = (vec2((index % 45) as f32, (index / 45) as f32) - 22.0) * spacing;
        let velocity = Vec2::from_angle(index as f32 * 2.4) * 60.0;
        let ball = Collider::circle(RADIUS).bounce(1.0).friction(0.0);
        ctx.world.spawn((
            Transform::from(at),
            Body::dynamic().velocity(velocity),
            ball,
        ));
        let body = rapier::RigidBodyBuilder::dynamic().translation(vector(at));
        let ball = rapier::ColliderBuilder::ball(RADIUS).mass(1.0);
        bare.insert(
            body.linvel(vector(velocity)),
            ball.restitution(1.0).friction(0.0),
        );
    }

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let start = Instant::now();
        game.step()?;
        let middle = Instant::now();
        bare.step();
        times[1].push(middle.elapsed().as_secs_f64());
        times[0].push((middle - start).as_secs_f64());
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

fn main() -> Result {
    let ([crowded, crowded_bare], [sparse, sparse_bare]) = (compare(10.0)?, compare(24.0)?);
    println!(
        r#"{{"crowded":{:.3},"crowded_rapier_ms":{:.3},"sparse":{:.3},"sparse_rapier_ms":{:.3}}}"#,
        crowded / crowded_bare,
        crowded_bare * 1e3,
        sparse / sparse_bare,
        sparse_bare * 1e3,
    );
    Ok(())
}
