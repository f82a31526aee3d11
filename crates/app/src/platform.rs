//! The one place that chooses what a game runs on. The feature `window` brings the window, the GPU,
//! fonts, the sound card, gamepads and the file watcher; `Cargo.toml` lists each.

#[cfg(feature = "window")]
mod open_window;
mod pacer;

// Declared outside the macro, where rustfmt finds them.
#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod desktop;
#[cfg(not(all(feature = "window", target_family = "wasm")))]
mod process;

cfg_select! {
    all(feature = "window", target_family = "wasm") => {
        use browser::host;
        pub(crate) use browser::{fresh_seed, run, run_headless, serve, user_files};
    }
    feature = "window" => {
        use desktop::host;
        pub(crate) use desktop::run;
        pub(crate) use process::{fresh_seed, run_headless, serve, user_files};
    }
    _ => {
        pub(crate) use process::{fresh_seed, run_headless, serve, serve as run, user_files};
    }
}
