//! The behaviour of njin-files, on real folders.

mod keys;
mod reading;
mod searching;
mod writing;
