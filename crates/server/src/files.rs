//! Finding, reading and writing files.

pub use njin_files::{
    AssetSource, EmbeddedAssets, FileError, ParseError, Storage, UserFiles, embed_assets,
    parse_json, parse_toml, path_text, write_atomic,
};
