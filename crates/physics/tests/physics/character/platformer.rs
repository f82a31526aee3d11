//! Running and jumping.

use super::*;
use njin_input::Key;
use njin_physics::{JumpKind, Jumped, Landed};
use njin_schedule::Phase;
use std::time::Duration;

/// On a floor at y = 0 that ends at x = 100.
fn on_floor(hero: Platformer) -> (Stage, Heard<Jumped>, Heard<Landed>) {
    let (jumps, landings) = (Heard::default(), Heard::default());
    let listeners = (listen(&jumps), listen(&landings));
    let mut stage = Stage::new((hero, boxed()), Vec2::ZERO, |systems| {
        systems.on_event(listeners.0);
        systems.on_event(listeners.1);
    });
    stage.block(-900.0, 0.0, 1000.0, 16.0);
    stage.ticks(1);
    (stage, jumps, landings)
}

fn kinds(jumps: &Heard<Jumped>) -> Vec<JumpKind> {
    jumps.borrow().iter().map(|jump| jump.kind).collect()
}

#[test]
fn it_reaches_110_in_six_ticks_and_stops_in_five() {
    let (mut stage, ..) = on_floor(Platformer::new());
    stage.hero().steer(-1.0);
    // 20 more each tick, and then 26.7 less.
    assert_eq!(stage.until(|s| s.hero().velocity().x == -110.0), 6);
    near(
        stage.at().x,
        -(20.0 + 40.0 + 60.0 + 80.0 + 100.0 + 110.0) * TICK,
    );
    stage.hero().steer(0.0);
    assert_eq!(stage.until(|s| s.hero().velocity().x == 0.0), 5);
    assert_eq!(stage.hero().facing(), -1.0);
}

#[test]
fn in_the_air_it_gains_800_loses_500_and_falls_at_360_at_most() {
    let mut stage = Stage::new(Platformer::new(), Vec2::ZERO, |_| ());
    stage.hero().steer(1.0);
    stage.ticks(6);
    near(stage.hero().velocity().x, 80.0);
    stage.hero().steer(0.0);
    stage.ticks(6);
    near(stage.hero().velocity().x, 30.0);
    near(stage.at().y, 1600.0 * 0.2 * 0.2 / 2.0);
    stage.ticks(60);
    assert_eq!(stage.hero().velocity().y, 360.0);
}

#[test]
fn a_full_jump_rises_45_pixels_in_18_ticks_and_lands_15_later() {
    let (mut stage, jumps, landings) = on_floor(Platformer::new());
    stage.hero().jump();
    // 300² / 2000 pixels in 300 / 1000 s; down again in √(90 / 1600) s, or 14.2 ticks.
    stage.ticks(18);
    near(stage.at().y, -45.0);
    assert_eq!(stage.until(|s| s.hero().is_grounded()), 15);
    near(stage.at().y, 0.0);
    stage.ticks(30);
    assert_eq!(kinds(&jumps), [JumpKind::Ground]);
    let landed: Vec<_> = landings
        .borrow()
        .iter()
        .map(|it| (it.entity, it.speed))
        .collect();
    assert_eq!(landed, [(stage.hero, 360.0)]);
}

#[test]
fn letting_go_early_keeps_045_of_the_speed_once() {
    let (mut stage, ..) = on_floor(Platformer::new());
    stage.hero().jump();
    stage.ticks(6);
    stage.hero().hold_jump(false);
    stage.until(|s| s.hero().velocity().y >= 0.0);
    // 25 pixels in 0.1 s, and then 90² / 2000.
    assert!((stage.at().y + 29.05).abs() < 0.1, "{}", stage.at());
}

#[test]
fn coyote_time_allows_a_jump_five_ticks_off_a_ledge_but_not_six() {
    for (ticks, expected) in [(5, 1), (6, 0)] {
        let (mut stage, jumps, _) = on_floor(Platformer::new());
        stage.hero().steer(1.0);
        stage.until(|s| !s.hero().is_grounded());
        stage.ticks(ticks - 1);
        for _ in 0..2 {
            stage.hero().jump();
            stage.ticks(1);
        }
        assert_eq!(jumps.borrow().len(), expected, "after {ticks}");
    }
}

