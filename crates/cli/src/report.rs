//! Messages for the user, laid out as Cargo's are.

use clap::builder::styling::{AnsiColor, Style};
use std::fmt::Display;

fn bold(color: AnsiColor) -> Style {
    color.on_default().bold()
}

pub(crate) fn status(verb: &str, text: impl Display) {
    let style = bold(AnsiColor::Green);
    anstream::eprintln!("{style}{verb:>12}{style:#} {text}");
}

pub(crate) fn warning(text: impl Display) {
    let style = bold(AnsiColor::Yellow);
    anstream::eprintln!("{style}warning{style:#}: {text}");
}

pub(crate) fn error(error: &anyhow::Error) {
    let style = bold(AnsiColor::Red);
    anstream::eprintln!("{style}error{style:#}: {error:#}");
}

/// A number of bytes, in the decimal units that stores use.
pub(crate) fn size(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{:.2} MB", bytes as f64 / 1e6),
    }
}
