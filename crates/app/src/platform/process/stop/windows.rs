//! Ctrl+C, Ctrl+Break and closing the console. Logging off reaches the window instead.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use super::{TIME_TO_END, request};
use std::sync::Once;
use windows_sys::Win32::Foundation::{BOOL, FALSE, TRUE};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

pub(super) fn install() {
    static INSTALL: Once = Once::new();
    // SAFETY: the handler is a plain function that may run on any thread at any time.
    INSTALL.call_once(|| _ = unsafe { SetConsoleCtrlHandler(Some(on_event), TRUE) });
}

/// Windows calls this on a new thread for each event, and ends the process when it returns.
extern "system" fn on_event(_: u32) -> BOOL {
    if request() {
        std::thread::sleep(TIME_TO_END);
    }
    FALSE
}
