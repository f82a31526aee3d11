//! Layers, and the tiles and values in them.

use super::{Importer, json, json::LayerType};
use crate::document::{Content, LayerData, LooseTile, MAX_TILE_SIDE, TileLayer, TileSheet};
use crate::{Grid, RenderOrder, Tile, cells::Cells, leftovers::is_not_found};
use njin_core::glam::{IVec2, ivec2};
use njin_core::{Color, Rect, Result, Vec2, vec2};

impl Importer<'_, '_> {
    /// `middle` is that of the level, where the editor has parallax layers in place. Like the
    /// editor, it drops a layer whose definition has been deleted.
    pub(super) fn layer(&mut self, layer: &json::Layer, middle: Vec2) -> Result<Option<LayerData>> {
        let uid = layer.layer_def_uid;
        let def = self.defs.layers.iter().find(|def| def.uid == uid);
        let Some(def) = def else {
            self.leftovers.note(format_args!(
                "there is no layer definition with the uid {uid}"
            ));
            return Ok(None);
        };
        let content = match layer.kind {
            LayerType::Entities => Content::Objects(self.entities(layer)?),
            _ => Content::Tiles(self.tiles(layer, def)?),
        };
        let mut data = LayerData::new(&layer.identifier, content);
        let lag = vec2(def.parallax_factor_x, def.parallax_factor_y);
        if lag.abs().max_element() > 1.0 {
            return Err(format!("parallax is from -1 to 1, not {lag}").into());
        }
        data.offset = ivec2(layer.offset_x, layer.offset_y).as_vec2();
        data.tint = Color::WHITE.alpha(layer.opacity.clamp(0.0, 1.0));
        data.visible = layer.visible;
        data.parallax = 1.0 - lag;
        if def.parallax_scaling && !matches!(layer.kind, LayerType::Entities) {
            // The editor scales both axes by the factor of x.
            data.scale = (1.0 - lag.x).max(0.01);
            data.offset = data.offset * data.scale + middle * lag;
        }
        Ok(Some(data))
    }

    fn tiles(&mut self, layer: &json::Layer, def: &json::LayerDef) -> Result<TileLayer> {
        let side = layer.grid_size.get();
        if u32::from(side) > MAX_TILE_SIDE {
            return Err(
                format!("cells of {side} pixels are over the limit of {MAX_TILE_SIDE}").into(),
            );
        }
        self.budget.take(layer.columns.into(), layer.rows.into())?;
        let mut tiles = empty_layer(side.into());
        let last = ivec2(layer.columns as i32, layer.rows as i32) - 1;
        tiles.extent = Some((IVec2::ZERO, last.max(IVec2::ZERO)));
        let is_values = matches!(layer.kind, LayerType::IntGrid);
        if is_values {
            self.values(layer, def, &mut tiles)?;
        }
        let (key, list, pivot) = match layer.kind {
            LayerType::Tiles => (
                "gridTiles",
                &layer.grid_tiles,
                vec2(def.tile_pivot_x, def.tile_pivot_y),
            ),
            _ => ("autoLayerTiles", &layer.auto_layer_tiles, Vec2::ZERO),
        };
        // An empty layer of tiles keeps its tileset, for the game to paint with.
        let uid = layer.tileset_uid.filter(|_| !is_values || !list.is_empty());
        let def = uid.and_then(|uid| self.tilesets.def(uid, &mut self.leftovers));
        let sheet = match def.map(|def| self.tilesets.sheet(self.loader, def)) {
            Some(Err(error)) if list.is_empty() && is_not_found(&error) => {
                self.leftovers.note(error);
                None
            }
            sheet => sheet.transpose()?.flatten(),
        };
        let Some((index, sheet)) = sheet else {
            if let count @ 1.. = list.len() {
                let note = format_args!("it has {count} tiles, but no tileset with an image file");
                self.leftovers.note(note);
            }
            return Ok(tiles);
        };
        if !is_values {
            tiles.tilesets = index..index + 1;
        }
        let (fits_cells, shape) = (
            !is_values && sheet.tile_size.x == u32::from(side),
            ivec2(layer.columns as i32, layer.rows as i32),
        );
        let (side, shift) = (
            i32::from(side),
            (tiles.cell_size - sheet.tile_size.as_vec2()) * pivot,
        );
        // Cells are drawn first, so one cannot take a tile that comes after a loose one there.
        let mut covered = Cells::default();
        for (number, tile) in list.iter().enumerate() {
            if tile.flips > 3 {
                return Err(format!(
                    "{key}[{number}]: the flips `f` are 0 to 3, not {}",
                    tile.flips
                )
                .into());
            }
            let Some(loose) = self.leftovers.or_note(loose(tile, &sheet, shift)) else {
                continue;
            };
            let at = IVec2::from(tile.px);
            let (cell, off_grid) = (
                at.div_euclid(IVec2::splat(side)),
                at.rem_euclid(IVec2::splat(side)),
            );
            let is_inside = |cell: IVec2| cell.cmpge(IVec2::ZERO).all() && cell.cmplt(shape).all();
            if fits_cells
                && off_grid == IVec2::ZERO
                && loose.opacity == 1.0
                && is_inside(cell)
                && tiles.cells.get(cell).or(covered.get(cell)).is_none()
                && let Some(id) = sheet.id_of(loose.source)
            {
                tiles.cells.set(
                    cell,
                    Some(Tile::new(id).flip_x(loose.flip_x).flip_y(loose.flip_y)),
                );
                continue;
            }
            if fits_cells {
                let reach = off_grid.signum();
                let under = [IVec2::ZERO, reach * IVec2::X, reach * IVec2::Y, reach]
                    .map(|by| cell.saturating_add(by));
                for cell in under.into_iter().filter(|&cell| is_inside(cell)) {
                    covered.set(cell, Some(Tile::new(0)));
                }
            }
            tiles.loose.push(loose);
        }
        Ok(tiles)
    }

