//! The game's edits to a `Tilemap`, in a form that applies to another version of the map. Saves
//! store them, and a reload carries them over.

use crate::document::TilesetData;
use crate::{RenderOrder, Tile, Tilemap, Tileset, cells::Cells, grid::Layout};
use njin_core::{Color, IVec2, Result, Vec2, ivec2};
use njin_render::Blend;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TileEdits {
    /// The game has taken the map off its layer.
    pub(crate) removed: bool,
    settings: Option<Settings>,
    tileset: Option<Vec<TilesetData>>,
    /// Each distinct tile, as the name of its tileset and its id there with the flags. Tiled moves
    /// the ids of a tileset when one before it grows.
    tiles: Vec<(Option<String>, u32)>,
    /// The x, y, length and place in `tiles` of each run of equal cells in a row. A place of -1 means empty.
    runs: Vec<i32>,
    /// The cells that have lost their stacked and automatic tiles.
    emptied: Vec<IVec2>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Settings {
    layer: i16,
    tint: Color,
    blend: Blend,
    parallax: Vec2,
    y_sort: bool,
    visible: bool,
    layout: Layout,
    order: RenderOrder,
    solid: bool,
    extent: Option<(IVec2, IVec2)>,
}

impl Settings {
    fn of(map: &Tilemap) -> Self {
        Self {
            layer: map.layer,
            tint: map.tint,
            blend: map.blend,
            parallax: map.parallax,
            y_sort: map.y_sort,
            visible: map.visible,
            layout: map.tiles.layout,
            order: map.tiles.order,
            solid: map.tiles.all_solid,
            extent: map.tiles.extent,
        }
    }

    fn apply(self, map: Tilemap) -> Tilemap {
        let mut map = (map.layer(self.layer).tint(self.tint).blend(self.blend))
            .parallax(self.parallax)
            .y_sort(self.y_sort)
            .visible(self.visible)
            .render_order(self.order)
            .solid(self.solid);
        map.tiles.layout = self.layout;
        // The size in a level's file overrides the saved one.
        map.tiles.extent = map.tiles.extent.or(self.extent);
        map
    }
}

fn emptied(old: &Tilemap, map: &Tilemap) -> Vec<IVec2> {
    let layout = old.tiles.layout;
    let mut seen: FxHashSet<_> = map.tiles.loose.iter().map(|it| it.cell(layout)).collect();
    let cells = old.tiles.loose.iter().map(|tile| tile.cell(layout));
    cells.filter(|&cell| seen.insert(cell)).collect()
}

/// The only part of a tileset that has this name.
fn part_named<'a>(tileset: &'a Tileset, name: &str) -> Option<&'a TilesetData> {
    let mut matches = tileset.parts().iter().filter(|part| part.name == name);
    matches.next().filter(|_| matches.next().is_none())
}

/// Whether the game has changed `map`, which the file gave as `old`.
pub(crate) fn is_edited(map: &Tilemap, old: &Tilemap) -> bool {
    Settings::of(map) != Settings::of(old)
        || !map.tileset().is(old.tileset())
        || map.tiles.loose.iter().count() != old.tiles.loose.iter().count()
        || (map.tiles.cells.changes_since(&old.tiles.cells).next()).is_some()
}

/// `new`, with the cells and fields that the game has changed since the file gave `old`.
pub(crate) fn merge(live: Tilemap, old: &Tilemap, new: &Tilemap) -> Tilemap {
    let mut edits = TileEdits::new(&live, Some(old), live.tileset().is(old.tileset()));
    let [live, before, after] = [&live, old, new].map(Settings::of);
    edits.settings = Some(njin_data::merge(after, &before, &live));
    edits.apply(Some(new), None).unwrap_or_else(|_| new.clone())
}

impl TileEdits {
    /// The edits that make `map` from `old`, or from an empty map.
    pub(crate) fn new(map: &Tilemap, old: Option<&Tilemap>, keeps_tileset: bool) -> Self {
        let settings = Some(Settings::of(map));
        let mut edits = Self {
            settings: settings.filter(|new| old.is_none_or(|old| *new != Settings::of(old))),
            tileset: (!keeps_tileset).then(|| map.tileset().parts().into()),
            emptied: old.map(|old| emptied(old, map)).unwrap_or_default(),
            ..Self::default()
        };
        edits.add_cells(map, old.map_or(&Cells::default(), |old| &old.tiles.cells));
        edits
    }

    pub(crate) fn removed() -> Self {
        Self {
            removed: true,
            ..Self::default()
        }
    }

    fn add_cells(&mut self, map: &Tilemap, old: &Cells) {
        let (tileset, mut places) = (map.tileset(), FxHashMap::default());
        for (cell, tile) in map.tiles.cells.changes_since(old) {
            let place = tile.map_or(-1, |tile| {
                *places.entry(tile).or_insert_with(|| {
                    let part = tileset.part(tile.id());
                    let part = part.filter(|(part, _)| part_named(tileset, &part.name).is_some());
                    self.tiles.push(part.map_or((None, tile.0), |(part, id)| {
                        let within = Tile::new(id).with_flags_of(tile.0);
                        (Some(part.name.clone()), within.0)
                    }));
                    self.tiles.len() as i32 - 1
                })
            });
            match self.runs.last_chunk_mut() {
                Some([x, y, length, same]) if (ivec2(*x + *length, *y), *same) == (cell, place) => {
                    *length += 1
                }
                _ => self.runs.extend([cell.x, cell.y, 1, place]),
            }
        }
    }

    /// `old` is the layer's map as its file gives it, and `current` the one that the entity has.
    pub(crate) fn apply(self, old: Option<&Tilemap>, current: Option<&Tilemap>) -> Result<Tilemap> {
        let tileset = match (self.tileset, old.or(current)) {
            (Some(parts), _) => Tileset::from_parts(parts),
            (None, Some(map)) => map.tileset().clone(),
            (None, None) => return Err("the map that it edits is gone".into()),
        };
        let mut map = (old.cloned()).unwrap_or_else(|| Tilemap::new(tileset.clone(), Vec2::ONE));
        for cell in self.emptied {
            map.tiles.remove_loose(cell, |_| ());
        }
        let tiles = self.tiles.iter().map(|(name, bits)| {
            let part = name.as_ref().and_then(|name| part_named(&tileset, name));
            let first = part.map_or(0, |part| part.first_id);
            Tile::new(Tile(*bits).id().saturating_add(first)).with_flags_of(*bits)
        });
        let tiles: Vec<_> = tiles.collect();
        let mut budget = Tilemap::MAX_FILL;
        for &[x, y, length, place] in self.runs.as_chunks().0 {
            budget = (budget.checked_sub(length as u64)).ok_or("it has too many cells")?;
            for x in x..x.saturating_add(length) {
                let tile = tiles.get(place as usize).copied();
                map.tiles.cells.set(ivec2(x, y), tile);
            }
        }
        // This also forgets the pictures and solids of the old cells.
        map.set_tileset(tileset);
        Ok(match self.settings {
            Some(settings) => settings.apply(map),
            None => map,
        })
    }
}
