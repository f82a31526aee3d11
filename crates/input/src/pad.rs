use njin_core::Vec2;
use serde::{Deserialize, Serialize};

/// The highest player number, and so the most pads that are read at once.
pub const MAX_PLAYERS: usize = 8;

pub(crate) fn is_player(number: usize) -> bool {
    (1..=MAX_PLAYERS).contains(&number)
}

/// A button on a gamepad, named by its position.
///
/// The triggers and each direction of a stick are buttons too: down from half way, up again below
/// 0.4, and with a [`value`](crate::Input::value) from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "directions are fully described by their name")]
pub enum PadButton {
    /// A on Xbox, cross on PlayStation, B on Nintendo.
    South,
    /// B on Xbox, circle on PlayStation, A on Nintendo.
    East,
    /// X on Xbox, square on PlayStation, Y on Nintendo.
    West,
    /// Y on Xbox, triangle on PlayStation, X on Nintendo.
    North,
    DpadLeft,
    DpadRight,
    DpadUp,
    DpadDown,
    /// LB or L1.
    LeftShoulder,
    /// RB or R1.
    RightShoulder,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Left of the centre: Back, View, Share or minus.
    Select,
    /// Right of the centre: Menu, Options or plus.
    Start,
    /// The logo. The system often keeps it for itself.
    Home,
    /// LT or L2.
    LeftTrigger,
    /// RT or R2.
    RightTrigger,
    LeftStickLeft,
    LeftStickRight,
    LeftStickUp,
    LeftStickDown,
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
}

/// The buttons from `LeftTrigger` on have travel.
const ANALOG_BUTTONS: usize =
    PadButton::RightStickDown as usize - PadButton::LeftTrigger as usize + 1;

impl PadButton {
    pub(crate) const ALL: [Self; 25] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::DpadLeft,
        Self::DpadRight,
        Self::DpadUp,
        Self::DpadDown,
        Self::LeftShoulder,
        Self::RightShoulder,
        Self::LeftThumb,
        Self::RightThumb,
        Self::Select,
        Self::Start,
        Self::Home,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::LeftStickLeft,
        Self::LeftStickRight,
        Self::LeftStickUp,
        Self::LeftStickDown,
        Self::RightStickLeft,
        Self::RightStickRight,
        Self::RightStickUp,
        Self::RightStickDown,
    ];

    fn analog_index(self) -> Option<usize> {
        (self as usize).checked_sub(Self::LeftTrigger as usize)
    }
}

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// Under the left thumb.
    Left,
    /// Under the right thumb.
    Right,
}

impl Stick {
    /// Left, right, up, down.
    pub(crate) fn directions(self) -> [PadButton; 4] {
        use PadButton::*;
        match self {
            Self::Left => [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
            Self::Right => [
                RightStickLeft,
                RightStickRight,
                RightStickUp,
                RightStickDown,
            ],
        }
    }
}

/// One thing that happened on a gamepad. Values that are not finite are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in, or was there when the game started.
    Connected,
    /// It was unplugged, which releases its buttons.
    Disconnected,
    /// A button went down.
    ButtonDown(PadButton),
    /// A button came up.
    ButtonUp(PadButton),
    /// A stick is now here, before the dead zone: -1 to 1 each way, with +y down.
    Stick(Stick, Vec2),
    /// The left trigger is now pulled this far, from 0 to 1.
    LeftTrigger(f32),
    /// The right trigger is now pulled this far, from 0 to 1.
    RightTrigger(f32),
}

/// A vibration of a gamepad, for [`Input::rumble`](crate::Input::rumble).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The strength of the heavy, low motor, from 0 to 1.
    pub low: f32,
    /// The strength of the light, high motor, from 0 to 1.
    pub high: f32,
    /// How long it lasts in real time, at most 60 seconds.
    pub seconds: f32,
}

impl Rumble {
    /// Ends the rumble that is playing.
    pub const STOP: Self = Self::new(0.0, 0.0);

    /// Both motors at one strength.
    ///
    /// ```
    /// let thud = njin_input::Rumble::new(0.8, 0.2).high(0.0);
    /// assert_eq!((thud.low, thud.high, thud.seconds), (0.8, 0.0, 0.2));
    /// ```
    pub const fn new(strength: f32, seconds: f32) -> Self {
        Self {
            low: strength,
            high: strength,
            seconds,
        }
    }

    /// Sets the strength of the low motor.
    #[must_use]
    pub const fn low(self, low: f32) -> Self {
        Self { low, ..self }
    }

    /// Sets the strength of the high motor.
    #[must_use]
    pub const fn high(self, high: f32) -> Self {
        Self { high, ..self }
    }

    pub(crate) fn within_limits(self) -> Self {
        let limit = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        Self {
            low: limit(self.low, 1.0),
            high: limit(self.high, 1.0),
            seconds: limit(self.seconds, 60.0),
        }
    }
}

/// What one player's pad has besides buttons that are held.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pad {
    pub(crate) connected: bool,
    pub(crate) raw_sticks: [Vec2; 2],
    pub(crate) rumble: Option<Rumble>,
    travel: [f32; ANALOG_BUTTONS],
}

impl Pad {
    pub(crate) fn travel(&self, button: PadButton) -> f32 {
        button
            .analog_index()
            .map_or(0.0, |index| self.travel[index])
    }

    pub(crate) fn set_travel(&mut self, button: PadButton, value: f32) {
        if let Some(index) = button.analog_index() {
            self.travel[index] = value;
        }
    }

    pub(crate) fn center_axes(&mut self) {
        self.raw_sticks.fill(Vec2::ZERO);
        self.travel.fill(0.0);
    }
}
