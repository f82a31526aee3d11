//! Whole-engine tests, through `njin` alone.

mod allocations;
mod assets;
mod audio;
mod cameras;
mod drawing;
mod events;
#[cfg(target_os = "linux")]
mod failures;
mod frame;
mod headless;
mod input;
mod interpolation;
mod later;
mod modules;
mod samples;
mod scenes;
mod state;
mod support;
mod time;
#[cfg(target_os = "linux")]
mod window;
