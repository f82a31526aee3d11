use crate::cursor::Cursor;
use njin_core::Vec2;

/// The most touches that are kept while no tick runs.
const MAX_WAITING: usize = 1024;

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It came down.
    Started,
    /// It moved.
    Moved,
    /// It lifted.
    Ended,
    /// The system took it away, as for a gesture.
    Cancelled,
}

/// A finger on the screen, in screen coordinates. A quick tap both starts and ends in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger is down. A later finger may get it again.
    pub id: u64,
    /// Where it is, or where it lifted.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
    /// How far it moved since the previous frame, or tick.
    pub delta: Vec2,
    /// Whether it has just come down.
    pub just_started: bool,
    /// Whether it has just lifted or been cancelled. It is not listed again.
    pub just_ended: bool,
    /// Whether the system or a loss of focus ended it, so that it should not count as a tap.
    pub cancelled: bool,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    /// In logical pixels of the window.
    touch: Touch,
    hidden: bool,
}

/// The fingers that were down at any time in one span.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fingers(Vec<Finger>);

impl Fingers {
    pub(crate) fn apply(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        if let Some(Finger { touch, .. }) = self.still_down(id) {
            touch.delta += position - touch.position;
            touch.position = position;
            touch.cancelled = phase == TouchPhase::Cancelled;
            touch.just_ended = touch.cancelled || phase == TouchPhase::Ended;
        } else if phase == TouchPhase::Started {
            let touch = Touch {
                id,
                position,
                start: position,
                delta: Vec2::ZERO,
                just_started: true,
                just_ended: false,
                cancelled: false,
            };
            self.0.push(Finger {
                touch,
                hidden: false,
            });
        }
    }

    pub(crate) fn cancel_all(&mut self) {
        for Finger { touch, .. } in &mut self.0 {
            touch.cancelled |= !touch.just_ended;
            touch.just_ended = true;
        }
    }

    pub(crate) fn hide(&mut self, id: u64) {
        for finger in &mut self.0 {
            finger.hidden |= finger.touch.id == id;
        }
    }

    pub(crate) fn hide_all(&mut self) {
        self.0.iter_mut().for_each(|finger| finger.hidden = true);
    }

    /// Forgets the span and keeps the fingers that are still down.
    pub(crate) fn start_next_span(&mut self) {
        self.0.retain(|finger| !finger.touch.just_ended);
        for Finger { touch, .. } in &mut self.0 {
            touch.just_started = false;
            touch.delta = Vec2::ZERO;
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn append(&mut self, later: &Self) {
        self.0.drain(..self.0.len().saturating_sub(MAX_WAITING));
        for &(mut finger) in &later.0 {
            if let Some(earlier) = self.still_down(finger.touch.id) {
                finger.touch.delta += earlier.touch.delta;
                finger.touch.just_started |= earlier.touch.just_started;
                *earlier = finger;
            } else {
                self.0.push(finger);
            }
        }
    }

    pub(crate) fn on_screen(&self, cursor: &Cursor, masked: bool) -> impl Iterator<Item = Touch> {
        let shown = self
            .0
            .iter()
            .filter(move |finger| !(masked && finger.hidden));
        shown.map(|&Finger { touch, .. }| Touch {
            position: cursor.to_screen(touch.position),
            start: cursor.to_screen(touch.start),
            delta: cursor.motion_to_screen(touch.delta),
            ..touch
        })
    }

    fn still_down(&mut self, id: u64) -> Option<&mut Finger> {
        self.0
            .iter_mut()
            .find(|finger| finger.touch.id == id && !finger.touch.just_ended)
    }
}
