//! Drag and drop, by pointer and by focus.

use super::{PanelState, Ui, keys};
use crate::widgets::UiSound;
use njin_core::Vec2;
use njin_input::{Button, Input, Key, PadButton};

const PICK_UP: [Button; 2] = [Button::Key(Key::X), Button::Pad(PadButton::West)];

/// What the player is carrying.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub(crate) payload: usize,
    /// The serial number of the panel that it came from.
    pub(crate) source: u64,
    /// `None` if keys or a pad carry it.
    pub(super) pointer: Option<Vec2>,
    /// From the control's corner to where the pointer took hold of it.
    pub(super) grip: Vec2,
    pub(super) is_released: bool,
}

impl Drag {
    pub(crate) fn corner(&self) -> Option<Vec2> {
        Some(self.pointer? - self.grip)
    }
}

impl Ui {
    /// Lights the target under a dragging pointer, and drops on it at the release.
    pub(super) fn aim_drag(&mut self, under: impl Fn(&Self, Vec2) -> Option<usize>) {
        let Some((drag, at)) = self.drag.and_then(|drag| Some((drag, drag.pointer?))) else {
            return;
        };
        let is_held = |panel: &PanelState| panel.serial == drag.source && panel.grab.is_some();
        if !self.panels.iter().any(is_held) {
            self.drag = None;
        }
        if let Some(panel) = under(self, at).map(|index| &mut self.panels[index])
            && let Some(control) = panel.control_at(at)
            && panel.widgets.node_of(control).takes_drops
        {
            panel.widgets.set_focus(Some(control));
            panel.widgets.input.dropped = drag.is_released.then_some((control, drag.payload));
        }
    }
}

impl PanelState {
    /// Picks up, puts down or lets go, and claims the buttons that did so.
    pub(super) fn carry(&mut self, input: &mut Input, drag: &mut Option<Drag>) {
        let widgets = &mut self.widgets;
        let focused = widgets.focused_node().filter(|_| !widgets.is_typing());
        let (payload, takes_drops) =
            focused.map_or((None, false), |it| (it.payload, it.takes_drops));
        let mut take = |buttons: &[Button]| {
            let pressed = buttons.iter().any(|&button| input.just_pressed(button));
            buttons.iter().for_each(|&button| input.claim(button));
            pressed
        };
        match (*drag, payload) {
            (None, Some(payload)) if take(&PICK_UP) => {
                widgets.sound = Some(UiSound::Accept);
                *drag = Some(Drag {
                    payload,
                    source: self.serial,
                    pointer: None,
                    grip: Vec2::ZERO,
                    is_released: false,
                });
            }
            (Some(carried), _) if carried.pointer.is_none() => {
                if (take(&PICK_UP) | take(&keys::ACCEPT)) && takes_drops {
                    widgets.input.dropped = widgets.focus.map(|on| (on, carried.payload));
                    *drag = None;
                } else if take(&keys::BACK) {
                    (widgets.sound, *drag) = (Some(UiSound::Back), None);
                }
            }
            _ => {}
        }
    }
}
