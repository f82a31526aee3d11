//! Layer, then y on a y-sorted layer, then age.

use crate::stage::*;
use njin_core::{Color, Rect, Rng, Transform, Vec2, vec2};
use njin_render::{Blend, Space, Sprite};

fn sheet(color: Color) -> Sprite {
    Sprite::solid(Vec2::splat(200.0), color)
}

fn table(stage: &mut Stage, rows: &[(f32, Sprite, u64)]) {
    stage.sprite_table(rows.len(), |row| {
        let (y, sprite, age) = &rows[row];
        (Transform::at(0.0, *y), sprite, *age)
    });
}

#[test]
fn sprites_go_by_spawn_order_whichever_table_and_row_they_are_in() {
    on_each_backend(|stage| {
        let (old, young) = (
            (0.0, sheet(Color::RED), 3),
            (0.0, sheet(Color::GREEN), 1 << 40),
        );
        for rows in [[old, young], [young, old]] {
            table(stage, &rows);
            assert_filled(&stage.shot(), GREEN);
            rows.chunks(1).for_each(|row| table(stage, row));
            assert_filled(&stage.shot(), GREEN);
        }
    });
}

#[test]
fn draw_calls_come_after_the_sprites_of_their_layer_and_between_layers() {
    on_each_backend(|stage| {
        stage.rect(Rect::new(1.0, 0.0, 9.0, 1.0), Color::GREEN);
        stage.rect(Rect::new(2.0, 0.0, 9.0, 1.0), Color::YELLOW);
        stage.rect(ALL, Color::WHITE).layer(-1);
        let top = sheet(Color::BLUE).layer(1).origin(vec2(-3.0 / 200.0, 0.0));
        table(stage, &[(0.0, top, 0), (0.0, sheet(Color::RED), 1)]);
        assert_picture(&stage.shot(), 0, 0, "RGYB");
        assert_eq!(stage.stats().batches, 1);
    });
}

#[test]
fn a_y_sorted_layer_goes_by_y_and_its_offset_then_by_age() {
    on_each_backend(|stage| {
        let (red, green) = (sheet(Color::RED), sheet(Color::GREEN));
        for (sorted, rows, expected) in [
            (true, [(5.0, red, 0), (-5.0, green, 1)], RED),
            (
                true,
                [(5.0, red, 0), (-5.0, green.y_offset(11.0), 1)],
                GREEN,
            ),
            (true, [(5.0, red, 1), (5.0, green, 0)], RED),
            (true, [(5.0, red, 1), (-5.0, green.layer(1), 0)], GREEN),
            (false, [(5.0, red, 0), (-5.0, green, 1)], GREEN),
        ] {
            stage.set_y_sort(0, sorted);
            table(stage, &rows);
            assert_filled(&stage.shot(), expected);
        }
        stage.set_y_sort(0, true);
        for (offset, expected) in [(0.0, RED), (5.0, BLUE)] {
            stage.rect(ALL, Color::BLUE).y_offset(offset);
            table(stage, &[(5.0, red, 0)]);
            assert_filled(&stage.shot(), expected);
        }
    });
}

#[test]
fn screen_space_is_above_every_layer_of_the_world() {
    on_each_backend(|stage| {
        stage
            .rect(ALL, Color::GREEN)
            .space(Space::Screen)
            .layer(i16::MIN);
        stage.rect(ALL, Color::RED).layer(i16::MAX);
        assert_filled(&stage.shot(), GREEN);
    });
}

#[test]
fn order_holds_across_draw_calls_of_different_materials() {
    on_each_backend(|stage| {
        let alone = stage.art(&"Y".repeat(1100));
        let from = |x: f32| Rect::new(x, 0.0, 9.0, 1.0);
        stage.rect(from(3.0), Color::BLUE).layer(3);
        stage
            .rect(from(2.0), Color::GREEN)
            .layer(2)
            .blend(Blend::Multiply);
        stage
            .sprite(Sprite::new(alone).origin(Vec2::ZERO), vec2(1.0, 0.0))
            .layer(1);
        stage.rect(from(0.0), Color::RED);
        assert_picture(&stage.shot(), 0, 0, "RYGB");
        assert_eq!(stage.stats().batches, 4);
    });
}

#[test]
fn forty_thousand_shuffled_sprites_leave_the_last_in_order_on_each_pixel() {
    let mut rng = Rng::new(7);
    let rows: Vec<_> = (0..40_000u32)
        .map(|n| {
            let (x, y): (u32, u32) = (rng.range(0..64), rng.range(0..64));
            let sprite = Sprite::solid(Vec2::ONE, Color::rgb8(n as u8, (n >> 8) as u8, 255))
                .layer(rng.range(-1..2i32) as i16)
                .y_offset(rng.range(-2..2i32) as f32);
            (x, y, sprite, u64::from(n) * 7919 % 40_000)
        })
        .collect();
    let mut sorted = rows.clone();
    sorted.sort_by_key(|(_, _, sprite, age)| {
        let y = if sprite.layer == 1 {
            sprite.y_offset
        } else {
            0.0
        };
        (sprite.layer, y as i32, *age)
    });
    let mut expected = njin_render::Image::filled(64, 64, Color::BLACK);
    for (x, y, sprite, _) in sorted {
        expected.set_pixel(x, y, sprite.tint);
    }
    on_each_backend(|stage| {
        stage.set_y_sort(1, true);
        stage.sprite_table(rows.len(), |row| {
            let (x, y, sprite, age) = &rows[row];
            (
                Transform::at(*x as f32 + 0.5, *y as f32 + 0.5),
                sprite,
                *age,
            )
        });
        assert_eq!(stage.shot(), expected);
        assert_eq!(stage.stats().batches, 1);
    });
}
