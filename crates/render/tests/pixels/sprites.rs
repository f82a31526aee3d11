use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Blend, Image, Sprite, Texture};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// Draws the sprite by each way there is, and checks the picture from (0, 0) on.
#[track_caller]
fn assert_draws(stage: &mut Stage, sprite: Sprite, at: Transform, expected: &str) {
    stage.sprite(sprite, at);
    assert_picture(&stage.shot(), 0, 0, expected);
    stage.sprites([(at, sprite)]);
    assert_picture(&stage.shot(), 0, 0, expected);
    stage.sprite_table(1, |_| (at, &sprite, 0));
    assert_picture(&stage.shot(), 0, 0, expected);
    let batch = stage.graphics.add_batch([(at, sprite)]);
    stage.batch(batch, Vec2::ZERO);
    assert_picture(&stage.shot(), 0, 0, expected);
    // A circle in the same draw call puts it on the long shader.
    stage.sprite(sprite, at);
    stage.circle(MIDDLE, 2.0, Color::WHITE);
    assert_picture(&stage.shot(), 0, 0, expected);
}

const AT: Transform = Transform::at(2.0, 2.0);

#[test]
fn a_sprite_is_centred_and_its_origin_can_move() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("RG BY"));
        assert_draws(stage, sprite, AT, ".... .RG. .BY. ....");
        assert_draws(stage, sprite.origin(Vec2::ZERO), AT, ".... .... ..RG ..BY");
        assert_draws(
            stage,
            sprite.origin(vec2(1.0, 0.5)),
            AT,
            ".... RG.. BY.. ....",
        );
    });
}

#[test]
fn a_source_rectangle_picks_part_of_the_texture() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("WWWW WWRG WWBY")).source(Rect::new(2.0, 1.0, 2.0, 2.0));
        assert_draws(stage, sprite, AT, ".... .RG. .BY. ....");
    });
}

#[test]
fn flips_mirror_in_place_and_a_negative_scale_mirrors_about_the_origin() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("RG BY")).origin(Vec2::ZERO);
        assert_draws(stage, sprite.flip_x(true), AT, ".... .... ..GR ..YB");
        assert_draws(stage, sprite.flip_y(true), AT, ".... .... ..BY ..RG");
        assert_draws(
            stage,
            sprite,
            AT.scale(vec2(-1.0, 1.0)),
            ".... .... GR.. YB..",
        );
    });
}

#[test]
fn a_positive_angle_turns_clockwise_about_the_origin_after_scaling() {
    on_each_backend(|stage| {
        let (sprite, turned) = (Sprite::new(stage.art("RG BY")), AT.rotation(FRAC_PI_2));
        assert_draws(stage, sprite, turned, ".... .BR. .YG. ....");
        assert_draws(
            stage,
            sprite.origin(Vec2::ZERO),
            turned,
            ".... .... BR.. YG..",
        );
        assert_draws(
            stage,
            sprite,
            turned.scale(vec2(2.0, 1.0)),
            ".BR. .BR. .YG. .YG.",
        );
    });
}

#[test]
fn a_sprite_between_pixels_keeps_every_texel_flipped_or_not() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("RGB YWR BBG"));
        assert_draws(stage, sprite, AT, "RGB. YWR. BBG. ....");
        assert_draws(
            stage,
            sprite.flip_x(true).flip_y(true),
            AT,
            "GBB. RWY. BGR. ....",
        );
    });
}

#[test]
fn a_hidden_sprite_is_not_drawn_and_a_solid_one_needs_no_texture() {
    on_each_backend(|stage| {
        let sprite = Sprite::solid(vec2(4.0, 2.0), Color::GREEN);
        assert_draws(stage, sprite, AT, "..... GGGG. GGGG. .....");
        assert_draws(stage, sprite.visible(false), AT, ".... .... .... ....");
    });
}

#[test]
fn a_tint_multiplies_and_a_flash_replaces_the_colour_but_not_the_outline() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("W_ YB"));
        assert_draws(stage, sprite.tint(Color::RED), AT, ".... .R.. .R.. ....");
        let flashing = sprite.flash(1.0).flash_color([0, 255, 0]);
        assert_draws(stage, flashing, AT, ".... .G.. .GG. ....");
        stage.sprite(sprite.flash(0.4), AT);
        assert_near(stage.shot().pixel(2, 2), [102, 102, 255, 255]);
    });
}

#[test]
fn each_blend_works_in_srgb_space() {
    on_each_backend(|stage| {
        stage.set_background(Color::rgb8(200, 100, 50));
        let paint = Color::rgba8(100, 200, 250, 153);
        let texture = stage.texture(Image::filled(2, 2, paint));
        // At 60%: 0.6 s + 0.4 d; d + 0.6 s; d (0.4 + 0.6 s / 255).
        for (blend, expected) in [
            (Blend::Alpha, [140, 160, 170, 255]),
            (Blend::Additive, [255, 220, 200, 255]),
            (Blend::Multiply, [127, 87, 49, 255]),
        ] {
            let sprite = Sprite::new(texture).blend(blend);
            stage.sprite(sprite, vec2(1.0, 1.0));
            stage.sprites([(Transform::at(3.0, 1.0), sprite)]);
            stage
                .rect(Rect::new(4.0, 0.0, 2.0, 2.0), paint)
                .blend(blend);
            let batch = stage
                .graphics
                .add_batch([(Transform::at(7.0, 1.0), texture.into())]);
            stage.batch(batch, Vec2::ZERO).blend(blend);
            stage.circle(MIDDLE, 4.0, paint).blend(blend);
            let image = stage.shot();
            for (x, y) in [(0, 0), (2, 0), (4, 0), (6, 0), (32, 32)] {
                assert_near(image.pixel(x, y), expected);
            }
            assert_eq!(image.pixel(28, 28), [200, 100, 50, 255]);
        }
    });
}

