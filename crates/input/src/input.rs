mod claim;
mod declare;
mod drive;
mod rebind;
mod requests;
mod set_action;
mod sharing;
mod view;

pub use declare::{ActionBuilder, Axis2Builder, AxisBuilder};
pub use view::InputView;

use crate::actions::Actions;
use crate::changes::{Changes, Held};
use crate::cursor::Cursor;
use crate::ime::Ime;
use crate::pad::Pad;
use crate::{Button, Control, Device, InputEvent, MAX_PLAYERS, Stick, Touch};
use njin_core::Vec2;
use std::ops::Range;

/// A snapshot of the keyboard, mouse, gamepads and touches that does not change during a frame.
///
/// Edges, motion, wheel and text cover the time since the previous frame. Inside a fixed tick the
/// same calls cover the time since the previous tick, so exactly one tick sees each press. Presses of
/// one button that fall in the same span count as one.
#[derive(Clone, Debug)]
pub struct Input {
    /// Few buttons are down at once, so a scan is faster than a table.
    held: Vec<Held>,
    pads: [Pad; MAX_PLAYERS],
    cursor: Cursor,
    actions: Actions,
    ime: Ime,
    /// The pad buttons claimed in this frame. An analog one can have a value without being held.
    claimed: Vec<crate::PadButton>,
    /// Whether `claim_keyboard` and `claim_all` were called in this frame.
    claimed_keyboard: bool,
    claimed_all: bool,
    events: Vec<InputEvent>,
    frame: Changes,
    /// What no tick has seen yet.
    pending: Changes,
    tick: Changes,
    in_tick: bool,
    /// Whether `discard_tick_edges` was called in this frame.
    discarding: bool,
    device: Device,
    dead_zone: f32,
    next_dead_zone: Option<f32>,
    /// The player and action that wait for a press.
    rebinding: Option<(usize, usize)>,
    rebound: Option<Button>,
    sharing: Option<Box<sharing::Sharing>>,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            held: Vec::new(),
            pads: Default::default(),
            cursor: Cursor::default(),
            actions: Actions::default(),
            ime: Ime::default(),
            claimed: Vec::new(),
            claimed_keyboard: false,
            claimed_all: false,
            // Room for a busy frame, so that the first one allocates nothing.
            events: Vec::with_capacity(64),
            frame: Changes::default(),
            pending: Changes::default(),
            tick: Changes::default(),
            in_tick: false,
            discarding: false,
            device: Device::Keyboard,
            dead_zone: 0.15,
            next_dead_zone: None,
            rebinding: None,
            rebound: None,
            sharing: None,
        }
    }
}

/// Reading the snapshot, for any player and without what has been claimed.
impl Input {
    /// Whether the control is held, from the frame of its press on.
    ///
    /// This is the state after the frame's last event: a tap shorter than a frame shows only as edges.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.begin_frame(&[InputEvent::down(Key::Space)]);
    /// input.begin_frame(&[]);
    /// assert!(input.is_down(Key::Space));
    /// ```
    pub fn is_down(&self, control: impl Control) -> bool {
        self.view().is_down(control)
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
        self.view().just_pressed(control)
    }

    /// Whether the control went down, or one of its keys repeated: for Backspace and for stepping
    /// through a list. Only keys repeat, at the rate that the desktop sets.
    pub fn just_pressed_or_repeated(&self, control: impl Control) -> bool {
        self.view().just_pressed_or_repeated(control)
    }

    /// Whether the control came up, or was held when the window lost focus or its pad disconnected.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.begin_frame(&[InputEvent::down(Key::Space)]);
    /// input.begin_frame(&[InputEvent::up(Key::Space)]);
    /// assert!(input.just_released(Key::Space));
    /// ```
    pub fn just_released(&self, control: impl Control) -> bool {
        self.view().just_released(control)
    }

    /// Every button that went down, in the order pressed: for "press any key".
    pub fn just_pressed_buttons(&self) -> impl Iterator<Item = Button> {
        self.view().just_pressed_buttons()
    }

