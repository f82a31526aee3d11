//! Tilemaps as data: text, edits and conversions.

use crate::support::Game;
use njin_core::{IVec2, Transform, Vec2, ivec2, vec2};
use njin_ecs::Solid;
use njin_level::{Grid, Stagger, Tile, Tilemap};

#[test]
fn text_fills_cells_without_its_indentation() {
    let text = "
        #.~
         #
    ";
    let map = Game::new().map().text(text, &[('#', 1), ('~', 2)]).unwrap();
    let tiles: Vec<_> = map
        .tiles()
        .map(|(cell, tile)| (cell.x, cell.y, tile.id()))
        .collect();
    assert_eq!(tiles, [(0, 0, 1), (2, 0, 2), (1, 1, 1)]);
}

#[test]
fn a_character_outside_the_legend_is_an_error_with_its_place() {
    let error = Game::new()
        .map()
        .text("##\r\n#é", &[('#', 1)])
        .err()
        .unwrap();
    assert_eq!(
        error.to_string(),
        "line 2, column 2: 'é' is not in the legend"
    );
}

#[test]
fn cells_may_be_negative_and_far_apart() {
    let mut map = Game::new().map();
    let flipped = Tile::new(Tile::MAX_ID)
        .flip_x(true)
        .flip_y(true)
        .flip_diagonal(true)
        .turn_120(true);
    for cell in [
        ivec2(-1, -1),
        ivec2(-33, 32),
        IVec2::splat(Tilemap::MAX_CELL),
    ] {
        assert_eq!(map.set(cell, flipped), None);
        assert_eq!(map.set(cell, 2), Some(flipped));
        assert_eq!(map.get(cell - IVec2::X), None);
        assert_eq!(map.remove(cell), Some(Tile::new(2)));
    }
    map.set(IVec2::MIN, 1);
    assert_eq!(map.tiles().count(), 0);
}

#[test]
fn a_game_reads_the_properties_of_the_tile_in_a_cell() {
    let tileset = Game::new().tileset(8, 8).property(1, "damage", 3);
    let map = Tilemap::new(tileset, Vec2::splat(8.0))
        .text("ab", &[('a', 0), ('b', 1)])
        .unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| map.properties(ivec2(x, 0)).int("damage")),
        [None, Some(3), None]
    );
}

#[test]
fn every_grid_converts_between_cells_and_the_world() {
    // The centre of cell (3, 1) for cells of 32 by 16, and points just inside a cell's corners.
    let diamond = [vec2(15.0, 0.0), vec2(0.0, 7.5), vec2(7.5, 3.9)];
    let cases = [
        (
            Grid::Orthogonal,
            vec2(112.0, 24.0),
            [vec2(15.9, 7.9), vec2(-15.9, 7.9), Vec2::ZERO],
        ),
        (Grid::Isometric, vec2(48.0, 40.0), diamond),
        (
            Grid::Staggered(Stagger::OddRows),
            vec2(128.0, 16.0),
            diamond,
        ),
        (
            Grid::Staggered(Stagger::EvenRows),
            vec2(112.0, 16.0),
            diamond,
        ),
        (
            Grid::Staggered(Stagger::OddColumns),
            vec2(64.0, 32.0),
            diamond,
        ),
        (
            Grid::Hexagonal(Stagger::OddRows, 8.0),
            vec2(128.0, 20.0),
            [vec2(15.8, 3.9), vec2(-15.8, 3.9), vec2(0.0, 7.9)],
        ),
        (
            Grid::Hexagonal(Stagger::EvenColumns, 16.0),
            vec2(88.0, 24.0),
            [vec2(7.9, 7.9), vec2(-7.9, 7.9), vec2(15.8, 0.0)],
        ),
        (
            Grid::Oblique(vec2(8.0, 2.0)),
            vec2(124.0, 31.0),
            [vec2(19.5, 8.8), vec2(-11.8, 6.9), Vec2::ZERO],
        ),
    ];
    let tileset = Game::new().tileset(8, 8);
    let at = Transform::at(5.0, -9.0)
        .rotation(0.7)
        .scale(vec2(2.0, -3.0));
    for (grid, centre, inside) in cases {
        let map = Tilemap::new(tileset.clone(), vec2(32.0, 16.0)).grid(grid);
        assert_eq!(
            map.cell_to_world(Transform::IDENTITY, ivec2(3, 1)),
            centre,
            "{grid:?}"
        );
        for cell in (-3..3).flat_map(|y| (-3..3).map(move |x| ivec2(x, y))) {
            let centre = map.cell_to_world(Transform::IDENTITY, cell);
            for away in inside.into_iter().flat_map(|away| [away, -away]) {
                assert_eq!(
                    map.world_to_cell(at, at.apply(centre + away)),
                    cell,
                    "{grid:?} {away}"
                );
            }
        }
    }
}

#[test]
#[should_panic(expected = "67108864 cells")]
fn a_fill_is_counted_in_whole_chunks() {
    let mut map = Game::new().map();
    map.fill(IVec2::ZERO, ivec2(1 << 21, 0), 0);
}

#[test]
fn a_fill_over_the_limit_changes_nothing_and_one_past_the_edge_is_cut() {
    let mut map = Game::new().map();
    for (first, last) in [(IVec2::MIN, IVec2::MAX), (IVec2::ZERO, IVec2::splat(8192))] {
        assert!(map.try_fill(first, last, 0).is_err());
    }
    assert_eq!(map.tiles().count(), 0);
    map.fill(IVec2::splat(Tilemap::MAX_CELL - 1), IVec2::MAX, 0);
    map.fill(ivec2(Tilemap::MAX_CELL + 1, i32::MIN), IVec2::MAX, 0);
    assert_eq!(map.tiles().count(), 4);
}

#[test]
fn a_tileset_refuses_an_endless_list_of_tiles() {
    let tileset = Game::new().tileset(8, 8);
    let frames = tileset.clone().try_animation(0, 0.., 0.1);
    for refused in [frames, tileset.try_solid(0.., Solid::Full)] {
        assert!(refused.unwrap_err().to_string().contains("262144"));
    }
}
