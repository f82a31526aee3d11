//! Forces, materials, sleep and families of bodies, each against its closed form.

use crate::bodies::{afloat, assert_at, floor, physics};
use crate::support::{game, position, spawn};
use njin_app::Headless;
use njin_core::{Transform, Vec2, ivec2, vec2};
use njin_ecs::{ChildOf, Entity, Mut, Solid, SolidGrid};
use njin_physics::*;
use std::f32::consts::FRAC_PI_2;

fn body(game: &mut Headless, entity: Entity) -> Mut<'_, Body> {
    game.context().world.get_mut(entity).unwrap()
}

fn angle(game: &mut Headless, entity: Entity) -> f32 {
    let world = &game.context().world;
    world.global_transform(entity).unwrap().rotation
}

#[track_caller]
fn assert_within(actual: f32, expected: f32, share: f32) {
    let is_near = (actual - expected).abs() <= expected.abs() * share;
    assert!(is_near, "{actual} is not {expected}");
}

/// A solid row of 16 px cells whose top is at 0, from -800 to 800.
fn ground() -> SolidGrid {
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    (-50..50).for_each(|x| grid.set(ivec2(x, 0), Solid::Full));
    grid
}

#[test]
fn a_torque_or_a_blow_spins_a_disc_by_its_inertia_unless_it_is_locked() {
    let mut game = game();
    // The inertia is half of 2 x 10 x 10.
    let (free, disc) = (afloat(0.0).mass(2.0), Collider::circle(10.0));
    let twisted = spawn(&mut game, 0.0, 0.0, (free, disc.clone()));
    let struck = spawn(&mut game, 0.0, 100.0, (free, disc.clone()));
    let locked = spawn(&mut game, 0.0, 200.0, (free.lock_rotation(), disc));
    body(&mut game, struck).apply_impulse_at(vec2(20.0, 0.0), vec2(0.0, -10.0));
    for _ in 0..60 {
        body(&mut game, twisted).apply_torque(300.0);
        body(&mut game, locked).apply_torque(300.0);
        game.step().unwrap();
    }
    assert_within(body(&mut game, twisted).angular_velocity, 3.0, 0.001);
    assert_within(angle(&mut game, twisted), 1.5, 0.02);
    assert_within(angle(&mut game, struck), 2.0, 0.001);
    assert_at(&mut game, struck, 10.0, 100.0);
    assert_eq!(angle(&mut game, locked), 0.0);
}

