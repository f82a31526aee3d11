//! Objects, prefabs and the properties that fill components.

use crate::ldtk::project::{DOOR, Project};
use crate::support::warns_once;
use njin_app::Systems;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_data::{DataContext, DataSystems};
use njin_ecs::{Component, Entity, bevy_ecs};
use njin_level::{LevelContext, LevelOptions};
use njin_render::Sprite;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::time::{Duration, Instant};

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    max: u32,
    heal_rate: f32,
}

#[derive(Component, Serialize, Deserialize)]
struct Link {
    to: Option<Entity>,
    #[serde(default)]
    route: Vec<Vec2>,
}

#[derive(Component, Serialize, Deserialize)]
struct Owner(Entity);

#[derive(Component, Serialize, Deserialize)]
struct Locked;

#[derive(Component, Serialize, Deserialize)]
struct Lit(bool);

const PREFAB: &str = "Health = { max = 3, heal_rate = 0.5 }
Transform = { position = [9, 9], scale = [2, 2] }
[[children]]
name = 'knob'";

fn register(systems: &mut Systems) {
    systems.register_component::<Health>("Health");
    systems.register_component::<Link>("Link");
    systems.register_component::<Owner>("Owner");
    systems.register_component::<Locked>("Locked");
    systems.register_component::<Lit>("Lit");
}

fn project() -> Project {
    let mut project = Project::with(false, register);
    project.write("prefabs/big_door.toml", PREFAB);
    project
}

fn door<T: Component>(project: &mut Project) -> Option<&T> {
    let door = project.object("door-a").0;
    project.ctx().world.get(door)
}

#[test]
fn an_object_spawns_the_prefab_of_its_class_and_fields_fill_its_components() {
    let mut project = project();
    let fields = json!([
        ["Health_max", "Int", 7],
        ["Health_heal_rate", "Float", null],
        ["name", "String", "gate"],
        ["loot_count", "Int", 2]
    ]);
    project.fields(fields).spawn();
    assert_eq!(
        door(&mut project),
        Some(&Health {
            max: 7,
            heal_rate: 0.5
        })
    );
    let (entity, at, object) = project.object("door-a");
    assert_eq!((at.position, at.scale), (vec2(40.0, 64.0), vec2(2.0, 2.0)));
    assert_eq!(object.bounds(), Rect::new(-4.0, -16.0, 8.0, 16.0));
    assert_eq!(
        (object.path(&at)[0], object.size()),
        (vec2(32.0, 32.0), vec2(16.0, 32.0))
    );
    assert_eq!(object.properties().int("loot_count"), Some(2));
    let ctx = project.ctx();
    let knob = ctx.find_entity("knob").unwrap();
    assert_eq!(
        [ctx.world.parent(knob), ctx.find_entity("gate")],
        [Some(entity); 2]
    );
}

#[test]
fn a_check_box_adds_a_marker_or_fills_a_bool() {
    for on in [true, false] {
        let mut project = project();
        project
            .fields(json!([["Locked", "Bool", on], ["Lit", "Bool", on]]))
            .spawn();
        assert_eq!(door::<Locked>(&mut project).is_some(), on);
        assert_eq!(door::<Lit>(&mut project).unwrap().0, on);
    }
}

#[test]
fn references_fill_entities_and_points_fill_places_in_the_world() {
    let fields = json!([["Link_to", "EntityRef", {"entityIid": "door-b"}], ["Link_route", "Array<Point>", [{"cx": 0, "cy": 1}]]]);
    let (mut together, mut alone) = (project(), project());
    together
        .fields(fields.clone())
        .try_spawn(LevelOptions::new().all_levels())
        .unwrap();
    let other = together.object("door-b").0;
    let link = door::<Link>(&mut together).unwrap();
    assert_eq!(
        (link.to, &link.route[..]),
        (Some(other), &[vec2(136.0, 56.0)][..])
    );
    alone.fields(fields).spawn();
    assert_eq!(door::<Link>(&mut alone).unwrap().to, None);
}

