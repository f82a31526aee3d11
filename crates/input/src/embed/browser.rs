use super::keyboard::Keystroke;
use crate::{InputEvent, Key};

/// Corrects what winit passes on from a browser unchanged.
#[derive(Debug, Default)]
pub(super) struct BrowserQuirks {
    /// The keys that are down, less the modifiers.
    held: Vec<Key>,
}

impl BrowserQuirks {
    /// A browser counts lines of text where a desktop counts notches.
    pub(super) const LINES_PER_NOTCH: f32 = 3.0;

    pub(super) fn on_this_platform() -> Option<Self> {
        cfg!(target_family = "wasm").then(Self::default)
    }

    pub(super) fn correct(&mut self, stroke: &mut Keystroke, events: &mut Vec<InputEvent>) {
        // winit takes the name of a key that it does not know for the text that the key types.
        if stroke.text.len() > 1 && stroke.text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            stroke.text = "";
        }
        let Some(key) = Key::from_winit(stroke.physical) else {
            return;
        };
        let pressed = stroke.state.is_pressed();
        match key {
            // On macOS a browser reports no release of an ordinary key while Command is down.
            Key::LeftSuper | Key::RightSuper if !pressed => {
                events.extend(self.held.drain(..).map(InputEvent::up));
            }
            Key::LeftSuper | Key::RightSuper | Key::LeftShift | Key::RightShift => {}
            Key::LeftControl | Key::RightControl | Key::LeftAlt | Key::RightAlt => {}
            _ => {
                self.held.retain(|&other| other != key);
                self.held.extend(pressed.then_some(key));
            }
        }
    }
}
