use crate::support::{app, game, game_with, position, spawn};
use njin_app::{Config, Headless};
use njin_core::{Transform, Vec2, vec2};
use njin_data::{DataContext, Saved};
use njin_ecs::{ChildOf, Entity};
use njin_physics::*;
use njin_schedule::Phase;
use std::time::Duration;

pub(crate) fn physics(game: &mut Headless) -> &mut Physics {
    game.context().state.get_mut()
}

#[track_caller]
pub(crate) fn assert_at(game: &mut Headless, entity: Entity, x: f32, y: f32) {
    let at = position(game, entity);
    assert!(at.distance(vec2(x, y)) < 0.6, "{at} is not ({x}, {y})");
}

pub(crate) fn afloat(x: f32) -> Body {
    Body::dynamic().gravity_scale(0.0).velocity(vec2(x, 0.0))
}

pub(crate) fn floor(game: &mut Headless) -> Entity {
    spawn(game, 0.0, 110.0, Collider::rect(vec2(900.0, 20.0)))
}

#[test]
fn every_shape_rests_on_a_lone_collider_unless_masked_out() {
    let mut game = game();
    floor(&mut game);
    let arch = [
        (-9, -8),
        (9, -8),
        (9, 8),
        (5, 8),
        (5, 0),
        (-5, 0),
        (-5, 8),
        (-9, 8),
    ];
    let arch = Collider::polygon(arch.map(|(x, y)| vec2(x as f32, y as f32)));
    let shifted = Collider::rect(Vec2::splat(8.0)).offset(vec2(0.0, 4.0));
    let body = Body::dynamic().lock_rotation();
    spawn(&mut game, 0.0, 98.0, Collider::circle(2.0));
    let shapes = [
        arch,
        shifted,
        Collider::circle(8.0),
        Collider::capsule(4.0, 16.0),
    ];
    let xs = [0.0, 50.0, 100.0, 150.0].into_iter().zip(shapes);
    let fallen: Vec<_> = xs
        .map(|(x, s)| (x, spawn(&mut game, x, 0.0, (body, s))))
        .collect();
    let ghost = spawn(&mut game, 200.0, 0.0, (body, Collider::default().mask(2)));
    let parent = spawn(&mut game, 250.0, 0.0, body);
    spawn(&mut game, 0.0, 12.0, (Collider::default(), ChildOf(parent)));
    game.steps(90).unwrap();
    fallen
        .into_iter()
        .for_each(|(x, e)| assert_at(&mut game, e, x, 92.0));
    assert_at(&mut game, parent, 250.0, 80.0);
    assert!(position(&mut game, ghost).y > 1000.0);
}

#[test]
fn degenerate_shapes_and_numbers_do_no_harm() {
    let mut game = game();
    let wall = floor(&mut game);
    let odd = [0.0, -1.0, f32::NAN, f32::INFINITY, 1e30];
    for size in odd {
        let line = Collider::polygon([Vec2::ZERO, Vec2::X, Vec2::X * size]);
        for shape in [Collider::circle(size), Collider::capsule(size, size), line] {
            spawn(&mut game, 0.0, 0.0, (afloat(size).mass(size), shape));
        }
    }
    spawn(
        &mut game,
        f32::NAN,
        0.0,
        (Body::dynamic(), Collider::default()),
    );
    game.steps(5).unwrap();
    assert_eq!(physics(&mut game).piece_count(), 1);
    let hit = physics(&mut game)
        .ray(Vec2::ZERO, vec2(0.0, 500.0), HitFilter::new())
        .unwrap();
    assert_eq!(
        (hit.entity, hit.distance, hit.normal),
        (wall, 100.0, Vec2::NEG_Y)
    );
}

#[test]
fn a_force_before_the_step_acts_in_that_tick_and_one_after_it_in_the_next() {
    fn push(ctx: &mut njin_app::Context) {
        for mut body in ctx.world.query::<&mut Body>() {
            body.apply_force(vec2(120.0, 0.0));
        }
    }
    let before = game_with(|systems| _ = systems.before_step(push));
    let after = game_with(|systems| _ = systems.add(Phase::FixedUpdate, push));
    for (mut game, speed) in [(before, 10.0), (after, 9.0)] {
        let ball = spawn(
            &mut game,
            0.0,
            0.0,
            (afloat(0.0).mass(2.0), Collider::default()),
        );
        game.steps(10).unwrap();
        let velocity = game.context().world.get::<Body>(ball).unwrap().velocity;
        assert!((velocity.x - speed).abs() < 1e-3, "{velocity}");
    }
}

