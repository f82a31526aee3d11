use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, uvec2, vec2};
use njin_render::{Camera, Filter, Image, RenderError, Sprite, Texture, TextureOptions};

fn corner(texture: Texture) -> Sprite {
    Sprite::new(texture).origin(Vec2::ZERO)
}

/// Far quicker than `Image::filled` in an unoptimised build.
fn large(width: u32, height: u32, pixel: Pixel) -> Image {
    Image::from_rgba(width, height, &pixel.repeat((width * height) as usize)).unwrap()
}

#[test]
fn three_thousand_separate_textures_share_one_draw_call() {
    on_each_backend(|stage| {
        let color = |n: u32| Color::rgb8(n as u8, (n / 256) as u8, 7);
        for n in 0..3000 {
            let texture = stage.texture(Image::filled(1 + n % 5, 1 + n % 3, color(n)));
            let sprite = corner(texture).source(Rect::new(0.0, 0.0, 1.0, 1.0));
            stage.sprite(sprite, vec2((n % 64) as f32, (n / 64) as f32));
        }
        let image = stage.shot();
        for n in 0..3000 {
            assert_eq!(
                image.pixel(n % 64, n / 64),
                [n as u8, (n / 256) as u8, 7, 255]
            );
        }
        assert_eq!(
            (stage.stats().batches, stage.graphics.usage().textures),
            (1, 3000)
        );
    });
}

#[test]
fn the_atlas_grows_past_one_page_and_unloading_shrinks_it() {
    on_each_backend(|stage| {
        let small = stage.art("Y");
        stage.shot();
        let textures = [RED, GREEN, BLUE, WHITE, RED].map(|p| stage.texture(large(1024, 1000, p)));
        let draw_all = |stage: &mut Stage| {
            for (x, texture) in (0..).zip(textures.into_iter().chain([small])) {
                stage.sprite(corner(texture), vec2(x as f32, 0.0));
            }
            stage.shot()
        };
        assert_picture(&draw_all(stage), 0, 0, "RGBWRY");
        assert_eq!(
            (stage.stats().batches, stage.graphics.usage().atlas_pages),
            (1, 2)
        );
        textures
            .iter()
            .for_each(|texture| stage.graphics.remove_texture(*texture));
        assert_picture(&draw_all(stage), 0, 0, ".....Y");
        assert_eq!(stage.graphics.usage().atlas_pages, 1);
    });
}

#[test]
fn unloading_frees_the_space_and_the_old_handle_stays_dead() {
    on_each_backend(|stage| {
        let mut dead = Vec::new();
        // Together these would fill two pages.
        for pixel in [RED, GREEN, BLUE].repeat(3) {
            let texture = stage.texture(large(700, 700, pixel));
            stage.sprite(texture, MIDDLE);
            dead.iter()
                .for_each(|dead| drop(stage.sprite(*dead, MIDDLE)));
            assert_eq!(stage.graphics.usage().atlas_pages, 1);
            assert_filled(&stage.shot(), pixel);
            assert_eq!(stage.stats().instances, 1);
            stage.graphics.remove_texture(texture);
            assert_eq!(stage.graphics.texture_size(texture), None);
            dead.push(texture);
        }
        assert_eq!(stage.graphics.usage().textures, 0);
    });
}

#[test]
fn an_image_too_large_for_the_atlas_draws_to_its_last_texel() {
    on_each_backend(|stage| {
        let mut image = large(3000, 3, GREEN);
        image.set_pixel(2999, 2, Color::RED);
        let texture = stage.texture(image);
        stage.sprite(corner(texture), vec2(-2997.0, 0.0));
        assert_picture(&stage.shot(), 0, 0, "GGG. GGG. GGR. ....");
    });
}

#[test]
fn a_repeating_texture_tiles_from_any_start() {
    on_each_backend(|stage| {
        let texture = stage.art("RGB YW.");
        let options = TextureOptions::new().repeat(true);
        stage
            .graphics
            .set_texture_options(texture, options)
            .unwrap();
        stage.sprite(
            corner(texture).source(Rect::new(-1.0, 3.0, 7.0, 3.0)),
            Vec2::ZERO,
        );
        assert_picture(&stage.shot(), 0, 0, ".YW.YW.. BRGBRGB. .YW.YW.. ........");
    });
}

#[test]
fn linear_filtering_blends_between_texel_centres() {
    on_each_backend(|stage| {
        let options = TextureOptions::new().filter(Filter::Linear);
        for (repeat, expected) in [(false, [0, 64, 191, 255]), (true, [64, 64, 191, 191])] {
            let texture = stage.texture_with(art(".R"), options.repeat(repeat));
            stage.sprite(corner(texture), Transform::IDENTITY.scale(vec2(2.0, 1.0)));
            let image = stage.shot();
            for (x, red) in (0..).zip(expected) {
                assert_near(image.pixel(x, 0), [red, 0, 0, 255]);
            }
        }
    });
}

