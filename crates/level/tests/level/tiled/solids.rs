use super::{Project, layer, map};
use njin_core::{IVec2, Rect, Transform, Vec2, ivec2, vec2};
use njin_ecs::{Solid, SolidGrid, SolidPolygon};
use std::time::Duration;

const SOLID: &str = "<properties><property name='solid' type='bool' value='true'/></properties>";
const NOT_SOLID: &str =
    "<properties><property name='solid' type='bool' value='false'/></properties>";
const ONE_WAY: &str =
    "<properties><property name='one_way' type='bool' value='true'/></properties>";

/// A map of red tiles of 16x16, its grid of solids, and where that is.
fn load(attributes: &str, tiles: &str, layers: &str) -> (Project, SolidGrid, Vec2) {
    let body = format!(
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='red.png'/>{tiles}</tileset>{layers}"
    );
    let project = Project::new().image("red.png", &vec!["r".repeat(64); 16].join(" "));
    let project = project.file(
        "half.tx",
        "<template><object width='8' height='16'/></template>",
    );
    let mut project = project.file("map.tmx", &map([4, 1], [16, 16], attributes, &body));
    let root = project.spawn("map.tmx").unwrap();
    let layer = project.level(root).layer("Ground").unwrap();
    project.game.step().unwrap();
    let world = &project.game.context().world;
    let grid = world.get::<SolidGrid>(layer).unwrap().clone();
    let position = world.get::<Transform>(layer).unwrap().position;
    (project, grid, position)
}

fn row(tiles: &str, layers: &str) -> [Solid; 4] {
    let (_, grid, _) = load("", tiles, layers);
    [0, 1, 2, 3].map(|x| grid.get(ivec2(x, 0)).clone())
}

fn shapes(id: u32, objects: &str) -> String {
    format!("<tile id='{id}'><objectgroup>{objects}</objectgroup></tile>")
}

/// The corners are in pixels.
fn polygon(corners: &[(i32, i32)]) -> SolidPolygon {
    SolidPolygon::new(corners.iter().map(|&(x, y)| ivec2(x, y).as_vec2() / 16.0))
}

fn polygons(solid: &Solid) -> &[SolidPolygon] {
    match solid {
        Solid::Polygons(polygons) => polygons,
        other => panic!("{other:?} has no polygons"),
    }
}

/// The box around the red pixels of a view of 64x64 about the origin.
fn drawn(project: &mut Project) -> Rect {
    project
        .game
        .context()
        .world
        .spawn(njin_render::Camera::default());
    project.game.resize(64, 64);
    let image = project.screenshot(Duration::ZERO);
    let red = (0..)
        .zip(image.pixels())
        .filter(|(_, pixel)| pixel[0] == 255);
    let boxes = red.map(|(at, _)| Rect::at(ivec2(at % 64, at / 64).as_vec2() - 32.0, Vec2::ONE));
    boxes.reduce(Rect::union).unwrap()
}

#[test]
fn a_property_or_a_shape_makes_a_tile_solid_or_one_way() {
    let tiles = format!(
        "<tile id='0'>{SOLID}</tile><tile id='1'>{ONE_WAY}</tile>{}",
        shapes(2, "<object width='16' height='16'/>")
    );
    let cells = row(&tiles, &layer([4, 1], "", "1,2,3,4"));
    assert_eq!(
        cells,
        [Solid::Full, Solid::OneWay, Solid::Full, Solid::Empty]
    );
}

#[test]
fn a_property_of_a_layer_or_its_group_makes_its_plain_tiles_solid_or_one_way() {
    let (ledge, ground) = (
        format!("<tile id='1'>{ONE_WAY}</tile>"),
        layer([4, 1], "", "1,2,0,4"),
    );
    let cells = row(&ledge, &ground.replace("<data", &format!("{SOLID}<data")));
    assert_eq!(
        cells,
        [Solid::Full, Solid::OneWay, Solid::Empty, Solid::Full]
    );
    let cells = row("", &format!("<group>{ONE_WAY}{ground}</group>"));
    assert_eq!(
        cells,
        [Solid::OneWay, Solid::OneWay, Solid::Empty, Solid::OneWay]
    );
}

#[test]
fn collision_shapes_follow_flips_rotation_and_templates() {
    let slope = shapes(
        0,
        "<object y='16'><polygon points='0,0 16,-8 16,0'/></object>",
    );
    let turned = format!(
        "<object template='half.tx' x='16' rotation='90'>{ONE_WAY}</object><object width='4' height='4'>{NOT_SOLID}</object><object><point/></object>"
    );
    let line = shapes(
        2,
        "<object y='8'><polyline points='0,0 8,-4 16,0'/></object>",
    );
    let tiles = format!("{slope}{}{line}", shapes(1, &turned));
    let expected = [
        vec![polygon(&[(0, 16), (16, 8), (16, 16)])],
        vec![polygon(&[(16, 16), (0, 8), (0, 16)])],
        vec![polygon(&[(16, 0), (16, 8), (0, 8), (0, 0)]).one_way()],
        vec![polygon(&[(0, 8), (8, 4)]), polygon(&[(8, 4), (16, 8)])],
    ];
    assert_eq!(
        row(&tiles, &layer([4, 1], "", "1,2147483649,2,3")),
        expected.map(Solid::polygons)
    );
}

