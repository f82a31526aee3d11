//! Design sizes and virtual sizes under each scaling.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, uvec2, vec2};
use njin_render::{Camera, Image, Scaling, Screen, Space, Sprite};
use proptest::prelude::*;

const SCALINGS: [Scaling; 3] = [Scaling::Whole, Scaling::Fit, Scaling::Expand];

fn designed(width: u32, height: u32) -> Screen {
    Screen::new(width, height).with_design_size(Some(uvec2(40, 20)))
}

fn pixelated(width: u32, height: u32) -> Screen {
    Screen::new(width, height).with_virtual_size(Some(uvec2(40, 20)))
}

/// The width of each white stripe along a row, counting partly covered pixels in part.
fn stripe_widths(image: &Image, y: u32) -> Vec<f32> {
    let row: Vec<_> = (0..image.width()).map(|x| image.pixel(x, y)[0]).collect();
    let stripes = row.split(|red| *red == 0).filter(|run| !run.is_empty());
    let width = |run: &[u8]| run.iter().map(|red| f32::from(*red) / 255.0).sum();
    stripes.map(width).collect()
}

/// Eight white stripes, one texel wide and two apart.
fn stripes(stage: &Stage) -> Sprite {
    let image = Image::from_fn(24, 8, |x, _| match x % 3 {
        1 => Color::WHITE,
        _ => Color::BLACK,
    });
    Sprite::new(stage.texture(image)).origin(Vec2::ZERO)
}

#[track_caller]
fn assert_even(image: &Image, y: u32, scale: f32) {
    let widths = stripe_widths(image, y);
    assert_eq!(widths.len(), 8);
    for width in widths {
        assert_within(width, scale, 0.05);
    }
    let soft = (0..image.width()).filter(|x| ![BLACK, WHITE].contains(&image.pixel(*x, y)));
    assert!(soft.count() <= 16, "more than one soft pixel to an edge");
}

#[test]
fn each_scaling_gives_its_picture_and_extent() {
    on_each_backend(|stage| {
        stage.set_background(Color::BLUE);
        for screen in [designed(100, 80), pixelated(100, 80)] {
            for (scaling, picture, size) in [
                (
                    Scaling::Whole,
                    Rect::new(10.0, 20.0, 80.0, 40.0),
                    (40.0, 20.0),
                ),
                (
                    Scaling::Fit,
                    Rect::new(0.0, 15.0, 100.0, 50.0),
                    (40.0, 20.0),
                ),
                (
                    Scaling::Expand,
                    Rect::new(0.0, 0.0, 100.0, 80.0),
                    (40.0, 32.0),
                ),
            ] {
                let screen = screen.with_scale_factor(1.75).with_scaling(scaling);
                assert_eq!((screen.picture(), screen.size()), (picture, size.into()));
                stage.set_screen(screen);
                // It reaches past the screen, and must not show on the bars.
                stage.rect(Rect::new(-9.0, -9.0, 13.0, 11.0), Color::RED);
                let image = stage.shot();
                assert_eq!(ink(&image), picture, "{screen:?}");
                let red = Rect::at(picture.min(), vec2(4.0, 2.0) * picture.width / 40.0);
                assert_eq!(bounds(&image, |pixel| pixel == RED), red, "{screen:?}");
            }
        }
    });
}

#[test]
fn a_design_size_fits_and_a_virtual_size_is_whole_unless_told_and_the_last_size_wins() {
    assert_eq!(designed(1, 1).scaling(), Scaling::Fit);
    assert_eq!(pixelated(1, 1).scaling(), Scaling::Whole);
    let size = Some(uvec2(40, 20));
    assert_eq!(pixelated(9, 9).with_design_size(size), designed(9, 9));
    assert_eq!(designed(9, 9).with_virtual_size(size), pixelated(9, 9));
    assert_eq!(designed(9, 9).with_virtual_size(None), designed(9, 9));
    assert_eq!(designed(9, 9).unscaled(), Screen::new(9, 9));
}

#[test]
fn text_and_curves_under_a_design_size_are_those_drawn_at_the_windows_size() {
    on_each_backend(|stage| {
        let mut picture = |screen, scale: f32| {
            stage.set_screen(screen);
            stage.text("Ag", vec2(2.0, 2.0) * scale).size(10.0 * scale);
            stage.circle(vec2(22.0, 10.0) * scale, 4.0 * scale, Color::WHITE);
            let corners = [vec2(28.0, 2.0), vec2(38.0, 6.0), vec2(30.0, 18.0)];
            stage.polygon(&corners.map(|corner| corner * scale), Color::WHITE);
            stage.shot()
        };
        let scaled = picture(designed(140, 70), 1.0);
        assert!(count(&scaled, WHITE) > 1000);
        assert_alike(&scaled, &picture(Screen::new(140, 70), 3.5));
    });
}

#[test]
fn text_alone_is_exact_under_a_design_size_with_bars() {
    on_each_backend(|stage| {
        stage.set_screen(designed(140, 75));
        stage.text("Ag", vec2(2.0, 2.0)).size(10.0);
        let scaled = stage.shot();
        stage.resize(140, 75);
        stage.text("Ag", vec2(7.0, 9.0)).size(35.0);
        assert_eq!(scaled, stage.shot());
    });
}

