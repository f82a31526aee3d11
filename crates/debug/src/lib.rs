#![doc = include_str!("../README.md")]

mod gizmos;
#[cfg(feature = "egui")]
pub mod inspector;
mod keys;
mod module;
mod notices;
mod overlay;
mod painter;
mod timeline;

pub use gizmos::{Gizmo, Gizmos};
pub use keys::DebugKeys;
pub use module::module;
pub use overlay::{Overlay, overlay_is_shown};
