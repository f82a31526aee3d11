//! What the released `settings` example stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::*;

#[track_caller]
fn assert_chosen(ctx: &Context, effects: f32) {
    assert!(ctx.settings.problem().is_none());
    assert_eq!(fixtures::volumes(ctx), [0.6, 0.5, effects]);
    assert!(ctx.window.is_fullscreen() && ctx.settings.get::<Comfort>().large_hero);
    assert_eq!(fixtures::bindings(ctx, "glow"), ["G", "PadWest"]);
}

#[test]
fn its_settings_open_and_outlast_another_change() -> Result {
    let folder = fixtures::user_folder("settings")?;
    let start = || game(config()?.user_folder(folder.path())).headless();
    let mut first = start()?;
    assert_chosen(first.context(), 1.0);
    first.context().audio.set_bus_volume(Bus::Sfx, 0.25);
    first.step()?;
    first.finish()?;
    assert_chosen(start()?.context(), 0.25);
    Ok(())
}

#[test]
fn its_replay_has_the_settings_in_it_and_works_the_screen() -> Result {
    let mut game = fixtures::play("settings/session.replay", game(config()?))?;
    let ctx = game.context();
    assert_chosen(ctx, 0.75);
    assert_eq!(ctx.scenes.current(), Some("options"));
    assert!(ctx.input.is_down("glow"));
    Ok(())
}
