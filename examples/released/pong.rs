//! What the released Pong stored.

#[path = "fixtures.rs"]
mod fixtures;

use super::{autoplay, court::Side, pong, score::Score};
use njin::prelude::*;

#[test]
fn its_replay_ends_on_the_same_score_and_rally() -> Result {
    let mut game = fixtures::play("pong/rally.replay", pong())?;
    let ctx = game.context();
    let score = ctx.state.get::<Score>();
    assert_eq!((score.of(Side::Left), score.of(Side::Right)), (1, 0));
    assert_eq!((score.rally, score.longest_rally), (5, 11));
    let (ball, _) = autoplay::ball(ctx).ok_or("there is no ball")?;
    assert!(ball.distance(vec2(237.16, -95.76)) < 1.0, "{ball}");
    Ok(())
}
