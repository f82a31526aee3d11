use crate::Button;
use njin_core::Vec2;

/// One thing the player did, as plain data. The same events always give the same snapshot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down. Ignored if it is down already.
    ButtonDown(Button),
    /// A button came up. Ignored if it is up already.
    ButtonUp(Button),
    /// The cursor is now here, in logical pixels from the window's top left. Ignored unless finite.
    CursorMoved(Vec2),
    /// The cursor left the window.
    CursorLeft,
    /// The wheel turned, in the unit of [`Input::wheel`](crate::Input::wheel). Ignored unless finite.
    Wheel(Vec2),
    /// A character was typed.
    Text(char),
    /// The window lost focus, which releases every button.
    FocusLost,
}

impl InputEvent {
    /// [`ButtonDown`](Self::ButtonDown) for a key or a mouse button.
    pub fn down(button: impl Into<Button>) -> Self {
        Self::ButtonDown(button.into())
    }

    /// [`ButtonUp`](Self::ButtonUp) for a key or a mouse button.
    pub fn up(button: impl Into<Button>) -> Self {
        Self::ButtonUp(button.into())
    }
}
