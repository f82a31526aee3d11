//! The tilesets of a map and of its templates, and the tile that a global id means.

use super::{
    beside, locate,
    model::{self, Alignment, FillMode, Orientation, RenderSize},
    outline, parse, point,
    projection::{isometric, tile_size},
    templates::Templates,
    tmx,
};
use crate::{
    Tile,
    document::{Fit, Sheet, TileData, TilesetData},
    picture::{Picture, Pictures},
};
use njin_app::Loader;
use njin_core::{Error, Rect, Result, glam::Affine2, uvec2};
use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

pub(super) struct Loaded {
    pub data: TilesetData,
    pub alignment: Alignment,
    pub fill: FillMode,
    name: String,
    /// `None` if it is inside the map.
    file: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// The map's, by first id, and then those that only templates name.
    pub all: Vec<Loaded>,
    pub of_map: Range<usize>,
    pub templates: Templates,
    pub pictures: Pictures,
}

/// A gid without its four flags.
pub(super) fn unflagged(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

impl Tilesets {
    pub(super) fn load(
        loader: &mut Loader,
        map: &Path,
        mut sets: Vec<model::Tileset>,
    ) -> Result<Self> {
        let mut tilesets = Self {
            of_map: 0..sets.len(),
            ..Self::default()
        };
        sets.sort_by_key(|set| set.firstgid);
        let mut previous = 0;
        for set in sets {
            let (line, first) = (set.line, set.firstgid);
            let what = format!("tileset {:?}", set.source.as_ref().unwrap_or(&set.name));
            let loaded = match &set.source {
                _ if first == previous || first > Tile::MAX_ID => Err(Error::new(format!(
                    "firstgid is {first}, but must be from 1 to {} and not that of another tileset",
                    Tile::MAX_ID
                ))),
                Some(source) => tilesets.external(loader, &beside(map, source)),
                None => tilesets.convert(loader, map, set),
            };
            let mut loaded = loaded.map_err(|error| locate(error, map, line, what))?;
            (loaded.data.first_id, previous) = (first - 1, first);
            tilesets.all.push(loaded);
        }
        Ok(tilesets)
    }

    /// Which of the map's tilesets holds the tile, and the tile's id there.
    pub(super) fn find(&self, gid: u32) -> Result<(usize, u32)> {
        let (gid, sets) = (unflagged(gid), &self.all[self.of_map.clone()]);
        match sets
            .partition_point(|set| set.data.first_id < gid)
            .checked_sub(1)
        {
            Some(index) => self.check(index, gid, sets[index].data.first_id + 1),
            None => Err(format!("tile id {gid} is in no tileset").into()),
        }
    }

    /// The same for a template, which numbers its tileset for itself.
    pub(super) fn find_in(
        &mut self,
        loader: &mut Loader,
        file: &Path,
        first: u32,
        gid: u32,
    ) -> Result<(usize, u32)> {
        let known = self
            .all
            .iter()
            .position(|set| set.file.as_deref() == Some(file));
        if known.is_none() {
            let loaded = self.external(loader, file)?;
            self.all.push(loaded);
        }
        self.check(known.unwrap_or(self.all.len() - 1), unflagged(gid), first)
    }

    fn check(&self, index: usize, gid: u32, first: u32) -> Result<(usize, u32)> {
        let Loaded { data, name, .. } = &self.all[index];
        match gid.checked_sub(first) {
            Some(id) if data.has(id) && gid <= Tile::MAX_ID => Ok((index, id)),
            _ => {
                let count = data
                    .sheet
                    .as_ref()
                    .map_or(data.tiles.len(), |sheet| sheet.count() as usize);
                Err(format!("tile id {gid} is not in tileset {name:?}, which has {count} tiles from id {first}").into())
            }
        }
    }

    fn external(&mut self, loader: &mut Loader, file: &Path) -> Result<Loaded> {
        let set = parse(file, &loader.read(file)?, "tileset", tmx::tileset)?;
        let loaded = self.convert(loader, file, set)?;
        Ok(Loaded {
            file: Some(file.into()),
            ..loaded
        })
    }

    fn convert(
        &mut self,
        loader: &mut Loader,
        file: &Path,
        mut set: model::Tileset,
    ) -> Result<Loaded> {
        let mut data = TilesetData {
            offset: point("the tile offset", set.tileoffset.x, set.tileoffset.y)?,
            fit: match (set.tilerendersize, set.fillmode) {
                (RenderSize::Tile, _) => Fit::Natural,
                (RenderSize::Grid, FillMode::Stretch) => Fit::Stretch,
                (RenderSize::Grid, FillMode::PreserveAspectFit) => Fit::Contain,
            },
            ..TilesetData::default()
        };
        if let Some(image) = set.image.as_ref().filter(|image| !image.is_empty()) {
            let size = tile_size(set.tilewidth, set.tileheight)?.as_uvec2();
            let key = set.transparentcolor.map(|key| key.0);
            let picture = self.pictures.load(loader, beside(file, image), key)?;
            let sheet = data
                .sheet
                .insert(Sheet::new(picture, size, set.margin, set.spacing));
            // Tiled keeps what it knows of tiles that were cut off the image.
            set.tiles.retain(|tile| tile.id < sheet.count());
        }
        let tiles = std::mem::take(&mut set.tiles);
        let lines: Vec<_> = tiles.iter().map(|tile| (tile.id, tile.line)).collect();
        let in_tile = |error, id, line| locate(error, file, line, format!("tile {id}"));
        for (tile, &(id, line)) in tiles.into_iter().zip(&lines) {
            let tile = self.tile(loader, file, &set, tile);
            data.tiles
                .insert(id, tile.map_err(|error| in_tile(error, id, line))?);
        }
        for (id, line) in lines {
            if let Some((frame, _)) = data.tiles[&id]
                .frames
                .iter()
                .find(|frame| !data.has(frame.0))
            {
                let error =
                    format!("its animation shows tile {frame}, which the tileset does not have");
                return Err(in_tile(error.into(), id, line));
            }
        }
        Ok(Loaded {
            data,
            alignment: set.objectalignment,
            fill: set.fillmode,
            name: set.name,
            file: None,
        })
    }

    fn tile(
        &mut self,
        loader: &mut Loader,
        file: &Path,
        set: &model::Tileset,
        tile: model::Tile,
    ) -> Result<TileData> {
        if tile.id > Tile::MAX_ID {
            return Err(format!("its id is over the limit of {}", Tile::MAX_ID).into());
        }
        let image = tile.image.as_ref().filter(|image| !image.is_empty());
        let art = image
            .map(|image| art(loader, &beside(file, image), &tile))
            .transpose()?;
        let size = (art.as_ref()).map_or(uvec2(set.tilewidth, set.tileheight).as_vec2(), |art| {
            art.1.size()
        });
        let mut grid = Affine2::IDENTITY;
        if set.grid.orientation == Orientation::Isometric {
            let cell = tile_size(set.grid.width, set.grid.height)?;
            grid = isometric(cell, 1);
            grid.translation.y = size.y - cell.y;
        }
        let objects = tile.objectgroup.into_iter().flat_map(|group| group.objects);
        let shapes = objects.map(|object| self.templates.fill(loader, file, object));
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        let properties = tile.properties.in_file(file);
        let frames = tile.animation.iter();
        Ok(TileData {
            art,
            frames: frames
                .map(|frame| (frame.tileid, Duration::from_millis(frame.duration.into())))
                .collect(),
            solid: outline::solid(&properties, &shapes, grid),
            class: tile.class,
            properties,
        })
    }
}

/// The picture of a tile in a collection of images.
fn art(loader: &mut Loader, image: &Path, tile: &model::Tile) -> Result<(Picture, Rect)> {
    let picture = Picture::load(loader, image, None)?;
    let (corner, whole) = (uvec2(tile.x, tile.y), picture.size);
    let size = uvec2(
        tile.width.unwrap_or(whole.x),
        tile.height.unwrap_or(whole.y),
    );
    if size.min_element() == 0 || corner.saturating_add(size).cmpgt(whole).any() {
        return Err(format!(
            "its {}x{} pixels at ({}, {}) are not a part of {}, which is {}x{}",
            size.x,
            size.y,
            corner.x,
            corner.y,
            image.display(),
            whole.x,
            whole.y
        )
        .into());
    }
    Ok((picture, Rect::at(corner.as_vec2(), size.as_vec2())))
}
