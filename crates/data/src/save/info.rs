//! What a menu shows of a save: its title, its date and its thumbnail.

use super::{file, slot::Slot};
use njin_app::Context;
use njin_core::{Result, UVec2};
use njin_render::{Image, Pixels};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const THUMBNAIL_SIZE: UVec2 = UVec2::new(320, 180);

/// What can be read of a save without loading it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SaveInfo {
    /// Such as the place where the hero is. The ready screen translates it, if it is a message's key.
    pub title: String,
    /// Anything else, by name.
    pub details: BTreeMap<String, String>,
    /// Set by saving: the seconds since the start of 1970, or 0 if that is unknown.
    pub saved_at: u64,
}

impl SaveInfo {
    /// Info with a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// Adds to the details.
    #[must_use]
    pub fn detail(mut self, name: &str, value: impl ToString) -> Self {
        self.details.insert(name.into(), value.to_string());
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

pub(crate) fn read(ctx: &Context, name: &str) -> Result<Option<SaveInfo>> {
    let files = &ctx.assets.user_files;
    let slot = Slot::find(files, name)?;
    let read = |file: &str| {
        let bytes = files.read(file)?;
        bytes
            .map(|bytes| file::decode_info(&files.path(file), &bytes))
            .transpose()
    };
    // As a load does, it falls back on the previous save.
    match read(&slot.newest) {
        Ok(Some(info)) => Ok(Some(info)),
        newest => read(&slot.previous)
            .ok()
            .flatten()
            .map_or(newest, |it| Ok(Some(it))),
    }
}

pub(crate) fn read_thumbnail(ctx: &Context, name: &str) -> Result<Option<Image>> {
    let files = &ctx.assets.user_files;
    let file = Slot::find(files, name)?.thumbnail;
    let decode = |bytes: Vec<u8>| Image::decode_png(&bytes).map_err(|it| it.context(&file));
    files.read(&file)?.map(decode).transpose()
}

/// A save is of use without its thumbnail, so a failure is only logged.
pub(super) fn take_thumbnail(ctx: &mut Context, file: String) {
    let files = ctx.assets.user_files.clone();
    ctx.window.read_pixels(Pixels::World, move |image| {
        let png = image.and_then(|image| image.thumbnail(THUMBNAIL_SIZE).encode_png());
        if let Err(error) = png.and_then(|png| Ok(files.write(&file, png)?)) {
            tracing::warn!("the save has no thumbnail: {error}");
        }
    });
}
