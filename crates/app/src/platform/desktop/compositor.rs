//! When a Wayland window may be presented.
//!
//! With vsync, the driver blocks until the compositor has shown the last picture, which it never
//! does for a hidden window. So the runner waits for that itself, in the event loop, and gives up
//! after a while. winit delivers the compositor's answer as `RedrawRequested`.

use njin_core::Instant;
use std::time::Duration;

/// A window whose picture has not been shown after this long counts as hidden.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Compositor {
    /// When the window counts as hidden, unless the compositor answers first.
    deadline: Option<Instant>,
    /// Whether presenting before the answer would block.
    blocks: bool,
}

impl Compositor {
    pub(super) fn presented(&mut self, now: Instant, blocks: bool) {
        self.deadline.get_or_insert(now + PATIENCE);
        self.blocks = blocks;
    }

    pub(super) fn answered(&mut self) {
        self.deadline = None;
    }

    /// How long the next frame is to wait for the answer, if that is past `now`.
    pub(super) fn wait_until(&self, now: Instant) -> Option<Instant> {
        self.deadline.filter(|end| self.blocks && *end > now)
    }

    pub(super) fn hides_window(&self, now: Instant) -> bool {
        self.deadline.is_some_and(|end| end <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_hidden_from_an_overdue_answer_until_it_comes() {
        for blocks in [true, false] {
            let (mut compositor, start) = (Compositor::default(), Instant::now());
            let end = start + PATIENCE;
            compositor.presented(start, blocks);
            compositor.presented(start + PATIENCE / 2, blocks);
            assert_eq!(compositor.wait_until(start), blocks.then_some(end));
            assert!(!compositor.hides_window(start));
            assert!(compositor.hides_window(end) && compositor.wait_until(end).is_none());
            compositor.answered();
            assert!(!compositor.hides_window(end) && compositor.wait_until(start).is_none());
        }
    }
}
