//! A platformer on tiles, slopes and platforms.

use super::*;
use njin_ecs::ChildOf;
use njin_physics::Body;

fn stage(shape: Collider, x: f32, y: f32) -> Stage {
    Stage::new((Platformer::new(), shape), vec2(x, y), |_| ())
}

/// Runs for N ticks, each on the ground and at the full speed across.
#[track_caller]
fn run(stage: &mut Stage, way: f32, ticks: u32) {
    stage.hero().steer(way);
    stage.hero().launch(vec2(way * 110.0, 0.0));
    for _ in 0..ticks {
        let before = stage.at();
        stage.ticks(1);
        let after = stage.at();
        assert!(stage.hero().is_grounded(), "in the air at {after}");
        assert_eq!(
            stage.hero().velocity(),
            vec2(way * 110.0, 0.0),
            "at {after}"
        );
        assert!(
            (after.x - before.x - way * 110.0 * TICK).abs() < 0.05,
            "{before} to {after}"
        );
    }
}

#[test]
fn tile_joins_never_snag_near_the_origin_or_far_from_it() {
    for left in [0, 6250] {
        // Plain tiles are merged, so the polygons are what keeps every join.
        let tiles = [Solid::Full, Solid::slope(1.0, 1.0), Solid::OneWay];
        for (shape, tile) in [(0, 0), (0, 1), (1, 1), (2, 2)] {
            let start = left as f32 * 16.0 + 8.0;
            let mut stage = stage(shapes()[shape].clone(), start, 0.0);
            let mut floor = grid(&[]);
            (left..left + 1001).for_each(|x| floor.set(ivec2(x, 0), tiles[tile].clone()));
            stage.add((floor, Transform::IDENTITY));
            run(&mut stage, 1.0, 8730);
            near(stage.at().x, start + 16_005.0);
            run(&mut stage, -1.0, 8730);
            near(stage.at().x, start);
            near(stage.at().y, 0.0);
        }
    }
}

const HILLS: [&str; 4] = [
    "",
    "    /#\\         ab\\",
    "   /###\\  /\\  ab###\\",
    "#######################",
];

#[test]
fn slopes_are_run_up_and_down_without_a_hop_or_a_change_of_speed() {
    for shape in shapes() {
        for left in [0.0, 100_000.0] {
            let mut stage = stage(shape.clone(), left + 10.0, 48.0);
            stage.add((grid(&HILLS), Transform::at(left, 0.0)));
            run(&mut stage, 1.0, 42);
            near(stage.at().y, 16.0);
            run(&mut stage, 1.0, 140);
            near(stage.at().y, 48.0);
            run(&mut stage, -1.0, 182);
        }
    }
}

#[test]
fn it_rests_on_a_slope_without_sliding_and_jumps_straight_up() {
    for shape in shapes() {
        let mut stage = stage(shape, 60.0, 0.0).map(&HILLS);
        stage.until(|s| s.hero().is_grounded());
        let landed = stage.at();
        assert!(
            stage
                .hero()
                .ground_normal()
                .unwrap()
                .abs_diff_eq(Vec2::splat(-0.5f32.sqrt()), 1e-3)
        );
        stage.hero().jump();
        stage.ticks(600);
        near(stage.at().x, 60.0);
        near(stage.at().y, landed.y);
    }
}

fn steep(way: f32) -> (Collider, Transform) {
    let corners = [
        vec2(0.0, 0.0),
        vec2(way * 40.0, -100.0),
        vec2(way * 40.0, 0.0),
    ];
    (Collider::polygon(corners), Transform::IDENTITY)
}

#[test]
fn a_steep_slope_is_a_wall_and_is_slid_down() {
    for shape in shapes() {
        let mut stage = stage(shape, 20.0, -90.0);
        stage.block(-100.0, 0.0, 200.0, 16.0);
        stage.add(steep(1.0));
        stage.hero().steer(1.0);
        stage.until(|s| s.hero().is_grounded());
        for _ in 0..60 {
            stage.ticks(1);
            assert!(stage.hero().is_grounded());
            assert!(
                stage.at().y.abs() < 0.3 && stage.at().x < 0.0,
                "{}",
                stage.at()
            );
        }
    }
}

#[test]
fn wedged_between_steep_slopes_it_can_jump_out() {
    let mut stage = stage(boxed(), 3.0, -60.0);
    stage.add(steep(1.0));
    stage.add(steep(-1.0));
    stage.ticks(60);
    assert!(stage.hero().is_grounded());
    stage.hero().jump();
    stage.ticks(18);
    assert!((stage.at().y + 60.0).abs() < 0.3, "{}", stage.at());
}

#[test]
fn a_low_step_is_walked_up_and_a_gap_of_its_own_height_is_walked_through() {
    let mut stage = stage(boxed(), 0.0, 0.0);
    stage.block(-100.0, 0.0, 400.0, 16.0);
    stage.block(20.0, -32.0, 16.0, 16.0);
    stage.block(60.0, -2.0, 100.0, 2.0);
    stage.block(100.0, -5.0, 100.0, 3.0);
    stage.hero().steer(1.0);
    stage.ticks(120);
    near(stage.at().x, 94.0);
    near(stage.at().y, -2.0);
}

#[test]
fn one_way_platforms_are_jumped_through_stood_on_and_dropped_through() {
    for shape in shapes() {
        let mut stage = stage(shape, 30.0, 32.0).map(&["----", "----", "####"]);
        stage.hero().jump();
        stage.ticks(60);
        for floor in [0.0, 16.0, 32.0, 32.0] {
            near(stage.at().y, floor);
            assert!(stage.hero().is_grounded());
            stage.hero().drop_through();
            stage.ticks(30);
        }
    }
}

