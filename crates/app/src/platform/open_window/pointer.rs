//! Applies the cursor's picture, visibility and grab to a window.

use crate::{CursorGrab, window::CursorImage};
use njin_core::{Vec2, vec2};
use njin_input::InputEvent;
use winit::dpi::PhysicalPosition;
use winit::error::ExternalError;
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Cursor, CursorGrabMode, CustomCursor, Window};

#[derive(Default)]
pub(super) struct Pointer {
    grab: CursorGrab,
    /// Whether to ask for `grab` again.
    retry: bool,
    warned: bool,
    hidden: bool,
    /// Whether the picture is to be a blank one, and whether it is.
    wants_blank: bool,
    is_blank: bool,
    /// Where the system's cursor is, while it is over the window.
    position: Option<Vec2>,
    /// Whether each motion arrives twice. During a grab, an X server sends it to the window that
    /// has the grab, and again to those that listen at the root, as winit does.
    echoes: bool,
    expected_echo: Option<Vec2>,
}

impl Pointer {
    /// Sees a window event, and filters what it added to `events`, which starts at `first`.
    pub(super) fn note(&mut self, event: &WindowEvent, events: &mut Vec<InputEvent>, first: usize) {
        // A browser drops the lock at Escape without a word, and grants one only after a click.
        self.retry |= self.grab == CursorGrab::Locked
            && matches!(event, WindowEvent::MouseInput { state, .. } if state.is_pressed());
        let is_locked = self.grab == CursorGrab::Locked;
        let added = events.extract_if(first.., |event| {
            self.position = match *event {
                InputEvent::CursorMoved(position) => Some(position),
                InputEvent::CursorLeft => None,
                _ => return false,
            };
            // On X11 a locked cursor still moves, which would count twice.
            is_locked
        });
        added.for_each(drop);
    }

    pub(super) fn note_device(&mut self, event: &DeviceEvent, events: &mut Vec<InputEvent>) {
        if let (&DeviceEvent::MouseMotion { delta }, CursorGrab::Locked) = (event, self.grab) {
            let motion = vec2(delta.0 as f32, delta.1 as f32);
            if self.expected_echo.take() == Some(motion) {
                return;
            }
            self.expected_echo = self.echoes.then_some(motion);
            match events.last_mut() {
                // A mouse may report thousands of times a second, and a recording holds each event.
                Some(InputEvent::MouseMotion(sum)) => *sum += motion,
                _ => events.push(InputEvent::MouseMotion(motion)),
            }
        }
    }

    pub(super) fn apply(
        &mut self,
        window: &Window,
        grab: CursorGrab,
        visible: bool,
        events: &mut Vec<InputEvent>,
    ) {
        let before = std::mem::replace(&mut self.grab, grab);
        if before != grab && before == CursorGrab::Locked {
            // It leaves and comes back, so that the jump is not taken for motion.
            events.push(InputEvent::CursorLeft);
            events.extend(self.position.map(InputEvent::CursorMoved));
        }
        if std::mem::take(&mut self.retry) || before != grab {
            match self.set_grab(window) {
                Ok(()) => {}
                Err(ExternalError::NotSupported(_)) => {
                    _ = window.set_cursor_grab(CursorGrabMode::None);
                    if !std::mem::replace(&mut self.warned, true) {
                        tracing::warn!("the cursor cannot be {grab:?} here, and stays free");
                    }
                }
                // On X11, the window manager has the cursor for as long as Alt+Tab or a drag lasts.
                Err(_) => self.retry = true,
            }
        }
        // On Windows, winit pins a cursor that is both hidden and confined to the window's centre.
        self.wants_blank = !visible && grab == CursorGrab::Confined;
        let hidden = grab == CursorGrab::Locked || !(visible || self.wants_blank);
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            window.set_cursor_visible(!hidden);
        }
    }

    fn set_grab(&mut self, window: &Window) -> Result<(), ExternalError> {
        match self.grab {
            CursorGrab::Free => window.set_cursor_grab(CursorGrabMode::None),
            CursorGrab::Confined => window.set_cursor_grab(CursorGrabMode::Confined),
            CursorGrab::Locked => {
                // Windows and macOS lock it where it is, and a click outside would take the focus.
                if self.position.is_none() {
                    let size = window.inner_size();
                    let centre = PhysicalPosition::new(size.width / 2, size.height / 2);
                    _ = window.set_cursor_position(centre);
                }
                match window.set_cursor_grab(CursorGrabMode::Locked) {
                    // X11 has no lock, but a confined and hidden cursor serves as one.
                    Err(ExternalError::NotSupported(_)) => {
                        self.echoes = true;
                        window.set_cursor_grab(CursorGrabMode::Confined)
                    }
                    outcome => outcome,
                }
            }
        }
    }

    pub(super) fn show_image(
        &mut self,
        window: &Window,
        wanted: &mut CursorImage,
        event_loop: &ActiveEventLoop,
    ) {
        let was_blank = std::mem::replace(&mut self.is_blank, self.wants_blank);
        if !std::mem::take(&mut wanted.changed) && was_blank == self.is_blank {
            return;
        }
        // `Window::set_cursor_image` has checked the size and the hotspot.
        let source = match &wanted.image {
            _ if self.is_blank => CustomCursor::from_rgba([0; 4], 1, 1, 0, 0).ok(),
            Some((image, hotspot)) => {
                let [width, height] = image.size().to_array().map(|side| side as u16);
                let (x, y) = (hotspot.x as u16, hotspot.y as u16);
                CustomCursor::from_rgba(image.as_bytes(), width, height, x, y).ok()
            }
            None => None,
        };
        let custom = source.map(|source| Cursor::Custom(event_loop.create_custom_cursor(source)));
        window.set_cursor(custom.unwrap_or_default());
    }
}
