//! One player's controls in one frame, as online play sends them.

use crate::changes::Source;
use crate::{Button, Key, MouseButton, PadButton};
use serde::{Deserialize, Serialize};

const DOWN: u8 = 0x80;
const FULL: u8 = 0x7f;

/// The buttons that one player pushes, with the actions that their own bindings give them. It holds
/// 32 such pairs, and the first 255 actions of a game. The default is idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedInput([Push; 32]);

/// Each number counts from 1, with 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Push {
    button: u8,
    action: u8,
    /// How far, up to `FULL`, and the bit `DOWN`.
    state: u8,
}

impl SharedInput {
    pub(crate) fn new(pushes: impl IntoIterator<Item = Push>) -> Self {
        let mut input = Self::default();
        (input.0.iter_mut().zip(pushes)).for_each(|(place, push)| *place = push);
        input
    }

    pub(crate) fn pushes(&self) -> impl Iterator<Item = Push> + Clone {
        self.0.iter().copied().take_while(|push| push.state != 0)
    }
}

impl Push {
    /// `None` if it is idle, or if the action's number is too high.
    pub(crate) fn new(
        button: Option<Button>,
        action: Option<usize>,
        value: f32,
        is_down: bool,
    ) -> Option<Self> {
        let number = |index: Option<usize>| u8::try_from(index.map_or(0, |it| it + 1)).ok();
        let push = Self {
            button: number(buttons().position(|known| Some(known) == button))?,
            action: number(action)?,
            state: (value * f32::from(FULL)).round() as u8 | if is_down { DOWN } else { 0 },
        };
        (push.state != 0).then_some(push)
    }

    pub(crate) fn button(self) -> Option<Button> {
        buttons().nth(self.button.checked_sub(1)?.into())
    }

    pub(crate) fn action(self) -> Option<usize> {
        self.action.checked_sub(1).map(usize::from)
    }

    pub(crate) fn value(self) -> f32 {
        f32::from(self.state & FULL) / f32::from(FULL)
    }

    /// What it holds down for a player: its button, and its action.
    pub(crate) fn sources(self, player: usize) -> impl Iterator<Item = Source> {
        let button = self.button();
        let sources = [
            button.map(|button| Source::Button(button, Some(player))),
            (self.action()).map(|action| Source::Shared(action, button, player)),
        ];
        (sources.into_iter().flatten()).filter(move |_| self.state & DOWN != 0)
    }
}

/// Every button but `MouseButton::Other`, which platforms number differently.
pub(crate) fn buttons() -> impl Iterator<Item = Button> {
    use MouseButton::{Back, Forward, Left, Middle, Right};
    let mouse = [Left, Right, Middle, Back, Forward].map(Button::from);
    let keys = Key::ALL.iter().map(|&key| key.into());
    (PadButton::ALL.map(Button::from).into_iter().chain(mouse)).chain(keys)
}
