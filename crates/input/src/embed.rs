//! Feeds [`Input`](crate::Input) from a winit event loop.

mod buttons;
mod keyboard;
#[cfg(test)]
mod tests;
mod translator;

pub use translator::Translator;
