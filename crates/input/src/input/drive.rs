use super::Input;
use crate::changes::{Changes, Edge, Held, Source};
use crate::pad::{Pad, is_player};
use crate::{Button, Device, InputEvent, MAX_PLAYERS, PadButton, PadEvent, Rumble, Stick};
use njin_core::{Rect, Vec2};

/// How far a trigger or a stick goes before it counts as a button that is down, and how far back
/// before it is up. The gap keeps a trembling hand from making edges.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.4;

/// Driving the snapshot. This is the main loop's job; a game on njin calls none of these.
impl Input {
    /// Nothing held and no cursor.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the frame's snapshot, given the events since the last one, oldest first.
    pub fn begin_frame(&mut self, events: &[InputEvent]) {
        let events = if self.sharing.is_some() { &[] } else { events };
        (self.in_tick, self.discarding) = (false, false);
        self.cursor.adopt_mapping();
        self.frame.clear();
        self.claimed.clear();
        for action in &mut self.actions.list {
            action.claimed = false;
        }
        (self.claimed_keyboard, self.claimed_all) = (false, false);
        self.held
            .iter_mut()
            .for_each(|held| held.hidden = held.press_claimed);
        self.rebound = None;
        self.events.clear();
        self.events.extend_from_slice(events);
        self.ime.begin_frame();
        self.adopt_dead_zone();
        for event in events {
            self.apply(event);
        }
        self.apply_shared();
        if self.rebound.is_some() {
            self.frame.unclaimed_text.clear();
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
        self.tick.fingers.clear();
        self.tick.append(&self.pending);
        self.pending.clear();
        self.in_tick = true;
    }

    /// Returns to the view of the frame.
    pub fn end_tick(&mut self) {
        self.in_tick = false;
    }

    /// Forgets the edges, motion, wheel, text and taps that wait for the next tick.
    ///
    /// Call it on a scene switch, and every frame while paused or in a loop that has no ticks. Held
    /// buttons and the frame's own view are untouched.
    pub fn discard_tick_edges(&mut self) {
        self.discarding = true;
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
        self.local_mut().cursor.request_mapping(offset, scale);
    }

    /// Where this frame asked for an input method, in logical pixels of the window.
    pub fn requested_ime(&self) -> Option<Rect> {
        self.ime.request.map(|area| self.cursor.to_window(area))
    }

    /// Takes each player's newest rumble that has not been taken yet.
    pub fn take_rumbles(&mut self) -> impl Iterator<Item = (usize, Rumble)> + use<> {
        let rumbles = self
            .local_mut()
            .pads
            .each_mut()
            .map(|pad| pad.rumble.take());
        (1..)
            .zip(rumbles)
            .filter_map(|(player, rumble)| Some((player, rumble?)))
    }

    /// Takes an event between two ticks. The next tick sees its edge, and the frame does not. It is
    /// not for touches.
    pub fn send_to_tick(&mut self, event: &InputEvent) {
        let mut changes = Changes::default();
        std::mem::swap(&mut self.frame, &mut changes);
        self.apply(event);
        std::mem::swap(&mut self.frame, &mut changes);
        self.pending.append(&changes);
    }

    /// Goes back to an earlier copy, but keeps the player's own bindings and dead zone. Online, it
    /// keeps the [local](Self::local) devices too.
    pub fn restore(&mut self, earlier: &Self) {
        let now = std::mem::replace(self, earlier.clone());
        (self.actions.changes, self.sharing) = (now.actions.changes, now.sharing);
        let dead_zone = now.next_dead_zone.unwrap_or(now.dead_zone);
        self.next_dead_zone = (dead_zone != self.dead_zone).then_some(dead_zone);
    }

    fn apply(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::ButtonDown(Button::Pad(button)) => {
                self.apply_pad(1, PadEvent::ButtonDown(button))
            }
            InputEvent::ButtonUp(Button::Pad(button)) => {
                self.apply_pad(1, PadEvent::ButtonUp(button))
            }
            InputEvent::ButtonDown(button) => self.press(Source::of(1, button)),
            InputEvent::ButtonUp(button) => {
                self.release_where(|held| held.button() == Some(button))
            }
            InputEvent::Pad(player, event) if is_player(player) => self.apply_pad(player, event),
            InputEvent::Pad(..) => {}
            InputEvent::KeyRepeated(key) => {
                let source = Source::of(1, key.into());
                if let Some(held) = self.held.iter().find(|held| held.source == source) {
                    self.frame.repeat((source, held.press_claimed));
                }
            }
            InputEvent::FocusLost => {
                self.release_where(|_| true);
                self.pads.iter_mut().for_each(Pad::center_axes);
                for action in &mut self.actions.list {
                    action.pushed = 0.0;
                }
                self.frame.fingers.cancel_all();
                self.ime.stop_composing();
            }
            InputEvent::CursorMoved(vector)
            | InputEvent::MouseMotion(vector)
            | InputEvent::Wheel(vector)
            | InputEvent::Touch {
                position: vector, ..
            } if !vector.is_finite() => {}
            InputEvent::CursorMoved(position) => self.frame.motion += self.cursor.move_to(position),
            InputEvent::CursorLeft => self.cursor.leave(),
            InputEvent::MouseMotion(steps) => {
                self.frame.motion += self.cursor.motion_to_screen(steps)
            }
            InputEvent::FileDropped(ref file) => self.frame.dropped.push(file.clone()),
            InputEvent::Wheel(notches) => {
                self.frame.wheel += notches;
                self.frame.unclaimed_wheel += notches;
            }
            InputEvent::Text(character) => {
                self.frame.text.push(character);
                self.frame.unclaimed_text.push(character);
            }
            InputEvent::Composing {
                ref text,
                ref caret,
            } => self.ime.compose(text, caret.clone()),
            InputEvent::Touch {
                id,
                phase,
                position,
            } => {
                self.device = Device::Touch;
                self.frame.fingers.apply(id, phase, position);
            }
        }
    }

