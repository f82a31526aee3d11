//! The window messages that winit 0.30 leaves to Windows.
//!
//! - While the player drags the title bar or a border, or has the system menu open, Windows runs a
//!   message loop of its own. A timer then asks for redraws, which run frames.
//! - At logoff, the process may be killed as soon as `WM_ENDSESSION` is answered.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use crate::platform::process::stop;
use std::ptr::null;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{RDW_INTERNALPAINT, RedrawWindow};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, RemoveWindowSubclass, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    KillTimer, SendMessageW, SetTimer, USER_TIMER_MINIMUM, WM_CLOSE, WM_ENDSESSION,
    WM_ENTERMENULOOP, WM_ENTERSIZEMOVE, WM_EXITMENULOOP, WM_EXITSIZEMOVE, WM_NCDESTROY, WM_TIMER,
};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// Names both the subclass and the timer.
const ID: usize = 0x6e6a;

/// Call it on the thread that made the window.
pub(super) fn intercept_messages(window: &Window) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
        // SAFETY: the window is alive, and the procedure keeps no data that could dangle.
        unsafe { SetWindowSubclass(handle.hwnd.get(), Some(on_message), ID, 0) };
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // SAFETY: Windows calls this on the window's thread, with a live handle and the message's own
    // parameters, which are passed on unchanged.
    unsafe {
        match message {
            WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => {
                SetTimer(window, ID, USER_TIMER_MINIMUM, None);
            }
            WM_EXITSIZEMOVE | WM_EXITMENULOOP => _ = KillTimer(window, ID),
            WM_TIMER if wparam == ID => _ = RedrawWindow(window, null(), 0, RDW_INTERNALPAINT),
            WM_ENDSESSION if wparam != 0 => {
                stop::request();
                // winit hands this to the runner at once, which sees the request and ends the game.
                SendMessageW(window, WM_CLOSE, 0, 0);
            }
            WM_NCDESTROY => _ = RemoveWindowSubclass(window, Some(on_message), ID),
            _ => {}
        }
        DefSubclassProc(window, message, wparam, lparam)
    }
}
