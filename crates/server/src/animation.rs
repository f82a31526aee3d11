//! Sprite sheets, Aseprite files and their playback.

pub use njin_builtin::animation::{
    Animator, Clip, ClipDirection, ClipFinished, FrameEntered, SheetAssets, SheetContext,
    SheetGrid, SheetSlice, SpriteSheet,
};
