//! Cameras that follow and shake.

use crate::support::{GREEN, RED, assert_near, bounds, config, empty, ms, square, start};
use njin::{
    builtin::{Follow, Shake, Tweens},
    prelude::*,
};

const CENTRE: Vec2 = vec2(32.0, 24.0);

/// A red target at the origin and a camera on it, after one frame.
fn following(options: impl FnOnce(Follow) -> Follow) -> (Headless, Entity, Entity) {
    let mut game = empty(config());
    let world = &mut game.context().world;
    let target = world.spawn(square(2.0, RED));
    let camera = world.spawn(options(Follow::new(target)));
    game.step().unwrap();
    (game, target, camera)
}

fn put(game: &mut Headless, entity: Entity, x: f32, y: f32) {
    game.context().world.insert(entity, Transform::at(x, y));
}

fn place(game: &mut Headless, entity: Entity) -> Vec2 {
    let transform = game.context().world.get::<Transform>(entity);
    transform.unwrap().position
}

fn seen(game: &mut Headless) -> Vec2 {
    game.context().draw.screen_to_world(CENTRE)
}

/// Moves the target right at `speed` for three seconds, and returns how far ahead the view is.
fn lead(options: impl FnOnce(Follow) -> Follow, speed: f32, frames_ms: &[u64]) -> f32 {
    let (mut game, target, _) = following(options);
    let mut x = 0.0;
    for &length in frames_ms.iter().cycle() {
        x += speed * length as f32 / 1000.0;
        put(&mut game, target, x, 0.0);
        game.step_by(ms(length)).unwrap();
        if x >= 3.0 * speed {
            break;
        }
    }
    seen(&mut game).x - x
}

#[test]
fn a_new_camera_starts_on_its_target_even_for_the_first_update() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Startup, |ctx| {
            let target = ctx.world.spawn(Transform::at(500.0, 300.0));
            ctx.world
                .spawn(Follow::new(target).offset(vec2(0.0, -10.0)));
        });
        systems.add(Phase::Update, |ctx| {
            ctx.state.insert(ctx.draw.screen_to_world(CENTRE));
        });
    });
    game.step()?;
    assert_near(*game.context().state.get(), vec2(500.0, 290.0));
    assert_near(seen(&mut game), vec2(500.0, 290.0));
    Ok(())
}

#[test]
fn a_camera_glides_63_percent_of_the_way_to_a_new_target_in_120_ms_at_any_frame_rate() -> Result {
    for length in [1, 8, 40, 120] {
        let (mut game, _, camera) = following(|follow| follow);
        let world = &mut game.context().world;
        let other = world.spawn(Transform::at(100.0, 0.0));
        world.get_mut::<Follow>(camera).unwrap().target = other;
        (0..120 / length).try_for_each(|_| game.step_by(ms(length)))?;
        assert_near(seen(&mut game), vec2(63.212, 0.0));
    }
    Ok(())
}

#[test]
fn the_lag_behind_a_moving_target_is_the_same_at_any_frame_rate_even_an_uneven_one() {
    for frames in [&[4][..], &[33], &[3, 40, 11]] {
        let lead = lead(|follow| follow, 100.0, frames);
        assert!((lead + 12.0).abs() < 0.01, "{lead}");
    }
}

#[test]
fn look_ahead_leads_by_speed_up_to_a_quarter_of_the_view() {
    for (speed, expected) in [(20.0, 10.0), (200.0, 16.0)] {
        let lead = lead(|follow| follow.smoothing(0.0).look_ahead(0.5), speed, &[16]);
        assert!((lead - expected).abs() < 0.01, "{lead}");
    }
}

#[test]
fn a_target_moves_the_camera_only_by_pushing_the_edge_of_the_dead_zone() -> Result {
    let (mut game, target, _) =
        following(|follow| follow.smoothing(0.0).dead_zone(vec2(20.0, 10.0)));
    for (x, y, expected) in [
        (9.0, -5.0, Vec2::ZERO),
        (25.0, -7.0, vec2(15.0, -2.0)),
        (6.0, 0.0, vec2(15.0, -2.0)),
    ] {
        put(&mut game, target, x, y);
        game.step()?;
        assert_near(seen(&mut game), expected);
    }
    Ok(())
}

