use crate::*;
use njin_core::{Rect, Transform, math, vec2};
use njin_fx::{Emitter, ParticleLook, SpawnArea};
use njin_render::{Blend, Image, Sprite, TextureOptions};
use std::f32::consts::FRAC_PI_2;

/// The left, top, right and bottom of what is not black.
fn lit(game: &mut Headless) -> [u32; 4] {
    let picture = game.screenshot().unwrap();
    let pixels = (0..64).flat_map(|y| (0..64).map(move |x| (x, y)));
    pixels
        .filter(|&(x, y)| picture.pixel(x, y)[..3] != [0; 3])
        .fold([64, 64, 0, 0], |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        })
}

fn pixel(game: &mut Headless, x: u32, y: u32) -> [u8; 4] {
    game.screenshot().unwrap().pixel(x, y)
}

#[test]
fn a_flight_under_gravity_or_drag_is_the_same_at_any_frame_rate() {
    let thrown = still().speed(20.0).direction(Vec2::X).spread(0.0);
    // After a second: 20 across and 60 / 2 down; or 20 (1 - 1/2) / ln 2 = 14.4 across.
    let cases = [
        (thrown.gravity(vec2(0.0, 60.0)), [28, 38, 32, 42]),
        (thrown.drag(math::ln(2f32)), [22, 8, 26, 12]),
    ];
    let mut game = game();
    for (effect, expected) in cases {
        for (frames, length) in [(4, 250), (100, 10)] {
            game.context().state.get_mut::<Particles>().clear();
            burst(&mut game, effect, vec2(10.0, 10.0));
            play(&mut game, 1 + frames, length);
            assert_eq!(lit(&mut game), expected);
        }
    }
}

#[test]
fn size_and_colour_follow_their_curves() {
    let mut game = game();
    let effect = still()
        .lifetime(1.0)
        .size([4.0, 20.0, 0.0])
        .color([Color::RED, Color::BLUE]);
    burst(&mut game, effect, vec2(32.0, 32.0));
    play(&mut game, 2, 250);
    assert_eq!(lit(&mut game), [26, 26, 38, 38]);
    assert_near(pixel(&mut game, 32, 32), [191, 0, 64]);
}

#[test]
fn a_texture_keeps_its_proportions_and_spins() {
    let mut game = game();
    let image = Image::from_fn(8, 1, |x, _| if x < 4 { Color::RED } else { Color::GREEN });
    let graphics = &game.context().assets.graphics;
    let texture = graphics.add_texture(image, TextureOptions::new()).unwrap();
    let effect = still()
        .texture(texture)
        .source(Rect::new(4.0, 0.0, 4.0, 1.0));
    burst(
        &mut game,
        effect.size(16.0).spin(FRAC_PI_2),
        vec2(32.0, 32.0),
    );
    game.step().unwrap();
    assert_eq!(lit(&mut game), [24, 30, 40, 34]);
    assert_near(pixel(&mut game, 25, 32), [0, 255, 0]);
    play(&mut game, 4, 250);
    assert_eq!(lit(&mut game), [30, 24, 34, 40]);
}

#[test]
fn local_particles_follow_a_child_emitter_and_world_ones_stay() {
    for (local, expected) in [(true, [38, 18, 42, 22]), (false, [8, 18, 12, 22])] {
        let mut game = game();
        let world = &mut game.context().world;
        let parent = world.spawn(Transform::at(10.0, 10.0));
        let mut emitter = Emitter::new(still().local(local)).emitting(false);
        emitter.burst();
        world.spawn((Transform::at(0.0, 10.0), emitter, njin_ecs::ChildOf(parent)));
        game.step().unwrap();
        game.context()
            .world
            .insert(parent, Transform::at(40.0, 10.0));
        game.step().unwrap();
        assert_eq!(lit(&mut game), expected);
    }
}

#[test]
fn thousands_fill_their_area_in_one_draw_call() {
    let mut game = game();
    for (area, bounds, middle) in [
        (SpawnArea::Rect(vec2(40.0, 10.0)), [10, 25, 54, 39], 255),
        (SpawnArea::Circle(8.0), [22, 22, 42, 42], 255),
        (SpawnArea::Ring(8.0), [22, 22, 42, 42], 0),
    ] {
        game.context().state.get_mut::<Particles>().clear();
        burst(&mut game, still().count(9000).area(area), vec2(32.0, 32.0));
        game.step().unwrap();
        assert_eq!(lit(&mut game), bounds);
        assert_near(pixel(&mut game, 32, 32), [middle; 3]);
        assert_eq!(game.context().draw.stats().batches, 1);
    }
}

#[test]
fn layer_blend_and_look_are_obeyed() {
    let mut game = game();
    let wall = Sprite::solid(Vec2::splat(128.0), Color::BLUE).layer(5);
    game.context().world.spawn(wall);
    let red = still().color(Color::RED).layer(5);
    burst(&mut game, red.layer(4), vec2(8.0, 8.0));
    burst(&mut game, red, vec2(16.0, 8.0));
    burst(&mut game, red.blend(Blend::Additive), vec2(24.0, 8.0));
    burst(
        &mut game,
        red.look(ParticleLook::Disc).size(20.0),
        vec2(40.0, 40.0),
    );
    game.step().unwrap();
    let picture = game.screenshot().unwrap();
    assert_near(picture.pixel(8, 8), [0, 0, 255]);
    assert_near(picture.pixel(16, 8), [255, 0, 0]);
    assert_near(picture.pixel(24, 8), [255, 0, 255]);
    assert_near(picture.pixel(32, 40), [255, 0, 0]);
    assert_near(picture.pixel(31, 31), [0, 0, 255]);
}

#[test]
fn an_emitter_leaves_no_trail_across_a_teleport() {
    use njin_builtin::Interpolated;
    for teleports in [false, true] {
        let mut game = game();
        let world = &mut game.context().world;
        let hero = world.spawn((Transform::at(8.0, 32.0), Interpolated::new()));
        world.spawn((Emitter::new(still().rate(6000.0)), njin_ecs::ChildOf(hero)));
        play(&mut game, 1, 17);
        let world = &mut game.context().world;
        world.insert(hero, Transform::at(56.0, 32.0));
        if teleports {
            world.get_mut::<Interpolated>(hero).unwrap().teleport();
        }
        play(&mut game, 2, 17);
        let image = game.screenshot().unwrap();
        assert_near(image.pixel(56, 32), [255; 3]);
        assert_near(image.pixel(32, 32), [if teleports { 0 } else { 255 }; 3]);
    }
}

#[test]
fn an_unrelated_component_on_an_emitter_changes_no_particle() {
    let picture = |marked: usize| {
        let mut game = crate::game();
        for (index, x) in [16.0, 48.0].into_iter().enumerate() {
            let (world, fire) = (&mut game.context().world, crate::ParticleEffect::fire());
            let at = njin_core::Transform::at(x, 48.0);
            let emitter = world.spawn((at, njin_fx::Emitter::new(fire)));
            (index == marked).then(|| world.insert(emitter, njin_ecs::Persistent));
        }
        game.steps(20).unwrap();
        game.screenshot().unwrap()
    };
    assert!(picture(0) == picture(1));
}
