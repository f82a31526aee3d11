use crate::stage::*;
use njin_core::{Color, Rect, vec2};

#[test]
fn a_rectangle_a_sprite_text_and_a_circle_share_one_draw_call() {
    on_each_backend(|stage| {
        let texture = stage.art("RG BY");
        stage.rect(Rect::new(1.0, 1.0, 2.0, 2.0), Color::WHITE);
        stage.sprite(texture, vec2(5.0, 2.0));
        stage
            .text("H", vec2(4.0, 20.0))
            .size(32.0)
            .color(Color::CYAN);
        stage.circle(vec2(48.0, 16.0), 8.0, Color::RED);
        let image = stage.shot();
        assert_picture(&image, 0, 0, "....... .WW.RG. .WW.BY. .......");
        assert!(count(&image, [0, 255, 255, 255]) > 50);
        assert_eq!((image.pixel(48, 16), image.pixel(41, 9)), (RED, BLACK));
        assert_eq!(stage.stats().batches, 1);
    });
}
