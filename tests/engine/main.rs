//! Whole-engine tests, through `njin` alone.

mod allocations;
mod animation;
mod assets;
mod audio;
mod cameras;
mod controls;
mod data;
mod drawing;
mod events;
mod fades;
#[cfg(target_os = "linux")]
mod failures;
mod follow;
mod frame;
mod golden;
mod headless;
mod input;
mod inspector;
mod interpolation;
mod later;
mod lights;
mod modules;
mod overlay;
mod pixel_snap;
mod project;
mod reload;
mod replay;
mod rewind;
mod samples;
mod scaling;
mod scenes;
mod screenshots;
mod seams;
mod settings;
mod snapshots;
mod soak;
mod sound;
mod state;
mod still_sprites;
mod support;
mod time;
mod tweens;
#[cfg(target_os = "linux")]
mod window;
mod window_options;
mod worlds;
