//! What 100,000 live particles cost against as many moving sprites: a whole frame's work on the
//! CPU, up to the instances that the GPU would be sent.
//!
//! Prints one line of JSON.

use njin::prelude::*;
use std::time::Instant;

const LIVE: u32 = 100_000;
const ROUNDS: usize = 301;
/// Long enough for the emitters to reach their steady count.
const WARM_UP: u32 = 300;
const LIFETIME: f32 = 4.0;
const SCREEN: Vec2 = vec2(1280.0, 720.0);
/// Nothing leaves the screen, so nothing is culled.
const FIELD: Vec2 = vec2(1000.0, 400.0);
const SPEED: f32 = 10.0;

#[derive(Component)]
struct Velocity(Vec2);

fn movement(ctx: &mut Context) {
    let delta = ctx.time.delta();
    for (mut transform, velocity) in ctx.world.query::<(&mut Transform, &Velocity)>() {
        transform.position += velocity.0 * delta;
    }
}

fn empty_game() -> Result<(Headless, Texture)> {
    let config = Config::new("particles").size(SCREEN.x as u32, SCREEN.y as u32);
    let module = Module::new("movement", |systems| {
        systems.add(Phase::Update, movement);
    });
    let mut game = njin::create(config).register(module).headless()?;
    let (graphics, image) = (
        &game.context().assets.graphics,
        Image::filled(4, 4, Color::WHITE),
    );
    let texture = graphics.add_texture(image, TextureOptions::new())?;
    Ok((game, texture))
}

fn sprites() -> Result<Headless> {
    let (mut game, texture) = empty_game()?;
    let mut rng = Rng::new(1);
    game.context().world.spawn_batch((0..LIVE).map(|_| {
        let at = SCREEN / 2.0 + (vec2(rng.f32(), rng.f32()) - 0.5) * FIELD;
        let velocity = Velocity(rng.direction() * SPEED);
        (Transform::at(at.x, at.y), Sprite::new(texture), velocity)
    }));
    Ok(game)
}

/// Unlike the sprites, these are born and die all the time, fall, spin, shrink and change colour.
fn particles(emitters: u32) -> Result<Headless> {
    let (mut game, texture) = empty_game()?;
    let effect = ParticleEffect::default()
        .rate((LIVE / emitters) as f32 / LIFETIME)
        .lifetime(LIFETIME - 0.5..LIFETIME + 0.5)
        .limit(2 * LIVE)
        .area(SpawnArea::Rect(FIELD))
        .speed(SPEED)
        .gravity(vec2(0.0, 4.0))
        .drag(0.1)
        .spin(-1.0..1.0)
        .size([4.0, 6.0, 2.0])
        .color([Color::WHITE, Color::ORANGE, Color::RED.alpha(0.0)])
        .texture(texture);
    let emitter = (
        Transform::at(SCREEN.x / 2.0, SCREEN.y / 2.0),
        Emitter::new(effect),
    );
    game.context()
        .world
        .spawn_batch((0..emitters).map(|_| emitter));
    Ok(game)
}

fn main() -> Result {
    let mut games = [sprites()?, particles(1)?, particles(100)?, particles(1000)?];
    for game in &mut games {
        game.steps(WARM_UP)?;
    }
    // They take turns, so that noise falls on all.
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            let start = Instant::now();
            game.step()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let [sprites, rest @ ..] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    let [one, hundred, thousand] = rest.map(|time| time / sprites);
    let [_, live @ ..] = games.map(|mut game| game.context().state.get::<Particles>().len());
    println!(
        r#"{{"sprites_ms":{sprites:.3},"ratio_1_emitter":{one:.3},"ratio_100_emitters":{hundred:.3},"ratio_1000_emitters":{thousand:.3},"live":{live:?}}}"#
    );
    Ok(())
}
