//! What the released `saves` example stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::*;

const STONES: [(Vec2, [u8; 4]); 3] = [
    (vec2(100.0, 80.0), [255, 102, 209, 255]),
    (vec2(320.5, 200.0), [102, 255, 192, 255]),
    (vec2(500.0, 300.0), [255, 126, 102, 255]),
];

/// From left to right.
fn stones(ctx: &mut Context) -> Vec<(Vec2, [u8; 4])> {
    let found = ctx.world.query::<(&Transform, &Sprite)>();
    let found = found.iter();
    let mut stones: Vec<_> = found
        .map(|(at, sprite)| (at.position, sprite.tint.to_rgba8()))
        .collect();
    stones.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    assert_eq!(ctx.world.len(), stones.len());
    assert_eq!(ctx.state.get::<Stones>().0 as usize, stones.len());
    stones
}

#[test]
fn its_save_loads_with_each_stone_once_before_and_after_saving_over_it() -> Result {
    let folder = fixtures::user_folder("saves")?;
    let mut game = game(config().user_folder(folder.path())).headless()?;
    for (key, status) in [
        (Key::L, "Loaded."),
        (Key::L, "Loaded."),
        (Key::S, "Saved."),
        (Key::L, "Loaded."),
    ] {
        game.press(key);
        game.release(key);
        game.steps(2)?;
        assert_eq!(game.context().state.get::<Status>().0, status);
        assert_eq!(stones(game.context()), STONES);
    }
    assert_eq!(game.context().list_saves()?, [SLOT]);
    Ok(())
}

#[test]
fn its_replay_loads_the_save_in_it_and_saves_over_that() -> Result {
    let mut game = fixtures::play("saves/session.replay", game(config()))?;
    let stones = stones(game.context());
    // Its colour shows that the save's random numbers go on as they did.
    assert_eq!(stones[0], (vec2(40.0, 250.0), [255, 102, 129, 255]));
    assert_eq!(stones[1..], STONES);
    Ok(())
}
