//! What an Aseprite file looks like, and what it carries besides pixels.

use super::{Stage, builder::*};
use crate::support::{BLUE, GREEN, RED, bounds};
use njin::{animation::Animator, prelude::*};

const WHITE: [u8; 4] = [255; 4];

#[test]
fn an_aseprite_file_as_a_texture_is_its_first_frame() -> Result {
    let file = File::rgba(2, 1)
        .frame(100, &[LAYER.chunk(), on(0).row(&[RED; 2])])
        .frame(100, &[on(0).row(&[GREEN; 2])]);
    let mut stage = Stage::new();
    stage.write("héro 1.ASE", file.bytes());
    let ctx = stage.game.context();
    let texture = ctx.assets.texture("héro 1.ASE")?;
    ctx.world.spawn(Sprite::new(texture).origin(Vec2::ZERO));
    stage.run(150);
    assert_eq!(bounds(&mut stage.game, RED), Some([0, 0, 2, 1]));
    Ok(())
}

#[test]
fn cels_are_cut_at_the_edges_of_the_canvas() {
    let left = Cel { x: -1, ..on(0) }.row(&[RED, GREEN]);
    let right = Cel { x: 2, ..on(1) }.row(&[BLUE, RED]);
    let file = File::rgba(3, 1).frame(100, &[LAYER.chunk(), LAYER.chunk(), left, right]);
    assert_eq!(file.pixels(), [GREEN, CLEAR, BLUE]);
}

#[test]
fn greyscale_pixels_keep_their_alpha() {
    let file = File {
        bits: 16,
        ..File::rgba(2, 1)
    };
    let file = file.frame(
        100,
        &[LAYER.chunk(), on(0).picture([2, 1], &[10, 255, 200, 64])],
    );
    assert_eq!(file.pixels(), [[10, 10, 10, 255], [200, 200, 200, 64]]);
}

fn indexed(layer: Layer, palette: Vec<u8>) -> File {
    let file = File {
        bits: 8,
        clear_index: 1,
        ..File::rgba(2, 1)
    };
    file.frame(
        100,
        &[palette, layer.chunk(), on(0).picture([2, 1], &[0, 1])],
    )
}

#[test]
fn the_transparent_index_is_a_colour_only_on_a_background_layer() {
    let background = Layer {
        flags: 1 | 8,
        ..LAYER
    };
    assert_eq!(
        indexed(LAYER, palette(2, 0, &[RED, BLUE])).pixels(),
        [RED, CLEAR]
    );
    assert_eq!(
        indexed(background, palette(2, 0, &[RED, BLUE])).pixels(),
        [RED, BLUE]
    );
}

#[test]
fn old_six_bit_and_oversized_palettes_are_read() {
    let old = |kind, red| chunk(kind, &[&[1, 0, 0, 1, red, 0, 0]]);
    for palette in [old(0x04, 255), old(0x11, 63), palette(300, 0, &[RED; 300])] {
        assert_eq!(indexed(LAYER, palette).pixels(), [RED, CLEAR]);
    }
}

#[test]
fn a_linked_cel_is_drawn_with_its_own_frames_palette() -> Result {
    let file = indexed(LAYER, palette(2, 0, &[RED, BLUE])).frame(
        100,
        &[palette(2, 0, &[GREEN]), Cel { x: 1, ..on(0) }.link(0)],
    );
    let mut stage = Stage::new();
    let sheet = stage.load("a.ase", file.bytes())?;
    let entity = stage.spawn(Animator::new(&sheet));
    stage.with(entity, |_, sprite| sprite.origin = Vec2::ZERO);
    stage.run(99);
    assert_eq!(bounds(&mut stage.game, RED), Some([20, 20, 1, 1]));
    stage.run(1);
    assert_eq!(bounds(&mut stage.game, GREEN), Some([21, 20, 1, 1]));

    stage.game.context().assets.unload("a.ase");
    stage.run(1);
    assert_eq!(
        bounds(&mut stage.game, GREEN),
        None,
        "unloading frees the frames"
    );
    Ok(())
}

#[test]
fn layer_and_cel_opacity_multiply() {
    let layer = Layer {
        opacity: 153,
        ..LAYER
    };
    let chunks = [
        layer.chunk(),
        Cel {
            opacity: 85,
            ..on(0)
        }
        .row(&[RED]),
    ];
    let file = File::rgba(1, 1).frame(100, &chunks);
    // Three fifths of a third.
    assert_eq!(file.pixels(), [[255, 0, 0, 51]]);
    // Old files have no layer opacity.
    assert_eq!(File { flags: 0, ..file }.pixels(), [[255, 0, 0, 85]]);
}

#[test]
fn hidden_and_reference_layers_and_those_in_hidden_groups_are_not_drawn() {
    let layers = [
        Layer { flags: 0, ..LAYER },
        Layer {
            flags: 1 | 64,
            ..LAYER
        },
        Layer { flags: 0, ..GROUP },
        Layer { depth: 1, ..GROUP },
        Layer { depth: 2, ..LAYER },
        GROUP,
        // Editable, locked and preferring links: none of them hides it.
        Layer {
            flags: 1 | 2 | 4 | 16 | 32,
            ..CHILD
        },
    ];
    let mut chunks = layers.map(Layer::chunk).to_vec();
    chunks.extend([0, 1, 4].map(|layer| on(layer).row(&[RED; 2])));
    chunks.push(on(6).row(&[GREEN]));
    assert_eq!(
        File::rgba(2, 1).frame(100, &chunks).pixels(),
        [GREEN, CLEAR]
    );
}

