//! Meshes and retained batches.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Sprite, Texture, Vertex};
use std::f32::consts::FRAC_PI_2;

const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

fn quad(rect: Rect, left: Color, right: Color) -> [Vertex; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| Vertex {
        position: rect.min() + uv * rect.size(),
        uv,
        color: if uv.x == 0.0 { left } else { right },
    })
}

#[test]
fn meshes_show_their_textures_and_share_a_draw_call() {
    on_each_backend(|stage| {
        let texture = stage.art("RG BY");
        let white = |rect| quad(rect, Color::WHITE, Color::WHITE);
        stage.mesh(texture, &white(Rect::new(0.0, 0.0, 4.0, 2.0)), &QUAD);
        stage
            .mesh(Texture::WHITE, &white(Rect::new(3.0, 1.0, 2.0, 2.0)), &QUAD)
            .color(Color::RED);
        assert_picture(&stage.shot(), 0, 0, "RRGG.. BBYRR. ...RR.");
        let stats = stage.stats();
        assert_eq!((stats.batches, stats.instances, stats.triangles), (1, 0, 4));
    });
}

#[test]
fn a_mesh_blends_its_colours_and_takes_its_place_in_the_order() {
    on_each_backend(|stage| {
        stage
            .rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::GREEN)
            .layer(1);
        stage.rect(ALL, Color::WHITE);
        stage.mesh(Texture::WHITE, &quad(ALL, Color::RED, Color::BLUE), &QUAD);
        let image = stage.shot();
        assert_eq!(image.pixel(0, 0), GREEN);
        // 15.5 of 64 across.
        assert_near(image.pixel(15, 40), [193, 0, 62, 255]);
    });
}

#[test]
fn a_triangle_that_names_a_missing_vertex_is_left_out() {
    on_each_backend(|stage| {
        let corners = quad(ALL, Color::RED, Color::RED);
        stage.mesh(Texture::WHITE, &[], &QUAD);
        assert_filled(&stage.shot(), BLACK);
        stage.mesh(Texture::WHITE, &corners, &[0, 1, 2, 2, 1, u32::MAX, 3]);
        let image = stage.shot();
        assert_eq!((image.pixel(5, 5), image.pixel(60, 60)), (RED, BLACK));
    });
}

fn row(texture: Texture, length: u32) -> impl Iterator<Item = (Transform, Sprite)> {
    (0..length).map(move |x| {
        (
            Transform::at(x as f32, 0.0),
            Sprite::new(texture).origin(Vec2::ZERO),
        )
    })
}

#[test]
fn a_batch_is_moved_turned_scaled_and_tinted_as_a_whole() {
    on_each_backend(|stage| {
        let batch = stage.graphics.add_batch(row(stage.art("Y"), 2));
        stage.batch(batch, vec2(2.0, 0.0));
        let upright = Transform::at(1.0, 0.0)
            .rotation(FRAC_PI_2)
            .scale(vec2(1.5, 1.0));
        stage.batch(batch, upright).color(Color::CYAN);
        assert_picture(&stage.shot(), 0, 0, "G.YY. G.... G.... .....");
    });
}

#[test]
fn a_batch_is_uploaded_once_and_culled_as_a_whole() {
    on_each_backend(|stage| {
        stage.shot();
        let batch = stage.graphics.add_batch(row(Texture::WHITE, 500));
        let [hidden, first, second] = [100.0, 0.0, 0.0].map(|y| {
            stage.batch(batch, vec2(0.0, y));
            stage.shot();
            stage.stats()
        });
        assert_eq!((hidden.batches, hidden.culled), (0, 500));
        assert_eq!((second.batches, second.instances), (1, 500));
        // The views go up again too, since the batch adds a third.
        let once = 500 * 40 + 3 * 256;
        assert_eq!(first.bytes_uploaded - second.bytes_uploaded, once);
    });
}

#[test]
fn a_batch_follows_changes_to_itself_and_to_its_textures() {
    on_each_backend(|stage| {
        let (graphics, texture) = (stage.graphics.clone(), stage.art("R"));
        let batch = graphics.add_batch(row(texture, 2));
        let mut assert_shows = |expected| {
            stage.batch(batch, Vec2::ZERO);
            assert_picture(&stage.shot(), 0, 0, expected);
        };
        assert_shows("RR. ...");
        graphics.replace_texture(texture, art("G B")).unwrap();
        assert_shows("GG. BB.");
        graphics.remove_texture(texture);
        assert_shows("... ...");
        graphics
            .replace_batch(batch, row(Texture::WHITE, 3))
            .unwrap();
        assert_shows("WWW ...");
        graphics.remove_batch(batch);
        assert_shows("... ...");
    });
}
