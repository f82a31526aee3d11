//! What each tile looks like, and what it means.

use crate::document::{self, Fit, SolidShape, TileData, TileSheet, TilesetData};
use crate::solids::SEE_THROUGH;
use crate::{Grid, Properties, Property, Tile, grid::Layout, picture::Picture};
use njin_app::Assets;
use njin_core::{Rect, Result, Transform, UVec2, Vec2, vec2};
use njin_ecs::Solid;
use njin_render::{Sprite, Texture};
use std::{f32::consts::PI, ops::Range, sync::Arc, time::Duration};

static NO_PROPERTIES: Properties = Properties(std::collections::BTreeMap::new());

/// The tiles that a [`Tilemap`](crate::Tilemap) is made of. Clones are cheap.
///
/// In a Tiled map, a tile's id is its gid less one: for the first tileset, the id that Tiled shows.
#[derive(Clone, Debug)]
pub struct Tileset {
    parts: Arc<Vec<TilesetData>>,
    /// Which of them it is made of.
    range: Range<usize>,
}

impl Tileset {
    /// The most frames in one [`animation`](Self::animation), and ids in one [`solid`](Self::solid).
    pub const MAX_LISTED: usize = 1 << 18;

    /// Cuts a texture into tiles of `size`, numbered from 0, row by row.
    pub fn new(assets: &Assets, texture: Texture, size: UVec2) -> Self {
        let whole = assets.graphics.texture_size(texture).unwrap_or_default();
        let sheet = Some(TileSheet::new(Picture::shared(texture, whole), size, 0, 0));
        Self::from_parts(vec![TilesetData {
            sheet,
            ..TilesetData::default()
        }])
    }

    pub(crate) fn from_parts(parts: Vec<TilesetData>) -> Self {
        let (range, parts) = (0..parts.len(), Arc::new(parts));
        Self { parts, range }
    }

    pub(crate) fn of(parts: &Arc<Vec<TilesetData>>, range: Range<usize>) -> Self {
        Self {
            parts: parts.clone(),
            range,
        }
    }

    /// Sets the pixels around the sheet's edge, and between its tiles.
    #[must_use]
    pub fn gaps(mut self, margin: u32, spacing: u32) -> Self {
        for sheet in self
            .parts_mut()
            .iter_mut()
            .filter_map(|part| part.sheet.as_mut())
        {
            *sheet = TileSheet::new(sheet.picture.clone(), sheet.tile_size, margin, spacing);
        }
        self
    }

    /// Moves every tile and its collider. A tile otherwise stands on the bottom left corner of its
    /// cell, so a large one reaches up and to the right.
    #[must_use]
    pub fn offset(mut self, offset: Vec2) -> Self {
        self.parts_mut()
            .iter_mut()
            .for_each(|part| part.offset = offset);
        self
    }

    /// Makes tile `id` show `frames` in a loop, each for `seconds` of game time.
    ///
    /// # Panics
    /// Past [`MAX_LISTED`](Self::MAX_LISTED) frames; see [`try_animation`](Self::try_animation).
    #[must_use]
    #[track_caller]
    pub fn animation(self, id: u32, frames: impl IntoIterator<Item = u32>, seconds: f32) -> Self {
        self.try_animation(id, frames, seconds).unwrap()
    }

    /// Like [`animation`](Self::animation), but too many frames are an error.
    pub fn try_animation(
        mut self,
        id: u32,
        frames: impl IntoIterator<Item = u32>,
        seconds: f32,
    ) -> Result<Self> {
        let length = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        let first = self.part(id).map_or(0, |(part, _)| part.first_id);
        let frames = listed(frames, "frames")?
            .into_iter()
            .filter_map(|frame| Some((frame.checked_sub(first)?, length)));
        self.edit(id, |tile| tile.frames = frames.collect());
        Ok(self)
    }

    /// Gives tiles a collider, which spans the tile's picture and turns with it.
    ///
    /// # Panics
    /// Past [`MAX_LISTED`](Self::MAX_LISTED) ids; see [`try_solid`](Self::try_solid).
    #[must_use]
    #[track_caller]
    pub fn solid(self, ids: impl IntoIterator<Item = u32>, solid: Solid) -> Self {
        self.try_solid(ids, solid).unwrap()
    }

