//! Input as frames and ticks see it.

use crate::support::{Log, app, assert_near, config, empty, logged, ms};
use njin::{app::FrameInput, core::FrameLength, input::InputEvent, prelude::*};

/// Notes `T` for a tick and `F` for a frame, with `+` for a press of Space and `-` for a release.
fn edges() -> (Headless, Log) {
    logged(config(), |systems, log| {
        for (phase, letter) in [(Phase::FixedUpdate, "T"), (Phase::Update, "F")] {
            let look = move |ctx: &mut Context| {
                let pressed = "+".repeat(ctx.input.just_pressed(Key::Space).into());
                let released = "-".repeat(ctx.input.just_released(Key::Space).into());
                format!("{letter}{pressed}{released}")
            };
            systems.add(phase, log.watch(look));
        }
        systems.on_enter("next", |_| ());
    })
}

#[test]
fn the_snapshot_does_not_change_during_a_frame() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        for phase in Phase::ALL {
            let look = |Context { input, .. }: &mut Context| {
                let keys = (input.is_down(Key::A), input.just_pressed(Key::A));
                format!("{keys:?}{}{}", input.text(), input.wheel())
            };
            systems.add(phase, log.watch(look));
        }
    });
    log.take();
    game.press(Key::A);
    game.type_text("ñ");
    game.send(InputEvent::Wheel(vec2(0.0, 2.0)));
    game.step()?;
    assert_eq!(log.take(), ["(true, true)ñ[0, 2]"; 7].join(" "));
    game.step()?;
    assert_eq!(log.take(), ["(true, false)[0, 0]"; 7].join(" "));
    Ok(())
}

#[test]
fn a_press_and_release_within_a_frame_reports_both_edges() -> Result {
    let (mut game, log) = edges();
    game.press(Key::Space);
    game.release(Key::Space);
    game.steps(2)?;
    assert_eq!(log.take(), "T+- F+- T F");
    assert!(!game.context().input.is_down(Key::Space));
    Ok(())
}

#[test]
fn key_repeat_makes_no_edge() -> Result {
    let (mut game, log) = edges();
    for _ in 0..2 {
        game.press(Key::Space);
        game.step()?;
        assert!(game.context().input.is_down(Key::Space));
    }
    assert_eq!(log.take(), "T+ F+ T F");
    Ok(())
}

#[test]
fn exactly_one_tick_sees_each_press_however_many_the_frame_has() -> Result {
    let (mut game, log) = edges();
    game.press(Key::Space);
    game.step_by(ms(4))?;
    game.step_by(ms(4))?;
    game.steps(2)?;
    assert_eq!(log.take(), "F+ F T+ F T F");
    game.release(Key::Space);
    game.step_by(ms(51))?;
    assert_eq!(log.take(), "T- T T F-");
    Ok(())
}

#[test]
fn a_tick_sees_the_motion_since_the_previous_tick() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(
            Phase::FixedUpdate,
            log.watch(|ctx| ctx.input.cursor_delta().x),
        );
    });
    for (x, length) in [(10.0, 4), (13.0, 4), (20.0, 30)] {
        game.move_cursor(vec2(x, 5.0));
        game.step_by(ms(length))?;
    }
    assert_eq!(log.take(), "10 0");
    Ok(())
}

#[test]
fn hit_stop_keeps_presses_for_the_next_tick() -> Result {
    let (mut game, log) = edges();
    game.context().time.hit_stop(0.04);
    game.press(Key::Space);
    (0..4).try_for_each(|_| game.step_by(ms(20)))?;
    assert_eq!(log.take(), "F+ F T+ F T F");
    Ok(())
}

#[test]
fn a_pause_discards_presses_from_before_and_during_it() -> Result {
    let (mut game, log) = edges();
    game.press(Key::Space);
    game.step_by(ms(1))?;
    game.context().time.set_paused(true);
    game.release(Key::Space);
    game.step()?;
    game.context().time.set_paused(false);
    game.step()?;
    assert_eq!(log.take(), "F+ F- T F");
    Ok(())
}

#[test]
fn a_scene_switch_discards_presses() -> Result {
    let (mut game, log) = edges();
    game.press(Key::Space);
    game.step_by(ms(1))?;
    game.context().scenes.set("next");
    game.step()?;
    assert_eq!(log.take(), "F+ T F");
    assert!(game.context().input.is_down(Key::Space));
    Ok(())
}

