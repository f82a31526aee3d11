//! LDtk projects. The sheet has a red, a green and a blue tile, with magenta between them; the blue
//! one has a white top left corner of 4x4.

mod leftovers;
mod pictures;
pub(crate) mod project;

use njin_core::glam::ivec2;
use njin_core::{Color, Rect, vec2};
use njin_ecs::{Solid, SolidGrid};
use njin_level::{Level, LevelOptions, Property, Side, SpawnedLevel, Tile, Tilemap};
use project::{DOOR, Project};
use serde_json::json;

const FLOOR: &str = "/levels/0/layerInstances/1";
const WALLS: &str = "/levels/0/layerInstances/2";

#[test]
fn an_entity_stands_on_its_pivot() {
    let mut project = Project::new();
    project.spawn();
    let (_, at, door) = project.object("door-a");
    assert_eq!(at.position, vec2(40.0, 64.0));
    assert_eq!(door.path(&at)[0], vec2(32.0, 32.0));
    assert_eq!(door.bounds(), Rect::new(-8.0, -32.0, 16.0, 32.0));
    assert_eq!(door.class(), "BigDoor");
}

#[test]
fn int_grid_values_can_be_read_and_are_solid_by_their_name_or_group() {
    let mut project = Project::new();
    let level = project.spawn();
    let walls = project.layer(level, "Walls");
    project.game.step().unwrap();
    let world = &project.ctx().world;
    let (map, grid) = (
        world.get::<Tilemap>(walls).unwrap(),
        world.get::<SolidGrid>(walls).unwrap(),
    );
    assert_eq!(map.get(ivec2(2, 3)), Some(Tile::new(3)));
    assert_eq!(
        (map.get(ivec2(0, 0)), map.tileset().class(3)),
        (None, "water")
    );
    let row = [0, 1, 2, 3].map(|x| grid.get(ivec2(x, 3)).clone());
    assert_eq!(row, [Solid::Full, Solid::OneWay, Solid::Empty, Solid::Full]);
    let Solid::Polygons(slope) = grid.get(ivec2(0, 2)) else {
        panic!("the slope is missing")
    };
    assert!(slope[0].points.contains(&vec2(1.0, 0.0)) && slope[0].points.len() == 3);
}

#[test]
fn a_tile_on_the_grid_is_a_cell_with_its_tags_and_data() {
    let mut project = Project::new();
    let level = project.spawn();
    let floor = project.layer(level, "Floor");
    let properties = project
        .ctx()
        .world
        .get::<Tilemap>(floor)
        .unwrap()
        .properties(ivec2(0, 0));
    assert!(properties.is("Hot"));
    assert_eq!(properties.text("data"), Some("lava"));
}

#[test]
fn a_solid_tile_is_solid_when_stacked_or_translucent_until_it_is_removed() {
    let tile =
        |x: i32, src: i32, alpha: f32| json!({"px": [x, 0], "src": [src, 0], "f": 0, "a": alpha});
    let tiles = [
        tile(0, 0, 1.0),
        tile(0, 17, 1.0),
        tile(0, 34, 1.0),
        tile(16, 17, 0.5),
        tile(32, 0, 0.5),
    ];
    let mut project = Project::new();
    let root = project
        .set(
            "/defs/tilesets/0",
            json!({"enumTags": [{"enumValueId": "Solid", "tileIds": [1]}]}),
        )
        .set(FLOOR, json!({"gridTiles": tiles}))
        .spawn();
    let floor = project.layer(root, "Floor");
    let mut solid_after = |edit: fn(&mut Tilemap)| {
        edit(&mut project.ctx().world.get_mut(floor).unwrap());
        project.game.step().unwrap();
        let grid = project.ctx().world.get::<SolidGrid>(floor).unwrap();
        grid.cells().map(|(cell, _)| cell.x).collect::<Vec<_>>()
    };
    assert_eq!(solid_after(|_| ()), [0, 1]);
    assert_eq!(solid_after(|map| _ = map.set(ivec2(0, 0), 2)), [0, 1]);
    assert_eq!(solid_after(|map| _ = map.remove(ivec2(1, 0))), [0]);
    assert_eq!(solid_after(|map| map.set_solid(true)), [0, 2]);
}

