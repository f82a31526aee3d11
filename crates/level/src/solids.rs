//! Keeps each tilemap's `SolidGrid` in step with it.

use crate::{Grid, Tile, Tilemap, document, tilemap::Tiles, tileset::Pose};
use njin_app::Context;
use njin_core::{IVec2, Rect, Vec2, vec2};
use njin_ecs::{
    Component, DetectChangesMut, Entity, Has, Solid, SolidGrid, SolidPolygon, bevy_ecs,
};
use rustc_hash::FxHashMap;

/// The cells that the grid has yet to follow. `None` is all of them, which a clone starts with too.
#[derive(Default)]
pub(crate) struct Edits(Option<Vec<IVec2>>);

impl Clone for Edits {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Edits {
    pub(crate) fn note(&mut self, cell: IVec2) {
        if let Some(cells) = &mut self.0 {
            cells.push(cell);
        }
    }
}

/// Tells a grid that follows a map or a tile from one that the game made.
#[derive(Component)]
pub(crate) struct FromTiles;

pub(crate) fn follow_edits(ctx: &mut Context) {
    let maps = ctx
        .world
        .query::<(Entity, &mut Tilemap, Option<&mut SolidGrid>, Has<FromTiles>)>();
    for (entity, mut map, grid, follows) in maps {
        let map = map.bypass_change_detection();
        let grid = grid.filter(|_| follows);
        match (&mut map.edits.0, grid) {
            (Some(cells), Some(mut grid)) if !cells.is_empty() => {
                let tiles = map.tiles.solid_tiles();
                for cell in cells.drain(..) {
                    let solid = tiles.get(cell).map(|tile| map.tiles.solid(cell, tile));
                    grid.set(map.tiles.solid_cell(cell), solid.unwrap_or_default());
                }
            }
            (Some(cells), _) => cells.clear(),
            (None, Some(mut grid)) => match map.solid_grid() {
                Some(new) => *grid = new,
                None => grid.clear(),
            },
            (None, None) => {
                if let Some(grid) = map.solid_grid() {
                    ctx.later.insert(entity, (grid, FromTiles));
                }
            }
        }
    }
}

impl Tilemap {
    /// The whole grid, unless no tile can be solid. Edits count from here.
    pub(crate) fn solid_grid(&mut self) -> Option<SolidGrid> {
        self.edits = Edits(Some(Vec::new()));
        let tiles = &self.tiles;
        let mut kinds = tiles
            .tileset
            .parts()
            .iter()
            .flat_map(|part| part.tiles.values());
        if self.picture_only
            || !tiles.all_solid && kinds.all(|tile| tile.solid == document::Solid::No)
        {
            return None;
        }
        let (mut grid, mut known) = (
            SolidGrid::new(tiles.solid_cell_size()),
            FxHashMap::default(),
        );
        for (cell, tile) in tiles.solid_tiles().iter() {
            let solid = match tiles.is_orthogonal() {
                true => known
                    .entry(tile)
                    .or_insert_with(|| tiles.solid(cell, tile))
                    .clone(),
                false => tiles.solid(cell, tile),
            };
            grid.set(tiles.solid_cell(cell), solid);
        }
        Some(grid)
    }
}

impl Tiles {
    fn is_orthogonal(&self) -> bool {
        self.layout.grid == Grid::Orthogonal
    }

    /// On the other grids, cells of half the size give each tile's centre one of its own.
    fn solid_cell_size(&self) -> Vec2 {
        self.layout.size / if self.is_orthogonal() { 1.0 } else { 2.0 }
    }

    fn solid_cell(&self, cell: IVec2) -> IVec2 {
        if self.is_orthogonal() {
            return cell;
        }
        (self.layout.center(cell) / self.solid_cell_size() + 0.25)
            .floor()
            .as_ivec2()
    }

    fn solid(&self, cell: IVec2, tile: Tile) -> Solid {
        let Some((part, id)) = self.tileset.part(tile.id()) else {
            return Solid::Empty;
        };
        let size = part
            .art(id)
            .map_or(self.layout.size, |(_, source)| source.size());
        let (pose, side) = (
            Pose::new(part, tile, size, self.layout),
            self.solid_cell_size(),
        );
        let foot = match self.is_orthogonal() {
            true => vec2(0.0, side.y),
            false => self.layout.foot(cell) - self.solid_cell(cell).as_vec2() * side,
        };
        let polygon = |points: &mut dyn Iterator<Item = Vec2>, one_way: bool| {
            let polygon = SolidPolygon::new(points.map(|point| (foot + point) / side));
            if one_way { polygon.one_way() } else { polygon }
        };
        let whole = |one_way| {
            let outline = match self.is_orthogonal() {
                true => corners(pose.bounds()).into(),
                false => self.layout.outline(),
            };
            vec![polygon(&mut outline.into_iter(), one_way)]
        };
        let polygons = match part.tiles.get(&id).map(|tile| &tile.solid) {
            Some(document::Solid::Shapes(shapes)) => {
                let posed = |shape: &document::SolidShape| {
                    polygon(
                        &mut shape.points.iter().map(|point| pose.apply(*point)),
                        shape.one_way,
                    )
                };
                shapes.iter().map(posed).collect()
            }
            Some(document::Solid::OneWay) => whole(true),
            Some(document::Solid::Full) => whole(false),
            _ if self.all_solid => whole(self.one_way),
            _ => Vec::new(),
        };
        match &polygons[..] {
            // Whole cells are the ones that physics merges.
            [only] if fills_cell(&only.points) && only.one_way => Solid::OneWay,
            [only] if fills_cell(&only.points) => Solid::Full,
            _ => Solid::polygons(polygons),
        }
    }
}

pub(crate) fn corners(rect: Rect) -> [Vec2; 4] {
    let (min, max) = (rect.min(), rect.max());
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

fn fills_cell(points: &[Vec2]) -> bool {
    let cell = corners(Rect::at(Vec2::ZERO, Vec2::ONE));
    points.len() == 4 && cell.iter().all(|corner| points.contains(corner))
}
