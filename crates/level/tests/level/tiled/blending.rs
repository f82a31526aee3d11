//! The blend modes of layers.

use super::{Project, TILES, layer, map};
use crate::support::warns_once;
use njin_core::Color;
use njin_render::Image;

/// (200, 100, 50) under (100, 200, 250), by the formulas of SVG's compositing.
const MODES: [(&str, [u8; 3]); 13] = [
    ("normal", [100, 200, 250]),
    ("add", [255, 255, 255]),
    ("multiply", [78, 78, 49]),
    ("screen", [222, 222, 251]),
    ("overlay", [188, 157, 98]),
    ("darken", [100, 100, 50]),
    ("lighten", [200, 200, 250]),
    ("color-dodge", [255, 255, 255]),
    ("color-burn", [115, 57, 46]),
    ("hard-light", [157, 188, 247]),
    ("soft-light", [191, 134, 111]),
    ("difference", [100, 100, 200]),
    ("exclusion", [143, 143, 202]),
];

/// Its first tile has the lower of those colours, and its second the upper.
fn project() -> Project {
    let project = Project::new();
    let colors = [Color::rgb8(200, 100, 50), Color::rgb8(100, 200, 250)];
    let save = |image: Image, name| image.save_png(project.folder.path().join(name)).unwrap();
    save(
        Image::from_fn(4, 2, |x, _| colors[x as usize / 2]),
        "tiles.png",
    );
    save(Image::from_fn(2, 2, |_, _| colors[1]), "upper.png");
    project
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 3], what: &str) {
    let is_near = expected.iter().zip(found).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_near, "{what}: {found:?} is not {expected:?}");
}

#[test]
fn every_mode_blends_tiles_images_and_tile_objects() {
    let mut body = format!("{TILES}{}", layer([4, 13], "", &["1"; 52].join(",")));
    for (row, (mode, _)) in MODES.iter().enumerate() {
        let style = format!("mode='{mode}' offsety='{}'", 2 * row);
        body += &format!(
            "{}<imagelayer {style} offsetx='2'><image source='upper.png'/></imagelayer>
            <objectgroup {style}><object gid='2' x='4' y='2'/></objectgroup><group {style}>{}</group>",
            layer([1, 1], &style, "2"),
            layer([4, 1], "", "0,0,0,2"),
        );
    }
    let text = map([4, 13], [2, 2], "", &body);
    let picture = project().file("map.tmx", &text).export("map.tmx");
    for (row, (mode, expected)) in (0..).zip(MODES) {
        for x in [0, 2, 4, 6] {
            assert_near(
                picture.pixel(x, 2 * row),
                expected,
                &format!("{mode} at {x}"),
            );
        }
    }
}

#[test]
fn layers_of_one_mode_blend_in_turn_and_fade_with_their_opacity() {
    let json = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 1]},
            {"type": "tilelayer", "width": 2, "height": 1, "data": [2, 0], "mode": "difference"},
            {"type": "tilelayer", "width": 2, "height": 1, "data": [2, 2], "mode": "difference", "opacity": 0.5}]}"#;
    let picture = project().file("map.tmj", json).export("map.tmj");
    assert_near(picture.pixel(0, 0), [50, 100, 125], "twice");
    assert_near(picture.pixel(2, 0), [150, 100, 125], "once");
}

#[test]
fn tile_objects_that_overlap_blend_with_each_other() {
    let objects = [0, 0, 4, 5].map(|x| format!("<object gid='2' x='{x}' y='2'/>"));
    let ground = layer([4, 1], "", "1,1,1,1");
    let body = format!(
        "{TILES}{ground}<objectgroup mode='difference'>{}</objectgroup>",
        objects.concat()
    );
    let picture = project()
        .file("map.tmx", &map([4, 1], [2, 2], "", &body))
        .export("map.tmx");
    let (never, once, twice) = ([200, 100, 50], [100, 100, 200], [0, 100, 50]);
    for (x, expected) in (0..).zip([twice, twice, never, never, once, twice, once, never]) {
        assert_near(picture.pixel(x, 1), expected, &x.to_string());
    }
}

#[test]
fn an_unknown_mode_is_drawn_as_normal() {
    let body = format!("{TILES}{}", layer([1, 1], "mode='dissolve'", "1"));
    warns_once(&["Ground", "dissolve"], || {
        assert_eq!(
            Project::new().draw(&map([1, 1], [2, 2], "", &body)),
            "rr rr"
        );
    });
}