#[test]
fn every_type_of_field_is_read() {
    let mut project = Project::new();
    project.set("/levels/0/layerInstances/0", json!({"__pxTotalOffsetX": 3}));
    project.fields(json!([
        ["a", "Int", 3], ["b", "Float", 2], ["c", "Bool", true], ["d", "Multilines", "x\ny"],
        ["e", "LocalEnum.Item", "Key"], ["f", "ExternEnum.Mood", "Sad"], ["g", "Color", "#ff8000"],
        ["h", "FilePath", "a/../b.txt"], ["i", "Point", {"cx": 1, "cy": 2}], ["j", "Array<Int>", [1, null]],
        ["k", "String", null], ["l", "EntityRef", {"entityIid": "door-a"}],
        ["m", "Tile", {"tilesetUid": 10, "x": 17, "y": 0, "w": 16, "h": 16}],
    ]));
    let level = project
        .try_spawn(LevelOptions::new().at(vec2(100.0, 0.0)))
        .unwrap();
    let (entity, _, door) = project.object("door-a");
    let values: Vec<_> = door
        .properties()
        .iter()
        .map(|(_, value)| value.clone())
        .collect();
    let expected = [
        3.into(),
        2.0.into(),
        true.into(),
        "x\ny".into(),
        "Key".into(),
        "Sad".into(),
        Property::Color(Color::hex(0xff8000)),
        Property::File("b.txt".into()),
        Property::Point(vec2(127.0, 40.0)),
        Property::List(vec![1.into(), Property::Null]),
        Property::Null,
        Property::Entity(entity),
    ];
    assert_eq!(values[..12], expected);
    let Property::Class(tile) = &values[12] else {
        panic!("a tile has members")
    };
    assert_eq!(
        tile.get("texture"),
        Some(&Property::File("tiles.png".into()))
    );
    assert_eq!(values[13], Property::List(vec!["exit".into()]));
    let level = project.ctx().world.get::<SpawnedLevel>(level).unwrap();
    assert_eq!(level.properties().text("music"), Some("calm"));
}

#[test]
fn references_cross_levels_that_spawn_together() {
    let mut project = Project::new();
    project.try_spawn(LevelOptions::new().all_levels()).unwrap();
    let [(a, _, door_a), (b, at, door_b)] = ["door-a", "door-b"].map(|id| project.object(id));
    assert_eq!(at.position, vec2(200.0, 64.0));
    assert_eq!(
        [door_a, door_b].map(|door| door.properties().entity("to")),
        [Some(b), Some(a)]
    );
}

#[test]
fn a_reference_to_a_level_that_is_not_spawned_tells_which_to_spawn() {
    let mut project = Project::new();
    project.spawn();
    let (a, _, door) = project.object("door-a");
    assert_eq!(
        door.properties().get("to"),
        Some(&Property::Object("door-b".into()))
    );
    let assets = &mut project.ctx().assets;
    let file = assets.load::<Level>("world.ldtk").unwrap();
    assert_eq!(assets.get(file).level_of("door-b").unwrap().name, "Yard");
    project
        .try_spawn(LevelOptions::new().level("Yard"))
        .unwrap();
    assert_eq!(
        project.object("door-b").2.properties().entity("to"),
        Some(a)
    );
}

fn neighbours(project: &mut Project, level: &str) -> Vec<(String, Side)> {
    let assets = &mut project.ctx().assets;
    let file = assets.load::<Level>("world.ldtk").unwrap();
    let mut levels = assets.get(file).levels().iter();
    let each = levels
        .find(|info| info.name == level)
        .unwrap()
        .neighbors
        .iter();
    each.map(|neighbour| (neighbour.level.clone(), neighbour.side))
        .collect()
}

#[test]
fn each_layout_places_its_levels_and_knows_their_neighbours() {
    for (layout, door, side) in [
        ("Free", vec2(200.0, 64.0), Side::East),
        ("GridVania", vec2(200.0, 64.0), Side::East),
        ("LinearHorizontal", vec2(72.0, 32.0), Side::East),
        ("LinearVertical", vec2(8.0, 96.0), Side::South),
    ] {
        let mut project = Project::new();
        project
            .set("", json!({"worldLayout": layout}))
            .try_spawn(LevelOptions::new().all_levels())
            .unwrap();
        assert_eq!(project.object("door-b").1.position, door, "{layout}");
        assert_eq!(neighbours(&mut project, "Hall"), [("Yard".into(), side)]);
    }
}

