#![doc = include_str!("../README.md")]

mod actions;
mod bindings;
mod button;
mod changes;
mod control;
mod cursor;
mod device;
mod dropped;
#[cfg(any(feature = "winit", feature = "gilrs"))]
pub mod embed;
mod event;
mod ime;
mod input;
mod key;
mod pad;
mod shared;
mod touch;

pub use bindings::Bindings;
pub use button::{Button, MouseButton};
pub use control::Control;
pub use device::Device;
pub use dropped::DroppedFile;
pub use event::InputEvent;
pub use input::{ActionBuilder, Axis2Builder, AxisBuilder, Input, InputView};
pub use key::Key;
pub use pad::{MAX_PLAYERS, PadButton, PadEvent, Rumble, Stick};
pub use shared::SharedInput;
pub use touch::{Touch, TouchPhase};
