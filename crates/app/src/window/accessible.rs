//! What a screen reader is told.

use super::Window;
use njin_core::Rect;

/// What kind of thing an [`Accessible`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AccessibleRole {
    /// Text to read.
    Label,
    /// Text to read out as soon as it appears or changes, such as a line of dialogue.
    Announcement,
    /// Something to press.
    Button,
    /// Something that is on or off.
    Toggle(bool),
    /// A value that left and right change.
    Slider,
    /// Text to edit.
    TextField,
    /// How far something has got.
    Progress,
}

/// One thing on the screen, as a screen reader knows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accessible {
    /// The same in every frame, and unlike any other's.
    pub id: u64,
    /// What it is.
    pub role: AccessibleRole,
    /// What it is called.
    pub label: String,
    /// What it is set to.
    pub value: String,
    /// More about it, as in a tooltip.
    pub description: String,
    /// In screen coordinates. A screen reader presses it by clicking its middle.
    pub rect: Rect,
    /// Whether it can be used.
    pub enabled: bool,
    /// Whether it has the focus.
    pub focused: bool,
}

impl Accessible {
    /// An enabled one, without the focus.
    pub fn new(id: u64, role: AccessibleRole, label: impl Into<String>, rect: Rect) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            description: String::new(),
            enabled: true,
            focused: false,
            id,
            role,
            rect,
        }
    }
}

impl Window {
    /// This frame's list for a screen reader, to add to, or `None` if none is listening. Menus add
    /// their own controls. A game's rules must not depend on whether there is one.
    pub fn screen_reader(&mut self) -> Option<&mut Vec<Accessible>> {
        self.accessible.as_mut()
    }
}
