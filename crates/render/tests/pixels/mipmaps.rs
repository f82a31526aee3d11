//! Smooth textures drawn smaller than they are.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, UVec2, Vec2, uvec2, vec2};
use njin_render::{Filter, Image, Sprite, Texture, TextureOptions};

fn smooth() -> TextureOptions {
    TextureOptions::new().filter(Filter::Linear)
}

/// White on one texel in four, so that no read of the full picture gives the mean by luck.
fn dots(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| match x % 4 < 2 && y % 4 < 2 {
        true => Color::WHITE,
        false => Color::BLACK,
    })
}

const MEAN: Pixel = [64, 64, 64, 255];

fn shrunk(stage: &mut Stage, sprite: Sprite, scale: f32) -> Image {
    let at = Transform::IDENTITY.scale(Vec2::splat(scale));
    stage.sprite(sprite.origin(Vec2::ZERO), at);
    stage.shot()
}

#[track_caller]
fn assert_square(image: &Image, side: u32, expected: Pixel) {
    for (x, y, pixel) in places(image).filter(|(x, y, _)| *x < side && *y < side) {
        assert!(is_near(pixel, expected), "({x}, {y}): {pixel:?}");
    }
}

#[test]
fn a_fine_pattern_is_its_mean_wherever_it_lies_in_the_atlas_alone_or_repeating() {
    on_each_backend(|stage| {
        for (width, repeat) in [(256, false), (1100, false), (256, true)] {
            let texture = stage.texture_with(dots(width, 256), smooth().repeat(repeat));
            for (step, scale) in (0..8).zip([0.23, 0.11, 0.05, 0.02].into_iter().cycle()) {
                let at = Transform::from(MIDDLE + step as f32 * 0.13).scale(Vec2::splat(scale));
                stage.sprite(texture, at.rotation(step as f32 * 0.2));
                assert_near(stage.shot().pixel(32, 32), MEAN);
            }
        }
    });
}

#[test]
fn a_games_shader_and_a_sheets_cell_get_the_mean_too() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.texture_with(dots(256, 256), smooth()));
        let code = "fn shade(pixel: Pixel) -> vec4f {
            if pixel.uv.x < 0.5 { return sample(pixel.uv); }
            return pixel.color;
        }";
        let shader = stage.graphics.add_shader("own.wgsl", code).unwrap();
        assert_square(&shrunk(stage, sprite.shader(shader), 0.11), 28, MEAN);
        let cell = sprite.source(Rect::new(13.0, 7.0, 150.0, 150.0));
        assert_square(&shrunk(stage, cell, 0.11), 16, MEAN);
    });
}

#[test]
fn neither_an_atlas_neighbour_nor_another_cell_bleeds_in() {
    on_each_backend(|stage| {
        let filled = |side, color| stage.texture_with(Image::filled(side, side, color), smooth());
        let colors = [Color::RED, Color::GREEN, Color::RED];
        let greens =
            [5, 37, 64, 101].map(|side| (colors.map(|color| filled(side, color))[1], side));
        let mut sprites = greens
            .map(|(green, side)| (Sprite::new(green), side as f32))
            .to_vec();
        for (start, side) in [(32, 32), (21, 45), (3, 6), (7, 1)] {
            let inside = |n| (start..start + side).contains(&n);
            let sheet = Image::from_fn(99, 99, |x, y| colors[usize::from(inside(x) && inside(y))]);
            let cell = Rect::at(Vec2::splat(start as f32), Vec2::splat(side as f32));
            let sheet = stage.texture_with(sheet, smooth());
            sprites.push((Sprite::new(sheet).source(cell), side as f32));
        }
        for (sprite, side) in sprites {
            for scale in [0.7, 0.4, 0.26, 0.1, 0.04, 0.01] {
                // In a corner of a pixel's centre, so that each of its edges is read.
                for origin in [0.02, 0.98] {
                    let at = Transform::at(32.5, 32.5).scale(Vec2::splat(scale));
                    stage.sprite(sprite.origin(Vec2::splat(origin)), at);
                }
                let image = stage.shot();
                assert_eq!(count(&image, GREEN) + count(&image, BLACK), 64 * 64);
                assert!(side * scale < 1.0 || count(&image, GREEN) > 0);
            }
        }
    });
}

