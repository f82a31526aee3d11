//! The clock as systems see it.

use crate::support::{Log, config, empty, logged, ms};
use njin::prelude::*;

fn ticking() -> (Headless, Log) {
    logged(config(), |systems, log| {
        systems.add(Phase::FixedUpdate, log.note("tick"));
        systems.add(Phase::Update, log.watch(|ctx| ctx.time.delta()));
    })
}

#[test]
fn delta_is_zero_in_startup_and_one_tick_in_the_first_frame() -> Result {
    let (mut game, log) = logged(config().tick_rate(50), |systems, log| {
        for phase in [Phase::Startup, Phase::Update] {
            systems.add(phase, log.watch(|ctx| ctx.time.delta()));
        }
    });
    game.step()?;
    assert_eq!(log.take(), "0 0.02");
    Ok(())
}

#[test]
fn delta_is_capped_and_scaled_and_real_time_is_not() -> Result {
    let mut game = empty(config());
    game.context().time.set_scale(0.5);
    game.step_by(ms(2000))?;
    let time = &mut game.context().time;
    assert_eq!((time.delta(), time.delta_real()), (0.125, 2.0));
    time.set_paused(true);
    game.step_by(ms(500))?;
    let time = &game.context().time;
    assert_eq!(
        (time.delta(), time.delta_real(), time.elapsed()),
        (0.0, 0.5, 2.5)
    );
    Ok(())
}

#[test]
fn time_does_not_drift() -> Result {
    let mut game = empty(config());
    game.steps(600)?;
    (0..1000).try_for_each(|_| game.step_by(ms(7)))?;
    let time = &game.context().time;
    assert_eq!(
        (time.elapsed(), time.tick(), time.alpha()),
        (17.0, 1020, 0.0)
    );
    Ok(())
}

#[test]
fn fifty_milliseconds_are_three_ticks_of_one_tick_each_and_alpha_is_the_rest() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        let is_one_tick = log.watch(|ctx| ctx.time.delta() == 1.0 / 60.0);
        systems.add(Phase::FixedUpdate, is_one_tick);
        systems.add(Phase::Update, log.watch(|ctx| ctx.time.delta()));
        systems.add(Phase::Render, log.watch(|ctx| ctx.time.alpha()));
    });
    game.step_by(ms(50))?;
    assert_eq!(log.take(), "true true true 0.05 0");
    game.step_by(ms(25))?;
    assert_eq!(log.take(), "true 0.025 0.5");
    Ok(())
}

#[test]
fn a_frame_of_an_hour_runs_eight_ticks_and_the_next_is_normal() -> Result {
    let (mut game, log) = ticking();
    game.step_by(Duration::from_secs(3600))?;
    assert_eq!(log.take(), "tick ".repeat(8) + "0.25");
    game.step_by(ms(20))?;
    assert_eq!(log.take(), "tick 0.02");
    Ok(())
}

#[test]
fn ticks_that_cost_twice_their_length_do_not_spiral() -> Result {
    let (mut game, log) = ticking();
    let mut counts = vec![1];
    for frame in 0..6 {
        game.step_by(Duration::from_nanos(33_333_334) * counts[frame])?;
        counts.push(log.take().matches("tick").count() as u32);
    }
    assert_eq!(counts, [1, 2, 4, 8, 8, 8, 8]);
    Ok(())
}

#[test]
fn pause_stops_only_the_fixed_update_and_applies_from_the_next_frame() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::PreUpdate, |ctx| ctx.time.set_paused(true));
        for phase in Phase::ALL {
            systems.add(phase, log.note(phase));
        }
    });
    game.step()?;
    assert!(log.take().contains("FixedUpdate"));
    game.step()?;
    assert_eq!(
        log.take(),
        "PreUpdate Update PostUpdate PreRender Render PostRender"
    );
    Ok(())
}

#[test]
fn a_change_of_scale_applies_from_the_next_frame() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::PreUpdate, |ctx| ctx.time.set_scale(2.0));
        systems.add(Phase::Update, log.watch(|ctx| ctx.time.delta()));
    });
    game.step_by(ms(10))?;
    game.step_by(ms(10))?;
    assert_eq!(log.take(), "0.01 0.02");
    Ok(())
}

#[test]
fn hit_stop_freezes_game_time_and_the_longer_request_wins() -> Result {
    let (mut game, log) = ticking();
    game.context().time.hit_stop(0.05);
    game.context().time.hit_stop(0.01);
    (0..4).try_for_each(|_| game.step_by(ms(20)))?;
    assert_eq!(log.take(), "0 0 0.01 tick 0.02");
    assert!(!game.context().time.is_paused());
    Ok(())
}

#[test]
fn at_scale_zero_a_menu_moves_on_real_time_and_resuming_brings_no_burst() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::FixedUpdate, log.note("tick"));
        systems.add(Phase::Update, |ctx| {
            *ctx.state.get_or_default::<f32>() += ctx.time.delta_real();
        });
    });
    game.context().time.set_scale(0.0);
    (0..8).try_for_each(|_| game.step_by(ms(125)))?;
    assert_eq!(log.take(), "");
    assert_eq!(*game.context().state.get::<f32>(), 1.0);
    game.context().time.set_scale(1.0);
    game.step()?;
    assert_eq!(log.take(), "tick");
    Ok(())
}
