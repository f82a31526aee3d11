use crate::Button;
use njin_core::Vec2;

/// Buttons in the order they were added. A hand holds so few that a scan beats any table.
#[derive(Clone, Debug, Default)]
pub(crate) struct ButtonSet(Vec<Button>);

impl ButtonSet {
    pub(crate) fn contains(&self, button: Button) -> bool {
        self.0.contains(&button)
    }

    /// Returns whether the button was absent.
    pub(crate) fn insert(&mut self, button: Button) -> bool {
        let absent = !self.contains(button);
        if absent {
            self.0.push(button);
        }
        absent
    }

    /// Returns whether the button was present.
    pub(crate) fn remove(&mut self, button: Button) -> bool {
        let before = self.0.len();
        self.0.retain(|&other| other != button);
        self.0.len() < before
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Button> {
        self.0.iter().copied()
    }
}

/// What happened over one span of time: a frame, or the gap between two ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) pressed: ButtonSet,
    pub(crate) released: ButtonSet,
    pub(crate) motion: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) text: String,
}

impl Changes {
    /// Empties the span and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.text.clear();
    }

    /// Adds a span that followed this one.
    pub(crate) fn append(&mut self, later: &Self) {
        for button in later.pressed.iter() {
            self.pressed.insert(button);
        }
        for button in later.released.iter() {
            self.released.insert(button);
        }
        self.motion += later.motion;
        self.wheel += later.wheel;
        self.text.push_str(&later.text);
    }
}
