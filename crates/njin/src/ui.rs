//! Menus and HUDs.

pub use njin_ui::module;