    /// Like [`solid`](Self::solid), but too many ids are an error.
    pub fn try_solid(mut self, ids: impl IntoIterator<Item = u32>, solid: Solid) -> Result<Self> {
        for id in listed(ids, "solid tiles")? {
            let art = self.part(id).and_then(|(part, id)| part.art(id));
            let size = art.map_or(Vec2::ONE, |(_, source)| source.size());
            let own = match &solid {
                Solid::Full | Solid::SeeThrough => document::Solid::Full,
                Solid::OneWay => document::Solid::OneWay,
                Solid::Polygons(polygons) => {
                    let shapes = polygons.iter().map(|polygon| SolidShape {
                        points: polygon.points.iter().map(|point| *point * size).collect(),
                        one_way: polygon.one_way,
                    });
                    document::Solid::Shapes(shapes.collect())
                }
                _ => document::Solid::No,
            };
            self.edit(id, |tile| tile.solid = own);
            let see_through = match &solid {
                Solid::Polygons(polygons) => polygons.iter().all(|it| it.see_through),
                other => *other == Solid::SeeThrough,
            };
            if see_through != self.properties(id).is(SEE_THROUGH) {
                self = self.property(id, SEE_THROUGH, see_through);
            }
        }
        Ok(self)
    }

    /// Gives a tile a property.
    #[must_use]
    pub fn property(mut self, id: u32, name: &str, value: impl Into<Property>) -> Self {
        self.edit(id, |tile| tile.properties.insert(name, value));
        self
    }

    /// The properties of a tile; none if there is no such tile.
    pub fn properties(&self, id: u32) -> &Properties {
        self.data(id)
            .map_or(&NO_PROPERTIES, |tile| &tile.properties)
    }

    /// The properties of the whole Tiled tileset that a tile comes from.
    pub fn tileset_properties(&self, id: u32) -> &Properties {
        self.part(id)
            .map_or(&NO_PROPERTIES, |(part, _)| &part.properties)
    }

    /// A tile's class in Tiled, or the name of an IntGrid value in LDtk; empty if it has none.
    pub fn class(&self, id: u32) -> &str {
        self.data(id).map_or("", |tile| &tile.class)
    }

    /// The first tile of a [`class`](Self::class).
    pub fn find(&self, class: &str) -> Option<Tile> {
        self.parts().iter().find_map(|part| {
            let (id, _) = part.tiles.iter().find(|(_, tile)| tile.class == class)?;
            Some(Tile::new(part.first_id.saturating_add(*id)))
        })
    }

    /// The picture of a tile, for use outside a map.
    pub fn sprite(&self, id: u32) -> Option<Sprite> {
        let (part, id) = self.part(id)?;
        let (picture, source) = part.art(id)?;
        Some(Sprite::new(picture.texture).source(source))
    }

    /// Whether one is an unchanged clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.parts, &other.parts) && self.range == other.range
    }

    pub(crate) fn parts(&self) -> &[TilesetData] {
        &self.parts[self.range.clone()]
    }

    /// The part that an id falls in, and the id there.
    pub(crate) fn part(&self, id: u32) -> Option<(&TilesetData, u32)> {
        let part = self.parts().iter().rfind(|part| part.first_id <= id)?;
        Some((part, id - part.first_id))
    }

    /// The box that any tile can cover, however it is flipped, relative to its cell's bottom left corner.
    pub(crate) fn reach(&self, layout: Layout) -> Rect {
        let cell = Rect::at(vec2(0.0, -layout.size.y), layout.size);
        self.parts().iter().fold(cell, |reach, part| {
            let own = part
                .tiles
                .values()
                .filter_map(|tile| Some(tile.art.as_ref()?.1.size()));
            let sizes = own.chain(part.sheet.as_ref().map(|sheet| sheet.tile_size.as_vec2()));
            let turns = [Tile::new(0), Tile::new(0).flip_diagonal(true)];
            let boxes = sizes.flat_map(|size| {
                turns.map(|tile| TilePose::new(part, tile, size, layout).bounds())
            });
            boxes.fold(reach, Rect::union)
        })
    }

    fn data(&self, id: u32) -> Option<&TileData> {
        let (part, id) = self.part(id)?;
        part.tiles.get(&id)
    }

    fn parts_mut(&mut self) -> &mut [TilesetData] {
        &mut Arc::make_mut(&mut self.parts)[self.range.clone()]
    }

    fn edit(&mut self, id: u32, change: impl FnOnce(&mut TileData)) {
        if let Some(part) = self
            .parts_mut()
            .iter_mut()
            .rfind(|part| part.first_id <= id)
        {
            change(part.tiles.entry(id - part.first_id).or_default());
        }
    }
}