#[test]
fn the_colour_of_clear_texels_does_not_show() {
    on_each_backend(|stage| {
        let image = Image::from_fn(64, 64, |x, _| match x % 8 < 4 {
            true => Color::GREEN,
            false => Color::RED.alpha(0.0),
        });
        let sprite = Sprite::new(stage.texture_with(image, smooth()));
        stage.set_background(Color::BLUE);
        assert_square(&shrunk(stage, sprite, 0.125), 8, [0, 128, 127, 255]);
    });
}

#[test]
fn the_last_column_of_an_odd_picture_still_shows() {
    on_each_backend(|stage| {
        let image = Image::from_fn(
            63,
            63,
            |x, _| if x < 56 { Color::RED } else { Color::GREEN },
        );
        let sprite = Sprite::new(stage.texture_with(image, smooth()));
        let image = shrunk(stage, sprite, 0.125);
        assert_picture(&image, 5, 3, "RRG.");
    });
}

#[test]
fn a_sprite_that_is_squeezed_one_way_stays_crisp_the_other() {
    on_each_backend(|stage| {
        let image = Image::from_fn(64, 4, |x, y| match x % 4 < 1 && y % 2 == 0 {
            true => Color::WHITE,
            false => Color::BLACK,
        });
        let sprite = Sprite::new(stage.texture_with(image, smooth())).origin(Vec2::ZERO);
        stage.sprite(sprite, Transform::IDENTITY.scale(vec2(0.25, 1.0)));
        let image = stage.shot();
        assert_near(image.pixel(5, 2), MEAN);
        assert_eq!(image.pixel(5, 1), BLACK);
    });
}

#[test]
fn updates_replacements_and_a_new_filter_reach_every_level() {
    on_each_backend(|stage| {
        for (width, repeat) in [(200, false), (1030, false), (200, true)] {
            let options = smooth().repeat(repeat);
            let picture = |stage: &mut Stage, texture: Texture| {
                [0.3, 0.06, 0.03].map(|scale| shrunk(stage, Sprite::new(texture), scale))
            };
            let changing = stage.texture(dots(width, 131));
            let rough = picture(stage, changing);
            (stage.graphics.set_texture_options(changing, options)).unwrap();
            let fresh = stage.texture_with(dots(width, 131), options);
            assert_ne!(picture(stage, changing), rough);
            assert_eq!(picture(stage, changing), picture(stage, fresh));

            let (at, size) = (uvec2(45, 70), uvec2(37, 61));
            let patch = Image::filled(size.x, size.y, Color::RED);
            stage.graphics.update_texture(changing, at, &patch).unwrap();
            let mut patched = dots(width, 131);
            for (x, y, _) in places(&patch) {
                patched.set_pixel(at.x + x, at.y + y, Color::RED);
            }
            stage.graphics.replace_texture(fresh, patched).unwrap();
            for (updated, replaced) in picture(stage, changing).iter().zip(picture(stage, fresh)) {
                assert_alike(updated, &replaced);
            }

            let reloaded = stage.texture(Image::filled(90, 90, Color::BLUE));
            stage.graphics.move_texture(reloaded, changing).unwrap();
            assert_square(&shrunk(stage, Sprite::new(changing), 0.1), 9, BLUE);
        }
    });
}

#[test]
fn a_small_update_uploads_only_its_own_block_of_each_level() {
    on_each_backend(|stage| {
        let texture = stage.texture_with(dots(512, 512), smooth());
        let uploaded = |stage: &mut Stage| {
            shrunk(stage, Sprite::new(texture), 0.1);
            stage.stats().bytes_uploaded
        };
        uploaded(stage);
        let steady = uploaded(stage);
        let at = UVec2::splat(100);
        stage
            .graphics
            .update_texture(texture, at, &art("R"))
            .unwrap();
        assert_eq!(uploaded(stage) - steady, 4 * (1 + 256 + 64 + 16 + 4 + 1));
    });
}

#[test]
fn full_size_and_unsmoothed_sprites_read_only_the_picture_and_all_share_a_draw_call() {
    on_each_backend(|stage| {
        let smoothed = Sprite::new(stage.texture_with(dots(64, 64), smooth()));
        let rough = Sprite::new(stage.texture(dots(64, 64)));
        assert_eq!(shrunk(stage, smoothed, 1.0), dots(64, 64));
        assert_eq!(soft_pixels(&shrunk(stage, rough, 0.11)), 0);
        stage.sprite(rough, MIDDLE);
        shrunk(stage, smoothed, 0.1);
        assert_eq!(stage.stats().batches, 1);
    });
}
