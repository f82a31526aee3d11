//! What moves or spins fast.

use crate::bodies::{Log, afloat, logged};
use crate::support::{game, position, spawn};
use njin_app::Headless;
use njin_core::{Transform, Vec2, vec2};
use njin_ecs::{ChildOf, Entity};
use njin_physics::*;

/// How many enters and exits two entities have had.
fn meetings(game: &mut Headless, one: Entity, two: Entity) -> [usize; 2] {
    let log = &game.context().state.get::<Log>().0;
    [true, false].map(|enters| {
        let wanted = [(enters, one, two), (enters, two, one)];
        log.iter().filter(|line| wanted.contains(line)).count()
    })
}

/// Distances that between them cover every phase of a tick.
fn starts() -> impl Iterator<Item = f32> {
    (0..20).map(|step| -200.0 - 2.6 * step as f32)
}

fn shot(speed: f32) -> (Body, Collider) {
    (afloat(speed), Collider::circle(2.0))
}

#[test]
fn a_fast_body_always_hits_a_character_that_stands_or_runs_at_it() {
    for (speed, run) in [(1500.0, 0.0), (1500.0, 400.0), (30_000.0, 90.0)] {
        for x in starts() {
            let mut game = logged();
            let mut hero = TopDown::new().speed(run);
            hero.steer(Vec2::NEG_X);
            let hero = spawn(&mut game, 0.0, 0.0, hero);
            let shot = spawn(&mut game, x, 0.0, shot(speed));
            game.steps(20).unwrap();
            assert!(meetings(&mut game, hero, shot)[0] > 0, "{speed} from {x}");
            let (shot, hero) = (position(&mut game, shot), position(&mut game, hero));
            assert!(shot.x < hero.x, "{speed} from {x}");
        }
    }
}

#[test]
fn a_fast_body_always_hits_another_at_rest_or_head_on() {
    for (other, bullet) in [(0.0, false), (-1500.0, false), (-1500.0, true)] {
        for x in starts() {
            let mut game = logged();
            let [one, two] = [(x, 1500.0), (0.0, other)].map(|(x, speed)| {
                let (mut body, shape) = shot(speed);
                body.bullet = bullet;
                spawn(&mut game, x, 0.0, (body, shape))
            });
            game.steps(20).unwrap();
            assert!(meetings(&mut game, one, two)[0] > 0, "{other} from {x}");
            assert!(position(&mut game, one).x < position(&mut game, two).x);
        }
    }
}

#[test]
fn a_fast_bat_always_hits_a_ball_but_never_puts_it_through_a_wall() {
    for x in starts() {
        let mut game = game();
        let swung = Body::kinematic().velocity(vec2(3000.0, 0.0));
        let bat = spawn(&mut game, x, 0.0, (swung, Collider::rect(vec2(2.0, 99.0))));
        let [free, cornered] = [-30.0, 30.0].map(|y| spawn(&mut game, 0.0, y, shot(0.0)));
        spawn(&mut game, 10.0, 30.0, Collider::rect(vec2(2.0, 20.0)));
        game.steps(10).unwrap();
        assert!(position(&mut game, free).x > position(&mut game, bat).x);
        assert!(position(&mut game, cornered).x < 10.0, "from {x}");
    }
}

#[test]
fn a_fast_body_or_sensor_reports_what_it_crosses_once() {
    for x in starts() {
        for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
            let mut game = logged();
            let hero = spawn(&mut game, 0.0, 0.0, TopDown::new());
            let halo = (Collider::circle(2.0).sensor(), ChildOf(hero));
            let halo = spawn(&mut game, 0.0, -50.0, halo);
            let gate = spawn(&mut game, 60.0, -50.0, Collider::circle(2.0).sensor());
            let (mut body, shape) = shot(1500.0);
            body.kind = kind;
            let ghost = spawn(&mut game, x, 0.0, (body, shape.clone().sensor()));
            let solid = spawn(&mut game, x, -50.0, (body, shape));
            game.steps(20).unwrap();
            for (one, two) in [(hero, ghost), (halo, solid), (gate, solid)] {
                assert_eq!(meetings(&mut game, one, two), [1, 1], "{kind:?} from {x}");
            }
        }
    }
}

