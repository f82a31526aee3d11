//! The context and its parts, assets, settings, and the runners.

pub use njin_app::{
    App, Asset, Assets, Config, Context, FrameInput, GameSettings, Handle, Headless, Later, Loader,
    OldSettings, SceneSource, Scenes, Settings, State, Window, with_state,
};
