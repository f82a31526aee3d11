use super::{Project, TILES, letters, map};
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_data::Name;
use njin_ecs::Entity;
use njin_level::{LevelLayer, LevelObject, ObjectShape, Properties, Property};
use std::time::Duration;

/// The same map twice. Each uses a tileset and a template of the other's form.
fn both_forms() -> [(Project, Entity); 2] {
    ["map.tmx", "map.tmj"].map(|name| {
        let mut project = Project::fixtures();
        let root = project.spawn(name).unwrap();
        (project, root)
    })
}

fn object(project: &mut Project, id: u32) -> (Entity, Vec2, LevelObject) {
    let world = &mut project.game.context().world;
    let entity = LevelObject::find(world, &id.to_string()).unwrap();
    let position = world.get::<Transform>(entity).unwrap().position;
    (
        entity,
        position,
        world.get::<LevelObject>(entity).unwrap().clone(),
    )
}

fn properties<const N: usize>(pairs: [(&str, Property); N]) -> Properties {
    pairs
        .map(|(name, value)| (name.into(), value))
        .into_iter()
        .collect()
}

#[test]
fn both_forms_draw_and_animate_alike() {
    for (mut project, root) in both_forms() {
        project.frame(root);
        let mut after = |ms| letters(&project.screenshot(Duration::from_millis(ms)));
        assert_eq!(after(50), "bbbb.. bbbb.. rrgggr rrggyb");
        assert_eq!(after(100), "bbbb.. bbbb.. rrbbgr rrbbyb");
        assert_eq!(after(100), "bbbb.. bbbb.. rrgggr rrggyb");
    }
}

#[test]
fn properties_keep_their_types() {
    let fog = Property::Color(Color::rgba8(0x11, 0x22, 0x33, 0x80));
    let expected = properties([
        ("title", "Hầm & hố".into()),
        ("story", "one <\ntwo".into()),
        ("lives", (-3).into()),
        ("gravity", 2.0.into()),
        ("dark", true.into()),
        ("fog", fog.clone()),
        ("glow", Property::Null),
        ("song", Property::File("cave.ogg".into())),
        (
            "wind",
            Property::Class(properties([("dust", fog), ("speed", 1.5.into())])),
        ),
        (
            "loot",
            Property::List(vec!["gem".into(), Property::List(vec![4.0.into()])]),
        ),
    ]);
    for (mut project, root) in both_forms() {
        assert_eq!(project.level(root).properties(), &expected);
        assert_eq!(project.level(root).background(), Some(Color::hex(0x102030)));
    }
}

#[test]
fn a_layer_inherits_the_properties_of_its_group() {
    for (mut project, root) in both_forms() {
        let layer = project.level(root).layer("Ground").unwrap();
        let layer = project
            .game
            .context()
            .world
            .get::<LevelLayer>(layer)
            .unwrap();
        assert_eq!(layer.properties().text("biome"), Some("cave"));
    }
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    for (mut project, _) in both_forms() {
        let ((entity, _, chest), (key, ..)) = (object(&mut project, 1), object(&mut project, 3));
        let expected = properties([
            ("own", "object".into()),
            ("shared", "template".into()),
            ("sound", Property::File("parts/creak.wav".into())),
            ("key", Property::Entity(key)),
        ]);
        assert_eq!(chest.properties(), &expected);
        assert_eq!((chest.class(), chest.size()), ("Chest", vec2(4.0, 2.0)));
        assert_eq!(
            project.game.context().world.get::<Name>(entity).unwrap().0,
            "chest"
        );
    }
}

