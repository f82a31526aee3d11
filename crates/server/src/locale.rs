//! The game's words in each of its languages.

pub use njin_locale::{Arg, KeyReport, Locale, Message};