#[test]
fn a_kinematic_body_pushes_and_a_moved_transform_teleports() {
    let mut game = game();
    let up = Body::kinematic().velocity(vec2(0.0, -30.0));
    let lift = spawn(&mut game, 0.0, 16.0, (up, Collider::default()));
    let load = spawn(&mut game, 0.0, 0.0, (Body::dynamic(), Collider::default()));
    game.steps(60).unwrap();
    assert_at(&mut game, lift, 0.0, -14.0);
    assert_at(&mut game, load, 0.0, -30.0);
    game.context().world.insert(load, Transform::at(500.0, 0.0));
    game.step().unwrap();
    assert_at(&mut game, load, 500.0, -0.4);
}

#[derive(Default)]
pub(crate) struct Log(pub(crate) Vec<(bool, Entity, Entity)>);

pub(crate) fn logged() -> Headless {
    let mut game = game_with(|systems| {
        systems.on_event(|ctx, e: &CollisionEntered| {
            ctx.state.get_mut::<Log>().0.push((true, e.a, e.b))
        });
        systems.on_event(|ctx, e: &CollisionExited| {
            ctx.state.get_mut::<Log>().0.push((false, e.a, e.b))
        });
    });
    game.context().state.insert(Log::default());
    game
}

#[test]
fn a_bullet_reports_the_sensor_it_crosses_and_stops_at_a_thin_moving_wall() {
    let mut game = logged();
    let thin = Collider::rect(vec2(1.0, 200.0));
    let gate = spawn(&mut game, 150.0, 0.0, thin.clone().sensor());
    let wall = spawn(&mut game, 500.0, 0.0, (thin, Body::kinematic()));
    let shot = spawn(
        &mut game,
        0.0,
        0.0,
        (afloat(20_000.0).bullet(), Collider::circle(1.0)),
    );
    game.step_by(Duration::from_millis(100)).unwrap();
    assert_at(&mut game, shot, 498.5, 0.0);
    let expected = [(true, gate, shot), (false, gate, shot), (true, wall, shot)];
    assert_eq!(game.context().state.get::<Log>().0, expected);
}

#[test]
fn a_sensor_notices_static_and_kinematic_things_until_they_go_and_nothing_is_left() {
    let mut game = logged();
    let zone = spawn(&mut game, 0.0, 0.0, Collider::circle(50.0).sensor());
    let rock = spawn(&mut game, 0.0, 0.0, Collider::default());
    game.steps(2).unwrap();
    let walker = spawn(
        &mut game,
        20.0,
        0.0,
        (Collider::default(), Body::kinematic()),
    );
    game.steps(2).unwrap();
    game.context().world.remove::<Collider>(rock);
    game.step().unwrap();
    game.context().world.despawn(walker);
    game.context().world.despawn(zone);
    game.step().unwrap();
    let expected = [
        (true, zone, rock),
        (true, zone, walker),
        (false, zone, rock),
        (false, zone, walker),
    ];
    assert_eq!(game.context().state.get::<Log>().0, expected);
    let physics = physics(&mut game);
    assert_eq!((physics.body_count(), physics.piece_count()), (0, 0));
}

#[test]
fn queries_see_moving_bodies_and_what_was_spawned_since_the_step() {
    let mut game = game();
    let ball = spawn(&mut game, 0.0, 0.0, (afloat(60.0), Collider::circle(10.0)));
    game.steps(60).unwrap();
    let new = spawn(&mut game, 100.0, 0.0, Collider::default().layers(2));
    game.step_by(Duration::from_millis(1)).unwrap();
    let (physics, all, far) = (physics(&mut game), HitFilter::new(), vec2(200.0, 0.0));
    let hit = physics
        .cast(&Shape::Circle(5.0), Vec2::ZERO, far, all)
        .unwrap();
    assert!(hit.entity == ball && (hit.distance - 45.0).abs() < 0.01);
    for filter in [all.mask(2), all.except(ball)] {
        assert_eq!(
            physics.ray(Vec2::ZERO, far, filter).unwrap().point,
            vec2(92.0, 0.0)
        );
    }
    let mut found = Vec::new();
    physics.overlap(&Shape::Circle(20.0), vec2(80.0, 0.0), all, &mut found);
    assert_eq!(found, [ball, new]);
    assert_eq!(
        physics.first_overlap(&Shape::Circle(5.0), Vec2::ZERO, all),
        None
    );
}