#[test]
fn every_shape_of_object_is_read() {
    for (mut project, _) in both_forms() {
        let expected = [
            ("Zone", ObjectShape::Rectangle),
            ("", ObjectShape::Ellipse),
            ("", ObjectShape::Capsule),
            ("Start", ObjectShape::Point),
            (
                "",
                ObjectShape::Polygon(vec![Vec2::ZERO, vec2(2.0, -1.5), vec2(3.0, 1.0)]),
            ),
            ("", ObjectShape::Polyline(vec![Vec2::ZERO, vec2(2.0, 1.0)])),
            ("", ObjectShape::Text("Keep out".into())),
        ];
        for (id, (class, shape)) in (2..).zip(expected) {
            let (_, position, object) = object(&mut project, id);
            assert_eq!(
                (position, object.class(), object.shape()),
                (vec2(1.0, 2.0), class, &shape)
            );
        }
    }
}

fn with_objects(cell: [u32; 2], attributes: &str, objects: &str) -> (Project, Entity) {
    let body = format!("{TILES}<objectgroup>{objects}</objectgroup>");
    let mut project = Project::new().file("map.tmx", &map([4, 4], cell, attributes, &body));
    let root = project.spawn("map.tmx").unwrap();
    (project, root)
}

#[test]
fn a_text_object_keeps_its_style() {
    let xml = "<object id='1'><text fontfamily='Serif' pixelsize='9' color='#ff0000' bold='1' halign='center'>Hi</text></object>";
    let json = r##"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [{"type": "objectgroup",
        "objects": [{"id": 1, "text": {"text": "Hi", "fontfamily": "Serif", "pixelsize": 9, "color": "#ff0000", "bold": true, "halign": "center"}}]}]}"##;
    let mut from_json = Project::new().file("map.tmj", json);
    from_json.spawn("map.tmj").unwrap();
    let style = Property::Class(properties([
        ("fontfamily", "Serif".into()),
        ("pixelsize", 9.into()),
        ("color", Property::Color(Color::hex(0xff0000))),
        ("bold", true.into()),
        ("italic", false.into()),
        ("underline", false.into()),
        ("strikeout", false.into()),
        ("kerning", true.into()),
        ("wrap", false.into()),
        ("halign", "center".into()),
        ("valign", "top".into()),
    ]));
    for mut project in [with_objects([2, 2], "", xml).0, from_json] {
        assert_eq!(
            object(&mut project, 1).2.properties().get("text_style"),
            Some(&style)
        );
    }
}

#[test]
fn a_tile_object_rises_from_its_position_and_a_rectangle_hangs_from_it() {
    let both = "<object id='1' gid='1' x='32' y='32' width='16' height='16'/><object id='2' x='32' y='32' width='16' height='16'/>";
    let (mut project, _) = with_objects([16, 16], "", both);
    for (id, top) in [(1, 16.0), (2, 32.0)] {
        let (entity, _, object) = object(&mut project, id);
        let corners = object.path(project.game.context().world.get(entity).unwrap());
        assert_eq!(
            Rect::from_corners(corners[0], corners[2]),
            Rect::new(32.0, top, 16.0, 16.0)
        );
    }
}

#[test]
fn a_rectangle_on_a_slanted_map_becomes_the_polygon_that_the_editor_shows() {
    let cell = "<object id='1' x='16' y='0' width='16' height='16'/>";
    for (size, grid, corners) in [
        (
            [32, 16],
            "orientation='isometric'",
            [(80, 8), (96, 16), (80, 24), (64, 16)],
        ),
        (
            [16, 16],
            "orientation='oblique' skewx='4' skewy='2'",
            [(16, 2), (32, 4), (36, 20), (20, 18)],
        ),
    ] {
        let (_, position, object) = object(&mut with_objects(size, grid, cell).0, 1);
        assert_eq!(
            object.path(&position.into()),
            corners.map(|(x, y)| vec2(x as f32, y as f32))
        );
    }
}

#[test]
fn objects_with_no_id_or_the_same_id_all_spawn() {
    let (mut project, root) = with_objects(
        [2, 2],
        "",
        "<object/><object/><object id='1'/><object id='1'/>",
    );
    assert_eq!(project.level(root).objects().count(), 4);
}
