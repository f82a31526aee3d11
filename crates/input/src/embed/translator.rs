use super::browser::BrowserQuirks;
use super::keyboard::{Keyboard, Keystroke};
use crate::{InputEvent, MouseButton, TouchPhase};
use njin_core::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{self, ElementState, Ime, MouseScrollDelta, WindowEvent};

/// Logical pixels of touchpad scrolling that count as one notch: about what a notch scrolls a page.
const PIXELS_PER_NOTCH: f32 = 100.0;

/// Turns the events of one winit window into [`InputEvent`]s.
///
/// - Key repeat types text and is reported as such, but presses nothing.
/// - Control characters and shortcuts (Ctrl or Command with a key) type nothing.
/// - A key that is down when the window gains focus counts only once it is pressed again.
/// - What an input method commits is typed text.
/// - A finger does not move the cursor.
/// - Touches and the cursor are in logical pixels, and 100 logical pixels of smooth scrolling make one notch.
///
/// ```
/// use njin_input::{Input, InputEvent, embed::Translator};
/// use winit::event::WindowEvent;
///
/// let mut translator = Translator::new(1.0); // window.scale_factor()
/// let mut events = Vec::new();
/// let mut input = Input::new();
///
/// // In `ApplicationHandler::window_event`:
/// translator.translate(&WindowEvent::Focused(false), &mut events);
/// assert_eq!(events, [InputEvent::FocusLost]);
///
/// // Once a frame:
/// input.begin_frame(&events);
/// events.clear();
/// ```
#[derive(Debug)]
pub struct Translator {
    scale_factor: f64,
    cursor: Option<PhysicalPosition<f64>>,
    /// Where the cursor was before its last move.
    earlier_cursor: Option<PhysicalPosition<f64>>,
    keyboard: Keyboard,
    pub(super) browser: Option<BrowserQuirks>,
}

impl Translator {
    /// Starts from the window's present scale factor; changes are picked up from its events.
    pub fn new(scale_factor: f64) -> Self {
        Self {
            scale_factor,
            cursor: None,
            earlier_cursor: None,
            keyboard: Keyboard::default(),
            browser: BrowserQuirks::on_this_platform(),
        }
    }

    /// Appends what `event` means for input, which may be nothing, to `events`.
    pub fn translate(&mut self, event: &WindowEvent, events: &mut Vec<InputEvent>) {
        match *event {
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic,
                ..
            } => {
                self.keystroke(Keystroke::new(event, is_synthetic), events);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = mouse_button(button);
                events.push(match state {
                    ElementState::Pressed => InputEvent::down(button),
                    ElementState::Released => InputEvent::up(button),
                });
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.earlier_cursor = self.cursor.replace(position);
                events.push(InputEvent::CursorMoved(self.logical(position)));
            }
            WindowEvent::CursorLeft { .. } => {
                self.cursor = None;
                events.push(InputEvent::CursorLeft);
            }
            WindowEvent::MouseWheel { delta, .. } => events.push(InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) if self.browser.is_some() => {
                    vec2(x, y) / BrowserQuirks::LINES_PER_NOTCH
                }
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(pixels) => self.logical(pixels) / PIXELS_PER_NOTCH,
            })),
            WindowEvent::Touch(touch) => self.touch(touch, events),
            WindowEvent::Ime(Ime::Preedit(ref text, caret)) => events.push(InputEvent::Composing {
                text: text.clone(),
                caret: caret.map(|(start, end)| start..end),
            }),
            WindowEvent::Ime(Ime::Commit(ref text)) => {
                let printable = text.chars().filter(|typed| !typed.is_control());
                events.extend(printable.map(InputEvent::Text));
            }
            WindowEvent::Ime(Ime::Disabled) => events.push(InputEvent::Composing {
                text: String::new(),
                caret: None,
            }),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.rescale(scale_factor, events)
            }
            WindowEvent::Focused(false) => {
                self.keyboard = Keyboard::default();
                events.push(InputEvent::FocusLost);
            }
            _ => {}
        }
    }

    /// Sets whether the player is editing text. Ctrl or Cmd with a letter then gives that letter's key.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.keyboard.is_editing = is_editing;
    }

    pub(super) fn keystroke(&mut self, mut stroke: Keystroke, events: &mut Vec<InputEvent>) {
        if let Some(browser) = &mut self.browser {
            browser.correct(&mut stroke, events);
        }
        self.keyboard.translate(stroke, events);
    }

    fn touch(&mut self, touch: event::Touch, events: &mut Vec<InputEvent>) {
        let position = self.logical(touch.location);
        // On X11, winit moves the cursor to the first finger just before it reports that finger.
        if events.last() == Some(&InputEvent::CursorMoved(position)) {
            events.pop();
            self.cursor = self.earlier_cursor;
        }
        events.push(InputEvent::Touch {
            id: touch.id,
            phase: match touch.phase {
                event::TouchPhase::Started => TouchPhase::Started,
                event::TouchPhase::Moved => TouchPhase::Moved,
                event::TouchPhase::Ended => TouchPhase::Ended,
                event::TouchPhase::Cancelled => TouchPhase::Cancelled,
            },
            position,
        });
    }

    pub(super) fn rescale(&mut self, scale_factor: f64, events: &mut Vec<InputEvent>) {
        self.scale_factor = scale_factor;
        // A still cursor sends no event, yet its logical position has changed. It leaves and comes
        // back so that the jump is not taken for motion.
        if let Some(position) = self.cursor {
            events.push(InputEvent::CursorLeft);
            events.push(InputEvent::CursorMoved(self.logical(position)));
        }
    }

    fn logical(&self, physical: PhysicalPosition<f64>) -> Vec2 {
        let logical = physical.to_logical(self.scale_factor);
        vec2(logical.x, logical.y)
    }
}

fn mouse_button(button: event::MouseButton) -> MouseButton {
    match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(number) => MouseButton::Other(number),
    }
}