/// Stops at the limit, since a range may have no end.
fn listed(ids: impl IntoIterator<Item = u32>, what: &str) -> Result<Vec<u32>> {
    let most = Tileset::MAX_LISTED;
    let ids: Vec<_> = ids.into_iter().take(most + 1).collect();
    match ids.len() > most {
        true => Err(format!("a list of {what} is over the limit of {most}").into()),
        false => Ok(ids),
    }
}

impl TilesetData {
    /// The tile that shows in place of `id` at a time, and the time at which that next changes.
    pub(crate) fn frame(&self, id: u32, now: Duration) -> (u32, Duration) {
        let frames = self.tiles.get(&id).map_or(&[][..], |tile| &tile.frames);
        let total: u128 = frames.iter().map(|(_, length)| length.as_nanos()).sum();
        let Some(mut into) = now.as_nanos().checked_rem(total) else {
            return (frames.first().map_or(id, |frame| frame.0), Duration::MAX);
        };
        for (frame, length) in frames {
            match into.checked_sub(length.as_nanos()) {
                Some(rest) => into = rest,
                None => {
                    return (
                        *frame,
                        (now - Duration::from_nanos(into as u64)).saturating_add(*length),
                    );
                }
            }
        }
        (id, Duration::MAX)
    }
}

/// Where a tile's picture is, relative to the bottom left corner of its cell. Art and colliders both follow it.
#[derive(Clone, Copy)]
pub(crate) struct TilePose {
    /// Of the picture's centre. A flip is a negative scale.
    pub(crate) at: Transform,
    pub(crate) size: Vec2,
}

impl TilePose {
    pub(crate) fn new(part: &TilesetData, tile: Tile, size: Vec2, layout: Layout) -> Self {
        let to_fill = layout.size / size.max(Vec2::ONE);
        let (mut room, scale) = match part.fit {
            Fit::Natural => (size, Vec2::ONE),
            Fit::Stretch => (layout.size, to_fill),
            Fit::Contain => (layout.size, Vec2::splat(to_fill.min_element())),
        };
        let (mut flip_x, mut flip_y) = (tile.is_flipped_x(), tile.is_flipped_y());
        let mut rotation = 0.0;
        if let Grid::Hexagonal(..) = layout.grid {
            let sixths =
                u8::from(tile.is_flipped_diagonally()) + 2 * u8::from(tile.is_turned_120());
            rotation = f32::from(sixths) * PI / 3.0;
        } else if tile.is_flipped_diagonally() {
            (rotation, flip_x, flip_y, room) = (PI / 2.0, flip_y, !flip_x, vec2(room.y, room.x));
        }
        let sign = |flip| if flip { -1.0 } else { 1.0 };
        let at = Transform {
            position: part.offset * scale + room * vec2(0.5, -0.5),
            rotation,
            scale: scale * vec2(sign(flip_x), sign(flip_y)),
        };
        Self { at, size }
    }

    /// Where a point of the picture, in its pixels, ends up.
    pub(crate) fn apply(self, point: Vec2) -> Vec2 {
        let point = point - self.size / 2.0;
        if self.at.rotation == PI / 2.0 {
            // Exactly, so that neighbours' edges meet.
            return self.at.position + (point * self.at.scale).perp();
        }
        self.at.apply(point)
    }

    pub(crate) fn bounds(self) -> Rect {
        if self.at.rotation == 0.0 || self.at.rotation == PI / 2.0 {
            return Rect::from_corners(self.apply(Vec2::ZERO), self.apply(self.size));
        }
        Rect::centered(
            self.at.position,
            Vec2::splat((self.size * self.at.scale).length()),
        )
    }
}
