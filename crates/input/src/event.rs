use crate::{Button, DroppedFile, Key, PadEvent, TouchPhase};
use njin_core::Vec2;
use std::ops::Range;

/// One thing the player did, as plain data. The same events always give the same snapshot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down. Ignored if it is down already. A pad button is on the first pad.
    ButtonDown(Button),
    /// A button came up. Ignored if it is up already.
    ButtonUp(Button),
    /// A held key repeated, at the desktop's rate. It makes no edge.
    KeyRepeated(Key),
    /// The cursor is now here, in logical pixels from the window's top left. Ignored unless finite.
    CursorMoved(Vec2),
    /// The cursor left the window.
    CursorLeft,
    /// The mouse moved this far while the cursor was locked, in the mouse's own steps, which count
    /// as logical pixels. Ignored unless finite.
    MouseMotion(Vec2),
    /// A file was dropped on the window.
    FileDropped(DroppedFile),
    /// The wheel turned, in the unit of [`Input::wheel`](crate::Input::wheel). Ignored unless finite.
    Wheel(Vec2),
    /// A character was typed.
    Text(char),
    /// An input method's unfinished text changed. Ignored unless the game
    /// [asked for one](crate::Input::request_ime) in the last frame.
    Composing {
        /// All of it; empty once it is committed or abandoned.
        text: String,
        /// The caret or selection, in bytes. Dropped unless it is a range of `text`.
        caret: Option<Range<usize>>,
    },
    /// Something happened on the pad of this player. Any event but `Disconnected` connects it.
    /// Ignored unless the number is 1 to [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    Pad(usize, PadEvent),
    /// A finger did something. Ignored unless the position is finite.
    Touch {
        /// Tells it from the other fingers that are down.
        id: u64,
        /// What it did.
        phase: TouchPhase,
        /// In logical pixels from the window's top left.
        position: Vec2,
    },
    /// The window lost focus, which releases every button, centres the sticks and cancels touches.
    FocusLost,
}

impl InputEvent {
    /// [`ButtonDown`](Self::ButtonDown) for any kind of button.
    pub fn down(button: impl Into<Button>) -> Self {
        Self::ButtonDown(button.into())
    }

    /// [`ButtonUp`](Self::ButtonUp) for any kind of button.
    pub fn up(button: impl Into<Button>) -> Self {
        Self::ButtonUp(button.into())
    }
}
