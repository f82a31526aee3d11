#![doc = include_str!("../README.md")]

mod audio;
mod camera;
mod interpolation;
mod sprite;

pub use interpolation::Interpolated;

/// The camera, audio and sprite modules, in the order to register them.
pub fn modules() -> Vec<njin_app::Module> {
    vec![camera::module(), audio::module(), sprite::module()]
}
