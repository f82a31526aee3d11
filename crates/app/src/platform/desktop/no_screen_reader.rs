//! Replaces `screen_reader` when that feature is off.

use njin_input::InputEvent;
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

pub(super) struct ScreenReader;

impl ScreenReader {
    pub(super) const NEEDS_HIDDEN_WINDOW: bool = false;

    pub(super) fn open(_: &ActiveEventLoop, _: &Window) -> Self {
        Self
    }

    pub(super) fn note(&mut self, _: &Window, _: &WindowEvent) {}

    pub(super) fn before_frame(&mut self, _: &mut crate::Window, _: &mut Vec<InputEvent>) {}

    pub(super) fn after_frame(&mut self, _: &crate::Window) {}
}