#[test]
fn pixel_art_has_even_pixels_wherever_it_lies_under_fit_and_expand() {
    on_each_backend(|stage| {
        let sprite = stripes(stage);
        for scaling in [Scaling::Fit, Scaling::Expand] {
            for x in 0..5 {
                stage.set_screen(pixelated(103, 60).with_scaling(scaling));
                stage.sprite(sprite, vec2(x as f32, 4.0));
                assert_even(&stage.shot(), 22, 2.575);

                // A shape in the same draw call moves the sprite to the full shader.
                for with_shape in [false, true] {
                    stage.set_screen(designed(103, 60).with_scaling(scaling));
                    stage.sprite(sprite, vec2(x as f32 * 0.37, 4.0));
                    if with_shape {
                        stage.circle(vec2(30.0, 17.0), 1.0, Color::BLUE);
                    }
                    assert_even(&stage.shot(), 22, 2.575);
                }
            }
        }
    });
}

#[test]
fn at_a_whole_scale_and_in_a_games_shader_no_texel_is_blended() {
    on_each_backend(|stage| {
        let sprite = stripes(stage);
        let code = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }";
        let shader = stage.graphics.add_shader("own.wgsl", code).unwrap();
        for (screen, sprite) in [
            (pixelated(120, 70).with_scaling(Scaling::Fit), sprite),
            (designed(120, 70), sprite),
            (designed(103, 60), sprite.shader(shader)),
        ] {
            stage.set_screen(screen);
            stage.sprite(sprite, vec2(0.4, 4.0));
            let image = stage.shot();
            assert_eq!(
                (stripe_widths(&image, 22).len(), soft_pixels(&image)),
                (8, 0)
            );
        }
    });
}

#[test]
fn tiles_and_viewports_leave_no_gap_in_a_window_of_any_size() {
    on_each_backend(|stage| {
        stage.set_background(Color::RED);
        let tile =
            Sprite::new(stage.art("RRRR RGGR RGGR RRRR")).source(Rect::new(1.0, 1.0, 2.0, 2.0));
        let place =
            |n: usize| Transform::at((n % 12) as f32 * 2.0 - 11.0, (n / 12) as f32 * 2.0 - 11.0);
        let half = |left| Camera::default().viewport(Rect::new(left, 0.0, 0.5, 1.0));
        for (width, height) in [(101, 77), (103, 51), (57, 90), (33, 9), (2, 1), (200, 3)] {
            stage.set_screen(designed(width, height));
            let pixels = stage.screen().canvas_size().element_product() as usize;
            for filled in [false, true] {
                let camera = |left| match filled {
                    true => half(left).background(Color::GREEN),
                    false => half(left),
                };
                stage.set_cameras([0.0, 0.5].map(|left| (Transform::IDENTITY, camera(left))));
                stage.sprite_table(if filled { 0 } else { 144 }, |n| (place(n), &tile, 0));
                assert_eq!(count(&stage.shot(), GREEN), pixels, "{width}x{height}");
            }
            let screen = stage.screen().rect();
            stage.rect(screen, Color::BLUE).space(Space::Screen);
            let image = stage.shot();
            assert_eq!(count(&image, BLUE), pixels, "{width}x{height}");
            let seen = stage.views()[1].visible();
            assert!(seen.size().abs_diff_eq(vec2(20.0, 20.0), 1e-3), "{seen:?}");
        }
    });
}

#[test]
fn a_clip_is_in_screen_units_and_window_space_ignores_the_design_size() {
    on_each_backend(|stage| {
        stage.set_screen(designed(100, 80).with_scale_factor(2.0));
        stage
            .rect(ALL, Color::RED)
            .clip(Rect::new(4.0, 2.0, 8.0, 6.0));
        (stage.rect(Rect::new(1.0, 1.0, 3.0, 2.0), Color::GREEN)).space(Space::Window);
        let image = stage.shot();
        let [red, green] = [RED, GREEN].map(|color| bounds(&image, |pixel| pixel == color));
        assert_eq!(red, Rect::new(10.0, 20.0, 20.0, 15.0));
        assert_eq!(green, Rect::new(2.0, 2.0, 6.0, 4.0));
    });
}

proptest! {
    #[test]
    fn any_window_gives_a_screen_that_holds_the_size_and_fits(
        width in prop_oneof![0..4_u32, 0..4000_u32, 0..100_000_u32],
        height in prop_oneof![0..4_u32, 0..4000_u32, 0..100_000_u32],
        base in (1..3000_u32, 1..3000_u32),
        scaling in prop::sample::select(&SCALINGS[..]),
        is_virtual: bool,
    ) {
        let (plain, base) = (Screen::new(width, height), uvec2(base.0, base.1));
        let screen = match is_virtual {
            true => plain.with_virtual_size(Some(base)),
            false => plain.with_design_size(Some(base)),
        }
        .with_scaling(scaling);
        let (size, picture, window) = (screen.size(), screen.picture(), plain.size());
        let (base, scale) = (base.as_vec2(), picture.size() / size);
        prop_assert!((scale.x / scale.y - 1.0).abs() < 1e-5);
        prop_assert!(size.cmpge(base).all() && size.cmple(base * 8.0).all());
        prop_assert!(screen.canvas_size().min_element() > 0);
        let expands = scaling == Scaling::Expand && width.min(height) > 0;
        prop_assert!(expands || size == base);
        let overhang = if expands && is_virtual { scale.x } else { 0.0 };
        prop_assert!(picture.max().cmple(window + overhang + 0.02).all());
        let spare = window - picture.size();
        prop_assert!(scaling == Scaling::Whole || spare.min_element() < 0.02);
        let capped = size.cmpeq(base * 8.0).any() || size.max_element() == 8192.0;
        prop_assert!(!expands || capped || spare.max_element() < 0.02);
    }
}
