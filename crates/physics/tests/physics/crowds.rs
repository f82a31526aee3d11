//! A character of a crowd must meet what it would meet alone, in the same ticks.

use crate::support::{game_with, position, spawn};
use njin_app::Headless;
use njin_core::{Vec2, vec2};
use njin_ecs::Entity;
use njin_physics::*;

/// The tick, whether it is an enter, and the two entities.
#[derive(Default)]
struct Log(Vec<(u64, bool, Entity, Entity)>);

/// Characters in one place, walking right at `speed`, and whatever `other` spawns. Returns the
/// meetings of the first character, the number of all meetings, and where the other ends up.
fn meetings(
    characters: usize,
    speed: f32,
    other: impl Fn(&mut Headless) -> Entity,
) -> (Vec<(u64, bool)>, usize, Vec2) {
    let mut game = game_with(move |systems| {
        systems.before_step(move |ctx| {
            for mut character in ctx.world.query::<&mut TopDown>() {
                character.speed = speed;
                character.steer(Vec2::X);
            }
        });
        systems.on_event(|ctx, met: &CollisionEntered| {
            let entry = (ctx.time.tick(), true, met.a, met.b);
            ctx.state.get_mut::<Log>().0.push(entry);
        });
        systems.on_event(|ctx, met: &CollisionExited| {
            let entry = (ctx.time.tick(), false, met.a, met.b);
            ctx.state.get_mut::<Log>().0.push(entry);
        });
    });
    game.context().state.insert(Log::default());
    let other = other(&mut game);
    let mut character = || spawn(&mut game, 0.0, 0.0, (TopDown::new(), Collider::circle(6.0)));
    let all: Vec<_> = (0..characters).map(|_| character()).collect();
    game.steps(120).unwrap();
    let end = position(&mut game, other);
    let log = &game.context().state.get::<Log>().0;
    let own = log.iter().filter(|met| (met.2, met.3) == (other, all[0]));
    (own.map(|met| (met.0, met.1)).collect(), log.len(), end)
}

fn assert_as_alone(speed: f32, other: impl Fn(&mut Headless) -> Entity) {
    let (alone, count, _) = meetings(1, speed, &other);
    assert!(alone.len() >= 2, "{alone:?}");
    let (in_crowd, crowd_count, _) = meetings(100, speed, &other);
    assert_eq!((in_crowd, crowd_count), (alone, 100 * count));
}

#[test]
fn a_crowd_enters_and_leaves_a_sensor() {
    for speed in [90.0, 3000.0] {
        assert_as_alone(speed, |game| {
            spawn(game, 73.0, 0.0, Collider::rect(vec2(4.0, 40.0)).sensor())
        });
    }
}

#[test]
fn a_moving_sensor_meets_a_crowd_at_any_speed() {
    for speed in [100.0, 400.0, 5000.0] {
        assert_as_alone(0.0, |game| {
            let body = Body::kinematic().velocity(vec2(-speed, 0.0));
            spawn(game, 123.0, 0.0, (body, Collider::circle(3.0).sensor()))
        });
    }
}

#[test]
fn a_falling_body_lands_on_a_crowd() {
    let crate_above = |game: &mut Headless| {
        spawn(
            game,
            0.0,
            -400.0,
            (Body::dynamic(), Collider::rect(vec2(20.0, 20.0))),
        )
    };
    let (met, _, end) = meetings(100, 0.0, crate_above);
    assert_eq!(met[0], meetings(1, 0.0, crate_above).0[0]);
    assert!(end.y < 0.0, "{end}");
}
