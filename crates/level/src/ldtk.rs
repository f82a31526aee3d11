//! Reads LDtk projects.

mod background;
mod entities;
mod json;
mod layers;
mod tilesets;
mod world;

use crate::document::{CellBudget, Document, LevelData};
use crate::leftovers::Leftovers;
use njin_app::Loader;
use njin_core::{Rect, Result, Vec2, uvec2};
use njin_files::parse_json;
use std::fmt::Display;
use tilesets::Tilesets;

/// The longest side of a level in pixels, past which an `f32` skips some.
const MAX_LEVEL_SIDE: u32 = 1 << 24;
/// The most parts that the repeated pictures of one project may come to.
const MAX_PIECES: usize = 1 << 20;

/// What the levels of one project share.
struct Importer<'a, 'l> {
    loader: &'a mut Loader<'l>,
    defs: &'a json::Definitions,
    tilesets: Tilesets<'a>,
    budget: CellBudget,
    /// How many parts the repeated pictures have come to.
    pieces: usize,
    leftovers: Leftovers,
}

pub(crate) fn read(bytes: &[u8], loader: &mut Loader) -> Result<Document> {
    let text = std::str::from_utf8(bytes)?;
    let json::Header { json_version } = parse_json(loader.path(), text)?;
    if !json_version.starts_with("1.") {
        return Err(format!(
            "its format is {json_version}, and only 1.x is read; save it with LDtk 1.0 to 1.5"
        )
        .into());
    }
    let project: json::Project = parse_json(loader.path(), text)?;
    let mut worlds = project.worlds;
    if worlds.is_empty() {
        worlds.push(json::World {
            identifier: String::new(),
            levels: project.levels,
            world_layout: project.world_layout,
        });
    }
    let mut importer = Importer {
        loader,
        defs: &project.defs,
        tilesets: Tilesets::new(&project.defs.tilesets),
        budget: CellBudget::default(),
        pieces: 0,
        leftovers: Leftovers::default(),
    };
    let mut levels = Vec::new();
    for (level, mut data) in world::arrange(&worlds, &mut importer.leftovers)? {
        let place = format!("level `{}`", data.info.name);
        importer.inside(place, |importer| importer.level(level, &mut data))?;
        levels.push(data);
    }
    if levels.is_empty() {
        return Err("the project has no levels".into());
    }
    Ok(Document {
        tilesets: importer.tilesets.finish(),
        levels,
        leftovers: importer.leftovers,
    })
}

impl Importer<'_, '_> {
    /// Reads a part of the project, and adds its `place` to any error or leftover in it.
    fn inside<T>(
        &mut self,
        place: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.leftovers.count();
        let outcome = read(self);
        self.leftovers.locate(before, &place);
        outcome.map_err(|error| error.context(place))
    }

    fn count_pieces(&mut self, more: usize) -> Result {
        self.pieces += more;
        if self.pieces > MAX_PIECES {
            return Err(format!(
                "with it the project's repeated pictures have more than {MAX_PIECES} parts"
            )
            .into());
        }
        Ok(())
    }

    /// Reads a level from the project, or from its own file.
    fn level(&mut self, level: &json::Level, data: &mut LevelData) -> Result {
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(path)) => {
                let path = self.loader.sibling(path);
                let text = String::from_utf8(self.loader.read(&path)?)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
                let own = parse_json(&path, &text)?;
                self.fill(&own, data)
                    .map_err(|error| error.context(path.display()))
            }
            _ => self.fill(level, data),
        }
    }

    fn fill(&mut self, level: &json::Level, data: &mut LevelData) -> Result {
        let layers = level
            .layer_instances
            .as_ref()
            .ok_or("`layerInstances` is missing")?;
        let size = uvec2(level.px_wid, level.px_hei);
        if size.max_element() > MAX_LEVEL_SIDE {
            return Err(format!(
                "{}x{} pixels is over the limit of {MAX_LEVEL_SIDE} a side",
                size.x, size.y
            )
            .into());
        }
        data.info.bounds = Rect::at(Vec2::ZERO, size.as_vec2());
        data.info.background = Some(level.background);
        data.parallax_origin = data.info.bounds.center();
        data.info.properties = self.fields(&level.field_instances, 1.0)?;
        let background = self.inside("background image", |this| this.background(level))?;
        data.layers.extend(background);
        for layer in layers.iter().rev() {
            let place = format_args!("layer `{}`", layer.identifier);
            let read = self.inside(place, |this| this.layer(layer, data.parallax_origin))?;
            data.layers.extend(read);
        }
        Ok(())
    }
}
