//! Two players and a spectator play at random in real time, over a bad link on loopback. A desync, or
//! any other end of the match, is an error.
//!
//! cargo bench -p njin-server --features net,physics --bench online -- MINUTES

use njin_server::prelude::*;
use std::time::Instant;

#[derive(Component, Clone)]
struct Player(usize);

fn rules(systems: &mut Systems) {
    systems.snapshot_component::<Player>();
    systems.add(Phase::Startup, |ctx| {
        ctx.input.add_axis2("move").arrows();
        ctx.input.add_action("throw").bind(Key::Space);
    });
    systems.on_enter("pit", dig_pit);
    systems.before_step(play);
}

fn ball(at: Vec2, radius: f32) -> impl Bundle {
    let shape = Collider::circle(radius).bounce(0.5);
    (Transform::from(at), Body::dynamic(), shape)
}

fn dig_pit(ctx: &mut Context) {
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        (ctx.world).spawn((
            Transform::from(side * 400.0),
            Collider::rect(Vec2::splat(400.0)),
        ));
    }
    for player in [1, 2] {
        (ctx.world).spawn((ball(vec2(player as f32 * 40.0, 0.0), 16.0), Player(player)));
    }
}

/// A throw adds a ball, and past fifty takes one away.
fn play(ctx: &mut Context) {
    for (mut body, player) in ctx.world.query::<(&mut Body, &Player)>() {
        body.velocity += ctx.input.player(player.0).axis2("move") * 30.0;
    }
    if ctx.input.just_pressed("throw") {
        let balls = ctx
            .world
            .query_filtered::<Entity, (With<Body>, Without<Player>)>();
        let balls: Vec<_> = balls.iter().collect();
        if let Some(&old) = ctx.rng.pick(&balls).filter(|_| balls.len() >= 50) {
            ctx.world.despawn(old);
        }
        ctx.world.spawn(ball(ctx.rng.direction() * 100.0, 8.0));
    }
}

fn main() -> Result {
    let minutes = std::env::args()
        .find_map(|it| it.parse().ok())
        .unwrap_or(30);
    let [first, second, third] = Match::loopback()?;
    let mut games = Vec::new();
    for settings in [first.seat(1), second.seat(2), third.spectate()] {
        let (latency, jitter) = (Duration::from_millis(150), Duration::from_millis(30));
        let settings = settings.spectators(1).simulate_lag(latency, jitter, 0.1);
        let app = njin_server::create(Config::new("online").start_scene("pit"));
        games.push(
            app.register(Module::new("rules", rules))
                .online(settings)
                .headless()?,
        );
    }
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
    let (mut rng, tick) = (Rng::new(1), Duration::from_secs(1) / 60);
    let (start, frames) = (Instant::now(), minutes * 3600);
    for frame in 0..frames {
        std::thread::sleep((tick * frame).saturating_sub(start.elapsed()));
        for game in &mut games {
            match rng.pick(&keys).filter(|_| rng.chance(0.2)) {
                Some(&key) if game.context().input.local().is_down(key) => game.release(key),
                Some(&key) => game.press(key),
                None => {}
            }
            game.step()?;
            if let Some(ending) = game.context().state.get::<Net>().ending() {
                return Err(format!("after {:?}: {ending}", start.elapsed()).into());
            }
        }
    }
    println!("{frames} frames were due, in {:.0?}", start.elapsed());
    for game in &mut games {
        let (ran, net) = (
            game.context().time.frame(),
            game.context().state.get::<Net>(),
        );
        let (player, ping) = (net.local_player(), net.ping());
        let (checked, again) = (net.checked_frame(), net.repeated_frames());
        println!(
            "player {player:?}: ran {ran}, checked {checked}, ran again {again}, ping {ping:?}"
        );
    }
    Ok(())
}
