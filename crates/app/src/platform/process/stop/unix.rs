//! SIGTERM, SIGINT and SIGHUP.

use super::{TIME_TO_END, request};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{iterator::Signals, low_level::emulate_default_handler};
use std::time::{Duration, Instant};
use std::{ffi::c_int, io, sync::Once, thread};

/// Signals this close together are one request. systemd sends SIGHUP straight after SIGTERM, and a
/// closing terminal and `timeout` each send theirs twice.
const SAME_REQUEST: Duration = Duration::from_millis(250);

pub(super) fn install() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        if let Err(error) = start_watching() {
            tracing::warn!("a signal will end the game without `Shutdown`: {error}");
        }
    });
}

fn start_watching() -> io::Result<()> {
    // The thread comes first, since a caught signal that nobody reads would be lost.
    let signals = Signals::new([0; 0])?;
    let handle = signals.handle();
    let watcher = thread::Builder::new().name("njin-signals".into());
    watcher.spawn(|| watch(signals))?;
    [SIGTERM, SIGINT, SIGHUP]
        .into_iter()
        .filter(|signal| has_default_action(*signal))
        .try_for_each(|signal| handle.add_signal(signal))
}

fn watch(mut signals: Signals) {
    let Some(mut fatal) = signals.forever().next() else {
        return;
    };
    if request() {
        let start = Instant::now();
        thread::sleep(SAME_REQUEST);
        signals.pending().for_each(drop);
        while start.elapsed() < TIME_TO_END {
            if let Some(second) = signals.pending().next() {
                fatal = second;
                break;
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
    // For these signals it ends the process.
    _ = emulate_default_handler(fatal);
}

/// False if the program handles the signal itself, or was started to ignore it, as by `nohup`.
#[expect(unsafe_code, reason = "no safe call reads a signal's action")]
fn has_default_action(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}
