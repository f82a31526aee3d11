#![doc = include_str!("../README.md")]

pub mod prelude;

pub use njin_app::{App, Config, Context, Headless, Module, Systems};
pub use njin_core::{Error, Result};
pub use tracing;

use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

/// A game with the camera, audio and sprite modules registered.
///
/// If the program has no `tracing` subscriber, this installs one that writes to standard error,
/// at level `info` or as `RUST_LOG` says.
pub fn create(config: Config) -> App {
    install_logging();
    App::new(config).register_all(njin_builtin::modules())
}

fn install_logging() {
    let asked = std::env::var("RUST_LOG")
        .ok()
        .and_then(|levels| levels.parse().ok());
    // winit reports the desktop's quirks, which no player or game can act on.
    let usual = Targets::new()
        .with_default(Level::INFO)
        .with_target("winit", Level::ERROR);
    let levels = asked.unwrap_or(usual);
    // This writer goes through `eprint!`, so `cargo test` shows only a failing test's log.
    let output = fmt::layer()
        .without_time()
        .with_writer(fmt::TestWriter::with_stderr);
    // It fails only if there already is a subscriber, which then stays.
    let _ = tracing_subscriber::registry()
        .with(output)
        .with(levels)
        .try_init();
}

/// The context and its parts, assets, and the runners.
pub mod app {
    pub use njin_app::{
        App, Asset, Assets, Config, Context, FrameInput, Handle, Headless, Later, Loader, Scenes,
        State, Window, with_state,
    };
}

/// Sounds, music and buses.
pub mod audio {
    pub use njin_audio::{
        Audio, AudioError, Bus, Music, MusicData, Play, Sound, SoundData, Sounds, Voice,
    };
}

/// What the built-in modules add.
pub mod builtin {
    pub use njin_builtin::{Interpolated, modules};
}

/// Time, timers, tweens, geometry, colour and random numbers.
pub mod core {
    pub use njin_core::{
        Color, Ease, Error, FrameLength, IVec2, Lerp, Rect, Result, Rng, RngRange, Time, Timer,
        Transform, Tween, UVec2, Vec2, glam, ivec2, uvec2, vec2,
    };
}

/// Entities, components, queries and hierarchy.
pub mod ecs {
    pub use njin_ecs::{
        Added, AnyOf, Bundle, Changed, ChildOf, Children, Component, DetectChanges,
        DetectChangesMut, Entity, GlobalTransform, Has, Mut, Or, ParentError, Persistent, Query,
        QuerySet, Ref, Registry, Spawned, Transform, With, Without,
    };
}

/// Finding, reading and writing files.
pub mod files {
    pub use njin_files::{AssetSource, FileError, write_atomic};
}

/// Keyboard, mouse and text.
pub mod input {
    pub use njin_input::{Button, Control, Input, InputEvent, Key, MouseButton};
}

/// Sprites, shapes, text, cameras, render targets and shaders.
pub mod render {
    pub use njin_render::{
        Adapter, Align, Backend, Batch, Blend, Call, Camera, Draw, Filter, Font, FrameStats,
        Graphics, GraphicsUsage, Image, PostPass, RenderError, Screen, Shader, Space, Sprite,
        Texture, TextureOptions, Uniform, Vertex, View,
    };
}

/// Phases, modules, ordering and events.
pub mod schedule {
    pub use njin_app::{Module, Systems};
    pub use njin_schedule::{
        Events, Finding, HookBuilder, ListenerBuilder, Phase, Role, SystemBuilder, SystemInfo,
        SystemLabel, SystemOutput, Wrapped,
    };
}
