//! The defaults that classes have in the project file.

use super::{Project, map, start};
use crate::support::{warnings, warns_once};
use njin_app::{App, Config, Headless, Module};
use njin_ecs::{Entity, SolidGrid};
use njin_files::embed_assets;
use njin_level::{
    LevelContext, LevelLayer, LevelObject, Properties, Property, SpawnedLevel, Tilemap,
};
use std::path::Path;

/// The same map as TMX and as JSON, on disk and embedded.
fn every_form() -> Vec<(Headless, Entity)> {
    let on_disk = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/project");
    let embedded = embed_assets!("$CARGO_MANIFEST_DIR/tests/fixtures/project");
    let mut all = Vec::new();
    for name in ["maps/map.tmx", "maps/map.tmj"] {
        let config = || Config::new("test");
        for config in [config().assets(&on_disk), config().embedded(embedded)] {
            let modules = [Module::new("data", njin_data::setup), njin_level::module()];
            let mut game = App::new(config).register_all(modules).headless().unwrap();
            let root = game.context().spawn_level(name).unwrap();
            all.push((game, root));
        }
    }
    all
}

fn object(game: &mut Headless, id: &str) -> (Entity, Properties) {
    let world = &mut game.context().world;
    let entity = LevelObject::find(world, id).unwrap();
    let object = world.get::<LevelObject>(entity).unwrap();
    (entity, object.properties().clone())
}

fn lock(key: Property, label: &str, sound: &str, strength: f64) -> Property {
    let mut members = Properties::default();
    members.insert("key", key);
    members.insert("label", label);
    members.insert("sound", Property::File(sound.into()));
    members.insert("strength", strength);
    Property::Class(members)
}

#[test]
fn an_object_has_the_members_of_its_class_with_enums_and_nested_classes() {
    let mut expected = Properties::default();
    expected.insert("facing", "Right");
    expected.insert("keys", 3);
    expected.insert("lock", lock(Property::Null, "iron", "click.wav", 7.0));
    expected.insert("marks", 2);
    for (mut game, _) in every_form() {
        assert_eq!(object(&mut game, "1").1, expected);
    }
}

#[test]
fn what_an_object_or_its_tile_sets_overrides_the_class_and_has_the_member_s_type() {
    for (mut game, _) in every_form() {
        let [first, tile, own, other] = ["1", "2", "3", "4"].map(|id| object(&mut game, id));
        assert_eq!(
            (tile.1.int("keys"), tile.1.int("marks")),
            (Some(5), Some(2))
        );
        assert_eq!(own.1.int("keys"), Some(1));
        let expected = lock(
            Property::Entity(first.0),
            "#00112233",
            "maps/clank.wav",
            1.0,
        );
        assert_eq!(own.1.get("lock"), Some(&expected));
        // Its own class replaces its tile's.
        assert_eq!(other.1, Properties::default());
    }
}

#[test]
fn maps_layers_tilesets_and_tiles_have_the_members_of_their_classes() {
    for (mut game, root) in every_form() {
        let world = &game.context().world;
        let level = world.get::<SpawnedLevel>(root).unwrap();
        assert!(level.properties().iter().eq([("gravity", &9.0.into())]));
        let [ground, walls] = ["Ground", "Walls"].map(|name| level.layer(name).unwrap());
        let solid = |layer| world.get::<SolidGrid>(layer).unwrap().cells().count();
        assert_eq!((solid(ground), solid(walls)), (1, 2));
        let tileset = world.get::<Tilemap>(ground).unwrap().tileset();
        let whole = tileset.tileset_properties(3);
        assert_eq!(
            (whole.text("artist"), whole.is("damp")),
            (Some("Mai"), true)
        );
        assert_eq!(tileset.properties(1).int("marks"), Some(2));
        assert_eq!(level.levels()[0].class, "Cave");
        assert_eq!(world.get::<LevelLayer>(walls).unwrap().class(), "Wall");
    }
}

