//! The pretended window, and games side by side.

use crate::support::{RED, assert_near, bounds, config, empty, square, start};
use njin::prelude::*;
use std::{sync::Barrier, thread};

#[test]
fn a_window_of_no_size_is_skipped_and_drawing_resumes() -> Result {
    for config in [config(), config().virtual_size(64, 48)] {
        let mut game = empty(config);
        game.set_render_every_frame(true);
        game.context()
            .world
            .spawn((Camera::default(), square(4.0, RED)));
        game.move_cursor(vec2(32.0, 24.0));
        for (width, height) in [(0, 0), (800, 0), (64, 48)] {
            game.resize(width, height);
            game.step()?;
            let ctx = game.context();
            assert!(
                ctx.draw
                    .screen_to_world(ctx.input.cursor().unwrap())
                    .is_finite()
            );
        }
        assert_near(game.context().input.cursor().unwrap(), vec2(32.0, 24.0));
        assert_eq!(bounds(&mut game, RED), Some([30, 22, 4, 4]));
    }
    Ok(())
}

#[test]
fn a_screenshot_of_no_size_is_an_error_that_the_game_survives() -> Result {
    let mut game = empty(config());
    game.resize(0, 0);
    game.step()?;
    assert!(game.screenshot().is_err());
    game.resize(8, 4);
    game.step()?;
    assert_eq!(game.screenshot()?.size(), uvec2(8, 4));
    Ok(())
}

#[test]
fn a_game_resizes_its_window_in_logical_pixels() -> Result {
    let mut game = empty(config());
    game.set_scale_factor(2.0);
    game.context().window.set_size(50, 20);
    game.step()?;
    assert_eq!(game.context().window.size(), vec2(50.0, 20.0));
    assert_eq!(game.screenshot()?.size(), uvec2(100, 40));
    Ok(())
}

#[test]
fn many_games_run_at_once_and_equal_seeds_give_equal_games() {
    let all_started = Barrier::new(8);
    let play = |number: u8| {
        let tint = [number * 30, 0, 255, 255];
        let mut game = start(config().seed((number % 2).into()), move |systems| {
            systems.add(Phase::FixedUpdate, move |ctx| {
                let x: u32 = ctx.rng.range(0..1_000_000);
                ctx.state.get_or_default::<Vec<u32>>().push(x);
                ctx.later.spawn(square(4.0, tint));
            });
        });
        all_started.wait();
        game.steps(30).unwrap();
        assert_eq!(game.context().world.len(), 30);
        assert_eq!(bounds(&mut game, tint), Some([0, 0, 2, 2]));
        game.context().state.remove::<Vec<u32>>().unwrap()
    };
    let rolls = thread::scope(|scope| {
        let threads = [0, 1, 2, 3, 4, 5, 6, 7].map(|number| scope.spawn(move || play(number)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_ne!(rolls[0], rolls[1]);
    assert_eq!(rolls[..6], rolls[2..]);
}
