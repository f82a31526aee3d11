//! What tilemaps and backdrops draw.

use crate::support::*;
use njin_core::{Color, IVec2, Rect, Transform, Vec2, ivec2, uvec2, vec2};
use njin_level::{Backdrop, Grid, RenderOrder, Stagger, Tile, Tilemap, Tileset};
use njin_render::{Camera, Filter, Image, Sprite, TextureOptions};
use std::time::Duration;

/// Red, green, blue and white quarters, in reading order.
fn quarters(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        COLORS[(2 * x / width + 2 * (2 * y / height)) as usize]
    })
}

#[test]
fn flips_apply_diagonal_then_horizontal_then_vertical() {
    let mut game = Game::new();
    let mut map = Tilemap::new(
        game.tileset_of(quarters(8, 8), uvec2(8, 8)),
        Vec2::splat(8.0),
    );
    for bits in 0..8 {
        let tile = Tile::new(0)
            .flip_x(bits & 1 != 0)
            .flip_y(bits & 2 != 0)
            .flip_diagonal(bits & 4 != 0);
        map.set(ivec2(bits, 0), tile.turn_120(true));
    }
    game.ctx().world.spawn(map);
    let (got, source) = (game.look(), quarters(8, 8));
    for (x, y) in (0..64).flat_map(|x| (0..8).map(move |y| (x, y))) {
        // Undone in the opposite order.
        let bits = x / 8;
        let v = if bits & 2 != 0 { 7 - y } else { y };
        let u = if bits & 1 != 0 { 7 - x % 8 } else { x % 8 };
        let (u, v) = if bits & 4 != 0 { (v, u) } else { (u, v) };
        assert_eq!(got.pixel(x, y), source.pixel(u, v), "({x}, {y})");
    }
}

#[test]
fn hexagonal_tiles_turn_by_sixths() {
    let mut game = Game::new();
    let tileset = game.tileset_of(quarters(16, 16), uvec2(16, 16));
    let mut map =
        Tilemap::new(tileset, vec2(16.0, 16.0)).grid(Grid::Hexagonal(Stagger::OddRows, 8.0));
    map.set(ivec2(0, 0), Tile::new(0).flip_diagonal(true));
    map.set(ivec2(3, 0), Tile::new(0).turn_120(true));
    game.ctx().world.spawn(map);
    let got = game.look();
    // Red points to 225° when upright, so to 285° and to 345° here.
    assert_eq!([got.pixel(9, 2), got.pixel(13, 9)], [RED, GREEN]);
    assert_eq!([got.pixel(61, 6), got.pixel(57, 13)], [RED, GREEN]);
}

#[test]
fn tiles_have_no_seams_and_do_not_bleed_at_any_zoom_or_filter() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut game = Game::new();
        let ringed = |x, y| {
            if (x / 8, y / 8) == (1, 1) {
                Color::GREEN
            } else {
                Color::MAGENTA
            }
        };
        let texture = game.texture(Image::from_fn(24, 24, ringed));
        let ctx = game.ctx();
        ctx.assets
            .graphics
            .set_texture_options(texture, TextureOptions::new().filter(filter))
            .unwrap();
        let mut map = Tilemap::new(
            Tileset::new(&ctx.assets, texture, uvec2(8, 8)),
            Vec2::splat(8.0),
        );
        // Four chunks meet in the view.
        for cell in (20..44).flat_map(|y| (-12..12).map(move |x| ivec2(x, y))) {
            map.set(
                cell,
                Tile::new(4)
                    .flip_diagonal(cell.x % 2 == 0)
                    .flip_x(cell.y % 3 == 0),
            );
        }
        ctx.world.spawn(map);
        let camera = ctx.world.spawn(Camera::default());
        for (zoom, step) in [1.0, 1.37, 4.0]
            .into_iter()
            .flat_map(|zoom| (0..17).map(move |step| (zoom, step)))
        {
            let at = Transform::from(vec2(0.0, 256.0) + step as f32 / 16.0);
            game.ctx()
                .world
                .insert(camera, (at, Camera::default().zoom(zoom)));
            assert!(
                game.look().pixels().iter().all(|pixel| *pixel == GREEN),
                "{filter:?} {zoom} {step}"
            );
        }
    }
}

#[test]
fn a_tileset_of_three_thousand_tiles_draws() {
    let mut game = Game::new();
    let color = |id: u32| Color::rgb8((id % 60) as u8, (id / 60) as u8, 9);
    let sheet = Image::from_fn(1200, 1000, |x, y| color(y / 20 * 60 + x / 20));
    let mut map = Tilemap::new(game.tileset_of(sheet, uvec2(20, 20)), Vec2::splat(20.0));
    (0..3000).for_each(|id| _ = map.set(ivec2(id % 64, id / 64), id as u32));
    game.ctx()
        .world
        .spawn((map, Transform::IDENTITY.scale(Vec2::splat(0.05))));
    let got = game.look();
    assert!((0..3000).all(|id| got.pixel(id % 64, id / 64) == color(id).to_rgba8()));
}

