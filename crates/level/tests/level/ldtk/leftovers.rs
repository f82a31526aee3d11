//! Projects that still refer to what has been deleted.

use super::{FLOOR, WALLS, neighbours};
use crate::ldtk::project::{DOOR, Project};
use crate::support::warns_once;
use njin_core::ivec2;
use njin_ecs::Entity;
use njin_level::{LevelContext, LevelObject, Property, SpawnedLevel, Tilemap};
use njin_render::Sprite;
use serde_json::{Value, json};

/// Spawns the project after an edit, and checks that it gives one warning with these words.
#[track_caller]
fn opened(pointer: &str, keys: Value, words: &[&str]) -> (Project, Entity) {
    let (mut project, mut root) = (Project::new(), None);
    warns_once(&[words, &["world.ldtk"]].concat(), || {
        root = Some(project.set(pointer, keys).spawn());
    });
    (project, root.unwrap())
}

fn map<'a>(project: &'a mut Project, root: Entity, name: &str) -> &'a Tilemap {
    let layer = project.layer(root, name);
    project.ctx().world.get(layer).unwrap()
}

#[test]
fn a_field_that_names_a_deleted_tileset_is_empty() {
    let tile = |uid| json!({"tilesetUid": uid, "x": 0, "y": 0, "w": 16, "h": 16});
    let fields = json!({"fieldInstances": [
        {"__identifier": "icon", "__type": "Tile", "__value": tile(99)},
        {"__identifier": "more", "__type": "Array<Tile>", "__value": [tile(99), tile(10)]},
    ]});
    let (mut project, _) = opened(DOOR, fields.clone(), &["door-a", "field `icon`", "99"]);
    let door = project.object("door-a").2;
    assert_eq!(door.properties().get("icon"), Some(&Property::Null));
    let Some(Property::List(more)) = door.properties().get("more") else {
        panic!("the list is missing")
    };
    assert!(matches!(more[..], [Property::Null, Property::Class(_)]));
    opened("/levels/0", fields, &["level `Hall`", "field `icon`"]);
}

#[test]
fn an_entity_whose_tile_is_gone_spawns_without_a_picture() {
    for (uid, x, word) in [(99, 0, "99"), (10, 60, "50x16")] {
        let tile = json!({"__tile": {"tilesetUid": uid, "x": x, "y": 0, "w": 16, "h": 16}});
        let (mut project, _) = opened(DOOR, tile, &["door-a", word]);
        let door = project.object("door-a").0;
        assert!(!project.ctx().world.has::<Sprite>(door));
    }
}

#[test]
fn entities_and_layers_whose_definitions_are_gone_are_left_out() {
    let (mut project, _) = opened(DOOR, json!({"defUid": 99}), &["door-a", "99"]);
    assert_eq!(LevelObject::find(&mut project.ctx().world, "door-a"), None);
    let (mut project, root) = opened(FLOOR, json!({"layerDefUid": 99}), &["`Floor`", "99"]);
    let level = project.ctx().world.get::<SpawnedLevel>(root).unwrap();
    assert!(level.layer("Floor").is_none() && level.layer("Walls").is_some());
}

#[test]
fn tiles_without_a_picture_are_left_out() {
    let (tile, cut) = (format!("{FLOOR}/gridTiles/1"), json!({"src": [51, 0]}));
    let (mut project, root) = opened(&tile, cut, &["`Floor`", "(51, 0)", "50x16"]);
    assert!(map(&mut project, root, "Floor").get(ivec2(0, 0)).is_some());
    for (pointer, keys, word) in [
        (FLOOR, json!({"__tilesetDefUid": 99}), "99"),
        (FLOOR, json!({"__tilesetDefUid": null}), "no tileset"),
        ("/defs/tilesets/0", json!({"relPath": null}), "no tileset"),
    ] {
        let (mut project, root) = opened(pointer, keys, &["`Floor`", word]);
        assert_eq!(map(&mut project, root, "Floor").tiles().count(), 0);
        assert!(map(&mut project, root, "Walls").tiles().count() > 0);
    }
}

#[test]
fn the_deleted_picture_of_an_empty_layer_is_passed_over() {
    let mut project = Project::new();
    project
        .set("/defs/tilesets/0", json!({"relPath": "gone.png"}))
        .set(FLOOR, json!({"gridTiles": []}))
        .set(WALLS, json!({"autoLayerTiles": []}));
    warns_once(&["`Floor`", "gone.png"], || _ = project.spawn());
}

#[test]
fn cells_of_a_deleted_value_are_empty() {
    let keys = json!({"__cHei": 1, "intGridCsv": [1, 0, 9, 0]});
    let (mut project, root) = opened(WALLS, keys, &["cell (2, 0)", "9"]);
    assert_eq!(map(&mut project, root, "Walls").tiles().count(), 1);
}

#[test]
fn a_deleted_level_is_no_neighbour() {
    let keys = json!({"__neighbours": [{"levelIid": "attic", "dir": "n"}]});
    let (mut project, _) = opened("/levels/0", keys, &["level `Hall`", "attic"]);
    assert_eq!(neighbours(&mut project, "Hall"), []);
}

#[test]
fn a_background_that_the_editor_could_not_place_is_left_out() {
    let keys = json!({"bgRelPath": "gone.png", "bgPos": "Cover", "__bgPos": null});
    let (mut project, root) = opened("/levels/0", keys, &["gone.png"]);
    let level = project.ctx().world.get::<SpawnedLevel>(root).unwrap();
    assert_eq!(level.layer("background image"), None);
}

#[test]
fn a_project_named_json_may_start_with_a_byte_order_mark() {
    let mut project = Project::new();
    let text = format!("\u{feff}{}", project.json);
    let ctx = project.write("world.json", &text).ctx();
    ctx.spawn_level("world.json").unwrap();
    assert!(LevelObject::find(&mut ctx.world, "door-a").is_some());
}