#[test]
fn the_view_stays_in_bounds_under_zoom_and_a_smaller_level_is_centred() -> Result {
    let level = Rect::new(0.0, 0.0, 200.0, 30.0);
    let (mut game, target, camera) = following(|follow| follow.bounds(level));
    assert_near(seen(&mut game), vec2(32.0, 15.0));
    put(&mut game, target, 900.0, 900.0);
    let zoomed = Camera::default().zoom(2.0);
    game.context().world.insert(camera, zoomed);
    game.steps(120)?;
    assert_near(seen(&mut game), vec2(184.0, 18.0));
    game.context().world.insert(camera, Camera::default());
    game.step()?;
    assert_near(seen(&mut game), vec2(168.0, 15.0));
    Ok(())
}

#[test]
fn pixel_snap_scrolls_by_whole_pixels_and_does_not_feed_back() -> Result {
    let (mut plain, target, camera) = following(|follow| follow);
    let (mut snapped, ..) = following(|follow| follow);
    let snapping = Camera::default().pixel_snap(true);
    snapped.context().world.insert(camera, snapping);
    for _ in 0..60 {
        for game in [&mut plain, &mut snapped] {
            put(game, target, 2.2, -0.8);
            game.step()?;
        }
        assert_eq!(place(&mut snapped, camera), place(&mut plain, camera));
        assert_near(seen(&mut snapped), seen(&mut plain).round());
    }
    assert_near(seen(&mut snapped), vec2(2.0, -1.0));
    Ok(())
}

#[test]
fn snapping_after_a_teleport_jumps_there_and_leaves_no_look_ahead() -> Result {
    let (mut game, target, camera) = following(|follow| follow.look_ahead(0.5));
    put(&mut game, target, 900.0, 0.0);
    let follow = game.context().world.get_mut::<Follow>(camera);
    follow.unwrap().snap();
    for _ in 0..3 {
        game.step()?;
        assert_near(seen(&mut game), vec2(900.0, 0.0));
    }
    Ok(())
}

#[test]
fn a_camera_whose_target_is_dead_or_nowhere_stays_put_and_can_be_moved() -> Result {
    let (mut game, target, camera) = following(|follow| follow);
    put(&mut game, target, f32::NAN, 0.0);
    game.step()?;
    assert_near(seen(&mut game), Vec2::ZERO);
    game.context().world.despawn(target);
    put(&mut game, camera, 7.0, 8.0);
    game.steps(3)?;
    assert_near(seen(&mut game), vec2(7.0, 8.0));
    Ok(())
}

#[test]
fn a_hit_stop_holds_the_camera_still() -> Result {
    let (mut game, target, _) = following(|follow| follow);
    put(&mut game, target, 100.0, 0.0);
    game.step()?;
    let before = seen(&mut game);
    game.context().time.hit_stop(0.1);
    game.steps(5)?;
    assert_eq!(seen(&mut game), before);
    Ok(())
}

#[test]
fn a_locked_camera_neither_judders_nor_lags_on_an_interpolated_target_or_its_child() -> Result {
    for follows_child in [false, true] {
        let mut game = start(config(), |systems| {
            systems.add(Phase::FixedUpdate, |ctx| {
                let runners = ctx.world.query_filtered::<&mut Transform, With<Children>>();
                for mut at in runners {
                    at.position.x += 12.0;
                }
            });
        });
        let world = &mut game.context().world;
        let hero = world.spawn(Interpolated::new());
        let child = world.spawn((square(2.0, RED), ChildOf(hero)));
        let target = if follows_child { child } else { hero };
        world.spawn(Follow::new(target).smoothing(0.0));
        game.step()?;
        for frame in 1..=13_u8 {
            game.step_by(Duration::from_secs(1) / 144)?;
            assert_near(seen(&mut game), vec2(5.0 * f32::from(frame), 0.0));
            assert_eq!(bounds(&mut game, RED), Some([31, 23, 2, 2]));
        }
        put(&mut game, hero, 5000.0, 0.0);
        let motion = game.context().world.get_mut::<Interpolated>(hero);
        motion.unwrap().teleport();
        game.step_by(ms(1))?;
        assert_near(seen(&mut game), vec2(5000.0, 0.0));
        assert_eq!(bounds(&mut game, RED), Some([31, 23, 2, 2]));
    }
    Ok(())
}

