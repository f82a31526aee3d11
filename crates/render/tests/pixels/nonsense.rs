//! Numbers that a game's arithmetic can produce by accident.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Camera, Screen, Sprite, Texture};

/// Draws each kind of thing with `size` as one of its extents.
fn draw_sized(stage: &mut Stage, size: f32) {
    let (red, texture) = (Color::RED, stage.art("RRR RRR RRR"));
    let (rect, ends) = (Rect::new(9.0, 9.0, size, 9.0), [MIDDLE, vec2(9.0, 9.0)]);
    stage.rect(rect, red);
    stage.rect(rect, red).radius(2.0);
    stage.rect(ALL, red).outline(size);
    stage.rect(ALL, red).clip(rect);
    stage.circle(MIDDLE, size, red);
    stage.line(ends[0], ends[1], red).width(size).round_ends();
    stage.polyline(&ends, size, red);
    stage.nine_slice(texture, rect, 1.0);
    stage.sprite(texture, Transform::from(MIDDLE).scale(vec2(size, 1.0)));
    stage.sprite(Sprite::solid(vec2(size, 9.0), red), MIDDLE);
    stage.text("Ag", MIDDLE).size(size);
}

#[test]
fn a_size_of_zero_or_nan_draws_nothing() {
    on_each_backend(|stage| {
        for size in [0.0, f32::NAN] {
            draw_sized(stage, size);
            assert_filled(&stage.shot(), BLACK);
        }
        stage.circle(MIDDLE, -9.0, Color::RED);
        stage.text("", MIDDLE);
        stage.polygon(&[], Color::RED);
        stage.polygon(&[MIDDLE; 4], Color::RED);
        stage.polyline(&[MIDDLE], 4.0, Color::RED);
        assert_filled(&stage.shot(), BLACK);
    });
}

#[test]
fn a_thing_at_nan_is_not_drawn_and_does_not_take_its_neighbours_with_it() {
    on_each_backend(|stage| {
        let (nowhere, sprite) = (
            vec2(f32::NAN, 9.0),
            Sprite::solid(Vec2::splat(9.0), Color::RED),
        );
        let dot = (Transform::at(0.5, 0.5), Sprite::new(Texture::WHITE));
        stage.set_y_sort(0, true);
        stage.rect(Rect::at(nowhere, MIDDLE), Color::RED);
        stage.circle(nowhere, 9.0, Color::RED);
        stage.line(nowhere, MIDDLE, Color::RED);
        stage.text("Ag", nowhere);
        stage.sprites([(nowhere.into(), sprite)]);
        stage.sprite_table(1, |_| (nowhere.into(), &sprite, 0));
        let batch = stage.graphics.add_batch([dot, (nowhere.into(), sprite)]);
        stage.batch(batch, Vec2::ZERO);
        stage.batch(batch, nowhere);
        assert_eq!(ink(&stage.shot()), Rect::new(0.0, 0.0, 1.0, 1.0));
    });
}

#[test]
fn no_extreme_number_spoils_the_rest_of_the_frame() {
    on_each_backend(|stage| {
        for odd in [
            f32::NAN,
            f32::INFINITY,
            f32::NEG_INFINITY,
            f32::MAX,
            1e12,
            1e-30,
            0.0,
            -5.0,
        ] {
            let camera = Camera::default();
            stage.set_screen(Screen::new(64, 64));
            stage.set_cameras([
                (MIDDLE.into(), camera.clone()),
                (MIDDLE.into(), camera.clone().zoom(odd)),
                (Transform::at(odd, 0.0).rotation(odd), camera.clone()),
                (
                    MIDDLE.into(),
                    camera.viewport(Rect::new(0.0, 0.0, odd, 1.0)),
                ),
            ]);
            draw_sized(stage, odd);
            stage.sprite(Texture::WHITE, Transform::from(MIDDLE).rotation(odd));
            stage.text("Ag b", MIDDLE).wrap(odd);
            stage.text("Ag\nb", MIDDLE).line_height(odd);
            stage.polygon(
                &[Vec2::ZERO, vec2(odd, 9.0), MIDDLE, vec2(9.0, odd)],
                Color::RED,
            );
            stage.nine_slice(Texture::WHITE, ALL, odd).border_scale(odd);
            stage.rect(ALL, Color::rgba(odd, odd, odd, odd)).radius(odd);
            stage
                .rect(ALL, Color::GREEN)
                .space(njin_render::Space::Screen);
            assert_filled(&stage.shot(), GREEN);
            assert!(
                stage.screen_to_world(MIDDLE).is_finite() || odd.abs() > 1e9,
                "{odd}"
            );
        }
    });
}

#[test]
fn a_batch_past_the_limit_is_refused_before_any_sprite_is_made() {
    let graphics = njin_render::Graphics::new();
    let vast = || (0..4_000_000_000_u64).map(|_| unreachable!());
    let batch = graphics.add_batch([]);
    let errors = [
        graphics.try_add_batch(vast()).map(drop),
        graphics.replace_batch(batch, vast()),
    ];
    for error in errors.map(Result::unwrap_err) {
        assert!(error.to_string().contains("6710886"), "{error}");
    }
}
