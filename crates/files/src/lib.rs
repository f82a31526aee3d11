#![doc = include_str!("../README.md")]

mod atomic;
mod embedded;
mod error;
mod key;
mod names;
mod parse;
mod source;
mod stream;
mod user;
mod walk;

pub use atomic::write_atomic;
pub use embedded::EmbeddedAssets;
pub use error::FileError;
pub use key::AssetKey;
pub use parse::{ParseError, parse_json, parse_toml};
pub use source::AssetSource;
pub use stream::AssetStream;
pub use user::UserFiles;

#[doc(hidden)]
pub use include_dir;
