//! Tiled maps, as TMX and as JSON. Both are read into `model`, and that becomes the [`Document`].

mod copies;
mod data;
mod layers;
mod model;
mod object;
mod outline;
mod projection;
mod properties;
mod templates;
mod tilesets;
mod tmx;
mod xml;

use crate::document::{Document, LevelData};
use njin_app::Loader;
use njin_core::{Error, Result, Vec2, vec2};
use njin_files::AssetKey;
use serde::de::DeserializeOwned;
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

/// Beyond this many pixels a position is surely a mistake, and sums of them could overflow.
const MAX_COORDINATE: f32 = 1e9;

pub(crate) fn read(bytes: &[u8], loader: &mut Loader) -> Result<Document> {
    let file = loader.path().to_owned();
    let mut map = parse(&file, bytes, "map", tmx::map)?;
    let projection = projection::Projection::of(&map)?;
    let parallax_origin = point(
        "the parallax origin",
        map.parallaxoriginx,
        map.parallaxoriginy,
    )?;
    layers::check_sizes(&file, &map)?;
    let tilesets = tilesets::Tilesets::load(loader, &file, std::mem::take(&mut map.tilesets))?;
    let mut reader = layers::Layers::new(loader, &map, projection, tilesets);
    reader.add_all(map.layers)?;
    let (tilesets, layers, bounds) = reader.finish();
    let level = LevelData {
        name: file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        bounds,
        background: map.backgroundcolor.map(|color| color.0),
        parallax_origin,
        properties: map.properties.in_file(&file),
        layers,
        ..LevelData::default()
    };
    Ok(Document {
        tilesets,
        levels: vec![level],
    })
}

/// Reads a map, tileset or template of either form. `root` is its element in XML.
fn parse<T: DeserializeOwned>(
    file: &Path,
    bytes: &[u8],
    root: &str,
    from_xml: fn(&xml::Element) -> Result<T>,
) -> Result<T> {
    let text = str::from_utf8(bytes).map_err(|cause| format!("{}: {cause}", file.display()))?;
    match file.extension().is_some_and(is_json) {
        true => Ok(njin_files::parse_json(file, text)?),
        false => from_xml(&xml::parse(file, text, root)?),
    }
}

fn is_json(extension: &std::ffi::OsStr) -> bool {
    (["json", "tmj", "tsj", "tj"].iter()).any(|known| extension.eq_ignore_ascii_case(known))
}

/// The asset path of a file that `file` names.
fn beside(file: &Path, relative: impl AsRef<Path>) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    AssetKey::new(folder.join(relative)).as_path().into()
}

/// Says in which file, at which line if it is XML, and in what an error is.
fn locate(error: Error, file: &Path, line: Option<usize>, what: impl Display) -> Error {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    error.context(format!("{}{line}: {what}", file.display()))
}

fn number(what: &str, value: f32) -> Result<f32> {
    match value.abs() <= MAX_COORDINATE {
        true => Ok(value),
        false => Err(format!("{what} has {value}, which is not within ±{MAX_COORDINATE}").into()),
    }
}

fn point(what: &str, x: f32, y: f32) -> Result<Vec2> {
    Ok(vec2(number(what, x)?, number(what, y)?))
}
