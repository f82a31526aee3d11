//! COLRv1 glyphs. The sample font's glyph 2 is a square of 700 units in an em of 1000, and the
//! tests give its gem other paints.

use crate::stage::*;
use njin_core::{Rect, Vec2};
use njin_render::{Backend, Image};

const SAMPLE: &[u8] = include_bytes!("fonts/colr_v1.ttf");
const ONE: i16 = 1 << 14;
/// Indices of the palette that `gem` gives the font.
const REDS: i16 = 0;
const BLUES: i16 = 1;

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// A paint table whose first field is the offset of `child`.
fn paint(format: u8, fields: &[i16], child: Vec<u8>) -> Vec<u8> {
    let head = vec![format, 0, 0, 4 + 2 * fields.len() as u8];
    [head, words(fields), child].concat()
}

fn solid(color: i16, alpha: i16) -> Vec<u8> {
    [vec![2], words(&[color, alpha])].concat()
}

fn square(fill: Vec<u8>) -> Vec<u8> {
    paint(10, &[2], fill)
}

/// From red to blue. `extend` is 0 to pad, 1 to repeat and 2 to reflect.
fn gradient(format: u8, fields: &[i16], extend: u8) -> Vec<u8> {
    let line = [vec![extend], words(&[2, 0, REDS, ONE, ONE, BLUES, ONE])];
    square(paint(format, fields, line.concat()))
}

fn composite(source: Vec<u8>, mode: u8, backdrop: Vec<u8>) -> Vec<u8> {
    let head = vec![32, 0, 0, 8, mode, 0, 0, 8 + source.len() as u8];
    [head, source, backdrop].concat()
}

/// The sample with another paint for its gem.
fn gem(paint: Vec<u8>) -> Vec<u8> {
    let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    let colr = [header, words(&[0, 1, 1, 0, 10]), paint].concat();
    let blue_green_red_alpha = vec![0, 0, 255, 255, 255, 0, 0, 255];
    let cpal = [words(&[0, 2, 1, 2, 0, 14, 0]), blue_green_red_alpha].concat();
    let mut font = SAMPLE.to_vec();
    for (tag, table) in [(b"COLR", colr), (b"CPAL", cpal)] {
        let record = font.windows(4).position(|found| found == tag).unwrap();
        let place = [font.len(), table.len()].map(|number| (number as u32).to_be_bytes());
        font[record + 8..record + 16].copy_from_slice(place.as_flattened());
        font.extend(table);
    }
    font
}

/// At size 50, so that 20 units are a pixel and the square is `SQUARE`.
fn draw(stage: &mut Stage, font: Vec<u8>) -> Image {
    let font = stage.graphics.add_font(font).unwrap();
    let call = stage.text("\u{1f48e}", Vec2::ZERO);
    call.font(font).size(50.0).line_height(1.0);
    let image = stage.shot();
    stage.graphics.remove_font(font);
    image
}

const SQUARE: Rect = Rect::new(0.0, 5.0, 35.0, 35.0);

/// Checks how far along the gradient each pixel is.
#[track_caller]
fn assert_along(image: &Image, expected: &[(u32, u32, f32)]) {
    for &(x, y, along) in expected {
        let [red, green, blue, _] = image.pixel(x, y).map(f32::from);
        assert_within(blue / 255.0, along, 0.02);
        assert_within(red + green + blue, 255.0, 2.0);
    }
}

#[test]
fn a_colr_v1_glyph_is_drawn_in_its_own_colour() {
    on_each_backend(|stage| {
        let image = draw(stage, SAMPLE.into());
        assert_eq!((ink(&image), count(&image, RED)), (SQUARE, 35 * 35));
        let faint = draw(stage, gem(square(solid(BLUES, ONE / 2))));
        assert_near(faint.pixel(9, 9), [0, 0, 128, 255]);
        let foreground = draw(stage, gem(square(solid(-1, ONE))));
        assert_eq!(foreground.pixel(9, 9), WHITE);
    });
}

#[test]
fn gradients_run_along_a_line_out_from_a_circle_and_round_a_point() {
    let stage = &mut Stage::new(Backend::Native);
    for (extend, beyond) in [(0, 1.0), (1, 0.25), (2, 0.75)] {
        let linear = draw(stage, gem(gradient(4, &[0, 0, 200, 0, 0, 200], extend)));
        assert_along(&linear, &[(2, 9, 0.25), (7, 30, 0.75), (12, 9, beyond)]);
    }
    let radial = gradient(6, &[350, 350, 100, 350, 350, 300], 0);
    let expected = [(17, 22, 0.0), (27, 22, 0.5), (17, 12, 0.5), (0, 5, 1.0)];
    assert_along(&draw(stage, gem(radial)), &expected);
    // Anticlockwise from the right, through three quarters of a turn.
    let sweep = gradient(8, &[350, 350, -ONE, ONE / 2], 0);
    let expected = [(17, 8, 0.333), (3, 22, 0.667), (30, 35, 1.0)];
    assert_along(&draw(stage, gem(sweep)), &expected);
}

#[test]
fn transforms_move_shapes_and_their_gradients() {
    let stage = &mut Stage::new(Backend::Native);
    let linear = gradient(4, &[0, 0, 400, 0, 0, 400], 0);
    let halved = paint(16, &[ONE / 4 * 3, ONE / 2], linear);
    let image = draw(stage, gem(paint(14, &[200, -110], halved)));
    assert_eq!(ink(&image), Rect::new(10.0, 28.0, 27.0, 18.0));
    assert_along(&image, &[(17, 35, 0.5)]);
}

#[test]
fn composites_combine_two_paints() {
    let stage = &mut Stage::new(Backend::Native);
    const MAGENTA: Pixel = [255, 0, 255, 255];
    // Source over, source in, destination out, and screen.
    for (mode, expected) in [
        (3, [RED, BLUE, BLUE]),
        (5, [BLACK, BLUE, BLACK]),
        (8, [RED, BLACK, BLACK]),
        (13, [RED, MAGENTA, BLUE]),
    ] {
        let source = paint(14, &[400, 0], square(solid(BLUES, ONE)));
        let font = gem(composite(source, mode, square(solid(REDS, ONE))));
        let image = draw(stage, font);
        assert_eq!([9, 27, 45].map(|x| image.pixel(x, 20)), expected, "{mode}");
    }
}

#[test]
fn a_damaged_paint_is_drawn_without_harm() {
    let stage = &mut Stage::new(Backend::Native);
    let radial = paint(16, &[ONE, ONE], gradient(6, &[9, 9, 0, 350, 350, 300], 2));
    let whole = composite(radial, 23, gradient(8, &[350, 350, 0, ONE], 1));
    let mut drawn = 0;
    for (index, damage) in (0..whole.len()).flat_map(|index| [(index, 0), (index, 0x7f)]) {
        let mut damaged = whole.clone();
        damaged[index] = damage;
        drawn += usize::from(count(&draw(stage, gem(damaged)), BLACK) < 64 * 64);
    }
    assert!(drawn > 0);
}