#[test]
fn tiles_show_no_seams_or_neighbours_at_any_zoom_with_either_filter() {
    on_each_backend(|stage| {
        let inside = |n| (8..16).contains(&n);
        let sheet = Image::from_fn(24, 24, |x, y| match inside(x) && inside(y) {
            true => Color::GREEN,
            false => Color::MAGENTA,
        });
        for filter in [Filter::Nearest, Filter::Linear] {
            let texture = stage.texture_with(sheet.clone(), TextureOptions::new().filter(filter));
            let tile = corner(texture).source(Rect::new(8.0, 8.0, 8.0, 8.0));
            let place = |n: usize| Transform::at((n % 12 * 8) as f32, (n / 12 * 8) as f32);
            for (zoom, step) in [1.0, 1.37, 4.0]
                .into_iter()
                .flat_map(|z| (0..16).map(move |s| (z, s)))
            {
                let at = Vec2::splat(44.0 + step as f32 / 16.0);
                stage.set_cameras([(at.into(), Camera::default().zoom(zoom))]);
                stage.sprite_table(144, |n| (place(n), &tile, 0));
                assert_filled(&stage.shot(), GREEN);
            }
        }
    });
}

#[test]
fn a_source_rectangle_past_the_edge_shows_no_neighbour() {
    on_each_backend(|stage| {
        let [_, green, _] = [RED, GREEN, RED].map(|pixel| stage.texture(large(8, 8, pixel)));
        stage.sprite(
            corner(green).source(Rect::new(-20.0, -20.0, 64.0, 64.0)),
            Vec2::ZERO,
        );
        let image = stage.shot();
        assert_eq!(image.pixel(24, 24), GREEN);
        assert_eq!(count(&image, GREEN) + count(&image, BLACK), 64 * 64);
    });
}

#[test]
fn a_partial_update_changes_and_uploads_only_its_own_texels() {
    on_each_backend(|stage| {
        for width in [40, 1500] {
            let texture = stage.texture(large(width, 3, BLUE));
            let frame = |stage: &mut Stage| {
                stage.sprite(corner(texture), vec2(4.0 - width as f32, 0.0));
                (stage.shot(), stage.stats().bytes_uploaded)
            };
            frame(stage);
            let (_, steady) = frame(stage);
            let (at, patch) = (uvec2(width - 3, 1), art("RG WY"));
            stage.graphics.update_texture(texture, at, &patch).unwrap();
            let (image, uploaded) = frame(stage);
            assert_picture(&image, 0, 0, "BBBB BRGB BWYB");
            assert_eq!(uploaded - steady, 16);
            let outside = stage.graphics.update_texture(texture, at + 1, &patch);
            let error = outside.unwrap_err();
            assert!(matches!(error.downcast_ref(), Some(RenderError::BadUpdate)));
        }
    });
}

#[test]
fn a_texture_keeps_its_picture_when_a_replacement_is_refused() {
    on_each_backend(|stage| {
        let texture = stage.art("R");
        stage.graphics.replace_texture(texture, art("GB")).unwrap();
        let empty = Image::filled(0, 4, Color::RED);
        assert!(stage.graphics.replace_texture(texture, empty).is_err());
        stage.sprite(corner(texture), Vec2::ZERO);
        assert_picture(&stage.shot(), 0, 0, "GB.");
    });
}

#[test]
fn a_texture_that_is_moved_onto_itself_stays() {
    let graphics = njin_render::Graphics::new();
    let image = Image::filled(2, 3, Color::RED);
    let texture = graphics.add_texture(image, TextureOptions::new()).unwrap();
    graphics.move_texture(texture, texture).unwrap();
    assert_eq!(graphics.texture_size(texture), Some(uvec2(2, 3)));
}

#[test]
fn a_cloud_that_is_hidden_or_from_an_earlier_frame_is_not_drawn() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(Texture::WHITE);
        stage.reserve_particles(0, &sprite, 1);
        stage.begin_frame(0.0);
        stage.reserve_particles(1, &sprite.visible(false), 1);
        stage.reserve_particles(2, &sprite, 1);
        let at = |key: usize| vec2(key as f32 + 0.5, 0.5).into();
        stage.particles(|key, range| range.map(move |_| (at(key), [255; 4])));
        let image = stage.shot();
        assert_eq!((count(&image, [255; 4]), image.pixel(2, 0)), (1, [255; 4]));
    });
}