#[test]
fn the_levels_of_several_worlds_are_named_after_them() {
    let mut project = Project::new();
    let world =
        |name| json!({"identifier": name, "worldLayout": "Free", "levels": project.json["levels"]});
    let worlds =
        json!({"worlds": [world("Day"), world("Night")], "levels": [], "worldLayout": null});
    project
        .set("", worlds)
        .try_spawn(LevelOptions::new().level("Night/Yard"))
        .unwrap();
    assert_eq!(project.object("door-b").1.position, vec2(8.0, 32.0));
    assert_eq!(
        neighbours(&mut project, "Night/Yard"),
        [("Night/Hall".into(), Side::West)]
    );
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let mut project = Project::new();
    let own = project.json["levels"][0].to_string();
    project.set(
        "/levels/0",
        json!({"layerInstances": null, "externalRelPath": "world/Hall.ldtkl"}),
    );
    project.refuses(&["level `Hall`", "Hall.ldtkl"]);
    project
        .write(
            "world/Hall.ldtkl",
            &own.replace("\"pxWid\":64", "\"pxWid\":-1"),
        )
        .refuses(&["Hall.ldtkl:1: pxWid"]);
    project.write("world/Hall.ldtkl", &own).spawn();
    project.shows(&[(0, 0, [255, 0, 0])]);
}

#[test]
fn a_mistake_names_the_file_and_the_place_and_spawns_nothing() {
    let tile = format!("{FLOOR}/gridTiles/1");
    for (pointer, keys, words) in [
        ("", json!({"jsonVersion": "0.9.3"}), &["0.9.3", "1.x"][..]),
        ("", json!({"levels": []}), &["no levels"]),
        (
            "/defs/tilesets/0",
            json!({"relPath": "gone.png"}),
            &["tileset `Colours`", "gone.png"],
        ),
        (
            "/defs/tilesets/0",
            json!({"tileGridSize": 0}),
            &["tileset `Colours`", "not 0"],
        ),
        (
            "/levels/0",
            json!({"pxWid": 2_000_000_000}),
            &["level `Hall`", "limit"],
        ),
        (
            "/levels/0",
            json!({"bgRelPath": "gone.png", "__bgPos": {"cropRect": [0, 0, 1, 1], "scale": [1, 1], "topLeftPx": [0, 0]}}),
            &["background image", "gone.png"],
        ),
        (
            &tile,
            json!({"px": "here"}),
            &["layerInstances[1].gridTiles[1].px"],
        ),
        (
            FLOOR,
            json!({"__cWid": 100_000, "__cHei": 100_000}),
            &["layer `Floor`", "limit"],
        ),
        (
            WALLS,
            json!({"intGridCsv": [1]}),
            &["layer `Walls`", "1 values for 4x4"],
        ),
        (
            &format!("{DOOR}/fieldInstances/0"),
            json!({"__type": "Int"}),
            &["door-a", "field `to`"],
        ),
    ] {
        Project::new().set(pointer, keys).refuses(words);
    }
}

#[test]
fn entities_that_repeat_an_iid_stay_apart_and_with_their_level_over_a_reload() {
    let mut project = Project::with(true, |_| ());
    let door = project.json.pointer(DOOR).unwrap().clone();
    let list = project
        .json
        .pointer_mut(DOOR.trim_end_matches("/0"))
        .unwrap();
    list.as_array_mut().unwrap().push(door);
    let root = project.spawn();
    let text = project
        .set("/levels/0", json!({"pxWid": 999}))
        .json
        .to_string();
    project.write("world.ldtk", &text);
    let start = std::time::Instant::now();
    while project
        .ctx()
        .world
        .get::<SpawnedLevel>(root)
        .unwrap()
        .bounds()
        .width
        != 999.0
    {
        assert!(start.elapsed().as_secs() < 60, "it never reloaded");
        project.game.step().unwrap();
    }
    project.ctx().world.despawn(root);
    project.game.step().unwrap();
    assert_eq!(project.ctx().world.len(), 0);
}

#[test]
fn the_solid_cells_of_all_levels_join_in_one_grid() {
    let mut project = Project::new();
    let layers = project.json["levels"][0]["layerInstances"].clone();
    project.set("/levels/1", json!({"layerInstances": [layers[2]]}));
    let root = project.try_spawn(LevelOptions::new().all_levels()).unwrap();
    let world = &project.ctx().world;
    let level = world.get::<SpawnedLevel>(root).unwrap();
    let grid = level.solid_grid(world, "Walls").unwrap();
    // The levels start at cells (8, 2) and (12, 2), and have a solid cell at their bottom left.
    for left in [8, 12] {
        assert_eq!(*grid.get(ivec2(left, 5)), Solid::Full);
        assert_eq!(*grid.get(ivec2(left + 1, 5)), Solid::OneWay);
        assert_eq!(*grid.get(ivec2(left, 2)), Solid::Empty);
    }
    assert!(level.solid_grid(world, "Nothing").is_none());
}
