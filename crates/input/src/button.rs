use crate::{Key, PadButton};
use std::fmt;

/// A button on the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear thumb button.
    Back,
    /// The front thumb button.
    Forward,
    /// Any further button. Platforms number them differently.
    Other(u16),
}

/// Anything that is either down or up. It displays as `Space`, `MouseLeft` or `PadSouth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key on the keyboard.
    Key(Key),
    /// A button on the mouse.
    Mouse(MouseButton),
    /// A button on a gamepad.
    Pad(PadButton),
}

impl Button {
    pub(crate) fn on_pad(self) -> Option<PadButton> {
        match self {
            Self::Pad(button) => Some(button),
            Self::Key(_) | Self::Mouse(_) => None,
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(MouseButton::Other(number)) => write!(f, "Mouse{number}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::Pad(button) => write!(f, "Pad{button:?}"),
        }
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
