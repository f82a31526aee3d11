use crate::Button;

/// A way of playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keys and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

impl Button {
    /// The device that it is on.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) => Device::Keyboard,
            Self::Pad(_) => Device::Pad,
        }
    }
}
