use super::{Asset, Assets, Loader};
use njin_core::Result;
use njin_files::{parse_json, parse_toml};
use serde::de::DeserializeOwned;
use std::{ops::Deref, path::Path};

/// A serde type read from a `.toml` or `.json` file, as an [`Asset`]; see [`Assets::tuning`].
#[derive(Debug)]
pub struct Tuning<T>(T);

impl<T> Deref for Tuning<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned + 'static> Asset for Tuning<T> {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let (file, text) = (loader.path(), String::from_utf8(bytes)?);
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("toml") => Ok(Self(parse_toml(file, &text)?)),
            Some("json") => Ok(Self(parse_json(file, &text)?)),
            _ => Err("tuning values are in a .toml or .json file".into()),
        }
    }
}

impl Assets {
    /// The values in a `.toml` or `.json` file. Call it every frame: only the first call reads the
    /// file, and hot reload keeps the values up to date.
    pub fn tuning<T: DeserializeOwned + 'static>(&mut self, path: impl AsRef<Path>) -> Result<&T> {
        let handle = self.load::<Tuning<T>>(path)?;
        Ok(&self.get(handle).0)
    }
}
