#![doc = include_str!("../README.md")]

mod atomic;
mod case;
mod embedded;
mod error;
mod key;
mod names;
mod parse;
#[cfg_attr(target_family = "wasm", path = "platform/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/desktop.rs")]
mod platform;
mod retry;
mod source;
mod stream;
mod user;
mod walk;
#[cfg_attr(
    any(not(feature = "watch"), target_family = "wasm"),
    path = "unwatched.rs"
)]
mod watch;

pub use atomic::write_atomic;
pub use embedded::EmbeddedAssets;
pub use error::FileError;
pub use key::AssetKey;
pub use parse::{ParseError, parse_json, parse_toml};
pub use source::AssetSource;
pub use stream::AssetStream;
pub use user::{Storage, UserFiles};
pub use watch::AssetWatcher;

#[doc(hidden)]
pub use include_dir;

/// A path as text for a save or a hash, with `/` between its folders on every system.
pub fn path_text(path: &std::path::Path) -> String {
    (path.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/")
}

/// Locks a mutex even if it is poisoned: this crate leaves no change half made under a lock.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poison| poison.into_inner())
}
