//! A large map that is seen from far away.

use crate::support::*;
use njin_core::{Color, IVec2, Rect, Transform, Vec2, ivec2};
use njin_level::{Grid, Tilemap};
use njin_render::{Camera, Image};

const SIDE: i32 = 640;

/// The left half is red and the right half green. The camera sees it all.
fn far_map(game: &mut Game, change: impl FnOnce(Tilemap) -> Tilemap) {
    let mut map = change(game.map());
    map.fill(IVec2::ZERO, ivec2(SIDE / 2 - 1, SIDE - 1), 0);
    map.fill(ivec2(SIDE / 2, 0), IVec2::splat(SIDE - 1), 1);
    let centre = map.cell_to_world(Transform::IDENTITY, IVec2::splat(SIDE / 2));
    let world = &mut game.ctx().world;
    world.spawn(map);
    world.spawn((Transform::from(centre), Camera::default().zoom(0.008)));
}

fn color_of(game: &mut Game, cell: IVec2) -> [u8; 4] {
    let picture = game.look();
    let ctx = game.ctx();
    let map = ctx.world.query::<&Tilemap>().single_inner().unwrap();
    let point = (ctx.draw).world_to_screen(map.cell_to_world(Transform::IDENTITY, cell));
    picture.pixel(point.x as u32, point.y as u32)
}

#[test]
fn it_shows_its_tiles_colours_without_a_sprite_for_each() {
    for grid in [Grid::Orthogonal, Grid::Isometric] {
        let mut game = Game::new();
        far_map(&mut game, |map| map.grid(grid));
        assert_eq!(color_of(&mut game, ivec2(160, 320)), RED);
        assert_eq!(color_of(&mut game, ivec2(480, 320)), GREEN);
        assert_eq!(color_of(&mut game, ivec2(-80, 320)), BLACK);
        assert!(game.batches() == 0 && game.ctx().draw.stats().instances < 10);
    }
}

#[test]
fn it_follows_edits_and_a_changed_texture() {
    let mut game = Game::new();
    let texture = game.texture(Image::filled(32, 8, Color::RED));
    let tileset = njin_level::Tileset::new(&game.ctx().assets, texture, [8, 8].into());
    far_map(&mut game, |_| Tilemap::new(tileset, Vec2::splat(8.0)));
    assert_eq!(color_of(&mut game, ivec2(160, 320)), RED);

    let patch = Image::filled(16, 8, Color::BLUE);
    let graphics = game.ctx().assets.graphics.clone();
    graphics
        .update_texture(texture, [0, 0].into(), &patch)
        .unwrap();
    assert_eq!(color_of(&mut game, ivec2(160, 320)), BLUE);

    let maps = game.ctx().world.query::<&mut Tilemap>();
    (maps.single_inner().unwrap()).fill(ivec2(100, 260), ivec2(220, 380), 3);
    assert_eq!(color_of(&mut game, ivec2(160, 320)), RED);
}

#[test]
fn a_near_camera_beside_the_far_one_gets_the_tiles_themselves() {
    let mut game = Game::new();
    far_map(&mut game, |map| map);
    let near = Camera::default()
        .order(1)
        .viewport(Rect::new(0.0, 0.0, 0.25, 0.25));
    let border = Transform::at(SIDE as f32 * 4.0, 100.0);
    game.ctx().world.spawn((border, near));
    let picture = game.look();
    let middle = picture.width() / 8;
    assert_eq!(
        [middle - 1, middle].map(|x| picture.pixel(x, 2)),
        [RED, GREEN]
    );
    assert!((1..=4).contains(&game.batches()));
}
