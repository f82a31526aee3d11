//! What LDtk levels look like.

use super::{DOOR, FLOOR, Project};
use njin_core::Transform;
use njin_render::Camera;
use serde_json::{Value, json};

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn spawned(edits: &[(&str, Value)]) -> Project {
    let mut project = Project::new();
    for (pointer, keys) in edits {
        project.set(pointer, keys.clone());
    }
    project.spawn();
    project
}

fn tile(x: i32, y: i32, source: i32) -> Value {
    json!({"px": [x, y], "src": [source, 0], "f": 0})
}

#[test]
fn each_tile_is_drawn_from_its_own_source_to_its_own_place_in_order() {
    spawned(&[]).shows(&[
        (7, 0, RED),
        (8, 0, GREEN),
        (23, 15, GREEN),
        (24, 0, BLACK),
        (0, 48, WHITE),
        (15, 63, BLUE),
    ]);
    let later_on_grid =
        json!({"gridTiles": [tile(8, 8, 17), tile(16, 16, 0), tile(48, 0, 0), tile(48, 0, 17)]});
    spawned(&[(FLOOR, later_on_grid)]).shows(&[(15, 15, GREEN), (16, 16, RED), (48, 0, GREEN)]);
}

#[test]
fn padding_moves_the_sheet_and_the_edge_of_the_image_cuts_a_tile() {
    let tiles = json!({"gridTiles": [{"px": [0, 0], "src": [18, 1], "f": 0}]});
    let mut project = spawned(&[("/defs/tilesets/0", json!({"padding": 1})), (FLOOR, tiles)]);
    project.shows(&[(14, 14, GREEN), (15, 0, [255, 0, 255]), (0, 15, BLACK)]);
}

#[test]
fn tiles_flip_on_the_grid_and_off_it() {
    for x in [16, 20] {
        for (flips, right, down) in [(1, 15, 0), (2, 0, 15), (3, 15, 15)] {
            let tiles = json!({"gridTiles": [{"px": [x, 0], "src": [34, 0], "f": flips}]});
            spawned(&[(FLOOR, tiles)]).shows(&[(x + right, down, WHITE), (x, 0, BLUE)]);
        }
    }
}

#[test]
fn a_layer_has_an_offset_and_an_opacity_that_multiplies_the_alpha_of_its_tiles() {
    let tiles = [
        tile(0, 0, 0),
        json!({"px": [16, 0], "src": [0, 0], "f": 0, "a": 0.5}),
    ];
    let layer =
        json!({"gridTiles": tiles, "__opacity": 0.5, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": 5});
    spawned(&[(FLOOR, layer)]).shows(&[
        (2, 5, BLACK),
        (3, 4, BLACK),
        (3, 5, [128, 0, 0]),
        (19, 5, [64, 0, 0]),
    ]);
    spawned(&[(FLOOR, json!({"visible": false}))]).shows(&[(0, 0, BLACK), (8, 0, BLACK)]);
}

#[test]
fn the_first_layer_is_on_top() {
    spawned(&[(FLOOR, json!({"gridTiles": [tile(0, 48, 0)]}))]).shows(&[(0, 48, RED)]);
}

#[test]
fn a_parallax_layer_lags_from_the_middle_of_the_level_and_may_shrink() {
    // The view moves 8 right of the middle, and the layer 4 with it. Shrunk, x = 16 becomes 24.
    for (scaling, left, right, y) in [(false, 12, 27, 20), (true, 20, 27, 12)] {
        let def = json!({"parallaxFactorX": 0.5, "parallaxScaling": scaling});
        let mut project = spawned(&[
            ("/defs/layers/1", def),
            (FLOOR, json!({"gridTiles": [tile(16, 16, 0)]})),
        ]);
        project
            .ctx()
            .world
            .spawn((Transform::at(40.0, 32.0), Camera::default()));
        project.shows(&[
            (left - 1, y, BLACK),
            (left, y, RED),
            (right, y, RED),
            (right + 1, y, BLACK),
        ]);
    }
}

#[test]
fn an_aseprite_file_is_a_tileset() {
    spawned(&[("/defs/tilesets/0", json!({"relPath": "tiles.aseprite"}))])
        .shows(&[(7, 0, RED), (8, 0, GREEN)]);
}

#[test]
fn a_background_image_is_cropped_and_scaled_or_repeated_behind_the_layers() {
    let place = json!({"cropRect": [34, 0, 16, 16], "scale": [2, 3], "topLeftPx": [20, 10]});
    let mut project = spawned(&[(
        "/levels/0",
        json!({"bgRelPath": "tiles.png", "__bgPos": place}),
    )]);
    project.shows(&[
        (20, 10, GREEN),
        (27, 21, WHITE),
        (28, 21, BLUE),
        (51, 57, BLUE),
        (52, 57, BLACK),
    ]);
    let repeated = json!({"bgRelPath": "tiles.png", "bgPos": "Repeat", "pxHei": 40});
    spawned(&[("/levels/0", repeated)]).shows(&[(34, 32, WHITE), (50, 39, RED), (50, 40, BLACK)]);
}

#[test]
fn an_entity_shows_its_tile_as_its_definition_says() {
    // Its box is 16x32 from (32, 32).
    for (mode, pixels) in [
        ("Stretch", [(32, 39, WHITE), (32, 40, BLUE), (47, 63, BLUE)]),
        (
            "FitInside",
            [(32, 47, BLACK), (32, 48, WHITE), (32, 52, BLUE)],
        ),
        (
            "FullSizeCropped",
            [(32, 47, BLACK), (32, 48, WHITE), (32, 52, BLUE)],
        ),
        (
            "FullSizeUncropped",
            [(32, 47, BLACK), (32, 48, WHITE), (32, 52, BLUE)],
        ),
        ("Cover", [(32, 32, BLUE), (31, 32, BLACK), (47, 63, BLUE)]),
        ("Repeat", [(32, 32, WHITE), (32, 36, BLUE), (32, 48, WHITE)]),
        (
            "NineSlice",
            [(32, 35, WHITE), (32, 36, BLUE), (32, 48, BLUE)],
        ),
    ] {
        let def = json!({"tileRenderMode": mode, "nineSliceBorders": [4, 4, 4, 4]});
        let tile = json!({"__tile": {"tilesetUid": 10, "x": 34, "y": 0, "w": 16, "h": 16}});
        spawned(&[("/defs/entities/0", def), (DOOR, tile)]).shows(&pixels);
    }
}
