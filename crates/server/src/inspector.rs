//! Entities, systems and panels of your own, in egui.

pub use njin_debug::inspector::{Inspector, egui};
