//! Paths over every kind of tilemap.

use crate::support::*;
use njin::ecs::{Solid, SolidGrid};
use njin::level::{Grid, LevelContext, SpawnedLevel, Stagger, Tilemap, Tileset};
use njin::physics::{FlowField, HitFilter, Pathfinder, Physics};
use njin::prelude::*;
use std::fs;
use tempfile::TempDir;

const WALL: u32 = 0;
const FLOOR: u32 = 1;

fn grids() -> Vec<Grid> {
    use Stagger::*;
    let mut grids = vec![Grid::Orthogonal, Grid::Isometric];
    let skews = [vec2(9.0, 0.0), vec2(-20.0, 3.0), vec2(22.0, 11.0)];
    grids.extend(skews.map(Grid::Oblique));
    for stagger in [OddRows, EvenRows, OddColumns, EvenColumns] {
        grids.extend([Grid::Staggered(stagger), Grid::Hexagonal(stagger, 7.0)]);
    }
    grids
}

/// An empty map of 32×16 cells, whose tiles are `size` pixels.
fn tilemap(game: &mut Headless, size: UVec2) -> Tilemap {
    let (ctx, picture) = (
        game.context(),
        Image::filled(2 * size.x, size.y, color(RED)),
    );
    let texture = ctx.assets.add_texture(picture).unwrap();
    ctx.name_texture("tiles", texture);
    let tiles = Tileset::new(&ctx.assets, texture, size).solid([WALL], Solid::Full);
    Tilemap::new(tiles, vec2(32.0, 16.0))
}

fn spawn(game: &mut Headless, map: &Tilemap) -> Entity {
    let entity = game.context().world.spawn(map.clone());
    game.step().unwrap();
    entity
}

fn center(map: &Tilemap, x: i32, y: i32) -> Vec2 {
    map.cell_to_world(Transform::IDENTITY, ivec2(x, y))
}

fn finder(game: &mut Headless, map: Entity) -> Pathfinder<'_> {
    Pathfinder::of(&game.context().world, map).unwrap()
}

/// The floor cells of `map` that are joined to `start` by shared edges. It knows only which cell a
/// point is in, so it is independent of the pathfinder.
fn joined_to(map: &Tilemap, start: IVec2) -> Vec<IVec2> {
    let is_floor = |cell| map.get(cell).is_some_and(|tile| tile.id() == FLOOR);
    let (mut found, mut visited) = (vec![start], 0);
    while let Some(&cell) = found.get(visited) {
        visited += 1;
        for near in (0..9).map(|i| cell + ivec2(i % 3 - 1, i / 3 - 1)) {
            let middle = (center(map, cell.x, cell.y) + center(map, near.x, near.y)) / 2.0;
            let around = (0..32).map(|i| middle + Vec2::from_angle(i as f32 * 0.2) * 0.5);
            let mut cells = around.map(|point| map.world_to_cell(Transform::IDENTITY, point));
            let shares_edge = cells.all(|other| other == cell || other == near);
            if shares_edge && is_floor(near) && !found.contains(&near) {
                found.push(near);
            }
        }
    }
    found
}

#[test]
fn on_every_grid_paths_and_fields_find_just_the_ways_that_there_are() {
    let (mut game, rng) = (empty(config()), &mut Rng::new(7));
    let blank = tilemap(&mut game, uvec2(32, 16));
    let cells = || (0..100).map(|i| ivec2(i % 10 - 3, i / 10 - 3));
    let mut outcomes = [0, 0];
    for grid in grids().into_iter().flat_map(|grid| [grid; 3]) {
        let mut map = blank.clone().grid(grid);
        for cell in cells() {
            let is_wall = cell != IVec2::ZERO && rng.chance(0.35);
            map.set(cell, if is_wall { WALL } else { FLOOR });
        }
        let entity = spawn(&mut game, &map);
        let (ctx, goal) = (game.context(), center(&map, 0, 0));
        let (finder, mut field) = (
            Pathfinder::of(&ctx.world, entity).unwrap(),
            FlowField::new(),
        );
        field.aim(finder, goal);
        let is_clear = |from, to| {
            let hit = ctx.state.get::<Physics>().ray(from, to, HitFilter::new());
            hit.is_none()
                && map
                    .get(map.world_to_cell(Transform::IDENTITY, to))
                    .is_some()
        };
        let joined = joined_to(&map, IVec2::ZERO);
        for cell in cells() {
            let (from, what) = (
                center(&map, cell.x, cell.y),
                format!("{grid:?} from {cell}"),
            );
            let is_floor = map.get(cell).unwrap().id() == FLOOR;
            assert_eq!(finder.is_open(from), is_floor, "{what}");
            if !is_floor {
                continue;
            }
            let path = finder.path(from, goal);
            assert_eq!(path.is_some(), joined.contains(&cell), "{what}");
            assert_eq!(field.direction(from).is_some(), path.is_some(), "{what}");
            outcomes[usize::from(path.is_some())] += 1;
            let Some(path) = path else { continue };
            let mut legs = [&from].into_iter().chain(&path).zip(&path);
            assert!(legs.all(|(a, b)| is_clear(*a, *b)), "{what}");
            let mut at = from;
            for _ in 0..3000 {
                if at.distance(goal) > 1.0 {
                    let next = at + field.direction(at).unwrap();
                    assert!(is_clear(at, next), "{what}, at {at}");
                    at = next;
                }
            }
            assert!(at.distance(goal) <= 1.0, "{what}");
        }
        game.context().world.despawn(entity);
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
}

#[test]
fn an_oversized_tile_closes_every_cell_that_it_covers() {
    let mut game = empty(config());
    let map = tilemap(&mut game, uvec2(64, 48));
    let map = map.text("....\n....\n....\n.#..", &[('#', WALL)]).unwrap();
    let entity = spawn(&mut game, &map);
    let path = finder(&mut game, entity).path(center(&map, 0, 1), center(&map, 3, 1));
    let over_the_top = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)];
    assert_eq!(path.unwrap(), over_the_top.map(|(x, y)| center(&map, x, y)));
}