#[test]
fn a_groups_opacity_and_blend_mode_apply_to_its_flattened_layers() {
    let file = |flags, group: Layer| {
        let mut chunks = [LAYER, group, CHILD, CHILD].map(Layer::chunk).to_vec();
        chunks.extend([
            on(0).row(&[BLUE; 2]),
            on(2).row(&[RED; 2]),
            on(3).row(&[GREEN]),
        ]);
        File {
            flags,
            ..File::rgba(2, 1)
        }
        .frame(100, &chunks)
        .pixels()
    };
    let faint = Layer {
        opacity: 51,
        ..GROUP
    };
    // No red shows through the green.
    assert_eq!(file(3, faint), [[0, 51, 204, 255], [51, 0, 204, 255]]);
    let addition = Layer { blend: 16, ..GROUP };
    assert_eq!(file(3, addition), [[0, 255, 255, 255], [255, 0, 255, 255]]);
    assert_eq!(
        file(1, faint),
        [GREEN, RED],
        "without the header's flag, groups only organise"
    );
}

#[test]
fn a_z_index_moves_a_cel_by_that_many_layers() {
    let top = |[red, green, blue]: [i16; 3]| {
        let mut chunks = vec![LAYER.chunk(); 3];
        for (layer, z, color) in [(0, red, RED), (1, green, GREEN), (2, blue, BLUE)] {
            chunks.push(Cel { z, ..on(layer) }.row(&[color]));
        }
        File::rgba(1, 1).frame(100, &chunks).pixels()[0]
    };
    assert_eq!(top([1, 0, 0]), BLUE);
    assert_eq!(top([2, 0, 0]), RED);
    assert_eq!(top([0, 0, -1]), GREEN);
}

#[test]
fn tiles_flip_diagonally_then_in_x_and_y() {
    let [a, b, c, d] = [RED, GREEN, BLUE, WHITE];
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    for (cell, expected) in [
        (1, [a, b, c, d]),
        (1 | x, [b, a, d, c]),
        (1 | y, [c, d, a, b]),
        (1 | x | y, [d, c, b, a]),
        (1 | diagonal, [a, c, b, d]),
        (1 | diagonal | x, [c, a, d, b]),
        (1 | diagonal | y, [b, d, a, c]),
        (1 | diagonal | x | y, [d, b, c, a]),
        (0, [CLEAR; 4]),
        (2, [CLEAR; 4]),
    ] {
        let cel = Cel { x: -2, ..on(0) }.tiles(&[1, cell]);
        let file = File::rgba(2, 2).frame(100, &[tileset([a, b, c, d]), TILEMAP.chunk(), cel]);
        assert_eq!(file.pixels(), expected, "{cell:#x}");
    }
}

#[test]
fn tags_play_in_all_four_directions_and_repeat_as_in_aseprite() -> Result {
    let tags = tags(&[
        ("forward", 1, 3, 0, 0),
        ("reverse", 1, 3, 1, 0),
        ("ping-pong", 0, 3, 2, 0),
        ("pong-ping", 0, 3, 3, 0),
        ("still", 5, 5, 2, 0),
        ("twice", 0, 2, 0, 2),
        ("there", 0, 2, 2, 1),
        ("thrice", 0, 2, 3, 3),
    ]);
    let file = (0..5).fold(File::rgba(1, 1).frame(100, &[tags]), |file, _| {
        file.frame(100, &[])
    });
    let mut stage = Stage::new();
    let sheet = stage.load("a.aseprite", file.bytes())?;
    for (clip, expected) in [
        ("forward", "1 2 3 1 2 3 1 2"),
        ("reverse", "3 2 1 3 2 1 3 2"),
        ("ping-pong", "0 1 2 3 2 1 0 1"),
        ("pong-ping", "3 2 1 0 1 2 3 2"),
        ("still", "5 5 5 5 5 5 5 5"),
        ("twice", "0 1 2 0 1 2 end:twice"),
        ("there", "0 1 2 end:there"),
        ("thrice", "2 1 0 1 2 1 0 end:thrice"),
    ] {
        assert_eq!(stage.play(&sheet, clip, 750), expected);
    }
    Ok(())
}

#[test]
fn each_frame_lasts_as_long_as_the_file_says() -> Result {
    let mut stage = Stage::new();
    let sheet = stage.load(
        "a.ase",
        File::rgba(1, 1).frame(30, &[]).frame(200, &[]).bytes(),
    )?;
    stage.spawn(Animator::new(&sheet));
    assert_eq!(
        [29, 1, 199, 1].map(|time| stage.run(time)),
        ["0", "1", "", "0"]
    );
    Ok(())
}

#[test]
fn a_slice_holds_from_each_of_its_keys_until_the_next() -> Result {
    let keys = [
        [1, 2, 3, 4, 5, 1, 1, 2, 3, 6, 7],
        [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    let file = File::rgba(8, 8).frame(100, &[slice("hit", &keys), user_text("sharp")]);
    let file = (0..3).fold(file, |file, _| file.frame(100, &[]));
    let sheet = Stage::new().load("a.ase", file.bytes())?;
    assert!(sheet.slice_names().eq(["hit"]));
    assert_eq!(
        [0, 1, 2, 3].map(|frame| sheet.slice("hit", frame).is_some()),
        [false, true, true, false]
    );
    let hit = sheet.slice("hit", 2).unwrap();
    assert_eq!(hit.bounds, Rect::new(2.0, 3.0, 4.0, 5.0));
    assert_eq!(hit.center, Some(Rect::new(1.0, 1.0, 2.0, 3.0)));
    assert_eq!((hit.pivot, hit.text), (Some(vec2(6.0, 7.0)), "sharp"));
    Ok(())
}
