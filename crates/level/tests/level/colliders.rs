//! The `SolidGrid` of a tilemap.

use crate::support::Game;
use njin_core::{IVec2, Vec2, ivec2, vec2};
use njin_ecs::{Entity, Solid, SolidGrid};
use njin_level::{Grid, Tile, Tilemap, Tileset};

fn grid(game: &mut Game, map: Entity) -> SolidGrid {
    game.run.step().unwrap();
    game.ctx().world.get::<SolidGrid>(map).unwrap().clone()
}

/// The corners of the only polygon of a map that holds one tile, in pixels and sorted.
fn outline(
    tileset: impl FnOnce(Tileset) -> Tileset,
    kind: Grid,
    cell: IVec2,
    tile: Tile,
) -> Vec<[f32; 2]> {
    let mut game = Game::new();
    let mut map = Tilemap::new(tileset(game.tileset(16, 16)), Vec2::splat(16.0))
        .grid(kind)
        .solid(true);
    map.set(cell, tile);
    let map = game.ctx().world.spawn(map);
    let grid = grid(&mut game, map);
    let [(cell, Solid::Polygons(polygons))] = grid.cells().collect::<Vec<_>>()[..] else {
        panic!("{grid:?}");
    };
    let pixels = polygons[0]
        .points
        .iter()
        .map(|point| (cell.as_vec2() + *point) * grid.cell_size());
    let mut points: Vec<_> = pixels.map(Into::into).collect();
    points.sort_by(|a: &[f32; 2], b| a.partial_cmp(b).unwrap());
    points
}

#[test]
fn solid_tiles_keep_the_grid_in_step_with_edits() {
    let mut game = Game::new();
    let tileset = game
        .tileset(8, 8)
        .solid([0], Solid::Full)
        .solid([1], Solid::OneWay);
    let map = Tilemap::new(tileset, Vec2::splat(8.0)).text("#-~", &[('#', 0), ('-', 1), ('~', 2)]);
    let map = game.ctx().world.spawn(map.unwrap().visible(false));
    let mut after = |edit: fn(&mut Tilemap)| {
        edit(&mut game.ctx().world.get_mut(map).unwrap());
        let grid = grid(&mut game, map);
        [-1, 0, 1, 2].map(|x| grid.get(ivec2(x, 0)).clone())
    };
    use Solid::{Empty, Full, OneWay};
    assert_eq!(after(|_| ()), [Empty, Full, OneWay, Empty]);
    assert_eq!(
        after(|map| _ = map.remove(IVec2::ZERO)),
        [Empty, Empty, OneWay, Empty]
    );
    let turned = |map: &mut Tilemap| _ = map.set(IVec2::NEG_X, Tile::new(0).flip_diagonal(true));
    assert_eq!(after(turned), [Full, Empty, OneWay, Empty]);
    assert_eq!(
        after(|map| map.set_solid(true)),
        [Full, Empty, OneWay, Full]
    );
    assert_eq!(after(Tilemap::clear), [Empty, Empty, Empty, Empty]);
}

#[test]
fn flips_turn_a_collider_with_its_art() {
    let wedge = |tileset: Tileset| {
        tileset.solid([0], Solid::polygon([Vec2::ZERO, Vec2::X, vec2(0.0, 0.5)]))
    };
    let posed = |tile| outline(wedge, Grid::Orthogonal, IVec2::ZERO, tile);
    let tile = Tile::new(0);
    assert_eq!(
        posed(tile.flip_x(true)),
        [[0.0, 0.0], [16.0, 0.0], [16.0, 8.0]]
    );
    assert_eq!(
        posed(tile.flip_diagonal(true)),
        [[0.0, 0.0], [0.0, 16.0], [8.0, 0.0]]
    );
    assert_eq!(
        posed(tile.flip_diagonal(true).flip_y(true)),
        [[0.0, 0.0], [0.0, 16.0], [8.0, 16.0]]
    );
}

#[test]
fn a_tile_offset_moves_a_collider_with_its_art() {
    let got = outline(
        |tileset| tileset.offset(vec2(-8.0, 0.0)),
        Grid::Orthogonal,
        ivec2(2, 2),
        Tile::new(0),
    );
    assert_eq!(
        got,
        [[24.0, 32.0], [24.0, 48.0], [40.0, 32.0], [40.0, 48.0]]
    );
}

#[test]
fn a_solid_isometric_tile_is_its_diamond() {
    let got = outline(
        |tileset| tileset,
        Grid::Isometric,
        ivec2(-1, 2),
        Tile::new(0),
    );
    assert_eq!(
        got,
        [[-24.0, 16.0], [-16.0, 8.0], [-16.0, 24.0], [-8.0, 16.0]]
    );
}

#[test]
fn a_map_with_nothing_solid_has_no_grid() {
    let mut game = Game::new();
    let map = game.map().text("#", &[('#', 0)]).unwrap();
    let map = game.ctx().world.spawn(map);
    game.run.step().unwrap();
    assert!(!game.ctx().world.has::<SolidGrid>(map));
}
