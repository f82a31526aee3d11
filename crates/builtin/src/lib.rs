#![doc = include_str!("../README.md")]

pub mod animation;
mod audio;
pub mod camera;
mod interpolation;
mod sprite;
pub mod tween;

pub use interpolation::Interpolated;

/// The camera, audio and sprite modules, in the order to register them.
pub fn modules() -> Vec<njin_app::Module> {
    vec![camera::module(), audio::module(), sprite::module()]
}
