//! The order of a frame, and how a game ends.

use crate::support::{Log, app, config, empty, logged, ms};
use njin::prelude::*;

fn note_every_phase(systems: &mut Systems, log: &Log) {
    // Backwards, so that the order cannot come from the order of adding.
    for phase in Phase::ALL.into_iter().rev() {
        systems.add(phase, log.note(phase));
    }
    systems.on_enter("play", log.note("enter"));
    systems.on_exit("play", log.note("exit"));
}

fn explode(_: &mut Context) -> Result {
    Err("out of cheese".into())
}

fn play() -> Config {
    config().start_scene("play")
}

#[test]
fn startup_and_shutdown_run_once_around_the_frames_and_the_scene() -> Result {
    let (mut game, log) = logged(play(), note_every_phase);
    assert_eq!(log.take(), "Startup enter");
    game.steps(2)?;
    let frame = "PreUpdate FixedUpdate Update PostUpdate PreRender Render PostRender";
    assert_eq!(log.take(), format!("{frame} {frame}"));
    game.finish()?;
    assert_eq!(log.take(), "exit Shutdown");
    Ok(())
}

#[test]
fn a_frame_is_clock_input_scene_updates_events_and_drawing() -> Result {
    let (mut game, log) = logged(play(), |systems, log| {
        note_every_phase(systems, log);
        systems.add(Phase::PreUpdate, |ctx| ctx.events.enqueue("event"));
        systems.on_event(log.listen::<&str>());
        let seen = |ctx: &mut Context| {
            format!("{}s,{}", ctx.time.elapsed(), ctx.input.just_pressed(Key::A))
        };
        systems.on_enter("next", log.watch(seen));
    });
    log.take();
    game.context().scenes.set("next");
    game.press(Key::A);
    game.step_by(ms(40))?;
    assert_eq!(
        log.take(),
        "exit 0.04s,true PreUpdate FixedUpdate FixedUpdate Update PostUpdate event \
         PreRender Render PostRender"
    );
    game.step_by(ms(1))?;
    assert_eq!(
        log.take(),
        "PreUpdate Update PostUpdate event PreRender Render PostRender"
    );
    Ok(())
}

#[test]
fn quitting_finishes_the_frame_then_shuts_down_once() -> Result {
    let (mut game, log) = logged(play(), |systems, log| {
        systems.add(Phase::PreUpdate, Context::quit);
        note_every_phase(systems, log);
    });
    game.step()?;
    assert_eq!(
        log.take(),
        "Startup enter PreUpdate FixedUpdate Update PostUpdate PreRender Render PostRender \
         exit Shutdown"
    );
    assert!(!game.is_running());
    assert!(game.step().unwrap_err().to_string().contains("has ended"));
    game.finish()?;
    assert_eq!(log.take(), "");
    Ok(())
}

#[test]
fn a_system_error_skips_the_rest_of_the_frame_and_names_the_system() -> Result {
    let (mut game, log) = logged(play(), |systems, log| {
        systems.add(Phase::Update, explode);
        note_every_phase(systems, log);
    });
    assert_eq!(
        game.step().unwrap_err().to_string(),
        "engine::frame::explode: out of cheese"
    );
    assert_eq!(
        log.take(),
        "Startup enter PreUpdate FixedUpdate exit Shutdown"
    );
    assert!(!game.is_running());
    game.finish()?;
    assert_eq!(log.take(), "");
    Ok(())
}

#[test]
fn an_error_in_a_tick_skips_the_other_ticks() {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::FixedUpdate, log.note("tick"));
        systems.add(Phase::FixedUpdate, explode);
        systems.add(Phase::Shutdown, log.watch(|ctx| ctx.time.in_tick()));
    });
    assert!(game.step_by(ms(50)).is_err());
    assert_eq!(log.take(), "tick false");
}

#[test]
fn a_listener_error_skips_the_drawing() {
    let (mut game, log) = logged(play(), |systems, log| {
        note_every_phase(systems, log);
        let listener = |ctx: &mut Context, _: &u8| explode(ctx);
        systems.on_event(listener).named("ear");
    });
    game.context().events.enqueue(1_u8);
    assert_eq!(game.step().unwrap_err().to_string(), "ear: out of cheese");
    assert!(log.take().ends_with("Update PostUpdate exit Shutdown"));
}

#[test]
fn the_first_error_is_returned_and_every_exit_hook_and_shutdown_still_run() {
    let (mut game, log) = logged(play(), |systems, log| {
        systems.on_enter("next", explode).named("first");
        systems.on_exit("next", explode).named("second");
        systems.on_exit("next", log.note("exit-next"));
        systems.add(Phase::Shutdown, explode).named("third");
        note_every_phase(systems, log);
    });
    game.context().scenes.set("next");
    assert_eq!(game.step().unwrap_err().to_string(), "first: out of cheese");
    assert_eq!(log.take(), "Startup enter exit exit-next Shutdown");
}

#[test]
fn an_error_in_startup_enters_no_scene_and_still_shuts_down() {
    let log = Log::default();
    let shared = log.clone();
    let started = app(play(), move |systems| {
        systems.add(Phase::Startup, explode).named("load");
        note_every_phase(systems, &shared);
    })
    .headless();
    assert_eq!(started.err().unwrap().to_string(), "load: out of cheese");
    assert_eq!(log.take(), "Shutdown");
}

#[test]
fn an_error_in_shutdown_comes_from_finish() {
    let (game, _) = logged(config(), |systems, _| {
        systems.add(Phase::Shutdown, explode).named("save");
    });
    assert_eq!(
        game.finish().unwrap_err().to_string(),
        "save: out of cheese"
    );
}

#[test]
fn the_close_button_quits_after_a_whole_frame() -> Result {
    let (mut game, log) = logged(play(), note_every_phase);
    game.request_close();
    game.step()?;
    assert!(log.take().ends_with("Render PostRender exit Shutdown"));
    assert!(!game.is_running());
    Ok(())
}

#[test]
fn a_game_can_intercept_the_close_button() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::Startup, |ctx| ctx.window.set_intercept_close(true));
        systems.add(Phase::Update, log.watch(|ctx| ctx.window.close_requested()));
    });
    game.step()?;
    game.request_close();
    game.steps(2)?;
    assert_eq!(log.take(), "false true false");
    assert!(game.is_running());
    Ok(())
}

#[test]
fn no_key_quits_by_default() -> Result {
    let mut game = empty(config());
    for key in [Key::Escape, Key::Q, Key::F4] {
        game.press(key);
    }
    game.steps(2)?;
    assert!(game.is_running());
    Ok(())
}