    fn values(
        &mut self,
        layer: &json::Layer,
        def: &json::LayerDef,
        tiles: &mut TileLayer,
    ) -> Result {
        let (columns, rows, found) = (layer.columns, layer.rows, layer.int_grid_csv.len());
        if found as u64 != u64::from(columns) * u64::from(rows) {
            return Err(
                format!("`intGridCsv` has {found} values for {columns}x{rows} cells").into(),
            );
        }
        let (index, known) = self.tilesets.values(def, tiles.cell_size.x);
        tiles.tilesets = index..index + 1;
        for (number, &value) in (0..)
            .zip(&layer.int_grid_csv)
            .filter(|(_, value)| **value != 0)
        {
            let (x, y) = (number % columns as i32, number / columns as i32);
            if known.has(value) {
                tiles.cells.set(ivec2(x, y), Some(Tile::new(value)));
            } else {
                self.leftovers.note(format_args!(
                    "cell ({x}, {y}) has the value {value}, which the layer does not define"
                ));
            }
        }
        Ok(())
    }
}

pub(super) fn empty_layer(side: f32) -> TileLayer {
    TileLayer {
        grid: Grid::Orthogonal,
        cell_size: Vec2::splat(side),
        order: RenderOrder::RightDown,
        extent: None,
        tilesets: 0..0,
        cells: Cells::default(),
        loose: Vec::new(),
    }
}

/// A tile from its own `src` to its own `px`, less what the edge of the image cuts off.
fn loose(tile: &json::Tile, sheet: &TileSheet, shift: Vec2) -> Result<LooseTile> {
    let (flip_x, flip_y, whole) = (
        tile.flips & 1 != 0,
        tile.flips & 2 != 0,
        sheet.tile_size.as_vec2(),
    );
    let source = within(Rect::at(IVec2::from(tile.src).as_vec2(), whole), sheet)?;
    let cut = (whole - source.size()) * vec2(flip_x.into(), flip_y.into());
    Ok(LooseTile {
        picture: sheet.picture.clone(),
        source,
        position: IVec2::from(tile.px).as_vec2() + shift + cut,
        flip_x,
        flip_y,
        opacity: tile.alpha.clamp(0.0, 1.0),
    })
}

/// The part of `source` that the sheet's image has.
pub(super) fn within(source: Rect, sheet: &TileSheet) -> Result<Rect> {
    let (corner, image) = (source.min(), sheet.picture.size);
    let size = source.size().min(image.as_vec2() - corner);
    if corner.min_element() < 0.0 || size.min_element() <= 0.0 {
        let (x, y) = (corner.x, corner.y);
        return Err(format!(
            "its tile at ({x}, {y}) is outside the tileset's {}x{} image",
            image.x, image.y
        )
        .into());
    }
    Ok(Rect::at(corner, size))
}
