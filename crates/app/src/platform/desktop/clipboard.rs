//! Copies text, and turns a paste into typed text.

use njin_input::InputEvent;
use winit::event::WindowEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey};

/// The characters of a paste that reach the game.
const LONGEST_PASTE: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Clipboard {
    /// Opened when it is first used. On X11 it must stay open for others to read what was copied.
    system: Option<Option<arboard::Clipboard>>,
    modifiers: ModifiersState,
}

impl Clipboard {
    pub(super) fn copy(&mut self, text: String) {
        if let Some(Err(error)) = self.open().map(|it| it.set_text(text)) {
            tracing::warn!("cannot copy: {error}");
        }
    }

    /// Adds the clipboard's text to `events` if the event is the shortcut for pasting.
    pub(super) fn note(
        &mut self,
        event: &WindowEvent,
        wants_text: bool,
        events: &mut Vec<InputEvent>,
    ) {
        let press = match event {
            WindowEvent::ModifiersChanged(modifiers) => return self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => event,
            _ => return,
        };
        let held = self.modifiers;
        let pastes = match press.logical_key.as_ref() {
            Key::Named(NamedKey::Insert) => held.shift_key(),
            // Windows reports AltGr as Ctrl with Alt.
            _ if held.alt_key() || !(held.control_key() || held.super_key()) => false,
            Key::Character(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case("v"),
            _ => press.physical_key == KeyCode::KeyV,
        };
        // A clipboard that holds no text is no fault.
        if pastes
            && wants_text
            && press.state.is_pressed()
            && let Some(Ok(text)) = self.open().map(|it| it.get_text())
        {
            let spaced = text.trim_end_matches(['\r', '\n']).chars();
            let spaced = spaced.map(|it| if it == '\n' || it == '\t' { ' ' } else { it });
            let typed = spaced.filter(|it| !it.is_control()).take(LONGEST_PASTE);
            events.extend(typed.map(InputEvent::Text));
        }
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        let open = || {
            let opened = arboard::Clipboard::new();
            opened
                .inspect_err(|error| tracing::warn!("no clipboard: {error}"))
                .ok()
        };
        self.system.get_or_insert_with(open).as_mut()
    }
}