#[test]
fn losing_focus_releases_everything_once() -> Result {
    let (mut game, log) = edges();
    game.press(Key::Space);
    game.press(MouseButton::Left);
    game.step()?;
    game.set_focused(false);
    game.step()?;
    let ctx = game.context();
    assert!(!ctx.window.is_focused() && ctx.input.just_released(MouseButton::Left));
    game.set_focused(true);
    game.step()?;
    assert_eq!(log.take(), "T+ F+ T- F- T F");
    let ctx = game.context();
    assert!(ctx.window.is_focused() && !ctx.input.is_down(MouseButton::Left));
    Ok(())
}

#[test]
fn the_cursor_is_in_logical_pixels_at_any_dpi() -> Result {
    let mut game = empty(config());
    let camera = (Transform::at(7.0, 9.0), Camera::default().zoom(2.0));
    game.context().world.spawn(camera);
    game.resize(1600, 1200);
    for factor in [2.0, 1.5] {
        let centre = vec2(800.0, 600.0) / factor;
        game.set_scale_factor(factor);
        game.move_cursor(centre);
        game.step()?;
        let ctx = game.context();
        let cursor = ctx.input.cursor().unwrap();
        assert_near(cursor, centre);
        assert_near(ctx.window.size(), centre * 2.0);
        assert_near(ctx.draw.screen_to_world(cursor), vec2(7.0, 9.0));
    }
    Ok(())
}

#[test]
fn the_cursor_is_in_virtual_pixels_and_the_bars_lie_outside() -> Result {
    // Three times 320 by 180 leaves bars of 20 and 230 physical pixels.
    let mut game = empty(config().size(1000, 1000).virtual_size(320, 180));
    for factor in [1.0, 2.0] {
        game.set_scale_factor(factor);
        for (physical, expected, inside) in [
            (vec2(500.0, 500.0), vec2(160.0, 90.0), true),
            (vec2(23.0, 236.0), vec2(1.0, 2.0), true),
            (vec2(500.0, 200.0), vec2(160.0, -10.0), false),
        ] {
            game.move_cursor(physical / factor);
            game.step()?;
            let ctx = game.context();
            let cursor = ctx.input.cursor().unwrap();
            assert_near(cursor, expected);
            assert_eq!(ctx.window.screen().rect().contains(cursor), inside);
        }
    }
    Ok(())
}

#[test]
fn a_hook_records_the_frames_inputs_and_another_replays_them() -> Result {
    fn wander(systems: &mut Systems) {
        systems.add(Phase::FixedUpdate, |ctx| {
            if ctx.input.is_down(Key::D) {
                let path = ctx.state.get_or_default::<Vec<u32>>();
                path.push(ctx.rng.range(0..1000));
            }
        });
    }
    let mut live = app(config(), wander)
        .on_frame_input(|ctx, input| {
            let recording = ctx.state.get_or_default::<Vec<FrameInput>>();
            recording.push(input.clone());
        })
        .headless()?;
    live.press(Key::D);
    live.step_by(ms(100))?;
    live.release(Key::D);
    live.step()?;
    let recording: Vec<FrameInput> = live.context().state.remove().unwrap();
    assert_eq!(recording[0].length, FrameLength::Real(ms(100)));
    assert_eq!(recording[1].events, [InputEvent::up(Key::D)]);

    let mut recording = recording.into_iter();
    let mut replay = app(config(), wander)
        .on_frame_input(move |_, input| *input = recording.next().unwrap())
        .headless()?;
    replay.steps(2)?;
    let path = replay.context().state.get::<Vec<u32>>();
    assert_eq!(path.len(), 6);
    assert_eq!(path, live.context().state.get::<Vec<u32>>());
    Ok(())
}

#[test]
fn what_a_frame_input_hook_defers_is_done_when_it_returns() -> Result {
    let log = Log::default();
    let (shared, mut second) = (log.clone(), log.note("second"));
    let mut game = app(config(), move |systems| {
        systems.on_event(shared.listen::<&str>());
    })
    .on_frame_input(|ctx, _| ctx.later.run(|ctx| ctx.events.trigger("deferred")))
    .on_frame_input(move |ctx, _| second(ctx))
    .headless()?;
    game.step()?;
    assert_eq!(log.take(), "deferred second");
    Ok(())
}

#[test]
fn an_error_from_a_frame_input_hook_names_it() -> Result {
    fn play_back(_: &mut Context, _: &mut FrameInput) -> Result {
        Err("the recording ran out".into())
    }
    let mut game = njin::create(config())
        .on_frame_input(play_back)
        .headless()?;
    let error = game.step().unwrap_err().to_string();
    assert!(
        error.ends_with("::play_back: the recording ran out"),
        "{error}"
    );
    assert!(!game.is_running());
    Ok(())
}