    /// The cursor in screen coordinates, or `None` until it enters the window and after it leaves.
    ///
    /// It lies outside the screen over letterbox bars, and when a drag carries on past the window.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// assert_eq!(input.cursor(), None);
    /// input.begin_frame(&[InputEvent::CursorMoved(vec2(40.0, 20.0))]);
    /// assert_eq!(input.cursor(), Some(vec2(40.0, 20.0)));
    /// ```
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor.on_screen()
    }

    /// How far the cursor moved, in screen coordinates. Entering the window is no motion.
    /// While the cursor is locked, this is how far the mouse moved.
    pub fn cursor_delta(&self) -> Vec2 {
        self.changes().motion
    }

    /// The files that were dropped on the window.
    pub fn dropped_files(&self) -> &[crate::DroppedFile] {
        &self.changes().dropped
    }

    /// How far the wheel turned, in notches; touchpads give fractions.
    ///
    /// Positive values move the content right and down, so +y is "scroll up".
    pub fn wheel(&self) -> Vec2 {
        self.view().wheel()
    }

    /// What was typed, according to the keyboard layout and with key repeat.
    ///
    /// Enter, Tab and Backspace type nothing: read them as keys.
    pub fn text(&self) -> &str {
        self.view().text()
    }

    /// What an input method has so far, to be shown at the caret. Once done it arrives as
    /// [`text`](Self::text). Empty unless the game calls [`request_ime`](Self::request_ime).
    pub fn composing_text(&self) -> &str {
        self.view().composing_text()
    }

    /// The caret or selection within the composing text, in bytes, if one is to be shown.
    pub fn composing_caret(&self) -> Option<Range<usize>> {
        self.view().composing_caret()
    }

    /// How far the control is pushed, from 0 to 1. Only triggers and sticks give fractions.
    pub fn value(&self, control: impl Control) -> f32 {
        self.view().value(control)
    }

    /// An axis declared with [`add_axis`](Self::add_axis), from -1 to 1.
    pub fn axis(&self, name: &str) -> f32 {
        self.view().axis(name)
    }

    /// A 2D axis declared with [`add_axis2`](Self::add_axis2): +y is down, and the length at most 1.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.add_axis2("move").arrows();
    /// input.begin_frame(&[InputEvent::down(Key::Right), InputEvent::down(Key::Down)]);
    /// assert!(input.axis2("move").distance(vec2(1.0, 1.0).normalize()) < 1e-6);
    /// ```
    pub fn axis2(&self, name: &str) -> Vec2 {
        self.view().axis2(name)
    }

    /// A stick's tilt after the dead zone: +y is down, and the length at most 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.view().stick(stick)
    }

    /// The fingers that are down or have just lifted, oldest first. They press no mouse button.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.view().touches()
    }

    /// This frame's raw events, oldest first, for code that needs their order, such as a text field
    /// or a UI toolkit. Claims do not hide them, and a fixed tick sees the same list as its frame.
    /// Positions are in logical pixels of the window.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// let typing = [InputEvent::Text('a'), InputEvent::down(Key::Left), InputEvent::Text('b')];
    /// input.begin_frame(&typing);
    /// assert_eq!(input.frame_events(), typing);
    /// ```
    pub fn frame_events(&self) -> &[InputEvent] {
        &self.events
    }

    /// The cursor in logical pixels of the window, for tools that draw in window space. Unlike
    /// [`cursor`](Self::cursor), it ignores a virtual size and its bars.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.set_cursor_mapping(Vec2::ZERO, 4.0);
    /// input.begin_frame(&[InputEvent::CursorMoved(vec2(40.0, 20.0))]);
    /// assert_eq!(input.cursor_in_window(), Some(vec2(40.0, 20.0)));
    /// assert_eq!(input.cursor(), Some(vec2(10.0, 5.0)));
    /// ```
    pub fn cursor_in_window(&self) -> Option<Vec2> {
        self.cursor.in_window
    }

    /// The players whose pad is connected, in order.
    pub fn pads(&self) -> impl Iterator<Item = usize> {
        (1..=MAX_PLAYERS).filter(|player| self.pads[player - 1].connected)
    }

    /// The input of one player. Players count from 1.
    ///
    /// The first pad is player 1's, the second player 2's, and so on. The keyboard and mouse are
    /// player 1's too, until [`set_keyboard_player`](Self::set_keyboard_player) says otherwise. A
    /// number outside 1 to [`MAX_PLAYERS`] warns once and presses nothing.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, PadButton, PadEvent};
    /// # let mut input = Input::new();
    /// input.add_action("jump").bind(PadButton::South);
    /// input.begin_frame(&[InputEvent::Pad(2, PadEvent::ButtonDown(PadButton::South))]);
    /// assert!(input.is_down("jump") && input.player(2).is_down("jump"));
    /// assert!(!input.player(1).is_down("jump"));
    /// ```
    pub fn player(&self, player: usize) -> InputView<'_> {
        self.view().player(player)
    }

    /// The input with nothing hidden, for the code that [claimed](Self::claim) it.
    pub fn unmasked(&self) -> InputView<'_> {
        InputView::new(self, false)
    }

    /// The device that was last pressed or touched on this machine, for showing the right prompts.
    /// Online, each machine has its own, so a game's rules must not read it.
    pub fn device(&self) -> Device {
        self.local().device
    }

    fn view(&self) -> InputView<'_> {
        InputView::new(self, true)
    }

    fn changes(&self) -> &Changes {
        if self.in_tick {
            &self.tick
        } else {
            &self.frame
        }
    }
}
