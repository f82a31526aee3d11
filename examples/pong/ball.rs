//! The ball: serves, flight and bounces. It tells the rest of the game through events.

use super::{
    PLAY, TITLE,
    court::{self, Side},
    look::{self, Art},
    paddle::{self, Paddle},
};
use njin::prelude::*;

pub(crate) const RADIUS: f32 = 9.0;
pub(crate) const SERVE_SPEED: f32 = 420.0;
const SPEED_UP: f32 = 1.07;
const TOP_SPEED: f32 = 1050.0;
/// In radians, off the very tip of a paddle.
const STEEPEST: f32 = 0.95;
/// In seconds, for each number of the countdown.
const BEAT: f32 = 0.5;

#[derive(Clone)]
pub(crate) struct ServeSpeed(pub(crate) f32);

#[derive(Component, Clone)]
pub(crate) struct Ball {
    pub(crate) velocity: Vec2,
}

/// Holds a ball on the centre spot until it is served.
#[derive(Component, Clone)]
pub(crate) struct Countdown {
    pub(crate) count: u32,
    pub(crate) beat: Timer,
}

/// The countdown has reached this number. At 0 the ball is served.
#[derive(Clone)]
pub(crate) struct Counted(pub(crate) u32);

/// A paddle has returned the ball.
pub(crate) struct Hit {
    pub(crate) paddle: Entity,
    pub(crate) side: Side,
    pub(crate) position: Vec2,
}

/// The ball has met a wall here.
pub(crate) struct Bounce(pub(crate) Vec2);

/// The ball has left the court.
pub(crate) struct Goal {
    pub(crate) scorer: Side,
    pub(crate) position: Vec2,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_component::<Ball>();
    systems.snapshot_component::<Countdown>();
    systems.snapshot_state::<ServeSpeed>();
    systems.snapshot_event::<Counted>();
    systems.add(Phase::Startup, |ctx| {
        ctx.state.insert(ServeSpeed(SERVE_SPEED))
    });
    for scene in [TITLE, PLAY] {
        systems.on_enter(scene, |ctx| serve_to(ctx, Side::Left));
    }
    // These run in the order added.
    systems.add(Phase::FixedUpdate, count_down);
    systems.add(Phase::FixedUpdate, fly);
    systems.add(Phase::FixedUpdate, bounce_off_paddles);
    systems.add(Phase::FixedUpdate, bounce_off_walls);
    systems.add(Phase::FixedUpdate, leave_court);
}

/// Puts a new ball on the centre spot.
pub(crate) fn serve_to(ctx: &mut Context, receiver: Side) {
    let direction = Vec2::from_angle(ctx.rng.range(-0.4..0.4)) * receiver.sign();
    let count = 3;
    ctx.world.spawn((
        Ball {
            velocity: direction * ctx.state.get::<ServeSpeed>().0,
        },
        Countdown {
            count,
            beat: Timer::repeating(BEAT),
        },
        Sprite::new(ctx.state.get::<Art>().ball).tint(look::BRIGHT),
        look::art_at(0.0, 0.0),
        Interpolated::new(),
    ));
    ctx.events.enqueue(Counted(count));
}

fn count_down(ctx: &mut Context) {
    for (entity, mut countdown) in ctx.world.query::<(Entity, &mut Countdown)>() {
        if countdown.beat.tick(ctx.time.delta()) > 0 {
            countdown.count -= 1;
            ctx.events.enqueue(Counted(countdown.count));
            if countdown.count == 0 {
                ctx.later.remove::<Countdown>(entity);
            }
        }
    }
}

fn fly(ctx: &mut Context) {
    for (mut transform, ball) in ctx
        .world
        .query_filtered::<(&mut Transform, &Ball), Without<Countdown>>()
    {
        transform.position += ball.velocity * ctx.time.delta();
    }
}

fn bounce_off_paddles(ctx: &mut Context) {
    // Where the ball's centre is when it touches a paddle's face, and a paddle's tip.
    let face = paddle::DISTANCE - paddle::SIZE.x / 2.0 - RADIUS;
    let tip = paddle::SIZE.y / 2.0 + RADIUS;

    let (mut balls, paddles) = ctx.world.queries::<(
        Query<(&mut Transform, &mut Ball)>,
        Query<(Entity, &Transform, &Paddle), Without<Ball>>,
    )>();
    for (mut transform, mut ball) in &mut balls {
        for (entity, paddle_at, &Paddle { side, .. }) in &paddles {
            // The whole of this tick's path counts, so a fast ball cannot jump over a paddle.
            let depth = transform.position.x * side.sign() - face;
            let step = ball.velocity.x * side.sign() * ctx.time.delta();
            let touching = step > 0.0 && (0.0..step + paddle::SIZE.x).contains(&depth);
            let off_centre = (transform.position.y - paddle_at.position.y) / tip;
            if !touching || off_centre.abs() > 1.0 {
                continue;
            }
            let speed = (ball.velocity.length() * SPEED_UP).min(TOP_SPEED);
            let away = Vec2::from_angle(off_centre * STEEPEST) * vec2(-side.sign(), 1.0);
            ball.velocity = away * speed;
            transform.position.x = face * side.sign();
            ctx.events.enqueue_on_tick(Hit {
                paddle: entity,
                side,
                position: transform.position,
            });
        }
    }
}

fn bounce_off_walls(ctx: &mut Context) {
    let wall = court::HALF.y - RADIUS;
    for (mut transform, mut ball) in ctx.world.query::<(&mut Transform, &mut Ball)>() {
        let y = transform.position.y;
        if y.abs() > wall {
            transform.position.y = wall.copysign(y);
            ball.velocity.y = ball.velocity.y.copysign(-y);
            ctx.events.enqueue_on_tick(Bounce(transform.position));
        }
    }
}

fn leave_court(ctx: &mut Context) {
    for (entity, &Transform { position, .. }) in ctx
        .world
        .query_filtered::<(Entity, &Transform), With<Ball>>()
    {
        if position.x.abs() > court::HALF.x {
            let scorer = Side::of(position.x).other();
            ctx.events.enqueue_on_tick(Goal { scorer, position });
            ctx.later.despawn(entity);
        }
    }
}