#[test]
fn edits_and_animation_frames_show_in_the_next_frame() {
    let mut game = Game::new();
    let mut map = Tilemap::new(
        game.tileset(8, 8).animation(0, [1, 2], 0.2),
        Vec2::splat(8.0),
    );
    map.fill(ivec2(-2, -1), ivec2(-1, -1), 0);
    let map = game.ctx().world.spawn((map, Transform::at(16.0, 8.0)));
    for expected in [GREEN, BLUE, GREEN] {
        assert_eq!(game.look().pixel(0, 0), expected);
        game.run.step_by(Duration::from_millis(200)).unwrap();
    }
    let mut tiles = game.ctx().world.get_mut::<Tilemap>(map).unwrap();
    tiles.remove(ivec2(-2, -1));
    tiles.set(ivec2(-1, -1), 3);
    tiles.set(ivec2(5, 4), 3);
    let got = game.look();
    assert_eq!(
        [got.pixel(0, 0), got.pixel(8, 0), got.pixel(63, 47)],
        [BLACK, WHITE, WHITE]
    );
}

#[test]
fn large_tiles_overlap_in_render_order_even_across_chunks() {
    use RenderOrder::*;
    // Cells (-1, -1), (0, -1), (-1, 0) and (0, 0), whose tiles all cover the pixel at (1, -1).
    for (order, top) in [
        (RightDown, WHITE),
        (LeftDown, BLUE),
        (RightUp, GREEN),
        (LeftUp, RED),
    ] {
        let mut game = Game::new();
        let mut map = Tilemap::new(game.tileset(16, 16), Vec2::splat(8.0)).render_order(order);
        (0..4).for_each(|id| _ = map.set(ivec2(id % 2 - 1, id / 2 - 1), id as u32));
        game.ctx().world.spawn((map, Transform::at(32.0, 24.0)));
        assert_eq!(game.look().pixel(33, 23), top, "{order:?}");
    }
}

#[test]
fn every_grid_fills_a_turned_view_far_from_its_origin() {
    let columns = Grid::Hexagonal(Stagger::EvenColumns, 4.0);
    let others = [
        Grid::Staggered(Stagger::OddColumns),
        Grid::Staggered(Stagger::EvenRows),
        Grid::Oblique(vec2(8.0, 0.0)),
    ];
    for grid in [Grid::Orthogonal, Grid::Isometric, columns]
        .into_iter()
        .chain(others)
    {
        let mut game = Game::new();
        let (mut map, middle) = (game.map().grid(grid), ivec2(-128, 256));
        map.fill(middle - 30, middle + 30, 1);
        let eye = Transform::from(map.cell_to_world(Transform::IDENTITY, middle)).rotation(0.5);
        game.ctx().world.spawn(map);
        game.ctx().world.spawn((eye, Camera::default()));
        assert!(
            game.look().pixels().iter().all(|pixel| *pixel == GREEN),
            "{grid:?}"
        );
    }
}

#[test]
fn an_offset_tile_shows_though_its_cell_is_out_of_view() {
    let mut game = Game::new();
    let mut map = Tilemap::new(
        game.tileset(8, 8).offset(vec2(-800.0, 80.0)),
        Vec2::splat(8.0),
    );
    map.set(ivec2(100, -10), 3);
    game.ctx()
        .world
        .spawn(map.tint(Color::rgba(1.0, 0.0, 1.0, 0.4)));
    let got = game.look();
    assert_eq!(
        [got.pixel(7, 7), got.pixel(8, 8)],
        [[102, 0, 102, 255], BLACK]
    );
}

#[test]
fn tall_tiles_sort_by_y_among_sprites_while_their_map_lives() {
    let mut game = Game::new();
    let mut map = Tilemap::new(game.tileset(8, 24), Vec2::splat(8.0))
        .layer(0)
        .y_sort(true);
    map.set(ivec2(0, 2), 1);
    let map = game.ctx().world.spawn(map);
    let hero = game
        .ctx()
        .world
        .spawn(Sprite::solid(vec2(8.0, 20.0), Color::RED).origin(Vec2::Y));
    for (feet, top) in [(23.0, GREEN), (25.0, RED)] {
        game.ctx().world.insert(hero, Transform::at(0.0, feet));
        assert_eq!(game.look().pixel(4, 12), top);
    }
    game.ctx().world.despawn(map);
    game.run.step().unwrap();
    assert!(!game.ctx().draw.is_y_sorted(0));
}