#[test]
fn a_mistake_names_the_file_and_the_object_and_spawns_nothing() {
    for (field, word) in [
        (
            json!(["Health_mox", "Int", 1]),
            "Health.mox: unknown field `mox`",
        ),
        (
            json!(["Health_max", "String", "lots"]),
            "Health.max: invalid type",
        ),
        (
            json!(["Health_max", "Int", -1]),
            "Health.max: invalid value",
        ),
        (
            json!(["Owner", "EntityRef", {"entityIid": "door-b"}]),
            "door-b, which is not spawned",
        ),
    ] {
        project()
            .fields(json!([field]))
            .refuses(&["object door-a (`BigDoor` at 40, 64)", word]);
    }
    let mut project = project();
    project
        .write("prefabs/big_door.toml", "\nHelth = {}")
        .refuses(&["door-a", "big_door.toml:2", "Helth"]);
    project.write("prefabs/big_door.toml", PREFAB).spawn();
}

#[test]
fn a_mistake_in_the_last_object_keeps_the_first_from_spawning() {
    let mut project = project();
    let last = "/levels/1/layerInstances/0/entityInstances/0/fieldInstances/0";
    project.set(
        last,
        json!({"__identifier": "Health_max", "__type": "Bool", "__value": true}),
    );
    let error = project
        .try_spawn(LevelOptions::new().all_levels())
        .unwrap_err();
    assert!(error.to_string().contains("door-b"), "{error}");
    assert_eq!(project.ctx().world.len(), 0);
}

#[test]
fn the_tile_of_an_object_is_its_sprite_which_fields_change_and_a_prefab_replaces() {
    let tile =
        json!({"height": 16, "__tile": {"tilesetUid": 10, "x": 17, "y": 0, "w": 16, "h": 16}});
    let (mut tinted, mut replaced) = (project(), project());
    tinted
        .set(DOOR, tile.clone())
        .fields(json!([["Sprite_tint", "Color", "#ff0000"]]))
        .spawn();
    let sprite = door::<Sprite>(&mut tinted).unwrap();
    assert_eq!(
        (sprite.source, sprite.tint),
        (Some(Rect::new(17.0, 0.0, 16.0, 16.0)), Color::hex(0xff0000))
    );
    replaced
        .set(DOOR, tile)
        .write("prefabs/BigDoor.toml", "Sprite = { flash = 1 }")
        .spawn();
    let sprite = door::<Sprite>(&mut replaced).unwrap();
    assert_eq!((sprite.source, sprite.flash), (None, 1.0));
}

#[test]
fn a_saved_prefab_reaches_its_objects_and_their_fields_still_win() {
    let mut project = Project::with(true, register);
    project
        .write("prefabs/big_door.toml", PREFAB)
        .fields(json!([["Health_max", "Int", 7]]))
        .spawn();
    project.write(
        "prefabs/big_door.toml",
        &PREFAB
            .replace('3', "4")
            .replace("0.5", "2.5")
            .replace('9', "1"),
    );
    let deadline = Instant::now() + Duration::from_secs(60);
    while door::<Health>(&mut project).unwrap().heal_rate != 2.5 {
        assert!(Instant::now() < deadline, "the prefab was never reloaded");
        std::thread::sleep(Duration::from_millis(5));
        project.game.step().unwrap();
    }
    assert_eq!(door::<Health>(&mut project).unwrap().max, 7);
    assert_eq!(project.object("door-a").1.position, vec2(40.0, 64.0));
}

fn tiled(objects: &str) -> Project {
    let map =
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">"#;
    let mut project = project();
    project.write(
        "map.tmx",
        &format!("{map}<objectgroup>{objects}</objectgroup></map>"),
    );
    project.ctx().spawn_level("map.tmx").unwrap();
    project
}

