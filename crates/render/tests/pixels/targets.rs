use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Camera, Filter, Space, Sprite, TextureOptions};

const F: &str = "RRR G.. BB. Y..";

#[test]
fn a_picture_is_the_same_way_up_directly_and_through_either_kind_of_target() {
    on_each_backend(|stage| {
        let (letter, target, at) = (stage.art(F), stage.target(3, 4), vec2(1.5, 2.0));
        stage.sprite(letter, at);
        assert_picture(&stage.shot(), 0, 0, F);
        stage.sprite(target, at);
        stage.sprite(letter, at).space(Space::Target(target));
        assert_picture(&stage.shot(), 0, 0, F);

        let far = Transform::at(500.0, 500.0);
        stage.set_cameras([(far, Camera::default().target(target))]);
        stage.sprite_table(1, |_| {
            (
                far,
                &const { Sprite::solid(Vec2::splat(9.0), Color::BLACK) },
                0,
            )
        });
        stage.sprite(letter, far);
        stage.sprite(target, at);
        assert_picture(&stage.shot(), 0, 0, F);
        stage.sprite(target, at);
        assert_filled(&stage.shot(), BLACK);
    });
}

#[test]
fn a_target_keeps_its_pixels_until_it_is_cleared() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        for (x, expected) in [(0.0, "R.."), (1.0, "RR.")] {
            stage
                .rect(Rect::new(x, 0.0, 1.0, 1.0), Color::RED)
                .space(Space::Target(target));
            stage.sprite(target, MIDDLE);
            assert_picture(&stage.shot(), 0, 0, expected);
        }
        stage.clear_target(target, Color::BLUE);
        stage.sprite(target, MIDDLE);
        assert_filled(&stage.shot(), BLUE);
    });
}

#[test]
fn capturing_a_rendered_frame_does_not_draw_on_its_targets_twice() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        stage
            .rect(ALL, Color::rgba8(255, 0, 0, 100))
            .space(Space::Target(target));
        stage.sprite(target, MIDDLE);
        stage.renderer.render(&mut stage.draw).unwrap();
        assert_near(stage.shot().pixel(9, 9), [100, 0, 0, 255]);
    });
}

#[test]
fn white_on_white_has_no_fringes_directly_or_through_a_clear_target() {
    on_each_backend(|stage| {
        stage.set_background(Color::WHITE);
        let options = TextureOptions::new().filter(Filter::Linear);
        let blob = stage.texture_with(art("___ _W_ ___"), options);
        let target = stage.target(64, 64);
        for space in [Space::World, Space::Target(target)] {
            stage.sprite(target, MIDDLE);
            stage.set_space(space);
            stage.sprite(blob, Transform::at(20.3, 44.0).scale(Vec2::splat(9.7)));
            stage.text("Fringe", vec2(2.3, 2.0));
            assert_filled(&stage.shot(), WHITE);
            assert!(stage.stats().instances > 5);
        }
    });
}

#[test]
fn a_camera_that_sees_its_own_target_leaves_it_out() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        stage.set_cameras([(MIDDLE.into(), Camera::default().target(target))]);
        stage.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::RED);
        stage.sprite(target, MIDDLE + Vec2::X);
        assert_picture(&stage.shot(), 0, 0, "RR.");
    });
}

#[test]
fn drawing_on_a_removed_target_or_a_plain_texture_does_nothing() {
    on_each_backend(|stage| {
        let (removed, plain) = (stage.target(8, 8), stage.art("G"));
        stage.set_cameras([(MIDDLE.into(), Camera::default().target(removed))]);
        for texture in [removed, plain] {
            stage.clear_target(texture, Color::RED);
            stage.rect(ALL, Color::RED).space(Space::Target(texture));
            stage.sprites([(Transform::at(0.5, 0.5), Sprite::new(texture))]);
        }
        stage.graphics.remove_texture(removed);
        assert_picture(&stage.shot(), 0, 0, "G. ..");
    });
}

#[test]
fn a_frame_that_nobody_sees_still_draws_on_its_targets() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        stage.resize(0, 0);
        stage.rect(ALL, Color::RED).space(Space::Target(target));
        assert!(!stage.renderer.render(&mut stage.draw).unwrap());
        stage.begin_frame(0.0);
        stage.resize(64, 64);
        stage.sprite(target, MIDDLE);
        assert_filled(&stage.shot(), RED);
    });
}

#[test]
fn calls_made_after_a_rendering_reach_their_target_in_the_next() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        stage.renderer.capture(&mut stage.draw).unwrap();
        stage.rect(ALL, Color::RED).space(Space::Target(target));
        stage.sprite(target, MIDDLE);
        assert_filled(&stage.shot(), RED);
    });
}

#[test]
fn a_cameras_target_is_cleared_even_if_calls_draw_on_it_too() {
    on_each_backend(|stage| {
        let target = stage.target(64, 64);
        let cameras = [
            Camera::default().target(target).layers(1..=1),
            Camera::default().layers(0..=0),
        ];
        stage.set_cameras(cameras.map(|camera| (Transform::from(MIDDLE), camera)));
        for x in [0.0, 20.0] {
            stage.rect(Rect::new(x, 0.0, 4.0, 4.0), Color::RED).layer(1);
            stage
                .rect(Rect::new(0.0, 9.0, 2.0, 2.0), Color::BLUE)
                .space(Space::Target(target));
            stage.sprite(target, MIDDLE);
            stage.renderer.render(&mut stage.draw).unwrap();
            let image = stage.shot();
            assert_eq!((count(&image, RED), count(&image, BLUE)), (16, 4));
        }
    });
}
