//! What most games need: `use njin::prelude::*;`

#[cfg(feature = "debug")]
pub use crate::debug::Gizmos;
#[cfg(feature = "fx")]
pub use crate::fx::{
    Emitter, ParticleEffect, ParticleLook, Particles, PostEffects, ScreenFlash, SpawnArea,
};
#[cfg(feature = "level")]
pub use crate::level::{
    LevelContext, LevelObject, LevelOptions, SpawnedLevel, Tile, Tilemap, Tileset,
};
#[cfg(feature = "light")]
pub use crate::light::{Ambient, Light, LightContext, LightSensor, Occluder};
#[cfg(feature = "net")]
pub use crate::net::{Match, Net, NetApp, NetEvent, NetStatus};
#[cfg(feature = "physics")]
pub use crate::physics::{
    Body, Collider, CollisionEntered, CollisionExited, FlowField, HitFilter, Pathfinder, Physics,
    PhysicsSystems, Platformer, TopDown,
};
#[cfg(feature = "story")]
pub use crate::story::{
    Dialogue, DialogueBox, LineShown, Sequence, SequenceContext, SequenceEvent, Story, StoryAssets,
    StorySystems, TalkContext, TalkEnded,
};
#[cfg(feature = "ui")]
pub use crate::ui::{
    Anchor, Panel, SaveScreen, SettingsScreen, Skin, Theme, TouchControl, TouchControls, Ui,
    Widgets,
};
pub use crate::{
    animation::{
        Animator, Clip, ClipDirection, ClipFinished, FrameEntered, SheetAssets, SheetContext,
        SheetGrid, SpriteSheet,
    },
    app::{
        App, Below, Config, Context, CursorGrab, GameSettings, Headless, Snapshot, SnapshotSystems,
        with_state,
    },
    audio::{Bus, Music, Play, Sound, SoundData, Voice},
    builtin::{Follow, Hidden, Interpolated, Shake, Text, Tweens},
    core::{
        Color, Ease, Error, IVec2, Markup, Neighbors, Rect, Result, Rng, Timer, ToMarkup,
        Transform, Tween, UVec2, Vec2, ivec2, markup, uvec2, vec2,
    },
    data::{DataContext, DataLater, DataSystems, Name, SaveInfo, Saved},
    ecs::{
        Added, Bundle, Changed, ChildOf, Children, Component, DetectChanges, Entity,
        GlobalTransform, Has, Or, Persistent, Query, Registry, Solid, With, Without,
    },
    input::{Key, MouseButton, PadButton, Rumble, Stick},
    math,
    render::{
        Align, Blend, Camera, Draw, Filter, Font, Image, Scaling, Shader, Space, SpanStyle, Sprite,
        Texture, TextureOptions,
    },
    replay::{Replay, ReplayApp},
    schedule::{Module, Phase, Systems},
};
pub use std::time::Duration;
pub use tracing::{debug, error, info, trace, warn};

// The derives expand to paths that start with this name.
#[doc(hidden)]
pub use njin_ecs::bevy_ecs;