#[test]
fn a_moving_platform_carries_it_every_way() {
    for velocity in [vec2(60.0, 0.0), vec2(-40.0, -400.0), vec2(30.0, 500.0)] {
        for one_way in [false, true] {
            let mut stage = stage(boxed(), 0.0, 0.0);
            let mut deck = Collider::rect(vec2(40.0, 8.0));
            deck.one_way = one_way;
            let lift = stage.add((deck, Body::kinematic(), Transform::at(0.0, 4.0)));
            stage.ticks(2);
            stage
                .game
                .context()
                .world
                .get_mut::<Body>(lift)
                .unwrap()
                .velocity = velocity;
            for _ in 0..60 {
                stage.ticks(1);
                assert_eq!(stage.hero().ground(), Some(lift));
            }
            assert!(
                stage.at().abs_diff_eq(velocity, 0.05),
                "{} on {velocity}",
                stage.at()
            );
        }
    }
}

#[test]
fn a_platform_moved_by_its_transform_carries_it_too() {
    let mut stage = stage(boxed(), 0.0, 0.0);
    let lift = stage.add((
        Collider::rect(vec2(40.0, 8.0)),
        Body::kinematic(),
        Transform::at(0.0, 4.0),
    ));
    stage.ticks(2);
    for _ in 0..30 {
        stage
            .game
            .context()
            .world
            .get_mut::<Transform>(lift)
            .unwrap()
            .position += vec2(1.0, -2.0);
        stage.ticks(1);
    }
    near(stage.at().x, 30.0);
    near(stage.at().y, -60.0);
}

#[test]
fn a_jump_on_a_moving_platform_comes_down_on_the_same_spot() {
    let mut stage = stage(boxed(), 0.0, -10.0);
    let body = Body::kinematic().velocity(vec2(80.0, -30.0));
    let lift = stage.add((
        Collider::rect(vec2(60.0, 8.0)).one_way(),
        body,
        Transform::at(0.0, 4.0),
    ));
    stage.ticks(30);
    let spot = stage.at() - stage.place_of(lift);
    stage.hero().jump();
    stage.ticks(60);
    let moved = stage.at() - stage.place_of(lift) - spot;
    assert!(moved.length() < 0.1, "{moved}");
}

#[test]
fn a_moving_wall_pushes_it_and_then_crushes_it() {
    let mut stage = stage(boxed(), 0.0, 0.0);
    stage.block(-100.0, 0.0, 400.0, 16.0);
    stage.block(46.0, -32.0, 32.0, 32.0);
    let body = Body::kinematic().velocity(vec2(60.0, 0.0));
    stage.add((
        Collider::rect(Vec2::splat(32.0)),
        body,
        Transform::at(-22.0, -16.0),
    ));
    stage.ticks(30);
    near(stage.at().x, 30.0);
    assert_eq!(stage.until(|s| s.hero().is_crushed()), 11);
}

#[test]
fn it_pushes_a_crate_and_stands_on_one() {
    let mut stage = stage(boxed(), 0.0, 0.0);
    stage.block(-100.0, 0.0, 400.0, 16.0);
    let cargo = stage.add((
        Collider::rect(Vec2::splat(16.0)),
        Body::dynamic().lock_rotation(),
        Transform::at(20.0, -8.0),
    ));
    stage.hero().steer(1.0);
    stage.ticks(60);
    let pushed = stage.place_of(cargo);
    assert!((40.0..65.0).contains(&pushed.x), "{pushed}");
    assert!(stage.at().x < pushed.x - 13.0);
    stage.hero().steer(0.0);
    let hero = stage.hero;
    stage
        .game
        .context()
        .world
        .get_mut::<Transform>(hero)
        .unwrap()
        .position = pushed - vec2(0.0, 30.0);
    stage.ticks(90);
    assert_eq!(stage.hero().ground(), Some(cargo));
    assert!((stage.at().y + 16.0).abs() < 1.0, "{}", stage.at());
}

#[test]
fn a_character_that_starts_inside_a_solid_gets_out() {
    for shape in shapes() {
        for depth in [3.0, 40.0] {
            let mut stage = stage(shape.clone(), 128.0, depth);
            let mut rock = grid(&[]);
            (0..256).for_each(|i| rock.set(ivec2(i % 16, i / 16), Solid::slope(1.0, 1.0)));
            stage.add((rock, Transform::IDENTITY));
            stage.ticks(10);
            near(stage.at().y, 0.0);
            assert!((stage.at().x - 128.0).abs() < 8.0 && stage.hero().is_grounded());
        }
    }
}

#[test]
fn sensors_and_masked_layers_do_not_block_it() {
    let mut stage = stage(boxed().mask(0b01), 0.0, 0.0);
    let plate = || Collider::rect(vec2(64.0, 8.0));
    stage.add((plate().sensor(), Transform::at(0.0, 20.0)));
    stage.add((plate().layers(0b10), Transform::at(0.0, 40.0)));
    stage.add((plate(), Transform::at(0.0, 64.0)));
    stage.ticks(60);
    near(stage.at().y, 60.0);
}

#[test]
fn a_child_of_a_moved_and_mirrored_parent_moves_in_the_world() {
    let mut stage = stage(boxed(), 10.0, -20.0);
    let parent = stage.add(Transform::at(100.0, 0.0).scale(vec2(-1.0, 1.0)));
    let hero = stage.hero;
    stage.game.context().world.insert(hero, ChildOf(parent));
    stage.block(0.0, 0.0, 200.0, 16.0);
    stage.block(150.0, -32.0, 16.0, 32.0);
    stage.hero().steer(1.0);
    stage.ticks(90);
    near(stage.at().x, 144.0);
    near(stage.at().y, 0.0);
}
