//! Menus and HUDs.

pub use njin_ui::{
    Anchor, Panel, Response, SaveScreen, SettingsScreen, Skin, TextEdit, Theme, Ui, WidgetBuilder,
    Widgets, module,
};
pub use njin_ui::{TouchControl, TouchControls};
