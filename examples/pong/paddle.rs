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
pub(crate) struct Player(usize);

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
    systems.on_enter(TITLE, |ctx| {
        spawn_paddle(ctx, Side::Left, Computer::default());
        spawn_paddle(ctx, Side::Right, Computer::default());
    });
    systems.on_enter(PLAY, |ctx| {
        spawn_paddle(ctx, Side::Left, Player(1));
        match has_two_players(ctx) {
            true => spawn_paddle(ctx, Side::Right, Player(2)),
            false => spawn_paddle(ctx, Side::Right, Computer::default()),
        }
    });
    systems.add(Phase::FixedUpdate, steer_player);
    systems.add(Phase::FixedUpdate, steer_computer);
    systems.add(Phase::FixedUpdate, move_paddles);
    systems.on_event(plan_return);
}

/// Online, each player counts as having a pad.
pub(crate) fn has_two_players(ctx: &Context) -> bool {
    ctx.input.player(2).has_pad()
}

/// The side of the player at this machine.
pub(crate) fn own_side(ctx: &Context) -> Side {
    match ctx.state.try_get().and_then(Net::local_player) {
        Some(2) => Side::Right,
        _ => Side::Left,
    }
}

pub(crate) fn name(ctx: &Context, side: Side) -> &'static str {
    match has_two_players(ctx) {
        _ if side == own_side(ctx) => "YOU",
        true => "RIVAL",
        false => "CPU",
    }
}

fn spawn_paddle(ctx: &mut Context, side: Side, driver: impl Component) {
    let paddle = Paddle {
        side,
        target: 0.0,
        speed: COMPUTER_SPEED,
    };
    let look = Sprite::new(ctx.state.get::<Art>().paddle).tint(side.color());
    let at = look::art_at(side.sign() * DISTANCE, 0.0);
    (ctx.world).spawn((paddle, look, at, Interpolated::new(), driver));
}

fn steer_player(ctx: &mut Context) {
    // A mouse at rest must not drag the paddle back from where the keys left it.
    let cursor = (ctx.input.cursor()).filter(|_| ctx.input.cursor_delta() != Vec2::ZERO);

    for (transform, mut paddle, &Player(player)) in
        ctx.world.query::<(&Transform, &mut Paddle, &Player)>()
    {
        let input = ctx.input.player(player);
        let up =
            input.is_down(Key::W) || input.is_down(Key::Up) || input.is_down(PadButton::DpadUp);
        let down =
            input.is_down(Key::S) || input.is_down(Key::Down) || input.is_down(PadButton::DpadDown);
        if up != down {
            let velocity = if up { -KEY_SPEED } else { KEY_SPEED };
            paddle.target = transform.position.y + velocity * ctx.time.delta();
            paddle.speed = KEY_SPEED;
        } else if let (Some(cursor), 1) = (cursor, player) {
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
