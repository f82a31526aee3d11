//! The behaviour of njin-files, on real folders.

mod aside;
mod case;
mod keys;
mod killing;
mod listing;
mod parsing;
mod reading;
mod searching;
mod user;
mod writing;
