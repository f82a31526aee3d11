//! What the released `menus` example stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::*;

#[test]
fn its_replay_buys_the_same_ware_and_types_the_same_name() -> Result {
    let mut game = fixtures::play("menus/shop.replay", game(true))?;
    let hero = game.context().state.get::<Hero>();
    assert_eq!(
        (&*hero.name, hero.gold, hero.wooden),
        ("Nguyễn Du", 56, true)
    );
    assert_eq!(hero.wares, [&WARES[..1], &WARES[2..]].concat());
    Ok(())
}