#[test]
fn additive_and_alpha_drawings_share_a_draw_call() {
    on_each_backend(|stage| {
        stage.rect(ALL, Color::RED);
        stage.rect(ALL, Color::GREEN).blend(Blend::Additive);
        assert_filled(&stage.shot(), YELLOW);
        assert_eq!(stage.stats().batches, 1);
    });
}

#[test]
fn a_turned_sprite_whose_texture_grew_is_drawn_though_its_centre_is_off_screen() {
    on_each_backend(|stage| {
        let sprite = Sprite::new(stage.art("W"));
        let at = Transform::at(-150.0, 32.0).rotation(FRAC_PI_4);
        stage.sprite_table(1, |_| (at, &sprite, 0));
        assert_filled(&stage.shot(), BLACK);
        assert_eq!(stage.stats().culled, 1);
        let large = Image::filled(256, 256, Color::WHITE);
        stage
            .graphics
            .replace_texture(sprite.texture, large)
            .unwrap();
        stage.sprite_table(1, |_| (at, &sprite, 0));
        // Its corner reaches 128 √2 - 150 = 31.02 pixels in, as a right-angled triangle.
        assert_within(area(&stage.shot()), 31.02 * 31.02, 32.0);
    });
}

#[test]
fn a_nine_slice_stretches_its_edges_and_middle_but_not_its_corners() {
    on_each_backend(|stage| {
        let panel = stage.art("RGB YWY BGR");
        stage.nine_slice(panel, Rect::new(0.0, 0.0, 5.0, 4.0), 1.0);
        assert_picture(&stage.shot(), 0, 0, "RGGGB. YWWWY. YWWWY. BGGGR. ......");
        stage
            .nine_slice(panel, Rect::new(0.0, 0.0, 5.0, 5.0), 1.0)
            .border_scale(2.0);
        assert_picture(&stage.shot(), 0, 0, "RRGBB RRGBB YYWYY BBGRR BBGRR");
        stage
            .nine_slice(panel, Rect::new(0.0, 0.0, 2.0, 2.0), 1.0)
            .border_scale(8.0);
        assert_picture(&stage.shot(), 0, 0, "RB. BR. ...");
    });
}

#[test]
fn a_nine_slice_with_uneven_borders_flips_as_a_whole() {
    on_each_backend(|stage| {
        let panel = Sprite::new(stage.art("RYGB WWWW BBGR"));
        for (sprite, expected) in [
            (panel, "RYGGB WWWWW WWWWW BBGGR"),
            (panel.flip_x(true), "BGGYR WWWWW WWWWW RGGBB"),
            (panel.flip_y(true), "BBGGR WWWWW WWWWW RYGGB"),
        ] {
            stage
                .nine_slice(sprite, Rect::new(1.0, 2.0, 5.0, 4.0), 0.0)
                .corners(vec2(2.0, 1.0), vec2(1.0, 1.0));
            assert_picture(&stage.shot(), 1, 2, expected);
        }
    });
}

#[test]
fn a_clip_hides_what_is_outside_it_and_a_second_one_narrows_it() {
    on_each_backend(|stage| {
        let clip = Rect::new(10.0, -20.0, 30.0, 40.0);
        stage.circle(MIDDLE, 99.0, Color::RED).clip(clip);
        assert_eq!(ink(&stage.shot()), Rect::new(10.0, 0.0, 30.0, 20.0));
        stage
            .rect(ALL, Color::RED)
            .clip(clip)
            .clip(Rect::new(35.0, 5.0, 99.0, 99.0));
        assert_eq!(ink(&stage.shot()), Rect::new(35.0, 5.0, 5.0, 15.0));
        stage
            .rect(ALL, Color::RED)
            .clip(clip)
            .clip(Rect::new(50.0, 0.0, 5.0, 5.0));
        stage.sprite(Texture::WHITE, vec2(60.5, 60.5));
        assert_eq!(ink(&stage.shot()), Rect::new(60.0, 60.0, 1.0, 1.0));
    });
}

#[test]
fn the_iterator_of_a_bulk_call_may_use_the_graphics() {
    on_each_backend(|stage| {
        let graphics = stage.graphics.clone();
        stage.sprites((0..320).map(|number| {
            let texture = graphics.add_texture(art("R"), Default::default()).unwrap();
            let at = Transform::at((number % 64) as f32, (number / 64) as f32);
            (at, Sprite::new(texture).origin(Vec2::ZERO))
        }));
        assert_eq!(count(&stage.shot(), RED), 320);
    });
}
