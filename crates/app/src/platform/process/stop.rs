//! The system's requests to end the process: signals, Ctrl+C and logging off. A runner checks for
//! one between frames, and then ends the game as usual.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// Never cleared: the request is to the process, so it holds for later games too.
static REQUESTED: AtomicBool = AtomicBool::new(false);
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// A process that is still there this long after a request has hung, and is ended by force.
#[cfg(any(unix, windows))]
const TIME_TO_END: std::time::Duration = std::time::Duration::from_secs(10);

/// While one of these exists, a request leaves the process time to end itself.
pub(in crate::platform) struct Listener(());

pub(in crate::platform) fn listen() -> Listener {
    LISTENERS.fetch_add(1, SeqCst);
    #[cfg(unix)]
    unix::install();
    #[cfg(windows)]
    windows::install();
    Listener(())
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, SeqCst);
    }
}

pub(in crate::platform) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Asks the games to end. Returns false if there are none, or if they have been asked before.
#[cfg(any(unix, windows))]
pub(in crate::platform) fn request() -> bool {
    !REQUESTED.swap(true, SeqCst) && LISTENERS.load(SeqCst) > 0
}
