//! What a snapshot and a restore cost, beside one tick of the same scene.
//!
//! cargo bench -p njin-server --features physics --bench snapshots

use njin_server::prelude::*;
use std::time::Instant;

#[derive(Component, Clone)]
struct Drift(Vec2);

#[derive(Component, Clone)]
struct Bullet;

/// The bodies keep jostling in a box. The other entities drift.
fn scene(entities: u32, bodies: u32, bullets_a_tick: usize) -> Result<Headless> {
    let rules = Module::new("rules", move |systems| {
        systems.snapshot_component::<Drift>();
        systems.snapshot_component::<Bullet>();
        systems.add(Phase::FixedUpdate, stir);
        systems.add(Phase::FixedUpdate, move |ctx| shoot(ctx, bullets_a_tick));
    });
    let mut game = njin_server::create(Config::new("snapshots"))
        .register(rules)
        .headless()?;
    let world = &mut game.context().world;
    let (sprite, width) = (Sprite::new(Texture::WHITE), (bodies / 10 * 14) as f32);
    world.spawn((
        Transform::at(width / 2.0, 20.0),
        Collider::rect(vec2(width + 80.0, 20.0)),
    ));
    for x in [-20.0, width + 20.0] {
        world.spawn((Transform::at(x, -500.0), Collider::rect(vec2(20.0, 1100.0))));
    }
    for index in 0..bodies {
        let at = Transform::at(
            (index / 10 * 14 + index % 2) as f32,
            (index % 10) as f32 * -14.0,
        );
        world.spawn((at, sprite, Body::dynamic(), Collider::circle(6.0)));
    }
    world.spawn_batch((bodies..entities).map(|_| (sprite, Drift(Vec2::ONE))));
    game.steps(120)?;
    Ok(game)
}

fn stir(ctx: &mut Context) {
    for mut body in ctx.world.query::<&mut Body>() {
        body.velocity += ctx.rng.direction() * 8.0;
    }
    for (mut at, drift) in ctx.world.query::<(&mut Transform, &Drift)>() {
        at.position += drift.0 * ctx.time.delta();
    }
}

/// Replaces some of fifty bullets, so that a restore has entities to take back and to bring back.
fn shoot(ctx: &mut Context, count: usize) {
    let all: Vec<_> = (ctx.world.query_filtered::<Entity, With<Bullet>>().iter()).collect();
    for _ in 0..count {
        if let Some(&old) = ctx.rng.pick(&all).filter(|_| all.len() >= 50) {
            ctx.world.despawn(old);
        }
        (ctx.world).spawn((Bullet, Sprite::new(Texture::WHITE), Drift(Vec2::X)));
    }
}

fn timed<T>(times: &mut Vec<f64>, act: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = act();
    times.push(start.elapsed().as_secs_f64() * 1e6);
    result
}

/// Medians in microseconds, of a tick and of a snapshot with its restore.
///
/// A restore leaves work to the next tick, so whatever the two ticks of a round take beyond two plain
/// ones counts too. So does freeing the snapshot, before that tick or, if it `is_kept`, after it.
fn measure(game: &mut Headless, is_kept: bool) -> Result<[f64; 2]> {
    let [mut ticks, mut rounds] = [const { Vec::new() }; 2];
    for _ in 0..300 {
        timed(&mut rounds, || {
            let snapshot = game.snapshot()?;
            game.step()?;
            game.restore(&snapshot)?;
            let _kept = is_kept.then_some(snapshot);
            game.step()
        })?;
        timed(&mut ticks, || game.step())?;
    }
    let [tick, round] = [ticks, rounds].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    Ok([tick, round - 2.0 * tick])
}

fn main() -> Result {
    println!("entities  bodies  bullets a tick  kept   tick µs  both µs  both / tick");
    for (entities, bodies) in [(1000, 200), (10_000, 200), (10_000, 2000)] {
        for (bullets, is_kept) in [(0, false), (5, false), (0, true)] {
            let [tick, both] = measure(&mut scene(entities, bodies, bullets)?, is_kept)?;
            let ratio = both / tick;
            println!(
                "{entities:8}  {bodies:6}  {bullets:14}  {is_kept:5}  {tick:7.0}  {both:7.0}  {ratio:11.2}"
            );
        }
    }
    Ok(())
}
