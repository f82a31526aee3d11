//! The `tracing` subscriber of a program that has none. It prints each line, and keeps the last
//! ones for the crash log.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

/// Some hundreds of lines.
const RECENT_BYTES: usize = 32 << 10;

static RECENT: Mutex<VecDeque<u8>> = Mutex::new(VecDeque::new());

pub(crate) fn install() {
    let asked = std::env::var("RUST_LOG")
        .ok()
        .and_then(|levels| levels.parse().ok());
    // winit reports the desktop's quirks, which no player or game can act on.
    let usual = Targets::new()
        .with_default(Level::INFO)
        .with_target("winit", Level::ERROR);
    let levels = asked.unwrap_or(usual);
    let output = fmt::layer().without_time().with_writer(|| Output);
    // It fails only if there already is a subscriber, which then stays.
    let _ = tracing_subscriber::registry()
        .with(output)
        .with(levels)
        .try_init();
}

pub(crate) fn recent_lines() -> String {
    String::from_utf8_lossy(recent().make_contiguous()).into()
}

fn recent() -> MutexGuard<'static, VecDeque<u8>> {
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gets each event in one write.
struct Output;

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        keep(&mut recent(), line);
        print(&String::from_utf8_lossy(line));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `eprint!` lets `cargo test` show only a failing test's log. But it panics once the terminal has
/// closed, which is just when a game has to finish its `Shutdown`.
#[cfg(not(target_family = "wasm"))]
fn print(line: &str) {
    if cfg!(panic = "unwind") {
        _ = std::panic::catch_unwind(|| eprint!("{line}"));
    } else {
        _ = io::stderr().write_all(line.as_bytes());
    }
}

#[cfg(target_family = "wasm")]
fn print(line: &str) {
    use web_sys::console;
    let line = line.trim();
    let print = match line.split(' ').next() {
        Some("ERROR") => console::error_1,
        Some("WARN") => console::warn_1,
        _ => console::log_1,
    };
    print(&line.into());
}

/// Adds a line, or the end of one that is too long, and drops the oldest to make room.
fn keep(recent: &mut VecDeque<u8>, line: &[u8]) {
    let line = &line[line.len().saturating_sub(RECENT_BYTES)..];
    while recent.len() + line.len() > RECENT_BYTES {
        while recent.pop_front().is_some_and(|byte| byte != b'\n') {}
    }
    recent.extend(line);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_lines_are_kept_whole_within_the_limit() {
        let mut recent = VecDeque::new();
        keep(&mut recent, &vec![b'x'; 2 * RECENT_BYTES]);
        assert_eq!(recent.len(), RECENT_BYTES);
        (0..10_000).for_each(|n| keep(&mut recent, format!("line {n}\n").as_bytes()));
        let text = String::from_utf8(recent.into()).unwrap();
        assert!(text.starts_with("line ") && text.ends_with("line 9999\n"));
        assert!((RECENT_BYTES - 10..=RECENT_BYTES).contains(&text.len()));
    }
}