#[test]
fn a_press_waits_seven_ticks_for_the_ground_but_not_eight() {
    for (ticks, expected) in [(7, 2), (8, 1)] {
        let (mut stage, jumps, _) = on_floor(Platformer::new());
        stage.hero().jump();
        stage.ticks(33 - ticks);
        stage.hero().jump();
        stage.ticks(90);
        assert_eq!(jumps.borrow().len(), expected, "{ticks} early");
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let (mut stage, jumps, _) = on_floor(Platformer::new().air_jumps(1));
    for _ in 0..2 {
        for _ in 0..2 {
            stage.hero().jump();
            stage.ticks(18);
        }
        near(stage.at().y, -90.0);
        stage.hero().jump();
        stage.until(|s| s.hero().is_grounded());
    }
    assert_eq!(kinds(&jumps), [JumpKind::Ground, JumpKind::Air].repeat(2));
}

#[test]
fn walls_slow_a_fall_and_are_jumped_off_only_if_asked() {
    let climber = Platformer::new()
        .wall_slide_speed(40.0)
        .wall_jump_speed(150.0);
    for (hero, climbs) in [(climber, true), (Platformer::new(), false)] {
        let (mut stage, jumps, _) = on_floor(hero);
        stage.block(6.0, -200.0, 16.0, 200.0);
        stage.hero().steer(1.0);
        stage.hero().jump();
        stage.ticks(22);
        assert_eq!(stage.hero().wall(), Some(1.0));
        assert_eq!(stage.hero().is_wall_sliding(), climbs);
        near(
            stage.hero().velocity().y,
            if climbs { 40.0 } else { 106.67 },
        );
        stage.hero().jump();
        stage.ticks(9);
        near(stage.at().x, if climbs { -150.0 * 0.15 } else { 0.0 });
        assert_eq!(kinds(&jumps).contains(&JumpKind::Wall), climbs);
    }
}

#[test]
fn a_ceiling_ends_a_jump_but_its_very_corner_does_not() {
    for (left, x, top) in [(2.0, 0.0, -14.0), (4.0, -2.0, -45.0)] {
        let (mut stage, ..) = on_floor(Platformer::new());
        stage.block(left, -46.0, 64.0, 16.0);
        stage.hero().jump();
        stage.until(|s| s.hero().velocity().y > -1.0);
        near(stage.at().y, top);
        near(stage.at().x, x);
    }
}

#[test]
fn a_launch_is_not_cut_short_and_a_knock_takes_control_away() {
    let (mut stage, jumps, _) = on_floor(Platformer::new());
    stage.hero().hold_jump(false);
    stage.hero().launch(vec2(0.0, -500.0));
    stage.hero().jump();
    stage.ticks(30);
    near(stage.at().y, -125.0);
    stage.until(|s| s.hero().is_grounded());
    stage.hero().steer(1.0);
    stage.hero().knock_back(vec2(-200.0, 0.0), 0.25);
    stage.hero().jump();
    assert_eq!(stage.until(|s| !s.hero().is_stunned()), 15);
    near(stage.at().x, -50.0);
    assert!(jumps.borrow().is_empty());
}

#[test]
fn numbers_that_are_not_numbers_leave_it_in_place() {
    let (mut stage, ..) = on_floor(Platformer::new());
    stage.hero().steer(f32::NAN);
    stage.hero().launch(Vec2::INFINITY);
    stage.hero().jump_speed = f32::NAN;
    stage.hero().max_slope = f32::NAN;
    stage.hero().jump();
    stage.ticks(30);
    near(stage.at().length(), 0.0);
}

fn frame(rate: u64, number: u64) -> Duration {
    let end = |number: u64| Duration::from_nanos((number * 1_000_000_000).div_ceil(rate));
    end(number + 1) - end(number)
}

fn keys(ctx: &mut Context) {
    for mut hero in ctx.world.query::<&mut Platformer>() {
        hero.steer(f32::from(ctx.input.is_down(Key::D)));
        hero.hold_jump(ctx.input.is_down(Key::Space));
        if ctx.input.just_pressed(Key::Space) {
            hero.jump();
        }
    }
}

#[test]
fn a_press_makes_one_jump_from_either_phase_at_any_frame_rate() {
    for phase in [Phase::Update, Phase::FixedUpdate] {
        for rate in [12, 60, 500] {
            let jumps = Heard::<Jumped>::default();
            let listener = listen(&jumps);
            let hero = Platformer::new().air_jumps(9);
            let mut stage = Stage::new(hero, Vec2::ZERO, move |systems| {
                systems.add(phase, keys);
                systems.on_event(listener);
            });
            for number in 0..rate {
                if number == 2 {
                    stage.game.press(Key::Space);
                    stage.game.release(Key::Space);
                }
                stage.game.step_by(frame(rate, number)).unwrap();
            }
            assert_eq!(jumps.borrow().len(), 1, "{phase:?} at {rate}");
        }
    }
}

#[test]
fn a_characters_path_is_the_same_at_30_60_and_144_frames_a_second() {
    let path = |rate: u64| {
        let path = Heard::<Vec2>::default();
        let noted = path.clone();
        let stage = Stage::new((Platformer::new(), boxed()), vec2(8.0, 48.0), |systems| {
            systems.add(Phase::FixedUpdate, keys);
            systems.add(Phase::FixedUpdate, move |ctx: &mut Context| {
                let places = ctx.world.query::<(&Transform, &Platformer)>();
                noted
                    .borrow_mut()
                    .extend(places.iter().map(|(at, _)| at.position));
            });
        });
        let mut stage = stage.map(&[
            "",
            "             --        #",
            "   /#\\  ab#            #",
            "########################",
        ]);
        stage.game.press(Key::D);
        // Frames of all three rates begin at each sixth of a second.
        for number in 0..rate * 4 {
            match (number % (rate / 6), number / (rate / 6)) {
                (0, 9 | 16) => stage.game.press(Key::Space),
                (0, 12 | 17) => stage.game.release(Key::Space),
                _ => {}
            }
            stage.game.step_by(frame(rate, number)).unwrap();
        }
        path.take()
    };
    let usual = path(60);
    assert_eq!(usual.len(), 240);
    assert!(usual.iter().any(|at| at.y < 0.0));
    near(usual[239].x, 23.0 * 16.0 - 6.0);
    assert_eq!(path(30), usual);
    assert_eq!(path(144), usual);
}
