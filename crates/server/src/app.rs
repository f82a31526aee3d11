//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    App, Asset, Assets, Config, Context, CursorGrab, FrameEnded, FrameInput, GameSettings, Handle,
    Headless, Later, Launch, Lifecycle, Loader, OldSettings, Profiler, Recording, Reloaded,
    RunMode, RunOptions, SceneEntering, SceneExited, SceneId, SceneSource, Scenes, Scope, Settings,
    State, Timing, Tuning, Window, with_state,
};
