#![doc = include_str!("../README.md")]

mod app;
mod assets;
mod config;
mod context;
mod frame_input;
mod game;
mod later;
mod platform;
mod profiler;
mod project;
mod resolution;
mod runner;
mod scenes;
mod settings;
mod snapshot;
mod state;
mod window;
mod with_state;
mod words;

pub use app::App;
pub use assets::{Asset, Assets, Decoder, Handle, Loader, Reloaded, Tuning};
pub use config::Config;
pub use context::Context;
pub use frame_input::FrameInput;
pub use game::{FrameEnded, TickEnded};
pub use later::Later;
pub use profiler::{Profiler, Scope, Timing};
pub use runner::{DrivenGame, Driver, Headless, Launch, Recording, RunOptions, StoppedGame};
pub use scenes::{
    Below, Lifecycle, SceneEntering, SceneExited, SceneId, SceneOwner, SceneSource, Scenes,
};
pub use settings::{GameSettings, OldSettings, Settings};
pub use snapshot::{Checksum, History, Snapshot, SnapshotSystems};
pub use state::State;
pub use window::{Accessible, AccessibleRole, CursorGrab, RunMode, Window};
pub use with_state::with_state;

/// A named group of systems.
pub type Module = njin_schedule::Module<Context>;
/// Where a module's setup adds its systems, hooks and listeners.
pub type Systems = njin_schedule::Systems<Context>;
