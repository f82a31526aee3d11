//! Finding, reading and writing files.

pub use njin_files::{
    AssetSource, EmbeddedAssets, FileError, ParseError, UserFiles, embed_assets, parse_json,
    parse_toml, write_atomic,
};
