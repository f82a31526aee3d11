#![doc = include_str!("../README.md")]

pub mod animation;
pub mod app;
pub mod audio;
pub mod builtin;
pub mod core;
pub mod data;
#[cfg(feature = "debug")]
pub mod debug;
pub mod ecs;
pub mod files;
#[cfg(feature = "fx")]
pub mod fx;
pub mod input;
#[cfg(feature = "egui")]
pub mod inspector;
#[cfg(feature = "level")]
pub mod level;
#[cfg(feature = "light")]
pub mod light;
pub mod locale;
mod logging;
#[cfg(feature = "net")]
pub mod net;
#[cfg(feature = "physics")]
pub mod physics;
pub mod prelude;
pub mod render;
pub mod replay;
pub mod schedule;
pub mod stages;
#[cfg(feature = "story")]
pub mod story;
pub mod testing;
#[cfg(feature = "ui")]
pub mod ui;

pub use njin_app::{App, Config, Context, Headless, Module, Systems};
pub use njin_core::{Error, Result, math};
pub use tracing;

/// A game with the built-in modules registered, and those of the crate's features.
///
/// If the program has no `tracing` subscriber, this installs one that writes to standard error,
/// at level `info` or as `RUST_LOG` says.
///
/// ```
/// # use njin_server::{self as njin, prelude::*};
/// let mut game = njin::create(Config::new("game")).headless()?;
/// assert!(game.context().state.contains::<Tweens>());
/// # Ok::<(), Error>(())
/// ```
pub fn create(config: Config) -> App {
    logging::install();
    let app = App::new(config)
        .with_recent_log(logging::recent_lines)
        .register_all(njin_builtin::modules())
        .register(Module::new("njin.data", njin_data::setup));
    #[cfg(feature = "level")]
    let app = app.register(level::module());
    #[cfg(feature = "physics")]
    let app = app.register(physics::module());
    #[cfg(feature = "light")]
    let app = app.register(light::module());
    #[cfg(feature = "debug")]
    let app = njin_replay::obey_environment(app).register(njin_debug::module());
    #[cfg(all(feature = "debug", feature = "physics"))]
    let app = app.register(physics::outlines());
    #[cfg(all(feature = "debug", feature = "light"))]
    let app = app.register(light::outlines());
    #[cfg(feature = "egui")]
    let app = app.register(njin_debug::inspector::module());
    #[cfg(feature = "fx")]
    let app = app.register(fx::module());
    // After the inspector, which lies above the menus and so claims input first.
    #[cfg(feature = "ui")]
    let app = app.register(ui::module());
    #[cfg(feature = "story")]
    let app = app.register(story::module());
    app
}
