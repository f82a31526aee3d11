//! Feeds [`Input`](crate::Input) from a winit event loop and from gamepads.

#[cfg(feature = "winit")]
mod browser;
#[cfg(feature = "gilrs")]
mod gamepads;
#[cfg(feature = "winit")]
mod keyboard;
#[cfg(feature = "gilrs")]
mod slots;
#[cfg(all(test, feature = "winit"))]
mod tests;
#[cfg(feature = "winit")]
mod translator;

#[cfg(feature = "gilrs")]
pub use gamepads::Gamepads;
#[cfg(feature = "winit")]
pub use translator::Translator;
