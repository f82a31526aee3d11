//! Translates the frame's input into egui's events, and claims the input that lands on the
//! inspector.

use egui::{Event, ImeEvent, Modifiers, PointerButton, Pos2, pos2};
use njin_core::Vec2;
use njin_input::{Button, Input, InputEvent, Key, MouseButton, TouchPhase};

const BUTTONS: [(MouseButton, PointerButton); 5] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
    (MouseButton::Back, PointerButton::Extra1),
    (MouseButton::Forward, PointerButton::Extra2),
];

#[derive(Default)]
pub(super) struct InputTranslator {
    pub(super) clipboard: String,
    events: Vec<Event>,
    held: Vec<Button>,
    pointer: Option<Pos2>,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
}

impl InputTranslator {
    /// Whether the pointer is on the inspector is judged by the last frame's layout.
    pub(super) fn take(&mut self, input: &mut Input, egui: &egui::Context) -> Vec<Event> {
        if self.pointer.is_none()
            && let Some(position) = input.cursor_in_window()
        {
            self.move_to(position);
        }
        // Otherwise the game's Tab would move the focus into the inspector.
        let typing = egui.egui_wants_keyboard_input();
        if typing {
            input.claim_keyboard();
        }
        for event in input.frame_events().to_vec() {
            self.translate(&event, typing);
            let layer = self.pointer.and_then(|pointer| egui.layer_id_at(pointer));
            if layer.is_some_and(|layer| layer.order != egui::Order::Background) {
                claim(input, &event);
            }
        }
        std::mem::take(&mut self.events)
    }

    /// Claims what the last layout could not tell: a grab just outside a window's edge, and typing
    /// in the frame in which a field gains the focus.
    pub(super) fn claim_used(input: &mut Input, egui: &egui::Context) {
        if egui.egui_wants_keyboard_input() {
            input.claim_keyboard();
        }
        if egui.egui_is_using_pointer() {
            for event in input.frame_events().to_vec() {
                claim(input, &event);
            }
        }
    }

    /// Releases everything, away from any widget so that it makes no click.
    pub(super) fn release_all(&mut self) {
        self.move_to(Vec2::splat(-1e4));
        if self.finger.take().is_some() {
            self.click(PointerButton::Primary, false);
        }
        while let Some(&button) = self.held.last() {
            self.button(button, false, false);
        }
        self.leave();
    }

    fn translate(&mut self, event: &InputEvent, typing: bool) {
        match *event {
            InputEvent::ButtonDown(button) => self.button(button, true, typing),
            InputEvent::ButtonUp(button) => self.button(button, false, typing),
            InputEvent::KeyRepeated(key) if typing => self.key(key, true),
            InputEvent::CursorMoved(position) => self.move_to(position),
            InputEvent::CursorLeft => self.leave(),
            InputEvent::FocusLost => self.release_all(),
            InputEvent::Wheel(notches) if notches.is_finite() => {
                self.events.push(Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Line,
                    delta: egui::vec2(notches.x, notches.y),
                    phase: egui::TouchPhase::Move,
                    source: egui::MouseWheelSource::Unknown,
                    modifiers: self.modifiers(),
                });
            }
            InputEvent::Text(character) => self.events.push(Event::Text(character.into())),
            InputEvent::Composing {
                ref text,
                ref caret,
            } => {
                let characters = |bytes| Some(text.get(..bytes)?.chars().count());
                let caret = caret.as_ref();
                self.events.push(Event::Ime(ImeEvent::Preedit {
                    text: text.clone(),
                    active_range_chars: caret
                        .and_then(|caret| Some(characters(caret.start)?..characters(caret.end)?)),
                }));
            }
            InputEvent::Touch {
                id,
                phase,
                position,
            } if self.finger.is_none_or(|finger| finger == id) => self.touch(id, phase, position),
            _ => (),
        }
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.move_to(position);
        match phase {
            TouchPhase::Started => {
                self.finger = Some(id);
                self.click(PointerButton::Primary, true);
            }
            TouchPhase::Ended => {
                self.finger = None;
                self.click(PointerButton::Primary, false);
            }
            TouchPhase::Cancelled => self.release_all(),
            _ => (),
        }
    }

    fn move_to(&mut self, position: Vec2) {
        if position.is_finite() {
            let pointer = self.pointer.insert(pos2(position.x, position.y));
            self.events.push(Event::PointerMoved(*pointer));
        }
    }

    fn leave(&mut self) {
        self.pointer = None;
        self.events.push(Event::PointerGone);
    }

    fn button(&mut self, button: Button, pressed: bool, typing: bool) {
        let before = self.modifiers();
        self.held.retain(|&held| held != button);
        self.held.extend(pressed.then_some(button));
        if self.modifiers() != before {
            self.events.push(Event::ModifiersChanged(self.modifiers()));
        }
        if let Some(&(_, theirs)) = BUTTONS.iter().find(|(own, _)| button == (*own).into()) {
            self.click(theirs, pressed);
        } else if let Button::Key(key) = button
            && (typing || !pressed)
        {
            self.key(key, pressed);
        }
    }

    fn click(&mut self, button: PointerButton, pressed: bool) {
        self.events.push(Event::PointerButton {
            // A drag may end after the cursor has left the window.
            pos: self.pointer.unwrap_or(pos2(-1e4, -1e4)),
            button,
            pressed,
            modifiers: self.modifiers(),
        });
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.modifiers();
        // Windows takes Ctrl+Alt for AltGr.
        let shortcut = pressed && modifiers.command && !modifiers.alt;
        self.events.extend(match key {
            Key::C if shortcut => Some(Event::Copy),
            Key::X if shortcut => Some(Event::Cut),
            Key::V if shortcut => Some(Event::Paste(self.clipboard.clone())),
            _ => egui::Key::from_name(&format!("{key:?}")).map(|key| Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                // egui works this out from the keys that it knows to be down.
                repeat: false,
                modifiers,
            }),
        });
    }

    fn modifiers(&self) -> Modifiers {
        let either = |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains(&key.into()));
        let is_mac = cfg!(target_os = "macos");
        let ctrl = either([Key::LeftControl, Key::RightControl]);
        let mac_cmd = is_mac && either([Key::LeftSuper, Key::RightSuper]);
        Modifiers {
            alt: either([Key::LeftAlt, Key::RightAlt]),
            shift: either([Key::LeftShift, Key::RightShift]),
            command: if is_mac { mac_cmd } else { ctrl },
            ctrl,
            mac_cmd,
        }
    }
}

/// Only presses are claimed, so a drag that began in the game stays the game's.
fn claim(input: &mut Input, event: &InputEvent) {
    match *event {
        InputEvent::ButtonDown(button @ Button::Mouse(_)) => input.claim(button),
        InputEvent::Wheel(_) => input.claim_wheel(),
        InputEvent::Touch {
            id,
            phase: TouchPhase::Started,
            ..
        } => input.claim_touch(id),
        _ => (),
    }
}
