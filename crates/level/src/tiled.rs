//! Tiled maps, as TMX and as JSON. Both are read into `model`, and that becomes the [`Document`].

mod classes;
mod color;
mod copies;
mod data;
mod layers;
mod model;
mod object;
mod outline;
mod project;
mod projection;
mod properties;
mod templates;
mod tilesets;
mod tmx;
mod xml;

use crate::document::{Document, LevelData, LevelInfo};
use crate::leftovers::Leftovers;
use crate::picture::{Picture, Pictures};
use color::Hex;
use model::Source;
use njin_app::Loader;
use njin_core::{Error, Result, Vec2, vec2};
use njin_files::AssetKey;
use serde::de::DeserializeOwned;
use std::{
    collections::BTreeMap,
    fmt::Display,
    path::{Path, PathBuf},
};

/// Beyond this many pixels a position is surely an error, and sums of them could overflow.
const MAX_COORDINATE: f32 = 1e9;

/// What the files of one map share.
struct Importer<'a, 'l> {
    loader: &'a mut Loader<'l>,
    pictures: Pictures,
    templates: BTreeMap<PathBuf, templates::ResolvedObject>,
    /// Looked for when a class is first named.
    project: Option<project::Project>,
    copies: copies::CopyBudget,
    leftovers: Leftovers,
}

impl Importer<'_, '_> {
    /// The picture that `file` names or holds, if there is one.
    fn picture(
        &mut self,
        file: &Path,
        source: Option<&Source>,
        key: Option<Hex>,
    ) -> Result<Option<Picture>> {
        let key = key.map(|key| key.0);
        let picture = match source {
            Some(Source::File(name)) if !name.is_empty() => {
                self.pictures.load(self.loader, beside(file, name), key)
            }
            Some(Source::Stored(bytes)) => {
                let image = self.loader.decode_stored_image(bytes)?;
                self.copies.take(image.as_bytes().len())?;
                Picture::own(&self.loader.assets.graphics, image, key)
            }
            _ => return Ok(None),
        };
        picture.map(Some)
    }
}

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
    let mut importer = Importer {
        loader,
        pictures: Pictures::default(),
        templates: BTreeMap::new(),
        project: None,
        copies: copies::CopyBudget::default(),
        leftovers: Leftovers::default(),
    };
    let tilesets =
        tilesets::Tilesets::load(&mut importer, &file, std::mem::take(&mut map.tilesets))?;
    let mut reader = layers::Layers::new(&mut importer, &map, projection, tilesets);
    reader.add_all(map.layers)?;
    let (tilesets, layers, bounds) = reader.finish();
    let name = file.file_stem().unwrap_or_default();
    let level = LevelData {
        info: LevelInfo {
            name: name.to_string_lossy().into(),
            bounds,
            background: map.backgroundcolor.map(|color| color.0),
            properties: importer.properties_of("map", &map.class, &map.properties, &file)?,
            class: map.class,
            ..LevelInfo::default()
        },
        position: Vec2::ZERO,
        parallax_origin,
        layers,
    };
    Ok(Document {
        tilesets,
        levels: vec![level],
        leftovers: importer.leftovers,
    })
}

/// Reads a map, tileset or template of either form. `root` is its element in XML.
fn parse<T: DeserializeOwned>(
    file: &Path,
    bytes: &[u8],
    root: &str,
    from_xml: fn(&xml::Element) -> Result<T>,
) -> Result<T> {
    let text = text_of(file, bytes)?;
    match file.extension().is_some_and(is_json) {
        true => Ok(njin_files::parse_json(file, text)?),
        false => from_xml(&xml::parse(file, text, root)?),
    }
}

fn text_of<'a>(file: &Path, bytes: &'a [u8]) -> Result<&'a str> {
    Ok(str::from_utf8(bytes).map_err(|cause| format!("{}: {cause}", file.display()))?)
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
