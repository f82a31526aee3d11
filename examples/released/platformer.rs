//! What the released Ember Trail stored.

#[path = "fixtures.rs"]
mod fixtures;

use crate::bot::{Bot, KEYBOARD};
use crate::{enemies::Walker, feedback::Comfort, hero::Hero, things::Thing};
use crate::{trail::Progress, trail::SLOT, *};

/// The cave's first checkpoint.
const LAMP: Vec2 = vec2(824.0, 288.0);

fn fox(ctx: &mut Context) -> Result<Vec2> {
    let foxes = ctx.world.query_filtered::<&Transform, With<Hero>>();
    Ok(foxes.single()?.position)
}

#[track_caller]
fn assert_in_the_cave(ctx: &mut Context) {
    assert_eq!(ctx.scenes.current(), Some(PLAY));
    let saved = ctx.state.get::<Progress>();
    assert_eq!((saved.level, saved.checkpoint.as_deref()), (1, Some("17")));
    assert_eq!((saved.embers, saved.missed), (37, 13));
    assert_eq!((saved.stomps, saved.falls, saved.taken.len()), (4, 0, 12));
    assert!((39.5..45.0).contains(&saved.seconds), "{}", saved.seconds);

    let things = ctx.world.query::<&Thing>();
    let embers = things.iter().filter(|&&thing| thing == Thing::Ember);
    assert_eq!(embers.count(), 26);
    assert_eq!(ctx.world.query::<&Walker>().iter().count(), 3);
    assert_eq!(ctx.world.query::<&Camera>().iter().count(), 1);
    let [at_the_lamp, in_the_rock] = [-16.0, 96.0].map(|down| ctx.light_at(LAMP + vec2(0.0, down)));
    assert!(at_the_lamp > 1.0 && in_the_rock < 0.4);
}

#[track_caller]
fn assert_settings(ctx: &Context) {
    assert!(ctx.settings.problem().is_none());
    assert_eq!(fixtures::volumes(ctx), [0.9, 0.5, 1.0]);
    assert_eq!(fixtures::bindings(ctx, "jump"), ["J", "PadSouth"]);
    let comfort = ctx.settings.get::<Comfort>();
    assert_eq!((comfort.shake, comfort.rumble), (false, true));
}

/// Entering the level saves, so the second round loads what today's engine made of the save.
#[test]
fn its_save_and_settings_continue_at_the_checkpoint() -> Result {
    let folder = fixtures::user_folder("platformer")?;
    for _ in 0..2 {
        let app = ember_trail(config()?.user_folder(folder.path()));
        let mut bot = Bot::new(app.headless()?, KEYBOARD);
        bot.start()?;
        bot.follow(&[])?;
        let ctx = bot.game.context();
        assert_in_the_cave(ctx);
        assert_settings(ctx);
        assert!(fox(ctx)?.distance(LAMP) < 1.0);
        bot.game.finish()?;
    }
    Ok(())
}

#[test]
fn its_replay_continues_from_the_save_in_it_and_jumps_with_the_rebound_key() -> Result {
    let mut game = fixtures::play("platformer/continue.replay", ember_trail(config()?))?;
    let ctx = game.context();
    assert_in_the_cave(ctx);
    assert_settings(ctx);
    assert!(fox(ctx)?.distance(LAMP - vec2(0.0, 46.8)) < 2.0);
    Ok(())
}

/// Without "Continue" on the title, the same presses would quit.
#[test]
fn its_replay_knows_of_a_save_that_was_never_read() -> Result {
    let mut game = fixtures::play("platformer/unread-save.replay", ember_trail(config()?))?;
    assert!(game.context().has_save(SLOT));
    assert_eq!(game.context().scenes.current(), Some(SETTINGS));
    Ok(())
}

/// A newer simulation may lead the fox astray in the end, but not before the meadow's first lamp.
#[test]
fn its_playthrough_plays_to_the_last_frame() -> Result {
    let (app, mut lit) = (ember_trail(config()?), false);
    fixtures::watch("platformer/playthrough.replay", app, |ctx| {
        let progress = ctx.state.try_get::<Progress>();
        lit |= progress.is_some_and(|it| it.checkpoint.is_some() && it.falls == 0);
    })?;
    assert!(lit);
    Ok(())
}
