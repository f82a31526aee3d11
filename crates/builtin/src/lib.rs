#![doc = include_str!("../README.md")]

pub mod animation;
mod audio;
pub mod camera;
mod drawn;
mod extract;
mod interpolation;
mod sprite;
pub mod stages;
mod text;
pub mod tween;

pub use drawn::{Hidden, drawn_at, is_hidden};
pub use interpolation::{Interpolated, interpolated_transform};
pub use text::{Text, TextKind};

/// The built-in modules, in the order to register them.
pub fn modules() -> Vec<njin_app::Module> {
    vec![
        camera::module(),
        audio::module(),
        sprite::module(),
        text::module(),
        extract::module(),
        tween::module(),
        animation::module(),
    ]
}
