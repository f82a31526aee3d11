//! Particles and post effects, in games without a window.

mod emitting;
mod files;
mod pictures;
mod post;

use njin_app::{App, Config, Headless, Module};
use njin_core::{Color, Vec2};
use njin_fx::{ParticleEffect, ParticleSource, Particles};
use std::time::Duration;

/// Black and 64 pixels square.
fn config() -> Config {
    Config::new("fx").size(64, 64).background(Color::BLACK)
}

fn app(config: Config) -> App {
    let scenes = Module::new("scenes", |systems| {
        for scene in ["a", "b"] {
            systems.on_enter(scene, |_| ());
        }
    });
    App::new(config)
        .register_all(njin_builtin::modules())
        .register(Module::new("data", njin_data::setup))
        .register(njin_fx::module())
        .register(scenes)
}

fn game() -> Headless {
    app(config().start_scene("a")).headless().unwrap()
}

/// Ten white squares, 4 pixels wide, that stay where they are for ten seconds.
fn still() -> ParticleEffect {
    ParticleEffect::default()
        .count(10)
        .speed(0.0)
        .size(4.0)
        .lifetime(10.0)
}

fn burst(game: &mut Headless, effect: impl Into<ParticleSource>, at: Vec2) {
    game.context()
        .state
        .get_mut::<Particles>()
        .burst(effect, at);
}

fn live(game: &mut Headless) -> usize {
    game.context().state.get::<Particles>().len()
}

fn play(game: &mut Headless, frames: u32, milliseconds_each: u64) {
    for _ in 0..frames {
        game.step_by(Duration::from_millis(milliseconds_each))
            .unwrap();
    }
}

#[track_caller]
fn assert_near(pixel: [u8; 4], expected: [u8; 3]) {
    let near = (0..3).all(|channel| pixel[channel].abs_diff(expected[channel]) <= 2);
    assert!(near, "{pixel:?} is not {expected:?}");
}
