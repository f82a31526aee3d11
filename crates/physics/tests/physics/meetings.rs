//! Who hears of whom.

use crate::bodies::{Log, afloat, assert_at, floor, logged, physics};
use crate::support::{position, spawn};
use njin_app::Headless;
use njin_core::{Transform, Vec2, vec2};
use njin_ecs::{ChildOf, Entity};
use njin_physics::*;

fn heard(game: &mut Headless, ticks: u32) -> Vec<(bool, Entity, Entity)> {
    (0..ticks).for_each(|_| game.step().unwrap());
    std::mem::take(&mut game.context().state.get_mut::<Log>().0)
}

fn steer(game: &mut Headless, entity: Entity, way: Vec2) {
    let world = &mut game.context().world;
    world.get_mut::<TopDown>(entity).unwrap().steer(way);
}

#[test]
fn a_character_that_stood_idle_walks_through_a_sensor() {
    let mut game = logged();
    let coin = spawn(&mut game, 40.0, 0.0, Collider::circle(4.0).sensor());
    let hero = spawn(&mut game, 0.0, 0.0, TopDown::new());
    assert_eq!(heard(&mut game, 90), []);
    steer(&mut game, hero, Vec2::X);
    assert_eq!(
        heard(&mut game, 60),
        [(true, coin, hero), (false, coin, hero)]
    );
}

#[test]
fn two_characters_meet_through_a_child_sensor_or_a_query() {
    let mut game = logged();
    let hero = spawn(&mut game, 0.0, 0.0, TopDown::new());
    let enemy = spawn(&mut game, 48.0, 0.0, TopDown::new());
    let sting = spawn(
        &mut game,
        0.0,
        0.0,
        (Collider::default().sensor(), ChildOf(enemy)),
    );
    steer(&mut game, hero, Vec2::X);
    assert_eq!(heard(&mut game, 35), [(true, hero, sting)]);
    let (at, shape) = (position(&mut game, hero), Collider::default().shape);
    let met = physics(&mut game).first_overlap(&shape, at, HitFilter::new().except(hero));
    assert_eq!(met, Some(enemy));
    assert_eq!(heard(&mut game, 35), [(false, hero, sting)]);
}

#[test]
fn a_sensor_teleported_onto_a_sleeping_body_and_away_reports_both() {
    let mut game = logged();
    let floor = floor(&mut game);
    let zone = spawn(&mut game, 0.0, -200.0, Collider::circle(2.0).sensor());
    let sleeper = spawn(&mut game, 0.0, 92.0, (Body::dynamic(), Collider::default()));
    assert_eq!(heard(&mut game, 120), [(true, floor, sleeper)]);
    for (y, enters) in [(90.0, true), (-200.0, false)] {
        game.context().world.insert(zone, Transform::at(0.0, y));
        assert_eq!(heard(&mut game, 1), [(enters, zone, sleeper)]);
    }
    game.context()
        .world
        .insert(sleeper, Transform::at(0.0, -100.0));
    assert_eq!(heard(&mut game, 1), [(false, floor, sleeper)]);
}

#[test]
fn flipping_a_body_or_changing_its_kind_inside_a_sensor_is_no_event() {
    let mut game = logged();
    let zone = spawn(&mut game, 0.0, 0.0, Collider::circle(50.0).sensor());
    let guest = spawn(&mut game, 0.0, 0.0, (afloat(0.0), Collider::default()));
    assert_eq!(heard(&mut game, 2), [(true, zone, guest)]);
    game.context()
        .world
        .insert(guest, Transform::IDENTITY.scale(vec2(-1.0, 1.0)));
    assert_eq!(heard(&mut game, 2), []);
    game.context().world.insert(guest, Body::kinematic());
    assert_eq!(heard(&mut game, 2), []);
    game.context()
        .world
        .get_mut::<Collider>(guest)
        .unwrap()
        .mask = 0;
    assert_eq!(heard(&mut game, 2), [(false, zone, guest)]);
}

#[test]
fn a_body_replaced_on_every_tick_is_never_mistaken_for_the_last() {
    let mut game = logged();
    let zone = spawn(&mut game, 0.0, 0.0, Collider::circle(50.0).sensor());
    let mut last = None;
    // Enough for the indices of entities to be used again.
    for _ in 0..600 {
        let new = spawn(&mut game, 0.0, 0.0, (afloat(60.0), Collider::default()));
        let mut expected = vec![(true, zone, new)];
        expected.extend(last.replace(new).map(|old| (false, zone, old)));
        assert_eq!(heard(&mut game, 1), expected);
        assert_at(&mut game, new, 1.0, 0.0);
        assert_eq!(physics(&mut game).body_count(), 1);
        game.context().world.despawn(new);
    }
}

#[test]
fn a_character_touches_a_body_for_as_long_as_it_pushes_it() {
    let mut game = logged();
    let mut strong = TopDown::new();
    strong.push_speed = 80.0;
    let hero = spawn(&mut game, 0.0, 0.0, strong);
    let puck = spawn(&mut game, 30.3, 0.0, (afloat(0.0), Collider::default()));
    steer(&mut game, hero, Vec2::X);
    assert_eq!(heard(&mut game, 60), [(true, hero, puck)]);
    steer(&mut game, hero, Vec2::ZERO);
    assert_eq!(heard(&mut game, 10), [(false, hero, puck)]);
}
