//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    App, Asset, Assets, Config, Context, FrameEnded, FrameInput, GameSettings, Handle, Headless,
    Later, Loader, OldSettings, Profiler, SceneSource, Scenes, Scope, Settings, State, Timing,
    Window, with_state,
};
pub use njin_app::{Reloaded, Tuning};
