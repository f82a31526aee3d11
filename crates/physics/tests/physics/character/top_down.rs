//! Walking and dashing.

use super::*;
use njin_physics::Dashed;

fn stage(shape: Collider, x: f32, y: f32) -> Stage {
    Stage::new((TopDown::new(), shape), vec2(x, y), |_| ())
}

fn square() -> Collider {
    Collider::rect(Vec2::splat(16.0))
}

#[test]
fn it_reaches_90_in_six_ticks_diagonally_too_and_stops_in_five() {
    let mut stage = stage(square(), 0.0, 0.0);
    stage.walker().steer(Vec2::ONE);
    // 15 more each tick, and then 21.7 less.
    stage.ticks(10);
    near(stage.walker().velocity().length(), 90.0);
    near(
        stage.at().length(),
        (15.0 + 30.0 + 45.0 + 60.0 + 75.0 + 5.0 * 90.0) * TICK,
    );
    stage.walker().steer(Vec2::ZERO);
    assert_eq!(stage.until(|s| s.walker().velocity() == Vec2::ZERO), 5);
}

#[test]
fn a_dash_lasts_014_seconds_and_the_next_waits_035() {
    let dashes = Heard::<Dashed>::default();
    let listener = listen(&dashes);
    let mut stage = Stage::new(TopDown::new(), Vec2::ZERO, |systems| {
        systems.on_event(listener);
    });
    stage.walker().steer(Vec2::Y);
    stage.walker().dash();
    // 8.4 ticks at 300, and the rest of the ninth at 90.
    assert_eq!(stage.until(|s| !s.walker().is_dashing()), 9);
    near(stage.at().y, 42.0 + 0.9);
    stage.walker().dash();
    // Until 0.49 s, or 29.4 ticks.
    assert_eq!(stage.until(|s| s.walker().can_dash()), 21);
    stage.ticks(5);
    assert_eq!(dashes.borrow().len(), 1);
    stage.walker().dash();
    stage.ticks(1);
    assert_eq!(dashes.borrow()[1].direction, Vec2::Y);
}

#[test]
fn the_fastest_dash_does_not_pass_a_thin_wall() {
    let mut stage = Stage::new(
        (TopDown::new().dash_speed(60_000.0), square()),
        Vec2::ZERO,
        |_| (),
    );
    stage.block(500.0, -50.0, 1.0, 100.0);
    stage.walker().dash();
    stage.ticks(20);
    near(stage.at().x, 492.0);
}

#[test]
fn it_slides_along_a_wall_of_tiles_into_the_corner() {
    for shape in [square(), Collider::circle(8.0)] {
        let mut stage = stage(shape, 0.0, -8.0);
        let mut wall = grid(&[]);
        (-1..40).for_each(|x| wall.set(ivec2(x, 0), Solid::slope(1.0, 1.0)));
        wall.set(ivec2(39, -1), Solid::Full);
        stage.add((wall, Transform::IDENTITY));
        stage.walker().steer(Vec2::ONE);
        stage.ticks(60);
        let before = stage.at().x;
        stage.ticks(300);
        assert!((stage.at().x - before - 5.0 * 90.0 * 0.5f32.sqrt()).abs() < 0.1);
        assert_eq!(stage.walker().wall_normal(), Some(Vec2::NEG_Y));
        stage.ticks(300);
        near(stage.at().x, 616.0);
        near(stage.at().y, -8.0);
    }
}

#[test]
fn it_rounds_a_near_corner_into_a_door_of_its_own_width() {
    for shape in [square(), Collider::circle(8.0)] {
        for (y, enters) in [(21.3, true), (27.0, true), (8.0, false)] {
            let mut stage = stage(shape.clone(), 0.0, y).map(&["  ##", "", "  ##"]);
            stage.walker().steer(Vec2::X);
            stage.ticks(90);
            assert_eq!(stage.at().x > 72.0, enters, "from {y} to {}", stage.at());
        }
    }
}

#[test]
fn a_knock_ends_a_dash_and_takes_control_away() {
    let mut stage = stage(square(), 0.0, 0.0);
    stage.walker().steer(Vec2::X);
    stage.walker().dash();
    stage.ticks(2);
    stage.walker().knock_back(vec2(0.0, 200.0), 0.2);
    assert_eq!(stage.until(|s| !s.walker().is_stunned()), 12);
    near(stage.at().x, 10.0);
    near(stage.at().y, 40.0);
}

#[test]
fn characters_pass_each_other_unless_one_is_solid() {
    for solid in [false, true] {
        let mut stage = stage(square(), 0.0, 0.0);
        let mut other = TopDown::new();
        other.solid = solid;
        stage.add((other, square(), Transform::at(40.0, 0.0)));
        stage.walker().steer(Vec2::X);
        stage.ticks(60);
        near(stage.at().x, if solid { 24.0 } else { 90.0 - 3.75 });
    }
}

#[test]
fn a_walker_that_starts_in_a_wall_gets_out_by_the_nearest_side() {
    let mut stage = stage(square(), 60.0, 40.0).map(&["#####"; 5]);
    stage.ticks(1);
    near(stage.at().x, 88.0);
    near(stage.at().y, 40.0);
}

#[test]
fn a_steady_tick_of_characters_allocates_nothing() {
    let mut stage = stage(square(), 24.0, 8.0).map(&["#  #", "#  #", "####"]);
    stage.add((Platformer::new(), boxed(), Transform::at(30.0, 20.0)));
    stage.walker().steer(Vec2::ONE);
    stage.ticks(120);
    assert_eq!(
        allocation_counter::measure(|| stage.ticks(30)).count_total,
        0
    );
}
