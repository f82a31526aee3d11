//! Records a scripted game, replays it, then replays it with gravity changed.
//!
//! With the argument `play` it opens a window instead, where Space throws a ball. Try that with
//! `NJIN_RECORD=mine.replay`, and then with `NJIN_REPLAY=mine.replay`.

use njin::prelude::*;
use njin::replay::{Replay, ReplayApp};
use serde::{Deserialize, Serialize};

const GRAVITY: f32 = 600.0;
const FLOOR: f32 = 340.0;

#[derive(Component, Serialize, Deserialize)]
struct Velocity(Vec2);

fn throw(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::Space) {
        let speed = vec2(ctx.rng.range(40.0..160.0), ctx.rng.range(-600.0..-350.0));
        let ball = Sprite::solid(vec2(16.0, 16.0), Color::hsv(ctx.rng.f32(), 0.6, 1.0));
        ctx.world
            .spawn((Transform::at(20.0, FLOOR), ball, Velocity(speed)));
    }
}

fn fall(ctx: &mut Context, gravity: f32) {
    for (mut at, mut velocity) in ctx.world.query::<(&mut Transform, &mut Velocity)>() {
        velocity.0.y += gravity * ctx.time.delta();
        at.position += velocity.0 * ctx.time.delta();
        if at.position.y > FLOOR {
            at.position.y = FLOOR;
            velocity.0 *= vec2(0.8, -0.7);
        }
    }
}

fn game(gravity: f32) -> App {
    let balls = Module::new("balls", move |systems| {
        // Naming a component makes replays compare it.
        systems.register_component::<Velocity>("Velocity");
        systems.add(Phase::Update, throw);
        systems
            .add(Phase::FixedUpdate, move |ctx: &mut Context| {
                fall(ctx, gravity)
            })
            .named("fall");
    });
    njin::create(Config::new("replay").size(640, 360)).register(balls)
}

fn main() -> Result {
    if std::env::args().nth(1).as_deref() == Some("play") {
        return game(GRAVITY).run();
    }
    let path = std::env::temp_dir().join(format!("njin-balls-{}.replay", std::process::id()));
    let mut live = game(GRAVITY).record(&path).headless()?;
    for _ in 0..10 {
        live.steps(20)?;
        live.press(Key::Space);
        live.release(Key::Space);
    }
    let picture = live.screenshot()?;
    live.finish()?;

    let (replay, bytes) = (Replay::open(&path)?, std::fs::metadata(&path)?.len());
    std::fs::remove_file(path)?;
    println!("Recorded {} frames in {bytes} bytes.", replay.frames());
    let same = replay.play(game(GRAVITY))?.screenshot()? == picture;
    println!("The replay ends on the same picture: {same}.");
    if let Err(divergence) = replay.play(game(GRAVITY + 1.0)) {
        println!("With more gravity, {divergence}");
    }
    Ok(())
}

#[cfg(test)]
#[path = "released/replay.rs"]
mod released;
