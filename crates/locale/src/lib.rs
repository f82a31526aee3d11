#![doc = include_str!("../README.md")]

#[cfg_attr(not(feature = "fluent"), path = "no_fluent.rs")]
mod catalog;
mod locale;
mod message;
mod report;
mod tag;

pub use locale::Locale;
pub use message::{Arg, Message};
pub use report::KeyReport;
pub use tag::language_tag;