#[test]
fn a_pile_ends_the_same_at_any_frame_rate() {
    let run = |millis: u64| {
        let mut game = game_with(|systems| {
            systems.add(Phase::FixedUpdate, |ctx| {
                let at = Transform::at((ctx.time.tick() % 7) as f32 * 9.0, 0.0);
                ctx.world.spawn((at, Body::dynamic(), Collider::default()));
            });
        });
        floor(&mut game);
        game.step().unwrap();
        (0..1000 / millis).for_each(|_| game.step_by(Duration::from_millis(millis)).unwrap());
        let places = game.context().world.query::<&Transform>();
        places.iter().copied().collect::<Vec<_>>()
    };
    assert_eq!(run(5), run(50));
}

#[test]
fn joints_hold_a_weight_and_survive_a_save() {
    let spring = JointKind::Spring {
        length: 30.0,
        stiffness: 100.0,
        damping: 20.0,
    };
    let slider = JointKind::Slider { axis: Vec2::Y };
    let rope = JointKind::Rope { length: 50.0 };
    let rests = [
        (JointKind::Weld, 20.0),
        (JointKind::Hinge, 20.0),
        (rope, 50.0),
        (spring, 40.0),
        (slider, 25.0),
    ];
    for (kind, y) in rests {
        let mut game = app(Config::new("joints"), |_| ()).headless().unwrap();
        let hook = spawn(&mut game, 0.0, 0.0, (Body::fixed(), Saved));
        let weight = spawn(
            &mut game,
            0.0,
            20.0,
            (Body::dynamic(), Collider::default(), Saved),
        );
        game.context()
            .world
            .insert(weight, Joint::new(kind, hook, weight).limits(-5.0, 5.0));
        game.context().save("slot").unwrap();
        game.context().load("slot").unwrap();
        game.steps(120).unwrap();
        let weight = game.context().world.query::<&Joint>().single().unwrap().b;
        assert_at(&mut game, weight, 0.0, y);
        game.context().world.despawn(weight);
        game.step().unwrap();
        assert_eq!(physics(&mut game).joint_count(), 0);
    }
}

#[test]
fn removing_a_transform_takes_the_colliders_away_until_it_is_back() {
    let mut game = game();
    let wall = spawn(&mut game, 100.0, 0.0, Collider::default());
    let body = spawn(&mut game, 200.0, 0.0, (afloat(0.0), Collider::default()));
    let arm = spawn(&mut game, 50.0, 0.0, (Collider::default(), ChildOf(body)));
    let seen_after = |game: &mut Headless, entity, at: Option<Transform>| {
        game.step().unwrap();
        match at {
            Some(at) => _ = game.context().world.insert(entity, at),
            None => _ = game.context().world.remove::<Transform>(entity),
        }
        game.step().unwrap();
        let (physics, mut seen) = (physics(game), Vec::new());
        let everywhere = Shape::Circle(900.0);
        physics.overlap(&everywhere, Vec2::ZERO, HitFilter::new(), &mut seen);
        assert_eq!(physics.piece_count(), seen.len());
        seen
    };
    assert_eq!(seen_after(&mut game, wall, None), [body, arm]);
    assert_eq!(seen_after(&mut game, body, None), []);
    let back = Some(Transform::IDENTITY);
    assert_eq!(seen_after(&mut game, body, back), [body, arm]);
    assert_eq!(seen_after(&mut game, arm, None), [body]);
}

#[test]
fn colliders_that_are_rescaled_or_replaced_on_every_tick_leak_nothing() {
    let mut game = game();
    let zone = spawn(&mut game, 0.0, 0.0, Collider::circle(50.0).sensor());
    for x in 0..8 {
        spawn(&mut game, x as f32, 0.0, Collider::default());
    }
    floor(&mut game);
    let jelly = spawn(
        &mut game,
        99.0,
        92.0,
        (Body::dynamic(), Collider::default()),
    );
    let mut spark = spawn(&mut game, 0.0, 0.0, ());
    let mut pulse = |ticks: u32| {
        for tick in 0..ticks {
            let world = &mut game.context().world;
            for entity in [zone, jelly] {
                world.get_mut::<Transform>(entity).unwrap().scale.x = 1.0 + (tick % 5) as f32 / 9.0;
            }
            world.despawn(spark);
            spark = world.spawn((afloat(0.0), Collider::default().sensor()));
            game.step().unwrap();
        }
    };
    pulse(1000);
    let grown = allocation_counter::measure(|| pulse(3000)).bytes_current;
    assert!(grown < 4096, "{grown} bytes");
}
