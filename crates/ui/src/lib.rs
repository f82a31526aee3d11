#![doc = include_str!("../README.md")]

mod accessible;
mod caret;
mod editor;
mod identity;
mod keyboard;
mod layout;
mod metrics;
mod node;
mod paint;
mod painter;
mod panel;
mod saves;
mod settings;
mod theme;
mod touch;
mod ui;
mod widgets;

pub use editor::TextEdit;
pub use node::WidgetBuilder;
pub use panel::{Anchor, Panel};
pub use saves::SaveScreen;
pub use settings::SettingsScreen;
pub use theme::{Skin, Theme};
pub use touch::{TouchControl, TouchControls};
pub use ui::Ui;
pub use widgets::{Response, Widgets};

use njin_app::{Context, Module, SnapshotSystems};
use njin_schedule::{Phase, Stage};

/// The stage of `PreUpdate` in which panels claim their input.
pub const PANEL_INPUT: Stage = Stage::new("panel input");

/// The kit's systems. Register it before the game's own, so that it claims input first.
pub fn module() -> Module {
    Module::new("njin.ui", |systems| {
        systems.snapshot_state::<Ui>();
        systems.snapshot_state::<TouchControls>();
        systems.add(Phase::Startup, insert_ui);
        systems
            .add(Phase::PreUpdate, ui::take_input)
            .in_stage(PANEL_INPUT);
        systems.on_event(ui::forget_unshown);
    })
}

fn insert_ui(ctx: &mut Context) {
    ctx.state.insert(Ui::default());
}
