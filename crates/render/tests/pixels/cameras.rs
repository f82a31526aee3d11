use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, uvec2, vec2};
use njin_render::{Camera, Screen, Space};
use std::f32::consts::FRAC_PI_2;

const DOT: Rect = Rect::new(3.0, 5.0, 2.0, 1.0);

#[test]
fn with_no_active_camera_world_equals_screen() {
    on_each_backend(|stage| {
        stage.set_cameras([(Transform::IDENTITY, Camera::default().active(false))]);
        stage.rect(DOT, Color::RED);
        assert_eq!(ink(&stage.shot()), DOT);
        assert_eq!(stage.screen_to_world(vec2(7.0, 9.0)), vec2(7.0, 9.0));
    });
}

#[test]
fn a_cameras_position_is_the_centre_of_its_view_and_screen_space_ignores_it() {
    on_each_backend(|stage| {
        stage.set_cameras([(Transform::at(1000.0, -500.0), Camera::default().zoom(2.0))]);
        stage.rect(DOT.translated(vec2(1000.0, -500.0)), Color::RED);
        stage.set_space(Space::Screen);
        stage.rect(DOT, Color::GREEN);
        let image = stage.shot();
        assert_eq!(
            bounds(&image, |p| p == RED),
            Rect::new(38.0, 42.0, 4.0, 2.0)
        );
        assert_eq!(bounds(&image, |p| p == GREEN), DOT);
    });
}

#[test]
fn a_camera_turned_clockwise_shows_what_is_below_it_on_the_right() {
    on_each_backend(|stage| {
        stage.set_cameras([(Transform::IDENTITY.rotation(FRAC_PI_2), Camera::default())]);
        stage.rect(Rect::new(-1.0, 10.0, 2.0, 4.0), Color::RED);
        assert_eq!(ink(&stage.shot()), Rect::new(42.0, 31.0, 4.0, 2.0));
    });
}

#[test]
fn split_screen_cameras_keep_to_their_viewports_and_layers() {
    on_each_backend(|stage| {
        let half = |x| Camera::default().viewport(Rect::new(x, 0.0, 0.5, 1.0));
        stage.set_cameras([
            (Transform::IDENTITY, half(0.0).layers(0..=0)),
            (Transform::at(100.0, 0.0), half(0.5).background(Color::BLUE)),
        ]);
        stage.rect(Rect::new(0.0, 0.0, 50.0, 1.0), Color::RED);
        stage
            .rect(Rect::new(-50.0, 4.0, 150.0, 1.0), Color::GREEN)
            .layer(1);
        let image = stage.shot();
        assert_eq!(
            bounds(&image, |p| p == RED),
            Rect::new(16.0, 32.0, 16.0, 1.0)
        );
        assert_eq!(
            bounds(&image, |p| p == GREEN),
            Rect::new(32.0, 36.0, 16.0, 1.0)
        );
        assert_eq!(
            bounds(&image, |p| p == BLUE),
            Rect::new(32.0, 0.0, 32.0, 64.0)
        );
        assert_eq!(stage.screen_to_world(vec2(16.0, 32.0)), Vec2::ZERO);
        assert_eq!(stage.screen_to_world(vec2(48.0, 32.0)), vec2(100.0, 0.0));
    });
}

#[test]
fn the_camera_of_higher_order_is_on_top() {
    on_each_backend(|stage| {
        let camera = |order, color| {
            (
                Transform::IDENTITY,
                Camera::default().order(order).background(color),
            )
        };
        stage.set_cameras([camera(1, Color::GREEN), camera(0, Color::RED)]);
        assert_filled(&stage.shot(), GREEN);
    });
}

#[test]
fn a_scale_factor_enlarges_coordinates_and_clips() {
    on_each_backend(|stage| {
        stage.set_screen(Screen::new(64, 64).with_scale_factor(2.0));
        stage.rect(DOT, Color::RED).space(Space::Screen);
        assert_eq!(ink(&stage.shot()), Rect::new(6.0, 10.0, 4.0, 2.0));
        stage.set_cameras([(Transform::IDENTITY, Camera::default().zoom(2.0))]);
        stage.rect(ALL, Color::RED).clip(DOT);
        assert_eq!(ink(&stage.shot()), Rect::new(44.0, 52.0, 8.0, 4.0));
        assert_eq!(stage.screen_to_world(vec2(16.0, 16.0)), Vec2::ZERO);
    });
}

#[test]
fn a_virtual_size_scales_by_whole_numbers_between_black_bars() {
    on_each_backend(|stage| {
        stage.set_background(Color::BLUE);
        stage.set_screen(Screen::new(64, 50).with_virtual_size(Some(uvec2(20, 10))));
        stage.rect(DOT, Color::RED);
        let image = stage.shot();
        assert_eq!(ink(&image), Rect::new(2.0, 10.0, 60.0, 30.0));
        assert_eq!(
            bounds(&image, |p| p == RED),
            Rect::new(11.0, 25.0, 6.0, 3.0)
        );
        assert_eq!(count(&image, BLUE), 60 * 30 - 6 * 3);

        stage.set_screen(Screen::new(10, 9).with_virtual_size(Some(uvec2(20, 10))));
        assert_eq!(ink(&stage.shot()), Rect::new(0.0, 2.0, 10.0, 5.0));
    });
}

#[test]
fn a_dot_at_the_cursors_world_position_is_under_it_with_zoom_rotation_letterbox_and_dpi() {
    on_each_backend(|stage| {
        let dense = Screen::new(300, 300).with_scale_factor(1.5);
        let boxed = dense.with_virtual_size(Some(uvec2(96, 54)));
        assert_eq!(boxed.picture(), Rect::new(6.0, 69.0, 288.0, 162.0));
        let at = Transform::at(70.0, -20.0).rotation(0.7);
        stage.set_cameras([(at, Camera::default().zoom(2.5))]);
        let cursor = vec2(20.0, 40.0);
        for (screen, middle, physical) in [
            (dense, vec2(100.0, 100.0), vec2(30.0, 60.0)),
            (boxed, vec2(48.0, 27.0), vec2(66.0, 189.0)),
        ] {
            stage.set_screen(screen);
            assert!(stage.screen_to_world(middle).abs_diff_eq(at.position, 1e-3));
            let world = stage.screen_to_world(cursor);
            assert!(stage.world_to_screen(world).abs_diff_eq(cursor, 1e-3));
            stage.circle(world, 2.0, Color::RED);
            assert_eq!(bounds(&stage.shot(), |p| p[0] > 100).center(), physical);
        }
    });
}

#[test]
fn text_and_polygons_are_sharp_for_whichever_camera_sees_them() {
    on_each_backend(|stage| {
        let right = Camera::default().viewport(Rect::new(0.5, 0.0, 0.5, 1.0));
        let close = (Transform::at(504.1, 8.1), right.zoom(4.0));
        let other = (Transform::IDENTITY, Camera::default());
        let [alone, second] = [vec![close.clone()], vec![other, close]].map(|cameras| {
            stage.set_cameras(cameras);
            stage.text("Ag", vec2(500.5, 0.5)).size(6.0);
            stage.polygon(
                &[vec2(501.0, 9.0), vec2(507.0, 11.0), vec2(502.0, 15.0)],
                Color::WHITE,
            );
            stage.shot()
        });
        assert!(count(&alone, WHITE) > 200);
        assert_eq!(second, alone);
    });
}