#[test]
fn a_move_made_by_a_listener_is_followed_in_that_frame_with_the_cameras_family() -> Result {
    let mut game = start(config(), |systems| {
        systems.on_event(|ctx: &mut Context, target: &Entity| {
            ctx.world.insert(*target, Transform::at(300.0, 200.0));
        });
    });
    let world = &mut game.context().world;
    let target = world.spawn(square(2.0, RED));
    let rig = world.spawn(Transform::at(40.0, 9.0).scale(Vec2::splat(2.0)));
    let camera = world.spawn((Follow::new(target).smoothing(0.0), ChildOf(rig)));
    world.spawn((Transform::at(5.0, 0.0), square(1.0, GREEN), ChildOf(camera)));
    game.step()?;
    game.context().events.enqueue(target);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([31, 23, 2, 2]));
    assert_eq!(bounds(&mut game, GREEN), Some([41, 23, 2, 2]));
    Ok(())
}

/// A game in which the camera's trauma is `trauma`.
fn shaking(mut shake: Shake, trauma: f32) -> (Headless, Entity) {
    let mut game = empty(config());
    shake.add_trauma(trauma);
    let camera = game.context().world.spawn(shake);
    (game, camera)
}

#[test]
fn trauma_stops_at_one_and_falls_by_one_and_a_half_a_second_through_a_hit_stop() -> Result {
    let (mut game, camera) = shaking(Shake::new(), 5.0);
    game.context().time.hit_stop(9.0);
    for expected in [0.625, 0.25, 0.0] {
        game.step_by(ms(250))?;
        let shake = game.context().world.get::<Shake>(camera);
        assert_eq!(shake.unwrap().trauma(), expected);
    }
    game.step()?;
    let at_rest = Rect::new(-32.0, -24.0, 64.0, 48.0);
    assert_eq!(game.context().draw.visible(), at_rest);
    Ok(())
}

#[test]
fn shake_grows_with_the_square_of_trauma_up_to_16_pixels_and_3_degrees() -> Result {
    for (trauma, pixels, degrees) in [(1.0, 16.0, 3.0_f32), (0.5, 4.0, 0.75)] {
        let (mut game, _) = shaking(Shake::new().decay(0.0), trauma);
        let (mut shift, mut width) = (0.0_f32, 0.0_f32);
        for _ in 0..600 {
            game.step()?;
            let visible = game.context().draw.visible();
            (shift, width) = (
                shift.max(visible.center().length()),
                width.max(visible.width),
            );
        }
        assert!((shift - pixels).abs() < 0.01, "{shift}");
        let (sin, cos) = math::sin_cos(degrees.to_radians());
        let widening = (width - 64.0) / (64.0 * cos + 48.0 * sin - 64.0);
        assert!((0.95..1.001).contains(&widening), "{widening}");
    }
    Ok(())
}

#[test]
fn shake_moves_the_picture_but_not_the_transform_the_conversions_or_the_games_rng() -> Result {
    let (mut game, camera) = shaking(Shake::new(), 1.0);
    game.context().world.spawn(square(4.0, RED));
    let rng = game.context().rng.clone();
    game.steps(2)?;
    let [left, top, ..] = bounds(&mut game, RED).unwrap();
    assert!(uvec2(left, top).as_vec2().distance(vec2(30.0, 22.0)) > 12.0);
    let ctx = game.context();
    assert_eq!(ctx.world.get(camera), Some(&Transform::IDENTITY));
    assert_eq!(ctx.draw.screen_to_world(Vec2::ZERO), -CENTRE);
    assert_eq!(ctx.draw.world_to_screen(Vec2::ZERO), CENTRE);
    assert_eq!(ctx.rng, rng);
    Ok(())
}

#[test]
fn following_shaking_tweening_and_fading_allocate_nothing() -> Result {
    let (mut game, camera) = shaking(Shake::new().decay(0.0), 1.0);
    let ctx = game.context();
    let parent = ctx.world.spawn(Interpolated::new());
    let target = ctx.world.spawn((Transform::IDENTITY, ChildOf(parent)));
    ctx.world.insert(camera, Follow::new(target));
    let tweens = ctx.state.get_mut::<Tweens>();
    tweens.move_to(parent, Vec2::ONE, 0.1).yoyo().forever();
    tweens.every(0.02, move |ctx| {
        let tweens = ctx.state.get_mut::<Tweens>();
        tweens.rotate_to(target, 1.0, 0.5);
    });
    ctx.scenes.set_fade_seconds(9.0, 9.0);
    ctx.scenes.fade_restart();
    game.steps(10)?;
    let heap = allocation_counter::measure(|| game.steps(100).unwrap());
    assert_eq!(heap.count_total, 0);
    Ok(())
}
