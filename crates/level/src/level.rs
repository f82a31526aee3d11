//! A level file, as an asset.

use crate::document::{LayerData, LevelData, MAX_LAYERS, MAX_OBJECTS, TilesetData};
use crate::{LevelInfo, ldtk, tiled};
use njin_app::{Asset, Loader};
use njin_core::{Result, Vec2};
use njin_files::parse_json;
use serde::{Deserialize, de::IgnoredAny};
use std::{path::Path, sync::Arc};

/// A Tiled map or an LDtk world, read and checked, with its textures loaded.
///
/// [`spawn_level`](crate::LevelContext::spawn_level) loads it when needed. Load it with
/// `ctx.assets.load::<Level>(path)` to do that sooner, or to list its levels.
#[derive(Clone)]
pub struct Level {
    pub(crate) tilesets: Arc<Vec<TilesetData>>,
    pub(crate) levels: Arc<[LevelData]>,
    summaries: Vec<LevelInfo>,
}

impl Level {
    /// The levels of an LDtk world at their places in it, or the one level of a Tiled map.
    pub fn levels(&self) -> &[LevelInfo] {
        &self.summaries
    }

    /// The level that holds the object with this [`id`](crate::LevelObject::id).
    pub fn level_of(&self, id: &str) -> Option<&LevelInfo> {
        let holds = |layer: &LayerData| layer.objects().iter().any(|it| it.id == id);
        let index = (self.levels.iter()).position(|level| level.layers.iter().any(holds))?;
        self.summaries.get(index)
    }
}

impl LevelData {
    pub(crate) fn info_at(&self, origin: Vec2) -> LevelInfo {
        LevelInfo {
            bounds: self.info.bounds.translated(origin),
            ..self.info.clone()
        }
    }

    fn check_limits(&self) -> Result {
        let objects = self.layers.iter().map(|layer| layer.objects().len());
        let counts = [
            (self.layers.len(), MAX_LAYERS, "layers"),
            (objects.sum(), MAX_OBJECTS, "objects"),
        ];
        match counts.into_iter().find(|(count, limit, _)| count > limit) {
            Some((count, limit, what)) => Err(format!(
                "level `{}` has {count} {what}, over the limit of {limit}",
                self.info.name
            )
            .into()),
            None => Ok(()),
        }
    }
}

impl Asset for Level {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let extension = loader
            .path()
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let mut document = match extension.to_str() {
            Some("ldtk") => ldtk::read(&bytes, loader)?,
            Some("json") if is_ldtk(&bytes) => ldtk::read(&bytes, loader)?,
            Some("tmx" | "tmj" | "json" | "xml") => tiled::read(&bytes, loader)?,
            _ => return Err("a level's name ends in .tmx, .tmj, .ldtk, .json or .xml".into()),
        };
        document
            .levels
            .iter()
            .try_for_each(LevelData::check_limits)?;
        document.note_lost_references();
        document.leftovers.warn(loader.path());
        Ok(Self {
            summaries: document
                .levels
                .iter()
                .map(|level| level.info_at(level.position))
                .collect(),
            tilesets: Arc::new(document.tilesets),
            levels: document.levels.into(),
        })
    }
}

fn is_ldtk(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct VersionField {
        #[serde(rename = "jsonVersion")]
        version: Option<IgnoredAny>,
    }
    let marks = str::from_utf8(bytes).map(|text| parse_json::<VersionField>(Path::new(""), text));
    matches!(marks, Ok(Ok(VersionField { version: Some(_) })))
}
