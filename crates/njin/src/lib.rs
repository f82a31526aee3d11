#![doc = include_str!("../README.md")]

// `njin-server` has the whole API. This crate adds the platform, through `njin-app`'s feature `window`.
pub use njin_server::{App, Config, Context, Error, Headless, Module, Result, Systems, create};
pub use njin_server::{
    animation, app, audio, builtin, core, data, ecs, files, input, locale, math, prelude,
};
pub use njin_server::{render, replay, schedule, stages, testing, tracing};

#[cfg(feature = "debug")]
pub use njin_server::debug;
#[cfg(feature = "fx")]
pub use njin_server::fx;
#[cfg(feature = "egui")]
pub use njin_server::inspector;
#[cfg(feature = "level")]
pub use njin_server::level;
#[cfg(feature = "light")]
pub use njin_server::light;
#[cfg(feature = "net")]
pub use njin_server::net;
#[cfg(feature = "physics")]
pub use njin_server::physics;
#[cfg(feature = "story")]
pub use njin_server::story;
#[cfg(feature = "ui")]
pub use njin_server::ui;