#[test]
fn a_map_made_in_code_ends_with_its_text_or_its_floor_and_grows_with_edits() {
    let mut game = empty(config());
    let blank = tilemap(&mut game, uvec2(32, 16));
    let (from, to) = (center(&blank, 0, 0), center(&blank, 2, 0));
    let mut bare = blank.clone();
    bare.fill(ivec2(1, 0), ivec2(1, 1), WALL);
    let bare = spawn(&mut game, &bare);
    assert!(finder(&mut game, bare).path(from, to).is_some());

    let text = blank.clone().text(".#.\n.#.", &[('#', WALL)]).unwrap();
    let mut floored = blank;
    floored.fill(ivec2(0, 0), ivec2(2, 1), FLOOR);
    floored.fill(ivec2(1, 0), ivec2(1, 1), WALL);
    for map in [text, floored] {
        let (entity, mut field) = (spawn(&mut game, &map), FlowField::new());
        field.aim(finder(&mut game, entity), to);
        assert_eq!(finder(&mut game, entity).path(from, to), None);
        assert_eq!(field.direction(from), None);
        let world = &mut game.context().world;
        world
            .get_mut::<Tilemap>(entity)
            .unwrap()
            .set(ivec2(0, 2), FLOOR);
        game.step().unwrap();
        field.aim(finder(&mut game, entity), to);
        assert_eq!(field.distance(from), Some(8.0));
    }
}

#[test]
fn a_levels_paths_cover_its_map_and_no_more_also_in_a_joined_grid() {
    let folder = TempDir::new().unwrap();
    let picture = Image::filled(32, 16, color(RED));
    picture.save_png(folder.path().join("tiles.png")).unwrap();
    for kind in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        for (row, is_open) in [("0,1,0", true), ("1,1,1", false)] {
            let map = format!(
                r#"<map orientation="{kind}" width="3" height="6" tilewidth="32" tileheight="16"
                        hexsidelength="8" staggeraxis="y" staggerindex="odd">
                  <tileset firstgid="1" name="t" tilewidth="32" tileheight="16" tilecount="1" columns="1">
                    <image source="tiles.png" width="32" height="16"/>
                  </tileset>
                  <layer name="walls" width="3" height="6" offsetx="37" offsety="-5">
                    <properties><property name="solid" type="bool" value="true"/></properties>
                    <data encoding="csv">0,0,0,0,0,0,{row},{row},0,0,0,0,0,0</data>
                  </layer>
                </map>"#
            );
            fs::write(folder.path().join("map.tmx"), map).unwrap();
            let mut game = empty(config().assets(folder.path()));
            let root = game.context().spawn_level("map.tmx").unwrap();
            let world = &game.context().world;
            let level = world.get::<SpawnedLevel>(root).unwrap();
            let layer = level.layer("walls").unwrap();
            let (map, at) = (world.get::<Tilemap>(layer), world.global_transform(layer));
            let center = |x, y| map.unwrap().cell_to_world(at.unwrap(), ivec2(x, y));
            let joined: SolidGrid = level.solid_grid(world, "walls").unwrap();
            let joined = Pathfinder::new(&joined, Transform::IDENTITY);
            for finder in [Pathfinder::of(world, layer).unwrap(), joined] {
                let path = finder.path(center(0, 0), center(2, 5));
                assert_eq!(path.is_some(), is_open, "{kind}");
                for (x, y) in [(-1, 0), (-1, 1), (3, 0), (3, 1), (0, -1), (0, 6)] {
                    assert!(!finder.is_open(center(x, y)), "{kind} at {x}, {y}");
                }
            }
        }
    }
}

#[test]
fn a_map_and_a_copy_of_its_grid_keep_their_edge_and_tiles_across_a_save() {
    let mut game = empty(config());
    let hexagons = Grid::Hexagonal(Stagger::OddRows, 7.0);
    let map = tilemap(&mut game, uvec2(32, 16)).grid(hexagons);
    let map = map.text("...\n.#.\n...", &[('#', WALL)]).unwrap();
    let original = spawn(&mut game, &map);
    let ctx = game.context();
    let grid = ctx.world.get::<SolidGrid>(original).unwrap().clone();
    ctx.world.spawn((Saved, grid.clone()));
    ctx.world.insert(original, Saved);
    ctx.save("slot").unwrap();
    ctx.load("slot").unwrap();
    game.steps(2).unwrap();
    let grids = game.context().world.query::<&SolidGrid>();
    let shapes = grids.iter().map(|grid| (grid.areas(), grid.tile_outline()));
    let expected = (grid.areas(), grid.tile_outline());
    assert_eq!(shapes.collect::<Vec<_>>(), [expected; 2]);
}