#[test]
fn damping_of_one_leaves_about_a_third_after_a_second() {
    let mut game = game();
    let fading = afloat(100.0)
        .damping(1.0)
        .angular_velocity(10.0)
        .angular_damping(2.0);
    let ball = spawn(&mut game, 0.0, 0.0, (fading, Collider::default()));
    game.steps(60).unwrap();
    assert_within(body(&mut game, ball).velocity.x, 36.8, 0.02);
    assert_within(body(&mut game, ball).angular_velocity, 1.353, 0.04);
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_from_a_collider_or_a_grid() {
    let mut game = game();
    spawn(
        &mut game,
        0.0,
        0.0,
        (ground(), GridCollider::default().bounce(0.5)),
    );
    spawn(&mut game, 2000.0, 8.0, Collider::default());
    for (x, speed) in [
        (0.0, 200.0),
        (100.0, 2000.0),
        (2000.0, 200.0),
        (2000.0, 2000.0),
    ] {
        for (bounce, on_grid) in [(0.25, 0.5), (1.0, 1.0)] {
            let thrown = afloat(0.0).velocity(vec2(0.0, speed));
            let ball = spawn(
                &mut game,
                x,
                -45.0,
                (thrown, Collider::circle(4.0).bounce(bounce)),
            );
            game.steps(20).unwrap();
            let kept = if x < 1000.0 { on_grid } else { bounce };
            assert_within(body(&mut game, ball).velocity.y, -speed * kept, 0.03);
            game.context().world.despawn(ball);
        }
    }
}

#[test]
fn a_grid_takes_its_friction_and_layers_from_an_ancestor_and_follows_changes() {
    let mut game = game();
    let level = spawn(&mut game, 0.0, 0.0, GridCollider::default().friction(0.125));
    spawn(&mut game, 0.0, 0.0, (ground(), ChildOf(level)));
    let thrown = Body::dynamic().lock_rotation().velocity(vec2(200.0, 0.0));
    let block = spawn(&mut game, 0.0, -8.0, (thrown, Collider::default().mask(1)));
    game.steps(120).unwrap();
    // The pair's friction is 0.25, so it brakes at 250 px/s².
    assert_within(position(&mut game, block).x, 80.0, 0.03);
    game.context()
        .world
        .insert(level, GridCollider::default().layers(2));
    game.steps(30).unwrap();
    assert!(position(&mut game, block).y > 100.0);
}

#[test]
fn a_motor_keeps_its_speed_however_slow_and_stops_at_a_limit() {
    let mut game = game();
    let [hub, rail] = [0.0, 100.0].map(|y| spawn(&mut game, 0.0, y, Body::fixed()));
    let [wheel, cart] =
        [0.0, 100.0].map(|y| spawn(&mut game, 0.0, y, (Body::dynamic(), Collider::circle(4.0))));
    let world = &mut game.context().world;
    world.insert(wheel, Joint::new(JointKind::Hinge, hub, wheel).motor(0.05));
    let slider = Joint::new(JointKind::Slider { axis: Vec2::NEG_Y }, rail, cart);
    world.insert(cart, slider.motor(20.0).limits(0.0, 50.0));
    game.steps(120).unwrap();
    assert_within(angle(&mut game, wheel), 0.1, 0.02);
    assert_at(&mut game, cart, 0.0, 60.0);
    game.context().world.get_mut::<Joint>(wheel).unwrap().motor = Some(-1.0);
    game.steps(120).unwrap();
    assert_within(angle(&mut game, wheel), -1.9, 0.02);
    assert_at(&mut game, cart, 0.0, 50.0);
}

#[test]
fn a_slow_drift_or_spin_goes_on() {
    let mut game = game();
    let cloud = spawn(&mut game, 0.0, 0.0, (afloat(1.0), Collider::default()));
    let spinning = afloat(0.0).angular_velocity(0.2);
    let rock = spawn(&mut game, 0.0, 50.0, (spinning, Collider::circle(8.0)));
    game.steps(300).unwrap();
    assert_at(&mut game, cloud, 5.0, 0.0);
    assert_within(angle(&mut game, rock), 1.0, 0.01);
}

#[test]
fn a_stack_comes_to_rest_and_falls_when_its_floor_is_moved_away() {
    let mut game = game();
    let floor = floor(&mut game);
    let stack = [92.0, 76.0, 60.0, 44.0]
        .map(|y| spawn(&mut game, 0.0, y, (Body::dynamic(), Collider::default())));
    game.steps(180).unwrap();
    assert_eq!(body(&mut game, stack[3]).velocity, Vec2::ZERO);
    game.context()
        .world
        .insert(floor, Transform::at(0.0, 210.0));
    game.steps(180).unwrap();
    assert_at(&mut game, stack[0], 0.0, 192.0);
}

#[test]
fn a_body_slides_over_a_floor_of_separate_colliders() {
    for shape in [Collider::default(), Collider::circle(8.0)] {
        let mut game = game();
        for x in 0..50 {
            spawn(&mut game, x as f32 * 16.0, 16.0, Collider::default());
        }
        let thrown = Body::dynamic().velocity(vec2(240.0, 0.0));
        let slider = spawn(&mut game, 0.0, 0.0, (thrown, shape.friction(0.0)));
        game.steps(180).unwrap();
        assert_at(&mut game, slider, 720.0, 0.0);
    }
}

#[test]
fn a_ball_slides_down_a_slope_of_tiles_as_down_one_plane() {
    let mut game = game();
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    for i in 0..40 {
        grid.set(ivec2(i, i), Solid::slope(1.0, 0.0));
        grid.set(ivec2(i, i + 1), Solid::Full);
    }
    spawn(&mut game, 0.0, 0.0, grid);
    let (lift, ball) = (8.0 * 2f32.sqrt(), Collider::circle(8.0).friction(0.0));
    let ball = spawn(&mut game, 20.0, 20.0 - lift, (Body::dynamic(), ball));
    game.steps(60).unwrap();
    let velocity = body(&mut game, ball).velocity;
    assert_within(velocity.x, 500.0, 0.01);
    assert_within(velocity.y, 500.0, 0.01);
}

#[test]
fn a_body_that_is_a_child_moves_in_the_world_and_its_own_children_follow() {
    let mut game = game();
    floor(&mut game);
    let turned = Transform::at(50.0, 0.0)
        .rotation(FRAC_PI_2)
        .scale(vec2(2.0, 2.0));
    let group = game.context().world.spawn(turned);
    let ball = (Body::dynamic(), Collider::circle(4.0), ChildOf(group));
    let ball = spawn(&mut game, 0.0, 10.0, ball);
    let tag = (Collider::circle(1.0).sensor(), ChildOf(ball));
    let tag = spawn(&mut game, -20.0, 0.0, tag);
    let carrier = spawn(&mut game, 0.0, -300.0, afloat(60.0).angular_velocity(1.0));
    let dropped = spawn(&mut game, 0.0, 0.0, (afloat(-30.0), ChildOf(carrier)));
    game.steps(120).unwrap();
    assert_at(&mut game, ball, 30.0, 92.0);
    assert_at(&mut game, carrier, 120.0, -300.0);
    assert_at(&mut game, dropped, -60.0, -300.0);
    assert!(angle(&mut game, dropped).abs() < 1e-3);
    let (dot, all) = (Shape::Circle(1.0), HitFilter::new().with_sensors());
    assert_eq!(
        physics(&mut game).first_overlap(&dot, vec2(30.0, 52.0), all),
        Some(tag)
    );
}

#[test]
fn absurd_numbers_on_one_body_spread_to_no_transform() {
    for huge in [1e30, f32::MAX, f32::NAN] {
        let usual = Body::dynamic();
        let mut twisted = usual;
        twisted.apply_torque(huge);
        let odd = [
            usual.gravity_scale(huge),
            usual.angular_velocity(huge),
            usual.damping(huge),
            twisted,
            usual,
        ];
        for odd in odd {
            let mut game = game();
            floor(&mut game);
            let shape = Collider::default().bounce(huge).friction(huge);
            let odd = spawn(&mut game, 0.0, 70.0, (odd, shape));
            let near = spawn(&mut game, 0.0, 92.0, (usual, Collider::default()));
            game.steps(30).unwrap();
            for entity in [odd, near] {
                assert!(
                    position(&mut game, entity).is_finite() && angle(&mut game, entity).is_finite()
                );
            }
        }
    }
}

#[test]
fn a_turning_body_reports_its_angle_all_round_the_circle() {
    let mut game = game();
    let spinning = afloat(0.0).angular_velocity(0.06);
    let starts = (-314..=314).map(|hundredths| hundredths as f32 / 100.0);
    let world = &mut game.context().world;
    let bodies: Vec<_> = starts
        .map(|start| {
            (
                start,
                world.spawn((Transform::IDENTITY.rotation(start), spinning)),
            )
        })
        .collect();
    game.step().unwrap();
    for (start, entity) in bodies {
        let error = angle(&mut game, entity) - (start + 0.001);
        assert!(error.abs() < 1e-6, "{error} at {start}");
    }
}
