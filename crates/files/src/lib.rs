#![doc = include_str!("../README.md")]

mod atomic;
mod error;
mod key;
mod source;
mod stream;

pub use atomic::write_atomic;
pub use error::FileError;
pub use key::AssetKey;
pub use source::AssetSource;
pub use stream::AssetStream;
