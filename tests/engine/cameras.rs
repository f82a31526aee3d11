//! Camera entities, and converting between world and screen.

use crate::support::{RED, assert_near, bounds, color, config, empty, logged, square, start};
use njin::prelude::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn with_no_camera_world_equals_screen_and_a_camera_is_the_centre_of_its_view() -> Result {
    let mut game = empty(config());
    let world = &mut game.context().world;
    world.spawn((Transform::at(10.0, 20.0), square(4.0, RED)));
    let camera = world.spawn((Transform::at(10.0, 20.0), Camera::default()));
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([30, 22, 4, 4]));
    game.context().world.despawn(camera);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([8, 18, 4, 4]));
    assert_eq!(
        game.context().draw.screen_to_world(vec2(3.0, 5.0)),
        vec2(3.0, 5.0)
    );
    Ok(())
}

#[test]
fn the_conversions_are_inverses_under_zoom_rotation_letterbox_and_dpi() -> Result {
    let mut game = empty(config().size(1000, 1000).virtual_size(320, 180));
    game.set_scale_factor(1.5);
    let at = Transform::at(50.0, 60.0).rotation(FRAC_PI_2);
    game.context()
        .world
        .spawn((at, Camera::default().zoom(2.0)));
    game.step()?;
    // The camera turned clockwise, so what lies to its east shows above the centre.
    for (world, screen) in [
        (vec2(50.0, 60.0), vec2(160.0, 90.0)),
        (vec2(60.0, 60.0), vec2(160.0, 70.0)),
        (vec2(50.0, 65.0), vec2(170.0, 90.0)),
    ] {
        assert_near(game.context().draw.world_to_screen(world), screen);
        assert_near(game.context().draw.screen_to_world(screen), world);
    }
    Ok(())
}

#[test]
fn a_dot_at_the_cursors_world_position_is_under_the_cursor() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, |ctx| {
            let under = ctx.draw.screen_to_world(ctx.input.cursor().unwrap());
            ctx.draw.rect(Rect::centered(under, Vec2::ONE), color(RED));
        });
    });
    let at = Transform::at(500.0, -300.0).rotation(FRAC_PI_2);
    game.context()
        .world
        .spawn((at, Camera::default().zoom(2.0)));
    game.set_scale_factor(2.0);
    game.move_cursor(vec2(5.0, 18.0));
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([8, 34, 4, 4]));
    Ok(())
}

#[test]
fn a_camera_moved_by_an_event_is_not_a_frame_late() -> Result {
    let mut game = start(config(), |systems| {
        systems.on_event(|ctx: &mut Context, &hero: &Entity| {
            ctx.later.insert(hero, Transform::at(9000.0, 9000.0));
        });
    });
    let hero = game.context().world.spawn(square(4.0, RED));
    game.context()
        .world
        .spawn((Camera::default(), ChildOf(hero)));
    game.step()?;
    game.context().events.enqueue(hero);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([30, 22, 4, 4]));
    Ok(())
}

#[test]
fn a_child_camera_converts_rightly_in_its_scenes_first_frame() -> Result {
    let (mut game, log) = logged(config().start_scene("play"), |systems, log| {
        systems.on_enter("play", |ctx| {
            let hero = ctx.world.spawn(Transform::at(500.0, 300.0));
            ctx.world
                .spawn((Transform::at(0.0, -10.0), Camera::default(), ChildOf(hero)));
        });
        let centre = log.watch(|ctx| ctx.draw.screen_to_world(vec2(32.0, 24.0)));
        systems.add(Phase::Update, centre);
    });
    game.step()?;
    assert_eq!(log.take(), "[500, 290]");
    Ok(())
}

#[test]
fn the_camera_under_the_cursor_converts_it() -> Result {
    let mut game = empty(config());
    for (left, x) in [(0.0, 100.0), (0.5, 900.0)] {
        let camera = Camera::default().viewport(Rect::new(left, 0.0, 0.5, 1.0));
        game.context().world.spawn((Transform::at(x, 0.0), camera));
    }
    game.step()?;
    let draw = &game.context().draw;
    assert_near(draw.screen_to_world(vec2(16.0, 24.0)), vec2(100.0, 0.0));
    assert_near(draw.screen_to_world(vec2(48.0, 24.0)), vec2(900.0, 0.0));
    Ok(())
}
