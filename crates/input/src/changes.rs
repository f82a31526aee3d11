use crate::touch::Fingers;
use crate::{Button, MAX_PLAYERS};
use njin_core::Vec2;

/// The most edges that are kept while no tick runs.
const MAX_WAITING: usize = 1024;

/// One thing that can be held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// A physical button, and whose pad it is on. Offline, everyone shares the keyboard and mouse.
    Button(Button, Option<usize>),
    /// An action that is [set from code](crate::Input::set_action).
    Action(usize),
    /// An action in an online game, the button that works it, and the player.
    Shared(usize, Option<Button>, usize),
}

impl Source {
    /// The button that this player would press.
    pub(crate) fn of(player: usize, button: Button) -> Self {
        Self::Button(button, button.on_pad().map(|_| player))
    }

    pub(crate) fn button(self) -> Option<Button> {
        match self {
            Self::Button(button, _) => Some(button),
            Self::Action(_) => None,
            Self::Shared(_, button, _) => button,
        }
    }

    pub(crate) fn pad(self) -> Option<usize> {
        match self {
            Self::Button(_, pad) => pad,
            Self::Action(_) => None,
            Self::Shared(.., player) => Some(player),
        }
    }

    pub(crate) fn action(self) -> Option<usize> {
        match self {
            Self::Button(..) => None,
            Self::Action(action) | Self::Shared(action, ..) => Some(action),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub(crate) source: Source,
    /// Masked in this frame.
    pub(crate) hidden: bool,
    /// Its press was masked, so it stays masked up to and including its release.
    pub(crate) press_claimed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) source: Source,
    pub(crate) down: bool,
    pub(crate) hidden: bool,
}

/// What happened over one span of time: a frame, or the gap between two ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// In order, so that an action's edges can be worked out under any mask and any bindings.
    pub(crate) edges: Vec<Edge>,
    /// The keys that repeated, once each, and whether that is masked.
    pub(crate) repeats: Vec<(Source, bool)>,
    pub(crate) connected: [bool; MAX_PLAYERS],
    pub(crate) disconnected: [bool; MAX_PLAYERS],
    pub(crate) fingers: Fingers,
    pub(crate) motion: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) text: String,
    pub(crate) dropped: Vec<crate::DroppedFile>,
    /// The parts of `wheel` and `text` that nobody claimed.
    pub(crate) unclaimed_wheel: Vec2,
    pub(crate) unclaimed_text: String,
}

impl Changes {
    /// Starts the next span, keeping the memory and the fingers that are still down.
    pub(crate) fn clear(&mut self) {
        self.edges.clear();
        self.repeats.clear();
        self.connected.fill(false);
        self.disconnected.fill(false);
        self.fingers.start_next_span();
        self.motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.unclaimed_wheel = Vec2::ZERO;
        self.text.clear();
        self.dropped.clear();
        self.unclaimed_text.clear();
    }

    pub(crate) fn repeat(&mut self, repeat: (Source, bool)) {
        if !self.repeats.contains(&repeat) {
            self.repeats.push(repeat);
        }
    }

    /// Adds a span that followed this one.
    pub(crate) fn append(&mut self, later: &Self) {
        self.edges
            .drain(..self.edges.len().saturating_sub(MAX_WAITING));
        self.edges.extend_from_slice(&later.edges);
        later.repeats.iter().for_each(|&repeat| self.repeat(repeat));
        for pad in 0..MAX_PLAYERS {
            self.connected[pad] |= later.connected[pad];
            self.disconnected[pad] |= later.disconnected[pad];
        }
        self.fingers.append(&later.fingers);
        self.motion += later.motion;
        self.wheel += later.wheel;
        self.unclaimed_wheel += later.unclaimed_wheel;
        self.text.push_str(&later.text);
        self.dropped.extend_from_slice(&later.dropped);
        self.unclaimed_text.push_str(&later.unclaimed_text);
    }
}
