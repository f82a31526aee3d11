use crate::{shaders::shader, stage::*};
use njin_core::{Color, Rect, uvec2};
use njin_render::{Screen, Space};

const CORNER: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[test]
fn passes_run_in_order_over_the_world_and_leave_screen_space_alone() {
    on_each_backend(|stage| {
        let rotate = shader(stage, "", "pixel.color.brga");
        let add_red = shader(stage, "", "pixel.color + vec4f(1.0, 0.0, 0.0, 0.0)");
        for (chain, expected) in [
            (&[rotate][..], "GB. ..."),
            (&[rotate, add_red], "YBR RRR"),
            (&[add_red, rotate], "GBG GGG"),
            (&[rotate; 3], "RB. ..."),
            (&[], "RB. ..."),
        ] {
            stage.rect(CORNER, Color::RED);
            stage
                .rect(Rect::new(1.0, 0.0, 1.0, 1.0), Color::BLUE)
                .space(Space::Screen);
            for pass in chain {
                stage.post(*pass);
            }
            assert_picture(&stage.shot(), 0, 0, expected);
        }
    });
}

#[test]
fn a_pass_can_write_a_small_target_that_a_later_one_reads() {
    on_each_backend(|stage| {
        let small = stage.target(32, 32);
        let copy = shader(stage, "", "pixel.color");
        let glow = shader(stage, "", "pixel.color + extra(0u, pixel.uv).brga");
        stage.graphics.set_shader_texture(glow, 0, small).unwrap();
        stage.rect(CORNER, Color::RED);
        stage.post(copy).target(small);
        stage.post(glow);
        let image = stage.shot();
        assert_near(image.pixel(0, 0), [255, 64, 0, 255]);
        assert_near(image.pixel(1, 1), [0, 64, 0, 255]);
        assert_eq!(image.pixel(2, 2), BLACK);
        stage.post(copy).source(small);
        assert_near(stage.shot().pixel(1, 1), [64, 0, 0, 255]);
    });
}

#[test]
fn passes_run_at_the_virtual_size_and_not_on_the_bars() {
    on_each_backend(|stage| {
        stage.set_screen(Screen::new(4, 6).with_virtual_size(Some(uvec2(2, 2))));
        let place = shader(stage, "", "vec4f(floor(pixel.screen), 0.0, 1.0)");
        stage.post(place);
        assert_picture(&stage.shot(), 0, 0, ".... ..RR ..RR GGYY GGYY ....");
    });
}

#[test]
fn a_pass_whose_shader_or_textures_are_gone_leaves_the_picture() {
    on_each_backend(|stage| {
        let [removed, kept] = [(); 2].map(|()| shader(stage, "", "vec4f(1.0)"));
        let target = stage.target(4, 4);
        stage.graphics.remove_shader(removed);
        stage.graphics.remove_texture(target);
        stage.rect(CORNER, Color::RED);
        stage.post(removed);
        stage.post(kept).source(target);
        stage.post(kept).target(target);
        assert_picture(&stage.shot(), 0, 0, "R. ..");
    });
}
