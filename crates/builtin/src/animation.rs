//! Sprite sheets and their playback.

mod animator;
mod aseprite;
mod clip;
mod export;
mod grid;
mod lineage;
mod load;
mod playback;
mod sheet;

pub use animator::{Animator, ClipFinished, FrameEntered};
pub use clip::{Clip, ClipDirection};
pub use grid::SheetGrid;
pub use load::SheetAssets;
pub use sheet::{SheetSlice, SpriteSheet};

use njin_app::Systems;
use njin_schedule::Phase;

pub(crate) fn setup(systems: &mut Systems) {
    njin_data::register_part::<animator::SavedCursor>(systems);
    systems.add(Phase::Startup, load::register_decoders);
    // Before the game's systems, so that a clip they start shows its first frame in full.
    systems
        .add(Phase::PreUpdate, playback::advance_animators())
        .named("advance_animators");
    // On either side of the drawing of sprites.
    systems.add(Phase::Render, playback::show_frames).order(50);
    systems
        .add(Phase::Render, playback::restore_origins)
        .order(150);
}
