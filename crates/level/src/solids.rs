//! Keeps each tilemap's `SolidGrid` in step with it.

use crate::{Grid, Tile, Tilemap, document, edits::Edge, geometry::corners};
use crate::{tiles::Tiles, tileset::TilePose};
use njin_app::Context;
use njin_core::{IVec2, Rect, Transform, Vec2, vec2};
use njin_ecs::{
    Component, DetectChangesMut, Entity, Has, Registry, Solid, SolidGrid, SolidPolygon, bevy_ecs,
};
use rustc_hash::FxHashMap;

/// The property of a tile whose solids cast no shadow.
pub(crate) const SEE_THROUGH: &str = "see_through";

/// Gives `joined` the areas and tiles of `grid`, whose cells it has taken from `place`.
pub(crate) fn join_maps(joined: &mut SolidGrid, grid: &SolidGrid, place: Transform) {
    // Those cells were moved to the nearest of its own.
    let first = place.apply(grid.cell_size() / 2.0);
    let shift = (joined.cell_at(first).as_vec2() + 0.5) * joined.cell_size() - first;
    let moved = |point| place.apply(point) + shift;
    let added = grid.areas().iter().map(|area| area.map(moved));
    let areas: Vec<_> = joined.areas().iter().copied().chain(added).collect();
    joined.set_areas(areas);
    if joined.tile_outline().is_empty() {
        let outline: Vec<_> = grid.tile_outline().iter().copied().map(moved).collect();
        joined.set_tile_outline(&outline);
    }
}

/// Marks a `SolidGrid` that comes from a map or a tile, and not from the game.
#[derive(Component, Clone)]
pub(crate) struct FromTiles;

/// Replaces or removes the grid that came from tiles.
pub(crate) fn replace(world: &mut Registry, entity: Entity, grid: Option<SolidGrid>) {
    if world.remove::<FromTiles>(entity).is_some() {
        world.remove::<SolidGrid>(entity);
    }
    if let Some(grid) = grid {
        world.insert(entity, (grid, FromTiles));
    }
}

pub(crate) fn follow_edits(ctx: &mut Context) {
    let maps = ctx
        .world
        .query::<(Entity, &mut Tilemap, Option<&mut SolidGrid>, Has<FromTiles>)>();
    for (entity, mut map, grid, follows) in maps {
        let map = map.bypass_change_detection();
        let grid = grid.filter(|_| follows);
        match (&mut map.edits.cells, grid) {
            (Some(cells), Some(mut grid)) if !cells.is_empty() => {
                let old_edge = map.edits.edge;
                for cell in cells.drain(..) {
                    let solid = map
                        .tiles
                        .solid_tile(cell)
                        .map(|tile| map.tiles.solid(cell, tile));
                    if let Some(solid) = &solid {
                        map.edits.edge.note(cell, solid);
                    }
                    grid.set(map.tiles.solid_cell(cell), solid.unwrap_or_default());
                }
                if map.edits.edge != old_edge {
                    grid.set_areas(map.edits.edge.area(map.tiles.layout));
                }
            }
            (Some(cells), _) => cells.clear(),
            (None, Some(mut grid)) => match map.solid_grid() {
                Some(new) => *grid = new,
                None => *grid = SolidGrid::new(grid.cell_size()),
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
    /// Builds the whole grid, and clears the pending edits. `None` if no tile can be solid.
    pub(crate) fn solid_grid(&mut self) -> Option<SolidGrid> {
        let tiles = &self.tiles;
        let edge = Edge {
            extent: tiles.extent,
            is_known: tiles.extent.is_some(),
        };
        (self.edits.cells, self.edits.edge) = (Some(Vec::new()), edge);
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
        let mut grid = SolidGrid::new(tiles.solid_cell_size());
        let mut known = FxHashMap::default();
        for (cell, tile) in tiles.solid_tiles().iter() {
            let solid = match tiles.is_orthogonal() {
                true => known
                    .entry(tile)
                    .or_insert_with(|| tiles.solid(cell, tile))
                    .clone(),
                false => tiles.solid(cell, tile),
            };
            self.edits.edge.note(cell, &solid);
            grid.set(tiles.solid_cell(cell), solid);
        }
        grid.set_areas(self.edits.edge.area(tiles.layout));
        if !tiles.is_orthogonal() {
            let (foot, mut outline) = (tiles.layout.foot(IVec2::ZERO), tiles.layout.outline());
            outline.iter_mut().for_each(|corner| *corner += foot);
            grid.set_tile_outline(&outline);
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
        let size = self.layout.size;
        match self.layout.grid {
            Grid::Orthogonal => size,
            // Skewing both ways can bring the centres closer than that.
            Grid::Oblique(skew) if skew.x * skew.y > 0.0 => {
                let slant = (skew / size).abs();
                let apart = (1.0 - slant.x * slant.y).abs() / (1.0 + slant.max_element());
                size * apart.clamp(1.0 / 64.0, 0.5)
            }
            _ => size / 2.0,
        }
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
        let pose = TilePose::new(part, tile, size, self.layout);
        let side = self.solid_cell_size();
        let foot = match self.is_orthogonal() {
            true => vec2(0.0, side.y),
            false => self.layout.foot(cell) - self.solid_cell(cell).as_vec2() * side,
        };
        let see_through = self.tileset.properties(tile.id()).is(SEE_THROUGH);
        let polygon = |points: &mut dyn Iterator<Item = Vec2>, one_way: bool| {
            let mut polygon = SolidPolygon::new(points.map(|point| (foot + point) / side));
            polygon.see_through = see_through;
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
            [only] if fills_cell(&only.points) && see_through => Solid::SeeThrough,
            [only] if fills_cell(&only.points) => Solid::Full,
            _ => Solid::polygons(polygons),
        }
    }
}

fn fills_cell(points: &[Vec2]) -> bool {
    let cell = corners(Rect::at(Vec2::ZERO, Vec2::ONE));
    points.len() == 4 && cell.iter().all(|corner| points.contains(corner))
}
