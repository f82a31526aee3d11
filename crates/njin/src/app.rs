//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    App, Asset, Assets, Config, Context, FrameEnded, FrameInput, GameSettings, Handle, Headless,
    Later, Loader, OldSettings, Profiler, Reloaded, SceneSource, Scenes, Scope, Settings, State,
    Timing, Tuning, Window, with_state,
};
