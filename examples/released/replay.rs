//! What the released `replay` example stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::*;

#[test]
fn its_replay_leaves_the_balls_where_they_were() -> Result {
    let mut game = fixtures::play("replay/balls.replay", game(GRAVITY))?;
    let balls = game.context().world.query::<&Transform>();
    let mut places: Vec<_> = balls.iter().map(|at| at.position.round()).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    let recorded = [vec2(23.0, 321.0), vec2(90.0, 145.0), vec2(144.0, 143.0)];
    assert_eq!(places, recorded);
    Ok(())
}
