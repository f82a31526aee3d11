use crate::{Button, InputEvent, Key};
use winit::event::{ElementState, KeyEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

/// The parts of a key event that matter here. Unlike winit's, a test can make one.
#[derive(Clone, Copy)]
pub(super) struct Keystroke<'a> {
    pub(super) physical: PhysicalKey,
    pub(super) state: ElementState,
    pub(super) text: &'a str,
    pub(super) repeat: bool,
    pub(super) synthetic: bool,
}

impl<'a> Keystroke<'a> {
    pub(super) fn new(event: &'a KeyEvent, synthetic: bool) -> Self {
        Self {
            physical: event.physical_key,
            state: event.state,
            text: event.text.as_deref().unwrap_or_default(),
            repeat: event.repeat,
            synthetic,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    pub(super) modifiers: ModifiersState,
    pub(super) is_editing: bool,
    /// Keys that were down when focus arrived. X11 reports their first repeat as a fresh press.
    inherited: Vec<Button>,
}

impl Keyboard {
    pub(super) fn translate(&mut self, stroke: Keystroke, events: &mut Vec<InputEvent>) {
        if let Some(key) = self.moved_shortcut(stroke) {
            events.extend([InputEvent::down(key), InputEvent::up(key)]);
        } else if let Some(key) = Key::from_winit(stroke.physical) {
            let button = key.into();
            if !stroke.state.is_pressed() {
                self.inherited.retain(|&other| other != button);
                events.push(InputEvent::ButtonUp(button));
            } else if stroke.synthetic {
                self.inherited.push(button);
            } else if !self.inherited.contains(&button) {
                events.push(if stroke.repeat {
                    InputEvent::KeyRepeated(key)
                } else {
                    InputEvent::ButtonDown(button)
                });
            }
        }
        if stroke.state.is_pressed() && !stroke.synthetic && !self.is_shortcut() {
            let printable = stroke.text.chars().filter(|typed| !typed.is_control());
            events.extend(printable.map(InputEvent::Text));
        }
    }

    /// In a text field Ctrl+A goes by its letter, wherever the layout has put that.
    fn moved_shortcut(&self, stroke: Keystroke) -> Option<Key> {
        let is_press = stroke.state.is_pressed() && !stroke.synthetic;
        if !(self.is_editing && self.is_shortcut() && is_press) {
            return None;
        }
        let is_it = |key: &Key| format!("{key:?}").eq_ignore_ascii_case(stroke.text);
        let key = Key::ALL.iter().copied().find(is_it)?;
        (Key::from_winit(stroke.physical) != Some(key)).then_some(key)
    }

    /// winit gives Ctrl+S the text "s". Ctrl+Alt does type: Windows takes it for AltGr.
    fn is_shortcut(&self) -> bool {
        self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key())
    }
}
