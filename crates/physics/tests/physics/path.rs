//! Paths and flow fields.

use crate::character::grid;
use njin_core::{Rng, Transform, Vec2, ivec2, vec2};
use njin_ecs::{Solid, SolidGrid};
use njin_physics::{FlowField, NoPath, Pathfinder};

fn over(grid: &SolidGrid) -> Pathfinder<'_> {
    Pathfinder::new(grid, Transform::IDENTITY)
}

fn center(x: i32, y: i32) -> Vec2 {
    ivec2(x, y).as_vec2() * 16.0 + 8.0
}

const ROOM: [&str; 5] = ["#####", "# # #", "# # #", "# - #", "#####"];

#[test]
fn a_path_goes_round_a_wall_without_cutting_its_corners() {
    let path = over(&grid(&ROOM)).path(center(1, 1), vec2(50.0, 20.0));
    let cells = [(1, 2), (1, 3), (2, 3), (3, 3), (3, 2)].map(|(x, y)| center(x, y));
    assert_eq!(path.unwrap(), [&cells[..], &[vec2(50.0, 20.0)]].concat());
}

#[test]
fn a_path_is_in_world_coordinates_over_negative_cells_too() {
    let empty = grid(&[]);
    let moved = Pathfinder::new(&empty, Transform::at(1000.0, 4.0).scale(Vec2::splat(2.0)));
    let (from, to) = (vec2(1001.0, 5.0), vec2(950.0, -50.0));
    assert_eq!(moved.path(from, to).unwrap(), [vec2(984.0, -12.0), to]);
    assert_eq!(moved.diagonals(false).path(from, to).unwrap().len(), 4);
    assert_eq!(moved.path(from, from + 1.0).unwrap(), [from + 1.0]);
}

#[test]
fn a_search_for_what_cannot_be_reached_ends() {
    let room = grid(&ROOM);
    let finder = over(&room).max_cells(2000);
    for to in [
        center(1, 1),
        center(0, 0),
        Vec2::NAN,
        Vec2::MAX,
        vec2(1e9, 0.0),
    ] {
        assert_eq!(finder.path(center(-3, 0), to), None, "{to}");
    }
    let diamond = grid(&[" #", "# #", " #"]);
    assert_eq!(over(&diamond).path(center(1, 1), center(2, 2)), None);
}

#[test]
fn clearance_keeps_a_wide_walker_out_of_a_narrow_door() {
    let wall = grid(&["### ###"]);
    let steps = |finder: Pathfinder<'_>| finder.diagonals(false).path(center(3, -2), center(3, 2));
    assert_eq!(steps(over(&wall)).unwrap().len(), 4);
    assert_eq!(steps(over(&wall).clearance(1)).unwrap().len(), 5 + 4 + 5);
}

#[test]
fn a_field_and_a_path_agree_on_the_shortest_way_from_everywhere() {
    let (mut maze, rng) = (grid(&[]), &mut Rng::new(3));
    let cells = || (0..400).map(|i| ivec2(i % 20, i / 20));
    for cell in cells().skip(1).filter(|_| rng.chance(0.25)) {
        maze.set(cell, Solid::Full);
    }
    let (finder, target) = (over(&maze).max_cells(4000), center(0, 0));
    let mut field = FlowField::new();
    field.aim(finder, target);
    let mut reached = 0;
    for from in cells()
        .map(|cell| center(cell.x, cell.y))
        .filter(|at| finder.is_open(*at))
    {
        let Some(path) = finder.path(from, target) else {
            assert_eq!(field.direction(from), None);
            continue;
        };
        let legs = [from].into_iter().chain(path.clone()).zip(&path);
        let length: f32 = legs.map(|(a, b)| a.distance(*b) / 16.0).sum();
        assert!((field.distance(from).unwrap() - length).abs() < 0.01);
        let (mut at, mut walked) = (from, 0.0);
        while at != target && walked < 100.0 {
            let step = field.direction(at).unwrap().round();
            assert!(
                finder.is_open(at + step * vec2(16.0, 0.0))
                    && finder.is_open(at + step * vec2(0.0, 16.0))
            );
            (at, walked) = (at + step * 16.0, walked + step.length());
        }
        assert!((walked - length).abs() < 0.01);
        reached += 1;
    }
    assert!(reached > 250, "{reached}");
}

