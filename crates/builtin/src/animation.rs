//! Sprite sheets and their playback.

mod animator;
mod aseprite;
mod clip;
mod export;
mod grid;
mod load;
mod playback;
mod sheet;

pub use animator::form::{SheetContext, name_sheet};
pub use animator::{Animator, ClipFinished, FrameEntered};
pub use clip::{Clip, ClipDirection};
pub use grid::SheetGrid;
pub use load::SheetAssets;
pub(crate) use playback::show_frames;
pub use sheet::{SheetSlice, SpriteSheet};

use crate::stages::ANIMATION;
use njin_app::{Module, SnapshotSystems};
use njin_schedule::Phase;
use std::{cell::RefCell, rc::Rc};

pub(crate) fn module() -> Module {
    Module::new("njin.animation", |systems| {
        animator::form::register(systems);
        njin_data::register_part::<animator::SavedCursor>(systems);
        systems.add(Phase::Startup, load::register_decoders);
        // Before the game's systems, so that a clip they start shows its first frame in full.
        let playback = Rc::new(RefCell::new(playback::Playback::default()));
        for phase in [Phase::PreUpdate, Phase::FixedUpdate] {
            let playback = playback.clone();
            systems
                .add(phase, move |ctx| playback.borrow_mut().advance(ctx))
                .named("advance_animators")
                .in_stage(ANIMATION);
        }
        systems.snapshot_event::<FrameEntered>();
        systems.snapshot_event::<ClipFinished>();
    })
}
