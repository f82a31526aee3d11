//! The blend modes that read what is under a drawing.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Blend, Camera, Image, Space};

const UNDER: Color = Color::rgb8(200, 100, 50);
const OVER: Color = Color::rgb8(100, 200, 250);
const DIFFERENCE: Pixel = [100, 100, 200, 255];

/// W3C's formula for one channel.
fn formula(blend: Blend, b: f32, s: f32) -> f32 {
    let screen = |b: f32, s: f32| b + s - b * s;
    match blend {
        Blend::Screen => screen(b, s),
        Blend::Exclusion => b + s - 2.0 * b * s,
        Blend::Overlay => formula(Blend::HardLight, s, b),
        Blend::Darken => b.min(s),
        Blend::Lighten => b.max(s),
        Blend::ColorDodge if b == 0.0 => 0.0,
        Blend::ColorDodge => (b / (1.0 - s)).min(1.0),
        Blend::ColorBurn if b == 1.0 => 1.0,
        Blend::ColorBurn => 1.0 - ((1.0 - b) / s).min(1.0),
        Blend::HardLight if s <= 0.5 => b * 2.0 * s,
        Blend::HardLight => screen(b, 2.0 * s - 1.0),
        Blend::SoftLight if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        Blend::SoftLight if b <= 0.25 => {
            b + (2.0 * s - 1.0) * (((16.0 * b - 12.0) * b + 4.0) * b - b)
        }
        Blend::SoftLight => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        Blend::Difference => (b - s).abs(),
        other => panic!("{other:?} has a test of its own"),
    }
}

#[test]
fn each_mode_follows_its_formula_from_black_to_white_and_fades_with_opacity() {
    use Blend::*;
    on_each_backend(|stage| {
        let gray = |step: u32| Color::rgb8(17 * step as u8, 17 * step as u8, 17 * step as u8);
        let under = stage.texture(Image::from_fn(32, 16, |x, _| gray(x % 16)));
        let over = stage.texture(Image::from_fn(16, 16, |_, y| gray(y)));
        let batch = stage
            .graphics
            .add_batch([(Transform::at(24.0, 8.0), over.into())]);
        for blend in [
            Screen, Exclusion, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference,
        ] {
            stage.sprite(under, vec2(16.0, 8.0));
            stage.sprite(over, vec2(8.0, 8.0)).blend(blend);
            stage
                .batch(batch, Vec2::ZERO)
                .color(Color::WHITE.alpha(0.6))
                .blend(blend);
            let image = stage.shot();
            for (x, y, found) in places(&image).filter(|&(x, y, _)| x < 32 && y < 16) {
                let (b, s) = ((x % 16) as f32 / 15.0, y as f32 / 15.0);
                let opacity = if x < 16 { 1.0 } else { 0.6 };
                let level = (255.0 * (b + (formula(blend, b, s) - b) * opacity)).round() as u8;
                assert!(
                    is_near(found, [level, level, level, 255]),
                    "{blend:?} at {x}, {y}: {found:?}, not {level}"
                );
            }
        }
    });
}

#[test]
fn a_drawing_is_unchanged_where_nothing_is_under_it() {
    on_each_backend(|stage| {
        stage.set_background(Color::TRANSPARENT);
        stage.rect(ALL, OVER).blend(Blend::Darken);
        assert_filled(&stage.shot(), OVER.to_rgba8());
    });
}

#[test]
fn it_reads_the_right_pixels_in_every_space_and_under_a_clip_and_a_shader() {
    on_each_backend(|stage| {
        let (target, corner) = (stage.target(64, 64), Rect::new(40.0, 4.0, 8.0, 8.0));
        let code = "fn shade(pixel: Pixel) -> vec4f { return pixel.color.bgra; }";
        let swap = stage.graphics.add_shader("swap.wgsl", code).unwrap();
        stage.set_cameras([(Transform::from(MIDDLE), Camera::default())]);
        for space in [
            Space::World,
            Space::Screen,
            Space::Window,
            Space::Target(target),
        ] {
            stage.sprite(target, MIDDLE);
            stage.rect(corner, UNDER).space(space);
            let drawing = stage.rect(ALL, Color::rgb8(250, 200, 100)).shader(swap);
            drawing
                .blend(Blend::Difference)
                .clip(corner.grown(2.0))
                .space(space);
            stage
                .rect(Rect::new(47.0, 11.0, 1.0, 1.0), Color::RED)
                .space(space);
            let image = stage.shot();
            assert_near(image.pixel(40, 4), DIFFERENCE);
            assert_near(image.pixel(39, 3), OVER.to_rgba8());
            assert_eq!([image.pixel(47, 11), image.pixel(0, 0)], [RED, BLACK]);
        }
    });
}

#[test]
fn layers_blend_in_turn_and_only_frames_that_read_cost_an_extra_call() {
    on_each_backend(|stage| {
        stage.set_background(UNDER);
        for layer in [0, 1] {
            stage.rect(ALL, OVER).blend(Blend::Difference).layer(layer);
        }
        assert_near(stage.shot().pixel(9, 9), [0, 100, 50, 255]);
        assert_eq!(stage.stats().batches, 3);
        stage.rect(ALL, OVER).blend(Blend::Screen);
        stage.shot();
        assert_eq!(stage.stats().batches, 1);
    });
}
