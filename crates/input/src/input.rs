use crate::changes::{ButtonSet, Changes};
use crate::control::ControlState;
use crate::cursor::Cursor;
use crate::{Button, Control, InputEvent};
use njin_core::Vec2;

/// A snapshot of the keyboard and mouse that does not change during a frame.
///
/// Edges, motion, wheel and text cover the time since the previous frame. Inside a fixed tick the
/// same calls cover the time since the previous tick, so exactly one tick sees each press. Presses of
/// one button that fall in the same span count as one.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: ButtonSet,
    cursor: Cursor,
    frame: Changes,
    /// What no tick has seen yet.
    pending: Changes,
    tick: Changes,
    in_tick: bool,
}

/// Reading the snapshot.
impl Input {
    /// Whether the control is held, from the frame of its press on.
    ///
    /// This is the state after the frame's last event: a tap shorter than a frame shows only as edges.
    pub fn is_down(&self, control: impl Control) -> bool {
        control.state_in(self).down
    }

    /// Whether the control went down. Key repeat does not count.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key};
    /// # let mut input = Input::new();
    /// input.begin_frame(&[InputEvent::down(Key::Space)]);
    /// assert!(input.just_pressed(Key::Space));
    /// input.begin_frame(&[]);
    /// assert!(input.is_down(Key::Space) && !input.just_pressed(Key::Space));
    /// ```
    pub fn just_pressed(&self, control: impl Control) -> bool {
        control.state_in(self).pressed
    }

    /// Whether the control came up, or was held when the window lost focus.
    pub fn just_released(&self, control: impl Control) -> bool {
        control.state_in(self).released
    }

    /// Every button that went down, in the order pressed: for "press any key".
    pub fn just_pressed_buttons(&self) -> impl Iterator<Item = Button> {
        self.changes().pressed.iter()
    }

    /// The cursor in screen coordinates, or `None` until it enters the window and after it leaves.
    ///
    /// It lies outside the screen over letterbox bars, and when a drag carries on past the window.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor.on_screen()
    }

    /// How far the cursor moved, in screen coordinates. Entering the window is no motion.
    pub fn cursor_delta(&self) -> Vec2 {
        self.changes().motion
    }

    /// How far the wheel turned, in notches; touchpads give fractions.
    ///
    /// Positive values move the content right and down, so +y is "scroll up".
    pub fn wheel(&self) -> Vec2 {
        self.changes().wheel
    }

    /// What was typed, according to the keyboard layout and with key repeat.
    ///
    /// Enter, Tab and Backspace type nothing: read them as keys.
    pub fn text(&self) -> &str {
        &self.changes().text
    }

    pub(crate) fn button_state(&self, button: Button) -> ControlState {
        let changes = self.changes();
        ControlState {
            down: self.held.contains(button),
            pressed: changes.pressed.contains(button),
            released: changes.released.contains(button),
        }
    }

    fn changes(&self) -> &Changes {
        if self.in_tick {
            &self.tick
        } else {
            &self.frame
        }
    }
}

/// Driving the snapshot. This is the main loop's job; a game on njin calls none of these.
impl Input {
    /// Nothing held and no cursor.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the frame's snapshot, given the events since the last one, oldest first.
    pub fn begin_frame(&mut self, events: &[InputEvent]) {
        self.in_tick = false;
        self.cursor.adopt_mapping();
        self.frame.clear();
        for event in events {
            self.apply(event);
        }
        self.pending.append(&self.frame);
    }

    /// Switches to the view of a fixed tick, which takes everything that no tick has seen yet.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key};
    /// # let mut input = Input::new();
    /// input.begin_frame(&[InputEvent::down(Key::Space)]); // too short for a tick
    /// input.begin_frame(&[]);
    /// for tick in 0..3 {
    ///     input.begin_tick();
    ///     assert_eq!(input.just_pressed(Key::Space), tick == 0);
    ///     input.end_tick();
    /// }
    /// ```
    pub fn begin_tick(&mut self) {
        self.tick.clear();
        self.tick.append(&self.pending);
        self.pending.clear();
        self.in_tick = true;
    }

    /// Returns to the view of the frame.
    pub fn end_tick(&mut self) {
        self.in_tick = false;
    }

    /// Forgets the edges, motion, wheel and text that wait for the next tick.
    ///
    /// Call it on a scene switch, and every frame while paused or in a loop that has no ticks. Held
    /// buttons and the frame's own view are untouched.
    pub fn discard_tick_edges(&mut self) {
        self.pending.clear();
    }

    /// From the next frame on, reports the cursor at `(window position - offset) / scale`.
    ///
    /// `offset` is the screen's top left in the window and `scale` the size of one of its pixels, both
    /// in logical pixels. A still cursor is mapped anew and makes no motion. A mapping that cannot be
    /// applied, such as the zero scale of a minimised window, leaves the last one in place.
    ///
    /// ```
    /// # use njin_core::vec2;
    /// # use njin_input::{Input, InputEvent};
    /// # let mut input = Input::new();
    /// input.set_cursor_mapping(vec2(20.0, 230.0), 3.0); // 320x180 in a window of 1000x1000
    /// input.begin_frame(&[InputEvent::CursorMoved(vec2(500.0, 500.0))]);
    /// assert_eq!(input.cursor(), Some(vec2(160.0, 90.0)));
    /// ```
    pub fn set_cursor_mapping(&mut self, offset: Vec2, scale: f32) {
        self.cursor.request_mapping(offset, scale);
    }

    fn apply(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::ButtonDown(button) => {
                if self.held.insert(button) {
                    self.frame.pressed.insert(button);
                }
            }
            InputEvent::ButtonUp(button) => {
                if self.held.remove(button) {
                    self.frame.released.insert(button);
                }
            }
            InputEvent::FocusLost => {
                for button in self.held.iter() {
                    self.frame.released.insert(button);
                }
                self.held.clear();
            }
            InputEvent::CursorMoved(vector) | InputEvent::Wheel(vector) if !vector.is_finite() => {}
            InputEvent::CursorMoved(position) => self.frame.motion += self.cursor.move_to(position),
            InputEvent::CursorLeft => self.cursor.leave(),
            InputEvent::Wheel(notches) => self.frame.wheel += notches,
            InputEvent::Text(character) => self.frame.text.push(character),
        }
    }
}
