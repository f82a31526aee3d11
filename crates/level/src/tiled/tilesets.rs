//! The tilesets of a map and of its templates, and the tile that a global id means.

use super::{
    Importer, beside, locate,
    model::{self, Alignment, FillMode, Orientation, RenderSize, Source},
    outline, parse, point,
    projection::{isometric, tile_size},
    tmx,
};
use crate::{
    Properties, Tile,
    document::{Fit, TileData, TileSheet, TilesetData},
    leftovers::is_not_found,
    picture::Picture,
};
use njin_core::{Error, Rect, Result, glam::Affine2, uvec2};
use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

/// The most tilesets that a map may list.
pub(super) const MAX_TILESETS: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct LoadedTileset {
    pub data: TilesetData,
    pub alignment: Alignment,
    pub fill: FillMode,
    /// The properties that tiles with a class set themselves.
    pub without_defaults: BTreeMap<u32, Properties>,
    /// `None` if it is inside the map.
    file: Option<PathBuf>,
    /// Its parts that were not found, each with the error.
    missing: BTreeMap<Missing, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Missing {
    File,
    TileSheet,
    PictureOf(u32),
}

/// What a global id means.
pub(super) enum Found {
    /// Which of the tilesets, and the tile's id there.
    Tile(usize, u32),
    /// Why there is no such tile.
    Deleted(String),
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// The map's, by first id, and then those that only templates name.
    pub all: Vec<LoadedTileset>,
    pub of_map: Range<usize>,
    by_file: BTreeMap<PathBuf, usize>,
}

/// A gid without its four flags.
pub(super) fn unflagged(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

impl Tilesets {
    pub(super) fn load(
        importer: &mut Importer,
        map: &Path,
        sets: Vec<model::Tileset>,
    ) -> Result<Self> {
        let (mut listed, mut first_missing) = (Self::default(), None);
        for set in sets {
            let (line, first) = (set.line, set.firstgid);
            let what = format!("tileset {:?}", set.source.as_ref().unwrap_or(&set.name));
            let loaded = match set.source.as_ref().map(|source| beside(map, source)) {
                _ if !(1..=Tile::MAX_ID).contains(&first) => Err(Error::new(format!(
                    "firstgid is {first}, but must be from 1 to {}",
                    Tile::MAX_ID
                ))),
                Some(file) if let Some(&index) = listed.by_file.get(&file) => {
                    let known = &listed.all[index];
                    importer.copies.tileset(&known.data).map(|()| known.clone())
                }
                Some(file) => importer.external_tileset(&file),
                None => importer.tileset(map, set),
            };
            let mut loaded = loaded.map_err(|error| locate(error, map, line, &what))?;
            if let (None, Some(why)) = (&first_missing, loaded.missing.first_key_value()) {
                let error = match why {
                    (Missing::PictureOf(id), why) => Error::new(format!("tile {id}: {why}")),
                    (_, why) => Error::new(why),
                };
                first_missing = Some(locate(error, map, line, what));
            }
            loaded.data.first_id = first - 1;
            listed.add(loaded);
        }
        // With no picture at all, the map is probably in the wrong folder.
        let has_art = |set: &LoadedTileset| {
            set.data.sheet.is_some() || set.data.tiles.values().any(|tile| tile.art.is_some())
        };
        if let Some(error) = first_missing.filter(|_| !listed.all.iter().any(has_art)) {
            return Err(error);
        }
        // Tiled gives an empty tileset the first id of the next. Of those that share one, the last counts.
        listed
            .all
            .sort_by_key(|set| (set.data.first_id, set.data.tile_count() > 0));
        let mut sorted = Self {
            of_map: 0..listed.all.len(),
            ..Self::default()
        };
        listed.all.into_iter().for_each(|set| _ = sorted.add(set));
        Ok(sorted)
    }

    fn add(&mut self, set: LoadedTileset) -> usize {
        let index = self.all.len();
        if let Some(file) = &set.file {
            self.by_file.entry(file.clone()).or_insert(index);
        }
        self.all.push(set);
        index
    }

    /// Looks among the map's tilesets. A tile that is there without its picture is an error.
    pub(super) fn find(&self, gid: u32) -> Result<Found> {
        let (gid, sets) = (unflagged(gid), &self.all[self.of_map.clone()]);
        match sets
            .partition_point(|set| set.data.first_id < gid)
            .checked_sub(1)
        {
            Some(index) => self.check(index, gid, sets[index].data.first_id + 1),
            None => Ok(Found::Deleted(format!("tile id {gid} is in no tileset"))),
        }
    }

    /// The same for a template, which numbers its tileset for itself.
    pub(super) fn find_in(
        &mut self,
        importer: &mut Importer,
        file: &Path,
        first: u32,
        gid: u32,
    ) -> Result<Found> {
        let index = match self.by_file.get(file) {
            Some(&known) => known,
            None => self.add(importer.external_tileset(file)?),
        };
        self.check(index, unflagged(gid), first)
    }

    fn check(&self, index: usize, gid: u32, first: u32) -> Result<Found> {
        let LoadedTileset { data, missing, .. } = &self.all[index];
        if let Some(id) = gid.checked_sub(first).filter(|_| gid <= Tile::MAX_ID) {
            if let Some(why) = missing
                .get(&Missing::TileSheet)
                .or(missing.get(&Missing::PictureOf(id)))
            {
                return Err(Error::new(why));
            }
            if data.has(id) {
                return Ok(Found::Tile(index, id));
            }
        }
        let (name, count) = (&data.name, data.tile_count());
        Ok(Found::Deleted(format!(
            "tile id {gid} is not in tileset {name:?}, which has {count} tiles from id {first}"
        )))
    }
}

impl LoadedTileset {
    fn note_missing(&mut self, importer: &mut Importer, part: Missing, why: &Error) {
        importer.leftovers.note(why);
        self.missing.insert(part, why.to_string());
    }

    /// Passes on `outcome`, unless it is a file that was not found.
    fn unless_missing<T>(
        &mut self,
        importer: &mut Importer,
        part: Missing,
        outcome: Result<T>,
    ) -> Result<Option<T>> {
        match outcome {
            Err(error) if is_not_found(&error) => {
                self.note_missing(importer, part, &error);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}

impl Importer<'_, '_> {
    /// A tileset whose file has been deleted loads with no tiles.
    fn external_tileset(&mut self, file: &Path) -> Result<LoadedTileset> {
        let (mut loaded, bytes) = (LoadedTileset::default(), self.loader.read(file));
        match loaded.unless_missing(self, Missing::File, bytes)? {
            Some(bytes) => {
                self.copies.take(bytes.len())?;
                loaded = self.tileset(file, parse(file, &bytes, "tileset", tmx::tileset)?)?;
            }
            None => loaded.data.name = file.display().to_string(),
        }
        loaded.file = Some(file.into());
        Ok(loaded)
    }

    fn tileset(&mut self, file: &Path, mut set: model::Tileset) -> Result<LoadedTileset> {
        let noted = self.leftovers.count();
        let mut loaded = LoadedTileset {
            data: TilesetData {
                name: set.name.clone(),
                properties: self.properties_of("tileset", &set.class, &set.properties, file)?,
                offset: point("the tile offset", set.tileoffset.x, set.tileoffset.y)?,
                fit: match (set.tilerendersize, set.fillmode) {
                    (RenderSize::Tile, _) => Fit::Natural,
                    (RenderSize::Grid, FillMode::Stretch) => Fit::Stretch,
                    (RenderSize::Grid, FillMode::PreserveAspectFit) => Fit::Contain,
                },
                ..TilesetData::default()
            },
            alignment: set.objectalignment,
            fill: set.fillmode,
            ..LoadedTileset::default()
        };
        let picture = self.picture(file, set.image.as_ref(), set.transparentcolor);
        match loaded.unless_missing(self, Missing::TileSheet, picture)? {
            Some(Some(picture)) => {
                let size = tile_size(set.tilewidth, set.tileheight)?.as_uvec2();
                let sheet = TileSheet::new(picture, size, set.margin, set.spacing);
                // Tiled keeps what it knows of tiles that were cut off the image.
                set.tiles.retain(|tile| tile.id < sheet.count());
                loaded.data.sheet = Some(sheet);
            }
            Some(None) => {}
            None => set.tiles.clear(),
        }
        for tile in std::mem::take(&mut set.tiles) {
            let (id, line, noted) = (tile.id, tile.line, self.leftovers.count());
            let (place, tile) = (
                format_args!("tile {id}"),
                self.tile(file, &set, tile, &mut loaded),
            );
            let tile = tile.map_err(|error| locate(error, file, line, place))?;
            loaded.data.tiles.insert(id, tile);
            self.leftovers.locate(noted, &place);
        }
        self.drop_lost_frames(&mut loaded);
        self.leftovers
            .locate(noted, &format_args!("tileset {:?}", set.name));
        Ok(loaded)
    }

    fn drop_lost_frames(&mut self, LoadedTileset { data, missing, .. }: &mut LoadedTileset) {
        let mut animations = Vec::new();
        for (&id, tile) in data
            .tiles
            .iter()
            .filter(|(_, tile)| !tile.frames.is_empty())
        {
            let (kept, lost): (Vec<_>, Vec<_>) = tile.frames.iter().partition(|(frame, _)| {
                data.has(*frame) && !missing.contains_key(&Missing::PictureOf(*frame))
            });
            if let Some((frame, _)) = lost.first() {
                self.leftovers
                    .note(format_args!("tile {id}: its animation shows tile {frame}"));
                animations.push((id, kept));
            }
        }
        for (id, kept) in animations {
            data.tiles.entry(id).or_default().frames = kept;
        }
    }

    fn tile(
        &mut self,
        file: &Path,
        set: &model::Tileset,
        tile: model::Tile,
        loaded: &mut LoadedTileset,
    ) -> Result<TileData> {
        if tile.id > Tile::MAX_ID {
            return Err(format!("its id is over the limit of {}", Tile::MAX_ID).into());
        }
        let picture = self.picture(file, tile.image.as_ref(), None);
        let picture = loaded.unless_missing(self, Missing::PictureOf(tile.id), picture)?;
        let art = picture.flatten().and_then(|picture| {
            let note = |error| loaded.note_missing(self, Missing::PictureOf(tile.id), &error);
            art(picture, &tile).map_err(note).ok()
        });
        let size = (art.as_ref()).map_or(uvec2(set.tilewidth, set.tileheight).as_vec2(), |art| {
            art.1.size()
        });
        let mut grid = Affine2::IDENTITY;
        if set.grid.orientation == Orientation::Isometric {
            let cell = tile_size(set.grid.width, set.grid.height)?;
            grid = isometric(cell, 1);
            grid.translation.y = size.y - cell.y;
        }
        let mut shapes = Vec::new();
        for object in tile.objectgroup.into_iter().flat_map(|group| group.objects) {
            let shape = shapes.push_mut(self.fill(file, object)?.object);
            self.add_defaults(&mut shape.properties, &shape.class, &["object"])?;
        }
        let mut properties = self.resolve(&tile.properties, file)?;
        if !tile.class.is_empty() {
            loaded.without_defaults.insert(tile.id, properties.clone());
            self.add_defaults(&mut properties, &tile.class, &["tile"])?;
        }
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

/// The part of its picture that a tile in a collection of images shows.
fn art(picture: Picture, tile: &model::Tile) -> Result<(Picture, Rect)> {
    let (corner, whole) = (uvec2(tile.x, tile.y), picture.size);
    let size = uvec2(
        tile.width.unwrap_or(whole.x),
        tile.height.unwrap_or(whole.y),
    );
    if size.min_element() == 0 || corner.saturating_add(size).cmpgt(whole).any() {
        let name = match &tile.image {
            Some(Source::File(name)) => name,
            _ => "its picture",
        };
        return Err(format!(
            "its {}x{} pixels at ({}, {}) are not a part of {name}, which is {}x{}",
            size.x, size.y, corner.x, corner.y, whole.x, whole.y
        )
        .into());
    }
    Ok((picture, Rect::at(corner.as_vec2(), size.as_vec2())))
}
