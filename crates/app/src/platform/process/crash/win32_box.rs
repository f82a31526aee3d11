//! Windows' own message box.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
};

/// Waits until the player closes it.
pub(super) fn show(title: &str, text: &str) {
    let [title, text]: [Vec<u16>; 2] =
        [title, text].map(|it| it.encode_utf16().chain([0]).collect());
    // SAFETY: both strings end in a zero and outlive the call. A null rectangle frees the cursor.
    let show = move || unsafe {
        ClipCursor(std::ptr::null());
        let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
        MessageBoxW(0, text.as_ptr(), title.as_ptr(), style);
    };
    // The box dispatches its thread's messages, which must not reach a game that has panicked.
    _ = std::thread::Builder::new().spawn(show).map(|it| it.join());
}