fn project_file(folders: &str, keys: u32) -> String {
    let door = format!(
        r#"{{"type": "class", "name": "Door", "members": [{{"name": "keys", "type": "int", "value": {keys}}}]}}"#
    );
    format!(r#"{{"folders": [{folders}], "propertyTypes": [{door}]}}"#)
}

/// A game whose asset folder is `game/assets`, which has a map with a door.
fn laid_out(files: &[(&str, String)]) -> Project {
    let door = "<objectgroup><object id='1' type='Door'/></objectgroup>";
    let project = Project::new().file(
        "game/assets/maps/cave/a.tmx",
        &map([1, 1], [2, 2], "", door),
    );
    let mut project = (files.iter()).fold(project, |project, (name, text)| {
        project.file(&format!("game/{name}"), text)
    });
    project.game = start(&project.folder.path().join("game/assets"));
    project
}

fn keys(files: &[(&str, String)]) -> Option<i64> {
    let mut project = laid_out(files);
    project.spawn("maps/cave/a.tmx").unwrap();
    object(&mut project.game, "1").1.int("keys")
}

#[test]
fn the_project_is_the_nearest_that_lists_the_map_s_folder() {
    let log = warnings(|| {
        assert_eq!(keys(&[]), None);
        for (name, folders) in [
            ("assets/maps/cave/game.tiled-project", r#"".""#),
            ("assets/maps/.tiled-project", ""),
            ("assets/game.tiled-project", r#""maps""#),
            ("assets/tools/tiled/game.tiled-project", r#""../..""#),
        ] {
            assert_eq!(keys(&[(name, project_file(folders, 3))]), Some(3), "{name}");
        }
        let elsewhere = ("assets/other/a.tiled-project", project_file(r#"".""#, 1));
        assert_eq!(keys(std::slice::from_ref(&elsewhere)), None);
        let several = [
            elsewhere,
            ("assets/maps/a.tiled-project", project_file(r#""town""#, 2)),
            ("assets/maps/b.tiled-project", project_file(r#""cave""#, 3)),
            ("assets/a.tiled-project", project_file(r#"".""#, 4)),
        ];
        assert_eq!(keys(&several), Some(3));
    });
    assert_eq!(log, [""; 0]);
}

#[test]
fn a_project_above_the_asset_folder_is_read_and_said_not_to_ship() {
    let files = [("game.tiled-project", project_file(r#""assets""#, 3))];
    warns_once(&["game.tiled-project", "asset folder"], || {
        assert_eq!(keys(&files), Some(3));
    });
    let mut project = laid_out(&files);
    let absolute = project.folder.path().join("game/assets/maps/cave/a.tmx");
    project.spawn(absolute.to_str().unwrap()).unwrap();
    assert_eq!(object(&mut project.game, "1").1.int("keys"), Some(3));
}

#[test]
fn the_object_types_of_an_older_project_are_classes() {
    let xml = r#"<objecttypes><objecttype name="Door"><property name="keys" type="int" default="3"/></objecttype></objecttypes>"#;
    let json = r#"[{"name": "Door", "properties": [{"name": "keys", "type": "int", "value": 3}]}]"#;
    for (name, text) in [("types.xml", xml), ("types.json", json)] {
        let project = format!(r#"{{"folders": ["."], "objectTypesFile": "{name}"}}"#);
        let types = format!("assets/{name}");
        let files = [
            ("assets/game.tiled-project", project),
            (&*types, text.into()),
        ];
        assert_eq!(keys(&files), Some(3), "{name}");
    }
}

#[test]
fn a_broken_or_endless_project_is_an_error_that_names_it() {
    let class = |name: &str, inner: &str| {
        let member = |own| {
            format!(
                r#"{{"name": "{own}", "type": "class", "propertyType": "{inner}", "value": {{}}}}"#
            )
        };
        format!(
            r#"{{"type": "class", "name": "{name}", "members": [{}, {}]}}"#,
            member("a"),
            member("b")
        )
    };
    let project = |classes: &str| format!(r#"{{"propertyTypes": [{classes}]}}"#);
    let doubling = (0..30).map(|n| class(&n.to_string(), &(n + 1).to_string()));
    let doubling: Vec<_> = doubling.chain([class("Door", "0")]).collect();
    for (text, word) in [
        ("{\n\"folders\": 1}".into(), "game.tiled-project:2"),
        (project(&class("Door", "Door")), "32 deep"),
        (project(&doubling.join(",")), "256 MiB"),
    ] {
        let mut project = laid_out(&[("assets/game.tiled-project", text)]);
        let error = project.spawn("maps/cave/a.tmx").unwrap_err().to_string();
        assert!(
            error.contains("game.tiled-project") && error.contains(word),
            "{error}"
        );
    }
}
