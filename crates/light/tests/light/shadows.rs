use super::scenes::{self, SIZE, Scene, THOUSAND_SIZE};
use super::*;
use njin_render::Backend;

fn assert_like_reference(backend: Backend, seeds: std::ops::Range<u64>) {
    let mut game = dark(config().size(SIZE.0, SIZE.1).backend(backend));
    for seed in seeds {
        let ctx = game.context();
        let old: Vec<_> = ctx
            .world
            .query::<(Entity, &Transform)>()
            .iter()
            .map(|it| it.0)
            .collect();
        old.into_iter()
            .for_each(|entity| _ = ctx.world.despawn(entity));
        let scene = Scene::random(seed, ctx).unwrap();
        scene.spawn(ctx);
        let picture = look(&mut game);
        let outcome = reference::check(&scene, SIZE, |(x, y), _| Some(picture.pixel(x, y)));
        outcome.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

#[test]
fn random_scenes_look_like_the_reference() {
    assert_like_reference(Backend::Native, 21..31);
}

#[test]
fn random_scenes_look_like_the_reference_on_opengl() {
    assert_like_reference(Backend::Gl, 10..14);
}

#[test]
fn the_reference_notices_a_missing_occluder() {
    let mut game = dark(config().size(SIZE.0, SIZE.1));
    let mut scene = Scene::random(1, game.context()).unwrap();
    scene.spawn(game.context());
    scene.grid.1.clear();
    let picture = look(&mut game);
    assert!(reference::check(&scene, SIZE, |(x, y), _| Some(picture.pixel(x, y))).is_err());
}

#[test]
fn a_thousand_lights_take_as_many_draw_calls_as_one() {
    let mut game = dark(
        config()
            .size(THOUSAND_SIZE.0, THOUSAND_SIZE.1)
            .background(Color::WHITE),
    );
    let first = spawn(&mut game, (5.0, 5.0), even(4.0));
    look(&mut game);
    let calls = game.context().draw.stats().batches;
    game.context().world.despawn(first);
    scenes::spawn_thousand(game.context());
    assert_eq!(scenes::count_thousand(&look(&mut game)), 1000);
    assert_eq!(game.context().draw.stats().batches, calls);
}

#[test]
fn lights_out_of_view_send_nothing_to_the_gpu() {
    let mut game = dark(config());
    spawn(&mut game, (32.0, 32.0), even(20.0));
    let cost = |game: &mut Headless| {
        look(game);
        look(game);
        game.context().draw.stats()
    };
    let alone = cost(&mut game);
    for index in 0..1000 {
        spawn(
            &mut game,
            (200.0 + index as f32, 32.0),
            (even(100.0), Occluder::circle(3.0)),
        );
    }
    assert_eq!(cost(&mut game), alone);
}

#[test]
fn a_wall_is_lit_on_the_side_of_the_light_and_fades_inside() {
    let mut game = dark(config());
    (game.context().state).insert(Ambient::new(Color::BLACK).wall_depth(16.0));
    spawn(&mut game, (4.0, 32.5), even(200.0));
    spawn(&mut game, (36.5, 32.0), Occluder::rect(vec2(32.0, 20.0)));
    let across = [
        (19, LIT),
        (21, [198; 3]),
        (28, [100; 3]),
        (40, DARK),
        (60, DARK),
    ];
    assert_shows(&look(&mut game), &across.map(|(x, color)| ((x, 32), color)));
}

/// Its walls are single cells that meet only at their corners, around the corner of four chunks.
fn diamond() -> SolidGrid {
    let mut grid = SolidGrid::new(Vec2::splat(4.0));
    for x in -5..=5_i32 {
        for side in [-1, 1] {
            grid.set(ivec2(x, side * (5 - x.abs())), Solid::Full);
        }
    }
    grid
}

#[test]
fn no_light_leaks_between_tiles() {
    let mut game = dark(config());
    spawn(&mut game, (30.0, 30.0), diamond());
    let light = spawn(&mut game, (0.0, 0.0), even(200.0));
    // Rays through the very corners, and a flame that is wider than the room.
    let places = [
        (32.0, 32.0),
        (32.5, 32.5),
        (30.5, 34.5),
        (41.9, 32.3),
        (26.0, 26.0),
    ];
    for (place, softness) in places
        .into_iter()
        .flat_map(|it| [(it, 0.0), (it, 3.0), (it, 90.0)])
    {
        let at = Transform::from(Vec2::from(place));
        (game.context().world).insert(light, (at, even(200.0).softness(softness)));
        let picture = look(&mut game);
        assert_shows(&picture, &[((32, 32), LIT)]);
        for (x, y) in (0..64 * 64).map(|it| (it % 64, it / 64)) {
            let cell = (ivec2(x, y) - 30).div_euclid(ivec2(4, 4));
            if cell.abs().element_sum() > 5 {
                let pixel = picture.pixel(x as u32, y as u32);
                assert_eq!(
                    pixel,
                    [0, 0, 0, 255],
                    "({x}, {y}) from {place:?}, {softness}"
                );
            }
        }
    }
}

#[test]
fn shadows_follow_a_grids_edits_and_options() {
    let mut game = dark(config());
    let level = spawn(&mut game, (30.0, 30.0), ());
    let layer = spawn(&mut game, (0.0, 0.0), (diamond(), njin_ecs::ChildOf(level)));
    spawn(&mut game, (32.0, 32.0), even(200.0));
    assert_shows(&look(&mut game), &[((62, 32), DARK), ((2, 32), DARK)]);
    let mut grid = game.context().world.get_mut::<SolidGrid>(layer).unwrap();
    grid.set(ivec2(5, 0), Solid::Empty);
    assert_shows(&look(&mut game), &[((62, 32), LIT), ((2, 32), DARK)]);
    game.context().world.insert(level, GridOccluder::NONE);
    assert_shows(&look(&mut game), &[((2, 32), LIT)]);
}

#[test]
fn a_light_shines_out_of_an_occluder_but_not_out_of_tiles() {
    let mut game = dark(config());
    spawn(
        &mut game,
        (32.0, 32.0),
        (even(200.0), Occluder::circle(9.0)),
    );
    assert_shows(&look(&mut game), &[((32, 32), LIT), ((60, 9), LIT)]);
    let mut rock = SolidGrid::new(Vec2::splat(16.0));
    rock.set(ivec2(0, 0), Solid::Full);
    spawn(&mut game, (24.0, 24.0), rock);
    assert_shows(&look(&mut game), &[((38, 26), LIT), ((60, 9), DARK)]);
}

#[test]
fn a_light_on_an_edge_is_outside_it() {
    let mut rock = SolidGrid::new(Vec2::splat(16.0));
    rock.set(ivec2(0, 0), Solid::Full);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        for is_tile in [false, true] {
            let mut game = dark(config());
            (game.context().state).insert(Ambient::new(Color::BLACK).wall_depth(8.0));
            match is_tile {
                true => spawn(&mut game, (24.0, 24.0), rock.clone()),
                false => spawn(&mut game, (32.0, 32.0), Occluder::rect(Vec2::splat(16.0))),
            };
            spawn(
                &mut game,
                (side * 8.0 + 32.0).into(),
                even(200.0).softness(2.0),
            );
            let picture = look(&mut game);
            for (x, y) in (0..64 * 64).map(|it| (it % 64, it / 64)) {
                let height = (vec2(x as f32, y as f32) - 31.5).dot(side) - 8.0;
                if !(-8.0..0.0).contains(&height) {
                    assert_shows(&picture, &[((x, y), if height > 0.0 { LIT } else { DARK })]);
                }
            }
        }
    }
}

#[test]
fn absurd_values_harm_nothing_else() {
    let mut game = dark(config());
    spawn(&mut game, (16.0, 32.0), Light::point(40.0).softness(2.0));
    spawn(&mut game, (30.0, 32.0), Occluder::circle(4.0));
    let before = look(&mut game);
    let level = game.context().light_at(vec2(20.0, 20.0));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let good = Light::point(50.0);
        let lights = [
            Light::point(bad),
            Light::spot(50.0, bad),
            Light::directional(bad),
            good.intensity(bad),
            good.color(Color::rgb(bad, 1.0, 1.0)),
            good.falloff(bad),
            good.softness(bad),
            good.height(bad),
            good.offset(vec2(bad, 0.0)),
        ];
        for light in lights {
            spawn(&mut game, (32.0, 32.0), light);
        }
        let occluders = [
            Occluder::circle(bad),
            Occluder::rect(vec2(4.0, bad)),
            Occluder::polygon([Vec2::ZERO, vec2(9.0, 9.0), vec2(bad, 0.0)]),
        ];
        for occluder in occluders {
            spawn(&mut game, (20.0, 28.0), occluder);
        }
        let at = Transform::at(20.0, 28.0);
        for at in [
            Transform::at(bad, 0.0),
            at.rotation(bad),
            at.scale(vec2(bad, 1.0)),
            at.scale(vec2(1.0, bad)),
        ] {
            (game.context().world).spawn((at, good, Occluder::circle(3.0), diamond()));
        }
        let mut grid = SolidGrid::new(Vec2::splat(8.0));
        grid.set(
            ivec2(0, 0),
            Solid::polygon([Vec2::ZERO, Vec2::X, vec2(bad, 1.0)]),
        );
        spawn(&mut game, (18.0, 20.0), grid);
    }
    for light in [
        Light::point(0.0),
        Light::point(-5.0),
        Light::spot(50.0, 0.0),
    ] {
        spawn(&mut game, (32.5, 32.5), light);
    }
    for corners in [
        &[][..],
        &[Vec2::ONE],
        &[Vec2::ONE; 3],
        &[Vec2::ZERO, Vec2::splat(1e30), Vec2::Y],
    ] {
        spawn(
            &mut game,
            (20.0, 28.0),
            Occluder::polygon(corners.iter().copied()),
        );
    }
    spawn(&mut game, (20.0, 28.0), Occluder::circle(-3.0));
    assert!(look(&mut game) == before);
    assert_eq!(game.context().light_at(vec2(20.0, 20.0)), level);
    assert_eq!(game.context().light_at(Vec2::NAN), 0.0);
}

