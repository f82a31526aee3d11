//! What can be said of the control that was added last.

use super::{UiSound, Widgets};
use crate::node::Node;
use std::fmt::Display;

impl Widgets {
    /// Gives the last control the focus, and its panel the keyboard and the pads.
    pub fn take_focus(&mut self) {
        self.wanted_focus = self.controls.len().checked_sub(1);
        self.wants_raising = true;
    }

    /// Gives the last control the focus if the panel has just appeared.
    pub fn focus_at_first(&mut self) {
        if !self.has_shown {
            self.wanted_focus = self.controls.len().checked_sub(1);
        }
    }

    /// Whether this is the first frame in which the panel is shown.
    pub fn has_just_appeared(&self) -> bool {
        !self.has_shown
    }

    /// Explains the last control, once the mouse, a finger or the focus has rested on it.
    pub fn tooltip(&mut self, text: impl Display) {
        let text = self.write(text);
        if let Some(node) = self.last_control() {
            node.tooltip = text;
        }
    }

    /// Lets the player drag the last control. `payload` is what a [`drop_target`](Self::drop_target)
    /// gets, such as the number of a slot; each control of a panel needs its own.
    ///
    /// Without a pointer, the X key or the pad's West button picks it up and puts it down.
    ///
    /// ```
    /// # use njin_ui::Widgets;
    /// fn bag(ui: &mut Widgets, items: &mut [&str]) {
    ///     ui.grid(4, |ui| {
    ///         for slot in 0..items.len() {
    ///             ui.id(slot).button(items[slot]);
    ///             ui.draggable(slot);
    ///             if let Some(from) = ui.drop_target() {
    ///                 items.swap(from, slot);
    ///             }
    ///         }
    ///     });
    /// }
    /// ```
    pub fn draggable(&mut self, payload: usize) {
        if let Some(node) = self.last_control() {
            node.payload = Some(payload);
        }
    }

    /// Lets things be dropped on the last control. Returns the payload of one that just was.
    pub fn drop_target(&mut self) -> Option<usize> {
        self.last_control()?.takes_drops = true;
        let (_, payload) = self
            .input
            .dropped
            .filter(|&(on, _)| self.last_match == Some(on))?;
        self.sound = Some(UiSound::Accept);
        Some(payload)
    }

    /// The payload that the player is dragging, from any panel.
    pub fn dragged(&self) -> Option<usize> {
        self.dragged
    }

    fn last_control(&mut self) -> Option<&mut Node> {
        Some(&mut self.nodes[*self.controls.last()?])
    }
}