#[test]
fn a_body_that_is_stopped_reports_no_sensor_behind_what_stopped_it() {
    for x in starts() {
        let mut game = logged();
        spawn(&mut game, 0.0, 0.0, TopDown::new());
        let behind = spawn(&mut game, 20.0, 0.0, Collider::circle(2.0).sensor());
        let shot = spawn(&mut game, x, 0.0, shot(6000.0));
        game.steps(10).unwrap();
        assert_eq!(meetings(&mut game, behind, shot), [0, 0], "from {x}");
    }
}

#[test]
fn a_fast_body_still_passes_what_it_is_meant_to() {
    for x in starts() {
        let mut game = logged();
        let (body, shape) = (Body::kinematic(), Collider::default());
        spawn(&mut game, 0.0, 0.0, (body, shape.clone().mask(2)));
        spawn(&mut game, 50.0, 0.0, (body, shape.clone().one_way()));
        spawn(&mut game, 100.0, 11.0, (body, shape.clone()));
        let tied = spawn(&mut game, 150.0, 0.0, (body, shape));
        let shot = spawn(&mut game, x, 0.0, shot(1500.0));
        let rope = Joint::new(JointKind::Rope { length: 900.0 }, tied, shot);
        game.context().world.spawn(rope);
        game.steps(24).unwrap();
        assert!(position(&mut game, shot).distance(vec2(x + 600.0, 0.0)) < 0.01);
    }
}

#[test]
fn a_teleported_character_meets_nothing_on_the_way() {
    let mut game = logged();
    let hero = spawn(&mut game, 0.0, 0.0, TopDown::new());
    spawn(&mut game, 30.0, 0.0, Collider::circle(2.0).sensor());
    let ball = spawn(&mut game, 60.0, 0.0, shot(0.0));
    game.steps(2).unwrap();
    game.context().world.insert(hero, Transform::at(100.0, 0.0));
    game.steps(3).unwrap();
    assert_eq!(game.context().state.get::<Log>().0, []);
    assert_eq!(position(&mut game, ball), vec2(60.0, 0.0));
}

#[test]
fn a_wheel_spins_at_any_speed_freely_by_a_motor_or_by_rolling() {
    let mut game = game();
    let wheel = Collider::circle(10.0);
    let spun = (afloat(0.0).angular_velocity(200.0), wheel.clone());
    let free = spawn(&mut game, 0.0, -200.0, spun);
    let hub = spawn(&mut game, 0.0, -100.0, Body::fixed());
    let driven = spawn(&mut game, 0.0, -100.0, (Body::dynamic(), wheel.clone()));
    let motor = Joint::new(JointKind::Hinge, hub, driven).motor(-150.0);
    game.context().world.insert(driven, motor);
    spawn(&mut game, 0.0, 20.0, Collider::rect(vec2(9000.0, 20.0)));
    let thrown = Body::dynamic().velocity(vec2(1000.0, 0.0));
    let rolling = spawn(&mut game, 0.0, 0.0, (thrown.angular_velocity(100.0), wheel));
    game.steps(120).unwrap();
    for (wheel, speed) in [(free, 200.0), (driven, -150.0), (rolling, 100.0)] {
        let body = game.context().world.get::<Body>(wheel).unwrap();
        assert!(
            (body.angular_velocity / speed - 1.0).abs() < 0.05,
            "{body:?}"
        );
    }
    let end = position(&mut game, rolling);
    assert!((end.x - 2000.0).abs() < 100.0 && end.y.abs() < 1.5, "{end}");
}

#[test]
fn a_plank_that_spins_fast_does_not_pass_a_thin_wall() {
    for (x, spin) in starts().zip((1..).map(|step| step as f32 * 25.0)) {
        let mut game = game();
        spawn(&mut game, 0.0, 0.0, Collider::rect(vec2(2.0, 90_000.0)));
        let thrown = afloat(1500.0).angular_velocity(spin);
        let plank = spawn(&mut game, x, 0.0, (thrown, Collider::rect(vec2(40.0, 3.0))));
        game.steps(60).unwrap();
        assert!(position(&mut game, plank).x < 0.0, "at {spin} rad/s");
    }
}