#[test]
fn a_huge_light_lights_the_view_and_casts_its_shadows() {
    let lights = [
        (4.0, even(f32::MAX)),
        (-50_000.0, Light::point(1e30).softness(2.0)),
        (4.0, Light::directional(1e30)),
    ];
    for (x, light) in lights {
        let mut game = dark(config());
        spawn(&mut game, (x, 32.0), light);
        spawn(&mut game, (32.0, 32.0), Occluder::rect(vec2(4.0, 12.0)));
        assert_shows(
            &look(&mut game),
            &[((0, 0), LIT), ((63, 63), LIT), ((50, 32), DARK)],
        );
    }
}

#[test]
fn a_wall_behind_thousands_of_specks_casts_its_shadow() {
    for light in [even(200.0), Light::directional(100.0)] {
        let mut game = dark(config());
        spawn(&mut game, (4.0, 32.0), light);
        // They lie between two rows of pixels, and shade neither.
        for _ in 0..5000 {
            spawn(&mut game, (24.0, 32.05), Occluder::rect(Vec2::splat(0.02)));
        }
        spawn(&mut game, (30.0, 32.0), Occluder::rect(vec2(2.0, 8.0)));
        assert_shows(&look(&mut game), &[((27, 32), LIT), ((50, 32), DARK)]);
    }
}

#[test]
fn blinding_lights_leave_black_black() {
    let mut game = dark(config());
    spawn(
        &mut game,
        (8.0, 8.0),
        Sprite::solid(vec2(16.0, 16.0), Color::BLACK),
    );
    (0..300).for_each(|_| _ = spawn(&mut game, (32.5, 32.5), even(99.0).intensity(1e30)));
    assert_shows(&look(&mut game), &[((4, 4), DARK), ((32, 32), [255; 3])]);
}
