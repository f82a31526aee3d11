//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    App, Asset, Assets, Checksum, Config, Context, CursorGrab, DrivenGame, Driver, FrameEnded,
    FrameInput, GameSettings, Handle, Headless, History, Later, Launch, Lifecycle, Loader,
    OldSettings, Profiler, Recording, Reloaded, RunMode, RunOptions, SceneEntering, SceneExited,
    SceneId, SceneSource, Scenes, Scope, Settings, Snapshot, SnapshotSystems, State, StoppedGame,
    TickEnded, Timing, Tuning, Window, with_state,
};
pub use njin_replay::variable;
