#![doc = include_str!("../README.md")]

mod atomic;
mod case;
mod embedded;
mod error;
mod key;
mod names;
mod parse;
mod source;
mod stream;
mod user;
mod walk;
mod watch;

pub use atomic::write_atomic;
pub use embedded::EmbeddedAssets;
pub use error::FileError;
pub use key::AssetKey;
pub use parse::{ParseError, parse_json, parse_toml};
pub use source::AssetSource;
pub use stream::AssetStream;
pub use user::{Relay, UserFiles};
pub use watch::AssetWatcher;

#[doc(hidden)]
pub use include_dir;
