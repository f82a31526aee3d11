//! Sheets and the values of IntGrid layers, each made when a level first uses it.

use super::json;
use crate::document::{MAX_TILE_SIDE, Solid, SolidShape, TileData, TileSheet, TilesetData};
use crate::solids::SEE_THROUGH;
use crate::{Tile, document::normalized, leftovers::Leftovers, picture::Picture};
use njin_app::Loader;
use njin_core::{Result, UVec2, uvec2, vec2};
use std::collections::BTreeMap;

pub(super) struct Tilesets<'a> {
    defs: &'a [json::TilesetDef],
    made: Vec<TilesetData>,
    /// Indices in `made`, by the uid of the tileset's or the layer's definition.
    sheets: BTreeMap<i64, usize>,
    values: BTreeMap<i64, usize>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn new(defs: &'a [json::TilesetDef]) -> Self {
        Self {
            defs,
            made: Vec::new(),
            sheets: BTreeMap::new(),
            values: BTreeMap::new(),
        }
    }

    pub(super) fn finish(self) -> Vec<TilesetData> {
        self.made
    }

    /// The definition of a tileset, unless it has been deleted.
    pub(super) fn def(&self, uid: i64, leftovers: &mut Leftovers) -> Option<&'a json::TilesetDef> {
        let def = self.defs.iter().find(|def| def.uid == uid);
        leftovers.or_note(def.ok_or(format_args!("there is no tileset with the uid {uid}")))
    }

    /// A tileset's index and sheet. The editor's own icons have no file, and give `None`.
    pub(super) fn sheet(
        &mut self,
        loader: &mut Loader,
        def: &json::TilesetDef,
    ) -> Result<Option<(usize, TileSheet)>> {
        let uid = def.uid;
        if !self.sheets.contains_key(&uid) {
            let Some(path) = &def.rel_path else {
                return Ok(None);
            };
            let tileset = load(loader, def, path);
            self.made
                .push(tileset.map_err(|error| {
                    error.context(format_args!("tileset `{}`", def.identifier))
                })?);
            self.sheets.insert(uid, self.made.len() - 1);
        }
        let index = self.sheets[&uid];
        Ok(self.made[index].sheet.clone().map(|sheet| (index, sheet)))
    }

    /// A tileset without pictures, whose ids are the values of an IntGrid layer.
    pub(super) fn values(&mut self, def: &json::LayerDef, cell: f32) -> (usize, &TilesetData) {
        let index = *self.values.entry(def.uid).or_insert_with(|| {
            let usable = def
                .int_grid_values
                .iter()
                .filter(|value| value.value <= Tile::MAX_ID);
            let tiles = usable.map(|value| {
                let group = def
                    .int_grid_values_groups
                    .iter()
                    .find(|group| group.uid == value.group_uid);
                let group = group.and_then(|group| group.identifier.as_deref());
                let class = value.identifier.clone().unwrap_or_default();
                let mut tile = TileData::default();
                if !make_solid(&mut tile, &class, cell) {
                    make_solid(&mut tile, group.unwrap_or_default(), cell);
                }
                tile.class = class;
                if let Some(group) = group {
                    tile.properties.insert("group", group);
                }
                (value.value, tile)
            });
            self.made.push(TilesetData {
                tiles: tiles.collect(),
                ..TilesetData::default()
            });
            self.made.len() - 1
        });
        (index, &self.made[index])
    }
}

fn load(loader: &mut Loader, def: &json::TilesetDef, path: &str) -> Result<TilesetData> {
    let (side, shape) = (
        u32::from(def.tile_grid_size),
        uvec2(def.columns.into(), def.rows.into()),
    );
    if !(1..=MAX_TILE_SIDE).contains(&side) {
        return Err(format!("tiles are 1 to {MAX_TILE_SIDE} pixels a side, not {side}").into());
    }
    if shape.element_product() > Tile::MAX_ID {
        return Err(format!(
            "{}x{} tiles is over the limit of {}",
            shape.x,
            shape.y,
            Tile::MAX_ID
        )
        .into());
    }
    let path = loader.sibling(path);
    let sheet = TileSheet {
        picture: Picture::load(loader, &path, None)?,
        tile_size: UVec2::splat(side),
        margin: def.padding.into(),
        spacing: def.spacing.into(),
        // The editor's count, which takes in tiles that the edge cuts, so that ids are the editor's.
        shape,
    };
    let mut tiles = BTreeMap::<u32, TileData>::new();
    for tag in &def.enum_tags {
        for &id in &tag.tile_ids {
            let tile = tiles.entry(id).or_default();
            tile.properties.insert(&tag.enum_value_id, true);
            make_solid(tile, &tag.enum_value_id, side as f32);
        }
    }
    for custom in &def.custom_data {
        tiles
            .entry(custom.tile_id)
            .or_default()
            .properties
            .insert("data", custom.data.as_str());
    }
    tiles.retain(|&id, _| id < sheet.count());
    Ok(TilesetData {
        sheet: Some(sheet),
        tiles,
        ..TilesetData::default()
    })
}

/// Does what a name such as `solid`, `OneWay` or `solid_ice` asks for. Returns whether it asks anything.
fn make_solid(tile: &mut TileData, name: &str, side: f32) -> bool {
    let slope = |top| {
        let points = vec![vec2(top, 0.0), vec2(side, side), vec2(0.0, side)];
        Solid::Shapes(vec![SolidShape {
            points,
            one_way: false,
        }])
    };
    let mut ends = name
        .match_indices('_')
        .map(|(at, _)| at)
        .chain([name.len()]);
    let solid = ends.find_map(|end| match normalized(&name[..end]).as_str() {
        "solid" => Some(Solid::Full),
        "oneway" => Some(Solid::OneWay),
        "slopeup" => Some(slope(side)),
        "slopedown" => Some(slope(0.0)),
        _ => None,
    });
    if solid.is_some() && normalized(name).ends_with("seethrough") {
        tile.properties.insert(SEE_THROUGH, true);
    }
    solid.map(|solid| tile.solid = solid).is_some()
}
