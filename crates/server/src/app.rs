//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    Accessible, AccessibleRole, App, Asset, Assets, Below, Checksum, Config, Context, CursorGrab,
    Decoder, DrivenGame, Driver, FrameEnded, FrameInput, GameSettings, Handle, Headless, History,
    Later, Launch, Lifecycle, Loader, OldSettings, Profiler, Recording, Reloaded, RunMode,
    RunOptions, SceneEntering, SceneExited, SceneId, SceneOwner, SceneSource, Scenes, Scope,
    Settings, Snapshot, SnapshotSystems, State, StoppedGame, TickEnded, Timing, Tuning, Window,
    with_state,
};
pub use njin_replay::variable;