#[test]
fn dotted_and_class_properties_of_tiled_fill_components() {
    let mut project = tiled(
        r#"<object id="1" x="0" y="0"><properties>
            <property name="Health" type="class"><properties>
                <property name="max" type="int" value="5"/><property name="heal_rate" type="float" value="1"/>
            </properties></property>
            <property name="Health.max" type="int" value="6"/>
            <property name="Link.to" type="int" value="2"/>
            <property name="Owner" type="object" value="2"/>
        </properties></object><object id="2" x="0" y="0"/>"#,
    );
    let [first, second] = ["1", "2"].map(|id| project.object(id).0);
    let world = &project.ctx().world;
    assert_eq!(
        world.get(first),
        Some(&Health {
            max: 6,
            heal_rate: 1.0
        })
    );
    assert_eq!(world.get::<Owner>(first).unwrap().0, second);
    assert_eq!(world.get::<Link>(first).unwrap().to, Some(second));
}

#[test]
fn a_reference_to_a_deleted_object_fills_none_or_an_entity_that_is_gone() {
    warns_once(&["map.tmx", "object 1", "`Link.to`", "9"], || {
        let mut project = tiled(
            r#"<object id="1"><properties><property name="Link.to" type="object" value="9"/></properties></object>
            <object id="2"><properties><property name="Owner" type="object" value="9"/></properties></object>"#,
        );
        let [first, second] = ["1", "2"].map(|id| project.object(id).0);
        let world = &project.ctx().world;
        assert_eq!(world.get::<Link>(first).unwrap().to, None);
        assert!(!world.has::<Transform>(world.get::<Owner>(second).unwrap().0));
    });
    warns_once(&["world.ldtk", "door-a", "deleted-door"], || {
        let mut project = project();
        let field = json!(["Owner", "EntityRef", {"entityIid": "deleted-door"}]);
        project.fields(json!([field])).spawn();
        assert!(door::<Owner>(&mut project).is_some());
    });
}

#[test]
fn fields_change_a_picture_that_is_in_parts_or_has_parallax() {
    let tile = json!({"__tile": {"tilesetUid": 10, "x": 17, "y": 0, "w": 16, "h": 16}});
    for (mode, lag) in [("Repeat", 0.0), ("Stretch", 0.001), ("Repeat", 0.001)] {
        let mut project = project();
        for layer in project.json["defs"]["layers"].as_array_mut().unwrap() {
            layer["parallaxFactorX"] = json!(lag);
        }
        project
            .set("/defs/entities/0", json!({"tileRenderMode": mode}))
            .set(DOOR, tile.clone())
            .fields(json!([["Sprite_tint", "Color", "#008000"]]))
            .spawn();
        project.shows(&[(40, 40, [0, 128, 0]), (40, 56, [0, 128, 0])]);
    }
}

#[test]
fn every_shape_has_an_outline_and_a_path_in_the_world() {
    let mut project = tiled(
        r#"<object id="1" x="10" y="20" rotation="90"><polyline points="0,0 8,0 8,-4"/></object>
        <object id="2" x="0" y="0" width="20" height="10"><ellipse/></object>
        <object id="3" x="0" y="0" width="20" height="10"><capsule/></object>
        <object id="4" x="0" y="0" width="10" height="20"><capsule/></object>"#,
    );
    let (_, at, line) = project.object("1");
    assert_eq!(line.bounds(), Rect::new(0.0, -4.0, 8.0, 4.0));
    assert!(line.path(&at)[2].abs_diff_eq(vec2(14.0, 28.0), 1e-4));
    for point in project.object("2").2.outline() {
        assert!(((point / vec2(10.0, 5.0) - 1.0).length() - 1.0).abs() < 1e-4);
    }
    for (id, end) in [("3", vec2(15.0, 5.0)), ("4", vec2(5.0, 15.0))] {
        for point in project.object(id).2.outline() {
            assert!((point.distance(point.clamp(Vec2::splat(5.0), end)) - 5.0).abs() < 1e-4);
        }
    }
}
