//! Compares the fullscreen that was asked for with what the window has.

use njin_core::Instant;
use std::time::Duration;

/// A request that is not granted within this time has been refused. A browser answers some frames
/// later, macOS after an animation, and neither reports a refusal.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct FullscreenState {
    /// What the game believes.
    believed: bool,
    request: Request,
}

#[derive(Clone, Copy)]
enum Request {
    Settled,
    /// Its time starts with the next frame, so that a long `Startup` does not use it up.
    New,
    WaitingSince(Instant),
}

impl FullscreenState {
    /// Of a window that was opened with or without a request for fullscreen.
    pub(super) fn new(requested: bool) -> Self {
        let mut state = Self {
            believed: false,
            request: Request::Settled,
        };
        state.request(requested);
        state
    }

    /// Returns whether the window has to be asked.
    pub(super) fn request(&mut self, wanted: bool) -> bool {
        let differs = std::mem::replace(&mut self.believed, wanted) != wanted;
        if differs {
            self.request = Request::New;
        }
        differs
    }

    /// Returns the window's state if the game has to be told of it.
    pub(super) fn observe(&mut self, actual: bool, now: Instant) -> Option<bool> {
        let differs = actual != self.believed;
        match self.request {
            Request::New if differs => self.request = Request::WaitingSince(now),
            Request::WaitingSince(start) if differs && now - start < PATIENCE => {}
            _ => {
                (self.believed, self.request) = (actual, Request::Settled);
                return differs.then_some(actual);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_grant_is_no_change_but_leaving_afterwards_is() {
        let (mut state, start) = (FullscreenState::new(false), Instant::now());
        assert!(state.request(true) && !state.request(true));
        let seen = [false, false, true, false, false].map(|it| state.observe(it, start));
        assert_eq!(seen, [None, None, None, Some(false), None]);
        assert!(!state.request(false) && state.request(true));
    }

    #[test]
    fn a_refusal_is_reported_once_and_so_is_a_grant_after_it() {
        let (mut state, start) = (FullscreenState::new(true), Instant::now());
        assert_eq!(state.observe(false, start), None);
        let seen = [false, false, true].map(|it| state.observe(it, start + PATIENCE));
        assert_eq!(seen, [Some(false), None, Some(true)]);
    }
}
