//! A message box, shown by a program that comes with the desktop.

use std::process::{Command, Stdio};

const ALERT: &str = "on run argv
display alert (item 1 of argv) message (item 2 of argv) as critical
end run";

/// Does not wait: the box outlives the game, whose window might cover it or hold the cursor.
pub(super) fn show(title: &str, text: &str) {
    let programs: &[&[&str]] = if cfg!(target_os = "macos") {
        &[&["osascript", "-e", ALERT, "--", title, text]]
    } else {
        &[
            &[
                "zenity",
                "--error",
                "--no-markup",
                "--title",
                title,
                "--text",
                text,
            ],
            &["kdialog", "--title", title, "--error", text],
            &["xmessage", "-center", "-title", title, text],
        ]
    };
    for words in programs {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::null());
        // Whoever reads the game's output is not kept waiting for the box.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        if command.spawn().is_ok() {
            return;
        }
    }
}
