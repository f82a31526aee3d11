//! A scripted player for a headless game. It uses the keyboard and the mouse, as a person would.

use super::{ball::Ball, court::Side, paddle, score::Score};
use njin::prelude::*;

/// Ten minutes of play.
const MAX_FRAMES: u32 = 36_000;

/// Starts a match and stops just after a return, with some points on the board.
pub(crate) fn play_into_a_rally(game: &mut Headless) -> Result {
    tap(game, Key::Space)?;
    play_until(game, |ctx| {
        let score = ctx.state.get::<Score>();
        score.of(Side::Left) >= 1 && score.rally >= 5
    })?;
    game.steps(18)
}

/// Presses and releases a key, then runs the frame in which a new scene would enter.
pub(crate) fn tap(game: &mut Headless, key: Key) -> Result {
    game.press(key);
    game.step()?;
    game.release(key);
    game.step()
}

/// Meets each ball near a tip of the paddle, for a steep return.
pub(crate) fn play_until(game: &mut Headless, done: impl Fn(&mut Context) -> bool) -> Result {
    for _ in 0..MAX_FRAMES {
        let ctx = game.context();
        if done(ctx) {
            return Ok(());
        }
        if let Some((position, velocity)) = ball(ctx) {
            let y = position.y - (0.3 * paddle::SIZE.y).copysign(velocity.y);
            let cursor = ctx.draw.world_to_screen(vec2(0.0, y));
            game.move_cursor(cursor);
        }
        game.step()?;
    }
    Err("the match never reached the moment that the script waits for".into())
}

/// The ball's position and velocity, if there is a ball.
pub(crate) fn ball(ctx: &mut Context) -> Option<(Vec2, Vec2)> {
    let balls = ctx.world.query::<(&Transform, &Ball)>();
    let (transform, ball) = balls.single().ok()?;
    Some((transform.position, ball.velocity))
}
