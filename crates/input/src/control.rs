use crate::{Button, Input, Key, MouseButton};

/// What [`Input`] can be asked about: a [`Key`], a [`MouseButton`] or a [`Button`].
///
/// The trait is sealed, so that kinds of control can be added without breaking anyone.
pub trait Control: Lookup {}

/// The sealed half of [`Control`]: how each kind finds its state.
pub trait Lookup {
    fn state_in(self, input: &Input) -> ControlState;
}

pub struct ControlState {
    pub(crate) down: bool,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
}

impl Control for Button {}
impl Lookup for Button {
    fn state_in(self, input: &Input) -> ControlState {
        input.button_state(self)
    }
}

impl Control for Key {}
impl Lookup for Key {
    fn state_in(self, input: &Input) -> ControlState {
        input.button_state(self.into())
    }
}

impl Control for MouseButton {}
impl Lookup for MouseButton {
    fn state_in(self, input: &Input) -> ControlState {
        input.button_state(self.into())
    }
}
