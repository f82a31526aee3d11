//! Maps that still refer to what has been deleted.

use super::{Project, TILES, layer, letters, map};
use crate::support::{warnings, warns_once};
use njin_level::LevelObject;
use njin_render::Sprite;

fn row(tilesets: &str, csv: &str) -> String {
    let body = format!("{tilesets}\n{}", layer([2, 1], "", csv));
    Project::new().draw(&map([2, 1], [2, 2], "", &body))
}

#[test]
fn an_empty_tileset_may_share_its_first_id_with_another() {
    let empty = "<tileset firstgid='5' name='empty' tilewidth='0' tileheight='0' tilecount='0' columns='0'/>";
    let more = TILES.replace("\"1\"", "'5'");
    let log = warnings(|| {
        assert_eq!(row(&format!("{TILES}{empty}{more}"), "1,6"), "rrgg rrgg");
        assert_eq!(row(&format!("{TILES}{more}{empty}"), "1,6"), "rrgg rrgg");
        let json = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{"firstgid": 1, "name": "empty"}, {"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}],
            "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}]}"#;
        let picture = Project::new().file("map.tmj", json).export("map.tmj");
        assert_eq!(letters(&picture), "gg gg");
    });
    assert_eq!(log, [""; 0]);
}

#[test]
fn of_two_tilesets_with_one_first_id_the_later_counts() {
    let blue = "<tileset firstgid='1'><tile id='0' x='4' width='2' height='2'><image source='tiles.png'/></tile></tileset>";
    assert_eq!(row(&format!("{TILES}{blue}"), "1,0"), "bb.. bb..");
}

#[test]
fn cells_of_a_deleted_tile_are_empty() {
    let words = [
        "map.tmx",
        "layer \"Ground\"",
        "cell (1, 0)",
        "tile id 5",
        "4 tiles",
    ];
    warns_once(&words, || assert_eq!(row(TILES, "1,5"), "rr.. rr.."));
    warns_once(&["no tileset"], || assert_eq!(row("", "0,1"), ".... ...."));
    let json = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "infinite": true,
        "layers": [{"type": "tilelayer", "name": "Far", "chunks": [{"x": -16, "y": 32, "width": 2, "height": 1, "data": [0, 8]}]}]}"#;
    warns_once(&["map.tmj", "cell (-15, 32)", "tile id 8"], || {
        Project::new()
            .file("map.tmj", json)
            .spawn("map.tmj")
            .unwrap();
    });
}

#[test]
fn many_leftovers_make_one_short_warning_however_often_the_map_spawns() {
    let gids: Vec<_> = (5..1005).map(|gid| gid.to_string()).collect();
    let body = format!("{TILES}{}", layer([1000, 1], "", &gids.join(",")));
    let mut project = Project::new().file("map.tmx", &map([1000, 1], [2, 2], "", &body));
    warns_once(&["tile id 5 ", "and 995 more"], || {
        project.spawn("map.tmx").unwrap();
        project.spawn("map.tmx").unwrap();
    });
}

#[test]
fn the_rest_is_drawn_when_the_file_of_a_tileset_has_been_deleted() {
    let tilesets = format!("{TILES}<tileset firstgid='5' source='gone.tsx'/>");
    warns_once(&["gone.tsx"], || {
        assert_eq!(row(&tilesets, "1,5"), "rr.. rr..")
    });
}

#[test]
fn a_deleted_picture_that_the_map_does_not_show_is_passed_over() {
    let sheet = TILES
        .replace("tiles.png", "gone.png")
        .replace("\"1\"", "'5'");
    warns_once(&["gone.png"], || {
        assert_eq!(row(&format!("{TILES}{sheet}"), "1,2"), "rrgg rrgg");
    });
    let collection = "<tileset firstgid='1'><tile id='0'><image source='gone.png'/></tile>
        <tile id='1' width='2' height='2'><image source='tiles.png'/></tile></tileset>";
    warns_once(&["tile 0", "gone.png"], || {
        assert_eq!(row(collection, "2,0"), "rr.. rr..");
    });
}

#[test]
fn a_part_that_was_cut_off_its_picture_is_passed_over_if_the_map_does_not_show_it() {
    let part = |id, x| {
        format!("<tile id='{id}' x='{x}' width='2' height='2'><image source='tiles.png'/></tile>")
    };
    let collection = format!(
        "<tileset firstgid='1'>{}{}</tileset>",
        part(0, 8),
        part(1, 2)
    );
    warns_once(&["tile 0", "tiles.png", "8x2"], || {
        assert_eq!(row(&collection, "2,0"), "gg.. gg..");
    });
}

#[test]
fn an_animation_skips_the_frames_of_deleted_tiles() {
    let frames = "<tile id='0'><animation><frame tileid='4' duration='9'/><frame tileid='2' duration='9'/></animation></tile>
        <tile id='1'><animation><frame tileid='7' duration='9'/></animation></tile></tileset>";
    warns_once(&["tile 0", "shows tile 4"], || {
        assert_eq!(
            row(&TILES.replace("</tileset>", frames), "1,2"),
            "bbgg bbgg"
        );
    });
}

#[test]
fn an_object_whose_tile_has_been_deleted_spawns_without_a_picture() {
    let set = TILES.replace("firstgid=\"1\"", "");
    let object = "<object type='Chest' gid='9' width='2' height='2'/>";
    let template = |tileset: &str| format!("<template>{tileset}{object}</template>");
    let instance = "<object id='3' template='chest.tx'/>";
    for (object, template, word) in [
        (
            &*object.replace("<object", "<object id='3'"),
            template(""),
            "tile id 9",
        ),
        (
            instance,
            template("<tileset firstgid='1' source='set.tsx'/>"),
            "tile id 9",
        ),
        (
            instance,
            template("<tileset firstgid='1' source='gone.tsx'/>"),
            "gone.tsx",
        ),
        (instance, template(""), "no tileset"),
    ] {
        let body = format!("{TILES}<objectgroup>{object}</objectgroup>");
        let mut project = Project::new()
            .file("map.tmx", &map([2, 2], [2, 2], "", &body))
            .file("chest.tx", &template)
            .file("set.tsx", &set);
        warns_once(&["map.tmx", word], || _ = project.spawn("map.tmx").unwrap());
        let world = &mut project.game.context().world;
        let entity = LevelObject::find(world, "3").unwrap();
        let chest = world.get::<LevelObject>(entity).unwrap();
        assert_eq!((chest.class(), chest.bounds().y), ("Chest", -2.0));
        assert!(!world.has::<Sprite>(entity));
    }
}
