//! Keyboard, mouse, gamepads, touch and text; actions and their bindings.

pub use njin_input::{
    ActionBuilder, Axis2Builder, AxisBuilder, Bindings, Button, Control, Device, DroppedFile,
    Input, InputEvent, InputView, Key, MAX_PLAYERS, MouseButton, PadButton, PadEvent, Rumble,
    SharedInput, Stick, Touch, TouchPhase,
};
