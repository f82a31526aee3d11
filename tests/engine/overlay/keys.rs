//! Freezing, stepping, recompiling, and what is shown while the overlay is hidden.

use super::{left_edge, overlay, tap};
use crate::support::{GREEN, RED, config, empty, ms, start};
use njin::{debug::DebugKeys, prelude::*};
use std::fs;

fn keys(game: &mut Headless) -> &mut DebugKeys {
    game.context().state.get_mut()
}

/// With the keys of a debug build, in any build.
fn with_keys(mut game: Headless) -> Headless {
    let keys = keys(&mut game);
    (keys.pause, keys.step) = (Some(Key::F7), Some(Key::F8));
    game
}

fn ticks(game: &mut Headless) -> u64 {
    game.context().time.tick()
}

#[test]
fn only_a_debug_build_starts_with_keys_that_affect_the_game() {
    let keys = *keys(&mut empty(config()));
    let usual = [Key::F7, Key::F8, Key::R].map(|key| cfg!(debug_assertions).then_some(key));
    assert_eq!([keys.pause, keys.step, keys.reload_shaders], usual);
}

#[test]
fn the_pause_key_stops_the_ticks_and_says_so_until_pressed_again() -> Result {
    let mut game = with_keys(empty(config()));
    tap(&mut game, Key::F7)?;
    game.steps(10)?;
    assert_eq!((ticks(&mut game), game.context().time.delta()), (1, 0.0));
    assert_ne!(left_edge(&game.screenshot()?), None);
    tap(&mut game, Key::F7)?;
    game.step()?;
    assert_eq!(ticks(&mut game), 2);
    assert_eq!(left_edge(&game.screenshot()?), None);
    Ok(())
}

#[test]
fn a_step_is_exactly_one_tick_whatever_the_frame_and_the_scale() -> Result {
    let mut game = with_keys(empty(config()));
    game.step_by(ms(10))?;
    tap(&mut game, Key::F8)?;
    let alpha = game.context().time.alpha();
    for (done, (length, scale)) in (2..).zip([(1, 1.0), (200, 1.0), (16, 0.1), (16, 9.0)]) {
        game.context().time.set_scale(scale);
        game.step_by(ms(length))?;
        let time = &game.context().time;
        assert_eq!((time.tick(), time.delta()), (done, 1.0 / 60.0));
        assert_eq!(time.alpha(), alpha);
        game.steps(3)?;
        tap(&mut game, Key::F8)?;
        assert_eq!(ticks(&mut game), done);
    }
    Ok(())
}

#[test]
fn the_keys_leave_the_games_own_pause_alone() -> Result {
    let mut game = with_keys(empty(config()));
    tap(&mut game, Key::F7)?;
    assert!(!game.context().time.is_paused());
    game.context().time.set_paused(true);
    tap(&mut game, Key::F8)?;
    tap(&mut game, Key::F7)?;
    game.steps(3)?;
    assert!(game.context().time.is_paused());
    assert_eq!(ticks(&mut game), 1);
    game.context().time.set_paused(false);
    game.step()?;
    assert_eq!(ticks(&mut game), 2);
    Ok(())
}

#[test]
fn a_hit_stop_waits_while_frozen_and_loses_a_tick_to_each_step() -> Result {
    let mut game = empty(config().tick_rate(100));
    game.context().time.hit_stop(0.05);
    game.context().time.set_frozen(true);
    game.step_by(ms(200))?;
    for length in [1, 200] {
        game.context().time.step_once();
        game.step_by(ms(length))?;
    }
    assert_eq!(ticks(&mut game), 2);
    game.context().time.set_frozen(false);
    game.step_by(ms(100))?;
    assert_eq!(ticks(&mut game), 2 + 7);
    Ok(())
}

#[test]
fn keys_can_be_changed_or_turned_off() -> Result {
    let mut game = empty(config());
    let keys = keys(&mut game);
    (keys.overlay, keys.pause, keys.step) = (Some(Key::O), None, Some(Key::N));
    for old in [Key::F12, Key::F7, Key::F8] {
        tap(&mut game, old)?;
    }
    assert!(!overlay(&mut game).is_shown() && !game.context().time.is_frozen());
    tap(&mut game, Key::O)?;
    tap(&mut game, Key::N)?;
    assert!(overlay(&mut game).is_shown() && game.context().time.is_frozen());
    Ok(())
}

#[test]
fn a_key_that_a_text_field_claimed_does_nothing() -> Result {
    let mut game = with_keys(start(config(), |systems| {
        systems.add(Phase::PreUpdate, |ctx| ctx.input.claim_keyboard());
    }));
    tap(&mut game, Key::F7)?;
    assert!(!game.context().time.is_frozen());
    Ok(())
}

#[test]
fn the_keys_work_under_a_popup() -> Result {
    let mut game = with_keys(start(config(), |systems| {
        systems.add(Phase::PostRender, |ctx| {
            Panel::popup().show(ctx, |ui, _| _ = ui.button("OK"));
        });
    }));
    game.step()?;
    tap(&mut game, Key::F12)?;
    tap(&mut game, Key::F7)?;
    assert!(overlay(&mut game).is_shown() && game.context().time.is_frozen());
    let before = ticks(&mut game);
    tap(&mut game, Key::F8)?;
    game.steps(3)?;
    assert_eq!(ticks(&mut game), before + 1);
    Ok(())
}

#[test]
fn the_overlays_key_works_in_a_text_field_unless_it_types_or_is_being_bound() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PostRender, |ctx| {
            Panel::popup().show(ctx, |ui, _| _ = ui.text_field("", &mut String::new(), 9));
        });
    });
    game.step()?;
    tap(&mut game, Key::F12)?;
    assert!(overlay(&mut game).is_shown());
    game.context().input.add_action("map");
    game.context().input.start_rebinding(1, "map");
    tap(&mut game, Key::F12)?;
    assert!(overlay(&mut game).is_shown());
    keys(&mut game).overlay = Some(Key::O);
    game.type_text("o");
    tap(&mut game, Key::O)?;
    assert!(overlay(&mut game).is_shown());
    Ok(())
}

#[test]
fn r_recompiles_shaders_and_a_broken_one_is_on_screen_until_mended() -> Result {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("flat.wgsl");
    let flat = |rgb| format!("fn shade(pixel: Pixel) -> vec4f {{ return vec4f({rgb}, 1.0); }}");
    fs::write(&file, flat("1.0, 0.0, 0.0"))?;
    let config = config().size(400, 300).hot_reload(false);
    let mut game = start(config.assets(folder.path()), |systems| {
        systems.add(Phase::Render, |ctx: &mut Context| -> Result {
            let (shader, all) = (ctx.assets.shader("flat.wgsl")?, ctx.draw.screen().rect());
            ctx.draw.rect(all, Color::WHITE).shader(shader);
            Ok(())
        });
    });
    keys(&mut game).reload_shaders = Some(Key::R);
    game.step()?;
    let mut top_and_bottom_after = |source: String| {
        fs::write(&file, source)?;
        tap(&mut game, Key::R)?;
        game.steps(30)?;
        let image = game.screenshot()?;
        Result::<_>::Ok([image.pixel(2, 2), image.pixel(2, 297)])
    };
    let band = [112, 16, 24, 255];
    assert_eq!(top_and_bottom_after(flat("oops"))?, [RED, band]);
    assert_eq!(top_and_bottom_after(flat("0.0, 1.0, 0.0"))?, [GREEN; 2]);
    Ok(())
}
