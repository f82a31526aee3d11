//! The paddles, and who steers them.

use super::{
    PLAY, TITLE,
    ball::{Ball, Hit},
    court::{self, Side},
    look::{self, Art},
};
use njin::prelude::*;

pub(crate) const SIZE: Vec2 = vec2(14.0, 92.0);
/// How far a paddle's centre is from the net.
pub(crate) const DISTANCE: f32 = court::HALF.x - 32.0;
/// How far it can go up or down.
pub(crate) const TRAVEL: f32 = court::HALF.y - SIZE.y / 2.0 - 4.0;

const KEY_SPEED: f32 = 560.0;
const MOUSE_SPEED: f32 = 1400.0;
/// Slower than a fast, steep ball, which is how to beat it.
const COMPUTER_SPEED: f32 = 290.0;

#[derive(Component, Clone)]
pub(crate) struct Paddle {
    pub(crate) side: Side,
    /// The y that it is heading for.
    target: f32,
    speed: f32,
}

#[derive(Component, Clone)]
pub(crate) struct Player;

#[derive(Component, Clone, Default)]
struct Computer {
    /// How far from its centre it means to meet the ball, so that its returns vary.
    offset: f32,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_component::<Paddle>();
    systems.snapshot_component::<Player>();
    systems.snapshot_component::<Computer>();
    // Behind the title, the computer plays itself.
    systems.on_enter(TITLE, |ctx| spawn_paddles(ctx, Computer::default()));
    systems.on_enter(PLAY, |ctx| spawn_paddles(ctx, Player));
    systems.add(Phase::FixedUpdate, steer_player);
    systems.add(Phase::FixedUpdate, steer_computer);
    systems.add(Phase::FixedUpdate, move_paddles);
    systems.on_event(plan_return);
}

fn spawn_paddles(ctx: &mut Context, left_driver: impl Component) {
    let texture = ctx.state.get::<Art>().paddle;
    let paddle = |side: Side| {
        (
            Paddle {
                side,
                target: 0.0,
                speed: COMPUTER_SPEED,
            },
            Sprite::new(texture).tint(side.color()),
            look::art_at(side.sign() * DISTANCE, 0.0),
            Interpolated::new(),
        )
    };
    ctx.world.spawn((paddle(Side::Left), left_driver));
    ctx.world.spawn((paddle(Side::Right), Computer::default()));
}

fn steer_player(ctx: &mut Context) {
    let input = &ctx.input;
    let up = input.is_down(Key::W) || input.is_down(Key::Up);
    let down = input.is_down(Key::S) || input.is_down(Key::Down);
    // A mouse at rest must not drag the paddle back from where the keys left it.
    let cursor = input
        .cursor()
        .filter(|_| input.cursor_delta() != Vec2::ZERO);

    for (transform, mut paddle) in ctx
        .world
        .query_filtered::<(&Transform, &mut Paddle), With<Player>>()
    {
        if up != down {
            let velocity = if up { -KEY_SPEED } else { KEY_SPEED };
            paddle.target = transform.position.y + velocity * ctx.time.delta();
            paddle.speed = KEY_SPEED;
        } else if let Some(cursor) = cursor {
            paddle.target = ctx.draw.screen_to_world(cursor).y;
            paddle.speed = MOUSE_SPEED;
        }
    }
}

fn steer_computer(ctx: &mut Context) {
    let (balls, mut paddles) = ctx
        .world
        .queries::<(Query<(&Transform, &Ball)>, Query<(&mut Paddle, &Computer)>)>();
    for (transform, ball) in &balls {
        for (mut paddle, computer) in &mut paddles {
            let incoming = ball.velocity.x * paddle.side.sign() > 0.0;
            paddle.target = if incoming {
                transform.position.y + computer.offset
            } else {
                0.0
            };
        }
    }
}

fn plan_return(ctx: &mut Context, _: &Hit) {
    for mut computer in ctx.world.query::<&mut Computer>() {
        computer.offset = ctx.rng.range(-0.35..0.35) * SIZE.y;
    }
}

fn move_paddles(ctx: &mut Context) {
    for (mut transform, paddle) in ctx.world.query::<(&mut Transform, &Paddle)>() {
        let step = paddle.speed * ctx.time.delta();
        let way = paddle.target.clamp(-TRAVEL, TRAVEL) - transform.position.y;
        transform.position.y += way.clamp(-step, step);
    }
}