#[test]
fn round_collision_shapes_become_polygons_on_their_outlines() {
    let both = "<object width='16' height='8'><ellipse/></object><object width='16' height='8'><capsule/></object>";
    let [cell, ..] = row(&shapes(0, both), &layer([4, 1], "", "1,0,0,0"));
    let [ellipse, capsule] = [0, 1].map(|at| {
        polygons(&cell)[at]
            .points
            .iter()
            .map(|point| *point * 16.0 - vec2(8.0, 4.0))
    });
    assert_eq!((ellipse.len(), capsule.len()), (16, 18));
    let radii = ellipse
        .map(|at| at / vec2(8.0, 4.0))
        .chain(capsule.map(|at| (at.abs() - vec2(4.0, 0.0)) / 4.0));
    radii.for_each(|radius| assert!((radius.length() - 1.0).abs() < 1e-3, "{radius}"));
}

#[test]
fn shapes_drawn_on_an_isometric_grid_are_projected_onto_the_foot_of_the_tile() {
    let tiles = format!(
        "<grid orientation='isometric' width='16' height='8'/>{}",
        shapes(0, "<object width='8' height='8'/>")
    );
    let [cell, ..] = row(&tiles, &layer([4, 1], "", "1,0,0,0"));
    assert_eq!(
        polygons(&cell),
        [polygon(&[(8, 8), (16, 12), (8, 16), (0, 12)])]
    );
}

#[test]
fn offset_art_and_its_collider_move_together() {
    let tiles = format!(
        "<tileoffset x='-8' y='0'/>{}",
        shapes(0, "<object width='16' height='16'/>")
    );
    let (mut project, grid, position) = load("", &tiles, &layer([4, 1], "", "1,0,0,0"));
    assert_eq!(drawn(&mut project), Rect::new(-8.0, 0.0, 16.0, 16.0));
    assert_eq!(position, Vec2::ZERO);
    assert_eq!(
        polygons(grid.get(IVec2::ZERO)),
        [polygon(&[(-8, 0), (8, 0), (8, 16), (-8, 16)])]
    );
}

#[test]
fn a_negative_cell_of_an_offset_infinite_layer_is_drawn_and_solid_in_one_place() {
    let chunk = format!(
        "<chunk x='-16' y='-16' width='16' height='16'>{}1</chunk>",
        "0,".repeat(255)
    );
    let layers = format!(
        "{}<layer name='Empty' width='4' height='1'><data encoding='csv'/></layer>",
        layer([4, 1], "offsetx='4'", &chunk)
    );
    let (mut project, grid, position) = load(
        "infinite='1'",
        &format!("<tile id='0'>{SOLID}</tile>"),
        &layers,
    );
    assert_eq!(drawn(&mut project), Rect::new(-12.0, -16.0, 16.0, 16.0));
    let corners = grid
        .cells()
        .map(|(cell, solid)| (position + cell.as_vec2() * grid.cell_size(), solid));
    assert_eq!(
        corners.collect::<Vec<_>>(),
        [(vec2(-12.0, -16.0), &Solid::Full)]
    );
}

/// A map with one object, and its solids in the world. Tile 0 is 8x4, red where it is solid.
fn tile_object(attributes: &str, inside: &str) -> (Project, Option<(Rect, bool)>) {
    let body = format!(
        "<tileset firstgid='1' tilewidth='8' tileheight='4'><tileoffset x='1' y='2'/><image source='two.png'/>{}</tileset>\
        <objectgroup offsetx='-3'><object x='2' y='1' {attributes}>{inside}</object></objectgroup>",
        shapes(0, "<object x='1' width='2' height='1'/>")
    );
    let image = format!(".rr.....rrrrrrrr{}", " ........rrrrrrrr".repeat(3));
    let project = Project::new().image("two.png", &image);
    let mut project = project.file("map.tmx", &map([4, 1], [16, 16], "", &body));
    let root = project.spawn("map.tmx").unwrap();
    let entity = project.level(root).objects().next().unwrap();
    let world = &project.game.context().world;
    let at = world.get::<Transform>(entity).unwrap();
    let solid = world.get::<SolidGrid>(entity).map(|grid| {
        let [only] = polygons(grid.get(IVec2::ZERO)) else {
            panic!("{grid:?} has not one polygon");
        };
        let [a, c] = [0, 2].map(|corner| at.apply(only.points[corner] * grid.cell_size()).round());
        (Rect::from_corners(a, c), only.one_way)
    });
    (project, solid)
}

#[test]
fn a_tile_object_is_solid_where_it_is_drawn_however_it_is_flipped_scaled_and_turned() {
    let upright = Rect::new(1.0, -1.0, 2.0, 1.0);
    assert_eq!(tile_object("gid='1'", "").1, Some((upright, false)));
    for flips in 0..8_u32 {
        let attributes = format!(
            "gid='{}' width='16' height='12' rotation='{}'",
            flips << 29 | 1,
            flips % 3 * 90
        );
        let (mut project, solid) = tile_object(&attributes, "");
        assert_eq!(solid, Some((drawn(&mut project), false)), "{attributes}");
    }
}

#[test]
fn the_properties_of_a_tile_object_turn_its_solids_on_and_off() {
    let whole = Rect::new(0.0, -1.0, 8.0, 4.0);
    assert_eq!(tile_object("gid='2'", "").1, None);
    assert_eq!(tile_object("gid='2'", SOLID).1, Some((whole, false)));
    assert_eq!(tile_object("gid='2'", ONE_WAY).1, Some((whole, true)));
    assert_eq!(tile_object("gid='1'", NOT_SOLID).1, None);
    let own =
        "<properties><property name='Collider.sensor' type='bool' value='true'/></properties>";
    assert_eq!(tile_object("gid='1'", own).1, None);
}
