#![doc = include_str!("../README.md")]

mod button;
mod changes;
mod control;
mod cursor;
#[cfg(feature = "winit")]
pub mod embed;
mod event;
mod input;
mod key;

pub use button::{Button, MouseButton};
pub use control::Control;
pub use event::InputEvent;
pub use input::Input;
pub use key::Key;
