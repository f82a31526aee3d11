//! Actions, pads, claims, touch and input methods, in a whole game.

use crate::support::{Log, app, assert_near, config, empty, logged, ms};
use njin::app::FrameInput;
use njin::input::{PadButton, Rumble, Stick, TouchPhase};
use njin::prelude::*;

fn declare(ctx: &mut Context) {
    ctx.input
        .add_action("jump")
        .bind(Key::Space)
        .bind(MouseButton::Left)
        .bind(PadButton::South);
    ctx.input.add_axis2("move").wasd().stick(Stick::Left);
}

/// Notes `T` for a tick and `F` for a frame, with `+` if "jump" was pressed.
fn watch_jumps(systems: &mut Systems, log: &Log) {
    systems.add(Phase::Startup, declare);
    for (phase, letter) in [(Phase::FixedUpdate, "T"), (Phase::Update, "F")] {
        let look = move |ctx: &mut Context| {
            format!(
                "{letter}{}",
                "+".repeat(ctx.input.just_pressed("jump").into())
            )
        };
        systems.add(phase, log.watch(look));
    }
}

#[test]
fn an_action_is_read_for_any_player_or_for_one() -> Result {
    let (mut game, _) = logged(config(), watch_jumps);
    game.press(PadButton::South);
    game.step()?;
    let ctx = game.context();
    assert!(ctx.input.is_down("jump") && ctx.input.player(1).is_down("jump"));
    game.release(PadButton::South);
    game.press_pad(2, PadButton::South);
    game.step()?;
    let ctx = game.context();
    assert!(ctx.input.is_down("jump") && !ctx.input.player(1).is_down("jump"));
    game.disconnect_pad(2);
    game.connect_pad(3);
    game.step()?;
    let ctx = game.context();
    assert!(ctx.input.player(2).just_released("jump") && ctx.input.pads().eq([1, 3]));
    Ok(())
}

#[test]
fn exactly_one_tick_sees_a_pad_press_and_a_pause_discards_it() -> Result {
    let (mut game, log) = logged(config(), watch_jumps);
    game.press_pad(2, PadButton::South);
    game.step_by(ms(4))?;
    game.release_pad(2, PadButton::South);
    game.step_by(ms(51))?;
    assert_eq!(log.take(), "F+ T+ T T F");
    game.context().time.set_paused(true);
    game.press_pad(2, PadButton::South);
    game.step()?;
    game.context().time.set_paused(false);
    game.step()?;
    assert_eq!(log.take(), "F+ T F");
    Ok(())
}

#[test]
fn a_click_that_a_menu_claims_reaches_neither_the_frame_nor_a_later_tick() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        let menu = log.clone();
        systems.add(Phase::PreUpdate, move |ctx| {
            if ctx.input.cursor().is_some_and(|cursor| cursor.y < 10.0) {
                ctx.input.claim(MouseButton::Left);
                if ctx.input.unmasked().just_pressed(MouseButton::Left) {
                    menu.push("menu");
                }
            }
        });
        watch_jumps(systems, log);
    });
    game.move_cursor(vec2(5.0, 5.0));
    game.press(MouseButton::Left);
    game.step_by(ms(4))?;
    game.move_cursor(vec2(5.0, 30.0));
    game.step()?;
    assert_eq!(log.take(), "menu F T F");
    game.release(MouseButton::Left);
    game.press(MouseButton::Left);
    game.step()?;
    assert_eq!(log.take(), "T+ F+");
    Ok(())
}

#[test]
fn a_recording_replays_pads_and_the_rumble_that_they_cause() -> Result {
    fn kick(systems: &mut Systems) {
        systems.add(Phase::Startup, declare);
        systems.add(Phase::FixedUpdate, |ctx| {
            let push = ctx.input.player(2).axis2("move").length();
            ctx.input.rumble(2, Rumble::new(push, 0.25));
        });
    }
    let mut live = app(config(), kick)
        .on_frame_input(|ctx, input| ctx.state.insert(input.clone()))
        .headless()?;
    live.move_stick(2, Stick::Left, vec2(0.0, -1.0));
    live.step()?;
    let recording: FrameInput = live.context().state.remove().unwrap();
    let mut replay = app(config(), kick)
        .on_frame_input(move |_, input| *input = recording.clone())
        .headless()?;
    replay.step()?;
    for mut game in [live, replay] {
        assert_eq!(game.take_rumbles(), [(2, Rumble::new(1.0, 0.25))]);
        assert_eq!(game.take_rumbles(), []);
    }
    Ok(())
}

#[test]
fn a_touch_is_in_virtual_pixels() -> Result {
    let mut game = empty(config().size(1000, 1000).virtual_size(320, 180));
    game.touch(0, TouchPhase::Started, vec2(500.0, 500.0));
    game.step()?;
    assert_near(
        game.context().input.touches().next().unwrap().position,
        vec2(160.0, 90.0),
    );
    Ok(())
}

#[test]
fn leaving_the_scene_with_the_text_field_turns_the_input_method_off() -> Result {
    let (mut game, log) = logged(config().start_scene("name"), |systems, log| {
        systems
            .add(Phase::Update, |ctx| {
                ctx.input.request_ime(Rect::new(0.0, 0.0, 1.0, 8.0))
            })
            .in_scene("name");
        systems.add(
            Phase::PostUpdate,
            log.watch(|ctx| format!("[{}]", ctx.input.composing_text())),
        );
        systems.on_enter("play", |_| ());
    });
    game.step()?;
    game.compose_text("Việ");
    game.step()?;
    assert_eq!(log.take(), "[] [Việ]");
    game.context().scenes.set("play");
    game.step()?;
    assert_eq!(game.context().input.requested_ime(), None);
    game.compose_text("Việt");
    game.step()?;
    assert_eq!(game.context().input.composing_text(), "");
    Ok(())
}
