//! Feeds [`Input`](crate::Input) from a winit event loop.

mod buttons;
mod keyboard;
mod translator;

pub use translator::Translator;