#[test]
fn a_field_searches_again_only_when_the_cell_or_the_grid_changes() {
    let (mut room, mut field) = (grid(&ROOM), FlowField::new());
    assert_eq!(field.direction(center(1, 1)), None);
    assert!(field.aim(over(&room), center(3, 1)));
    assert_eq!(field.direction(center(1, 1)), Some(Vec2::Y));
    assert!(!field.aim(over(&room), center(3, 1) + vec2(5.0, 0.0)));
    assert_eq!(field.direction(center(3, 1)), Some(Vec2::X));
    // From inside the wall it leads out.
    assert_eq!(field.direction(center(2, 1)), Some(Vec2::X));
    room.set(ivec2(2, 1), Solid::Empty);
    assert!(field.aim(over(&room), center(3, 1)));
    assert_eq!(field.distance(center(1, 1)), Some(2.0));
    assert_eq!(field.distance(center(9, 9)), None);
}

/// A walled square of an odd `side`, with one corridor that winds through all of it.
fn maze(side: i32) -> SolidGrid {
    let mut maze = grid(&[]);
    for cell in (0..side * side).map(|i| ivec2(i % side, i / side)) {
        let gap = if cell.y % 4 == 2 { side - 2 } else { 1 };
        let is_rim = cell.min_element() == 0 || cell.max_element() == side - 1;
        if is_rim || cell.y % 2 == 0 && cell.x != gap {
            maze.set(cell, Solid::Full);
        }
    }
    maze
}

#[test]
fn a_maze_of_a_million_cells_is_solved_with_the_default_options() {
    let (mut maze, from, to) = (maze(1001), center(1, 1), center(1, 999));
    let steps = 500 * 998 + 998;
    assert_eq!(
        over(&maze).path(from, to).map(|path| path.len()),
        Some(steps)
    );
    let mut field = FlowField::new();
    field.aim(over(&maze), to);
    assert_eq!(field.distance(from), Some(steps as f32));
    maze.set(ivec2(5, 999), Solid::Full);
    assert_eq!(over(&maze).try_path(from, to), Err(NoPath::Blocked));
}

#[test]
fn a_search_that_gives_up_is_told_from_one_that_finds_no_way() {
    let (room, outside) = (grid(&ROOM), center(-3, 0));
    let failure = |finder: Pathfinder<'_>, from, to| finder.try_path(from, to).unwrap_err();
    assert_eq!(failure(over(&room), outside, center(1, 1)), NoPath::Blocked);
    assert_eq!(failure(over(&room), center(1, 1), outside), NoPath::Blocked);
    assert_eq!(
        failure(over(&room), outside, vec2(1e9, 0.0)),
        NoPath::TooFar
    );
    let hasty = over(&room).max_cells(4);
    assert_eq!(failure(hasty, center(1, 1), center(3, 1)), NoPath::TooFar);
}

#[test]
fn paths_keep_to_the_areas_of_a_grid_and_a_field_notices_a_new_one() {
    let area = |left, top, right, bottom| {
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from)
    };
    let (mut wall, mut field) = (grid(&[" # "]), FlowField::new());
    for (count, distance) in [(1, None), (2, Some(4.0))] {
        let areas = [area(0.0, 0.0, 48.0, 16.0), area(0.0, 32.0, 48.0, 16.0)];
        wall.set_areas(areas.into_iter().take(count));
        assert!(field.aim(over(&wall), center(2, 0)));
        assert_eq!(field.distance(center(0, 0)), distance);
    }
}