#[test]
fn chunks_are_built_only_for_cameras_and_freed_when_unseen_or_despawned() {
    let mut game = Game::new();
    let mut map = game.map();
    map.fill(IVec2::ZERO, IVec2::splat(255), 0);
    map.fill(IVec2::splat(224), IVec2::splat(255), 1);
    let world = &mut game.ctx().world;
    let map = world.spawn(map);
    let half = |x| Camera::default().viewport(Rect::new(x, 0.0, 0.5, 1.0));
    world.spawn((Transform::at(128.0, 128.0), half(0.0)));
    let second = world.spawn((Transform::at(1920.0, 1920.0), half(0.5)));
    let got = game.look();
    assert_eq!(
        ([got.pixel(0, 0), got.pixel(63, 0)], game.batches()),
        ([RED, GREEN], 2)
    );
    let first_upload = game.ctx().draw.stats().bytes_uploaded;
    game.look();
    assert!(first_upload - game.ctx().draw.stats().bytes_uploaded >= 2 * 1024 * 40);
    game.ctx().world.despawn(second);
    game.run.steps(301).unwrap();
    assert_eq!(game.batches(), 1);
    game.ctx().world.despawn(map);
    assert_eq!(game.batches(), 0);
}

#[test]
fn a_distant_view_of_a_sparse_map_builds_only_its_tiles() {
    let mut game = Game::new();
    let mut map = Tilemap::new(game.tileset(8, 8), Vec2::splat(0.01)).grid(Grid::Isometric);
    map.set(IVec2::splat(-1_000_000), 0);
    map.set(ivec2(1_000_000, 0), 0);
    game.ctx().world.spawn(map);
    game.ctx().world.spawn(Camera::default().zoom(1e-4));
    game.run.step().unwrap();
    assert_eq!(game.batches(), 2);
}

#[test]
fn parallax_follows_the_camera_and_backdrops_repeat() {
    let mut game = Game::new();
    let mut map = game.map().parallax(vec2(0.5, 1.0));
    map.set(ivec2(5, 0), 2);
    let sky = Backdrop::new(game.texture(quarters(10, 4)))
        .parallax(vec2(0.25, 0.0))
        .repeat_x(true);
    let world = &mut game.ctx().world;
    world.spawn(map);
    world.spawn((sky, Transform::at(0.0, -24.0)));
    world.spawn((Transform::at(100.0, 8.0), Camera::default()));
    let got = game.look();
    // The tile is at 40 - 50 from the centre, and a copy of the sky starts at 0 - 25.
    assert_eq!(
        [21, 22, 29, 30].map(|x| got.pixel(x, 16)),
        [BLACK, BLUE, BLUE, BLACK]
    );
    assert!((0..64).all(|x| got.pixel(x, 0) == [RED, GREEN][(x as usize + 3) / 5 % 2]));
    assert_eq!(got.pixel(0, 4), BLACK);
}

#[test]
fn each_camera_sees_parallax_from_where_it_is() {
    let mut game = Game::new();
    let mut map = game.map().parallax(vec2(0.5, 1.0));
    map.set(ivec2(0, 0), 2);
    let sky = Backdrop::new(game.texture(quarters(10, 4))).parallax(vec2(0.0, 1.0));
    let world = &mut game.ctx().world;
    world.spawn(map);
    world.spawn((sky.clone(), Transform::at(0.0, -8.0)));
    world.spawn((sky.repeat_x(true), Transform::at(0.0, -4.0)));
    for (x, top) in [(0.0, 0.0), (46.0, 0.5)] {
        let camera = Camera::default().viewport(Rect::new(0.0, top, 1.0, 0.5));
        world.spawn((Transform::at(x, 0.0), camera));
    }
    let got = game.look();
    let row = |y| (0..64).map(|x| got.pixel(x, y)).collect::<Vec<_>>();
    let blue = |y| {
        (0..64)
            .filter(|&x| got.pixel(x, y) == BLUE)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (blue(12), blue(36)),
        ((32..40).collect(), (9..17).collect())
    );
    assert_eq!([got.pixel(32, 4), got.pixel(32, 8)], [RED; 2]);
    assert_eq!((row(4), row(8)), (row(28), row(32)));
}

#[test]
fn a_steady_frame_of_animated_solid_tiles_allocates_nothing() {
    let mut game = Game::new();
    let tileset = game.tileset(8, 8).animation(0, [1, 2], 0.05);
    let mut map = Tilemap::new(tileset, Vec2::splat(8.0))
        .solid(true)
        .y_sort(true);
    map.fill(IVec2::splat(-9), IVec2::splat(9), 0);
    let sky = Backdrop::new(game.texture(quarters(8, 8)))
        .repeat_x(true)
        .repeat_y(true);
    game.ctx().world.spawn((map, sky));
    game.run.steps(20).unwrap();
    assert_eq!(
        allocation_counter::measure(|| game.run.steps(20).unwrap()).count_total,
        0
    );
}