    pub(super) fn apply_pad(&mut self, player: usize, event: PadEvent) {
        let pad = &mut self.pads[player - 1];
        let connected = event != PadEvent::Disconnected;
        if std::mem::replace(&mut pad.connected, connected) != connected {
            let edges = if connected {
                &mut self.frame.connected
            } else {
                &mut self.frame.disconnected
            };
            edges[player - 1] = true;
        }
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => {
                pad.center_axes();
                self.release_where(|held| held.pad() == Some(player));
            }
            PadEvent::ButtonDown(button) => self.press(Source::of(player, button.into())),
            PadEvent::ButtonUp(button) => self.set_analog(player, button, 0.0),
            PadEvent::Stick(stick, tilt) if tilt.is_finite() => self.tilt(player, stick, tilt),
            PadEvent::LeftTrigger(pull) if pull.is_finite() => {
                self.set_analog(player, PadButton::LeftTrigger, pull)
            }
            PadEvent::RightTrigger(pull) if pull.is_finite() => {
                self.set_analog(player, PadButton::RightTrigger, pull)
            }
            PadEvent::Stick(..) | PadEvent::LeftTrigger(_) | PadEvent::RightTrigger(_) => {}
        }
    }

    fn tilt(&mut self, player: usize, stick: Stick, raw: Vec2) {
        self.pads[player - 1].raw_sticks[stick as usize] = raw;
        let beyond = (raw.length().min(1.0) - self.dead_zone).max(0.0);
        let tilt = raw.normalize_or_zero() * (beyond / (1.0 - self.dead_zone));
        for (button, value) in stick
            .directions()
            .into_iter()
            .zip([-tilt.x, tilt.x, -tilt.y, tilt.y])
        {
            self.set_analog(player, button, value);
        }
    }

    fn adopt_dead_zone(&mut self) {
        let Some(dead_zone) = self.next_dead_zone.take() else {
            return;
        };
        self.dead_zone = dead_zone;
        for player in 1..=MAX_PLAYERS {
            for stick in [Stick::Left, Stick::Right] {
                let raw = self.pads[player - 1].raw_sticks[stick as usize];
                if raw != Vec2::ZERO {
                    self.tilt(player, stick, raw);
                }
            }
        }
    }

    fn set_analog(&mut self, player: usize, button: PadButton, value: f32) {
        self.pads[player - 1].set_travel(button, value.clamp(0.0, 1.0));
        self.press_or_release(Source::of(player, button.into()), value);
    }

    pub(super) fn press_or_release(&mut self, source: Source, value: f32) {
        if value >= PRESS_AT {
            self.press(source);
        } else if value < RELEASE_AT {
            self.release_where(|held| held == source);
        }
    }

    pub(super) fn press(&mut self, source: Source) {
        if self.held.iter().all(|held| held.source != source) {
            let hidden = match source {
                Source::Button(button, pad) => {
                    self.device = button.device();
                    self.try_rebind(button, pad)
                }
                Source::Action(action) | Source::Shared(action, ..) => {
                    self.is_action_claimed(action)
                }
            };
            self.held.push(Held {
                source,
                hidden,
                press_claimed: hidden,
            });
            self.frame.edges.push(Edge {
                source,
                down: true,
                hidden,
            });
        }
    }

    pub(super) fn release_where(&mut self, matches: impl Fn(Source) -> bool) {
        let released = self.held.extract_if(.., |held| matches(held.source));
        self.frame.edges.extend(released.map(|held| Edge {
            source: held.source,
            down: false,
            hidden: held.press_claimed,
        }));
    }
}
