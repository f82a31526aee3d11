//! Blend modes. The expected colours come from Aseprite's integer formulas, worked apart from the
//! engine's, so they may be one off.

use super::builder::*;

const UNDER: [[u8; 4]; 3] = [[200, 100, 40, 255], [0, 255, 30, 255], CLEAR];
const OVER: [[u8; 4]; 3] = [[90, 180, 160, 255], [255, 0, 70, 255], [1, 2, 3, 100]];

/// In the order of their numbers in a file, with the first two results.
const MODES: [(&str, [u8; 3], [u8; 3]); 19] = [
    ("normal", [90, 180, 160], [255, 0, 70]),
    ("multiply", [71, 71, 25], [0, 0, 8]),
    ("screen", [219, 209, 175], [255, 255, 92]),
    ("overlay", [184, 141, 50], [0, 255, 16]),
    ("darken", [90, 100, 40], [0, 0, 30]),
    ("lighten", [200, 180, 160], [255, 255, 70]),
    ("dodge", [255, 255, 107], [0, 255, 41]),
    ("burn", [99, 35, 0], [0, 255, 0]),
    ("hard light", [141, 164, 95], [255, 0, 16]),
    ("soft light", [187, 125, 55], [0, 255, 18]),
    ("difference", [110, 80, 120], [255, 255, 40]),
    ("exclusion", [148, 138, 150], [255, 255, 84]),
    ("hue", [15, 175, 140], [255, 104, 145]),
    ("saturation", [166, 110, 76], [0, 255, 30]),
    ("colour", [63, 153, 133], [255, 104, 145]),
    ("luminosity", [227, 127, 67], [0, 140, 16]),
    ("addition", [255, 255, 200], [255, 255, 100]),
    ("subtract", [110, 0, 0], [0, 255, 0]),
    ("divide", [255, 142, 64], [0, 255, 109]),
];

fn blended(blend: u16, under: &[[u8; 4]], over: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let top = Layer { blend, ..LAYER };
    let chunks = [
        LAYER.chunk(),
        top.chunk(),
        on(0).row(under),
        on(1).row(over),
    ];
    File::rgba(under.len() as u16, 1)
        .frame(100, &chunks)
        .pixels()
}

#[test]
fn every_blend_mode_gives_aseprites_colours_and_is_normal_over_nothing() {
    for (number, (name, first, second)) in (0..).zip(MODES) {
        let pixels = blended(number, &UNDER, &OVER);
        for (pixel, expected) in pixels.iter().zip([first, second]) {
            let near = (0..3).all(|channel| pixel[channel].abs_diff(expected[channel]) <= 1);
            assert!(
                near && pixel[3] == 255,
                "{name}: {pixel:?} is not {expected:?}"
            );
        }
        assert_eq!(pixels[2], OVER[2], "{name}");
    }
}

#[test]
fn a_blend_mode_fades_to_normal_on_a_translucent_backdrop() {
    // White times black, with alphas 0.6 over 0.4, which make 0.76. Normal gives 255 × 0.6 / 0.76
    // = 201.3 and multiply gives 0. Aseprite moves from one to the other by 0.4, then by 0.4 × 0.6.
    let pixels = blended(1, &[[0, 0, 0, 102]], &[[255, 255, 255, 153]]);
    assert_eq!(pixels, [[92, 92, 92, 194]]);
}
