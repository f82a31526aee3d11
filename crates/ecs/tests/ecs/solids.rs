use njin_core::{Vec2, ivec2, vec2};
use njin_ecs::{Solid, SolidGrid};

fn grid(cells: &[(i32, i32)]) -> SolidGrid {
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    for &(x, y) in cells {
        grid.set(ivec2(x, y), Solid::Full);
    }
    grid
}

#[test]
fn cells_may_be_anywhere_and_come_back_in_one_order() {
    let grid = grid(&[(i32::MAX, i32::MAX), (1, 0), (-1, -1), (i32::MIN, 0)]);
    let cells: Vec<_> = grid.cells().map(|(cell, _)| (cell.x, cell.y)).collect();
    assert_eq!(
        cells,
        [(-1, -1), (i32::MIN, 0), (1, 0), (i32::MAX, i32::MAX)]
    );
    assert_eq!(*grid.get(grid.cell_at(vec2(-0.5, -16.0))), Solid::Full);
    assert_eq!(*grid.get(ivec2(0, 0)), Solid::Empty);
}

#[test]
fn an_edit_changes_the_revision_of_its_own_chunk_only() {
    let mut grid = grid(&[(0, 0), (32, 0)]);
    let (whole, before) = (grid.revision(), Vec::from_iter(grid.chunks()));
    grid.set(ivec2(32, 0), Solid::slope(0.0, 1.0));
    assert_ne!(grid.revision(), whole);
    assert_eq!(grid.chunk_revision(ivec2(0, 0)), Some(before[0].1));
    assert_ne!(grid.chunk_revision(ivec2(1, 0)), Some(before[1].1));
    grid.set(ivec2(32, 0), Solid::Empty);
    assert_eq!(grid.chunk_revision(ivec2(1, 0)), None);
}

#[test]
fn revisions_tell_a_replaced_grid_from_an_equal_one() {
    let revision = grid(&[(0, 0), (1, 0)]).revision();
    assert_eq!(grid(&[(1, 0), (0, 0)]).revision(), revision);
    assert_ne!(grid(&[(0, 0), (2, 0)]).revision(), revision);
}
