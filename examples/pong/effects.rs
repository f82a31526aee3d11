//! Trails, sparks, flashes and shakes. None of it affects the match.

use super::{
    GAME_OVER,
    ball::{self, Ball, Bounce, Goal, Hit},
    court::{self, Side},
    look,
    score::Score,
};
use njin::prelude::*;

/// Dots that a ball leaves in each tick: enough to merge into a streak.
const TRAIL_DOTS: u32 = 6;

/// A dot of light that drifts, shrinks and is gone.
#[derive(Component, Clone)]
struct Spark {
    velocity: Vec2,
    radius: f32,
    color: Color,
    life: Timer,
}

/// How far the camera swings, in world units.
#[derive(Clone, Default)]
struct Shake(f32);

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_component::<Spark>();
    systems.snapshot_state::<Shake>();
    systems.checksum_ignore_entities::<Spark>();
    systems.on_event(on_hit);
    systems.on_event(on_bounce);
    systems.on_event(on_goal);
    systems.add(Phase::FixedUpdate, leave_trail);
    systems
        .add(Phase::FixedUpdate, fireworks)
        .in_scene(GAME_OVER);
    systems.add(Phase::Update, move_sparks);
    systems.add(Phase::Update, fade_flashes);
    systems.add(Phase::Update, shake_camera);
    systems.add(Phase::Render, draw_sparks);
}

fn on_hit(ctx: &mut Context, hit: &Hit) {
    if let Some(mut sprite) = ctx.world.get_mut::<Sprite>(hit.paddle) {
        sprite.flash = 1.0;
    }
    burst(ctx, hit.position, hit.side.color(), 22, 320.0);
}

fn on_bounce(ctx: &mut Context, bounce: &Bounce) {
    burst(ctx, bounce.0, look::MUTED, 8, 160.0);
}

fn on_goal(ctx: &mut Context, goal: &Goal) {
    burst(ctx, goal.position, goal.scorer.color(), 90, 700.0);
    ctx.state.insert(Shake(9.0));
}

fn fireworks(ctx: &mut Context) {
    if let Some(winner) = ctx.state.get::<Score>().winner()
        && ctx.rng.chance(0.07)
    {
        let place = vec2(ctx.rng.range(-0.9..0.9), ctx.rng.range(-0.9..0.9)) * court::HALF;
        burst(ctx, place, winner.color(), 50, 300.0);
    }
}

fn burst(ctx: &mut Context, from: Vec2, color: Color, sparks: u32, speed: f32) {
    for _ in 0..sparks {
        // They lean towards the centre, so that few leave the court.
        let direction = ctx.rng.direction() - 0.6 * from / court::HALF;
        let velocity = direction * ctx.rng.range(0.2..1.0) * speed;
        let spark = Spark {
            velocity,
            radius: ctx.rng.range(2.0..4.5),
            color,
            life: Timer::once(ctx.rng.range(0.3..0.8)),
        };
        ctx.world.spawn((Transform::from(from), spark));
    }
}

fn leave_trail(ctx: &mut Context) {
    let tick = ctx.time.delta();
    for (transform, ball) in ctx
        .world
        .query_filtered::<(&Transform, &Ball), Without<ball::Countdown>>()
    {
        let last_hitter = Side::of(ball.velocity.x).other();
        for dot in 0..TRAIL_DOTS {
            let ago = tick * dot as f32 / TRAIL_DOTS as f32;
            let spark = Spark {
                velocity: Vec2::ZERO,
                radius: ball::RADIUS,
                color: last_hitter.color().alpha(0.14),
                life: Timer::once(0.35 - ago),
            };
            // An interpolated ball is drawn up to a tick behind, and its trail must not lead it.
            let position = transform.position - ball.velocity * (tick + ago);
            ctx.later.spawn((Transform::from(position), spark));
        }
    }
}

fn move_sparks(ctx: &mut Context) {
    let delta = ctx.time.delta();
    for (entity, mut transform, mut spark) in
        ctx.world.query::<(Entity, &mut Transform, &mut Spark)>()
    {
        transform.position += spark.velocity * delta;
        spark.velocity *= math::exp(-3.0 * delta);
        if spark.life.tick(delta) > 0 {
            ctx.later.despawn(entity);
        }
    }
}

fn fade_flashes(ctx: &mut Context) {
    for mut sprite in ctx.world.query::<&mut Sprite>() {
        sprite.flash = (sprite.flash - 4.0 * ctx.time.delta()).max(0.0);
    }
}

fn shake_camera(ctx: &mut Context) {
    let shake = ctx.state.get_or_default::<Shake>();
    shake.0 = (shake.0 - 25.0 * ctx.time.delta()).max(0.0);
    let time = ctx.time.elapsed_game() as f32;
    for mut transform in ctx.world.query_filtered::<&mut Transform, With<Camera>>() {
        transform.position = vec2(math::sin(time * 71.0), math::cos(time * 53.0)) * shake.0;
    }
}

fn draw_sparks(ctx: &mut Context) {
    for (transform, spark) in ctx.world.query::<(&Transform, &Spark)>() {
        let radius = spark.radius * (1.0 - spark.life.fraction());
        ctx.draw
            .circle(transform.position, radius, spark.color)
            .blend(Blend::Additive);
    }
}
