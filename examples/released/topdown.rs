//! What the released Gravebell stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::{PLAY, config, gravebell, gravebell_with, knight, upgrades::Progress};
use njin::prelude::*;

#[track_caller]
fn assert_settings(ctx: &Context) {
    assert!(ctx.settings.problem().is_none());
    assert_eq!(fixtures::volumes(ctx), [1.0, 0.4, 0.75]);
    assert_eq!(fixtures::bindings(ctx, "dash"), ["LeftShift", "PadEast"]);
    assert_eq!(fixtures::bindings(ctx, "move_right")[0], "L");
    assert_eq!(fixtures::bindings(ctx, "attack"), ["J", "X", "PadWest"]);
}

#[test]
fn its_settings_open() -> Result {
    let folder = fixtures::user_folder("topdown")?;
    let mut game = gravebell_with(config()?.user_folder(folder.path())).headless()?;
    assert_settings(game.context());
    Ok(())
}

#[test]
fn its_replay_has_the_settings_in_it_and_walks_with_the_rebound_key() -> Result {
    let mut game = fixtures::play("topdown/rebound.replay", gravebell()?)?;
    let ctx = game.context();
    assert_settings(ctx);
    assert_eq!(ctx.scenes.current(), Some(PLAY));
    assert!(knight::position(ctx)?.distance(vec2(176.8, 1487.0)) < 1.0);
    Ok(())
}

/// A newer simulation may lead the knight astray in the end, but not before the first fight.
#[test]
fn its_playthrough_plays_to_the_last_frame() -> Result {
    let mut slain = 0;
    fixtures::watch("topdown/playthrough.replay", gravebell()?, |ctx| {
        let progress = ctx.state.try_get::<Progress>();
        slain = slain.max(progress.map_or(0, |progress| progress.slain));
    })?;
    assert!(slain >= 3, "{slain} were slain");
    Ok(())
}
