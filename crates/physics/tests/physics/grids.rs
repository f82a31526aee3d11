use crate::bodies::{assert_at, physics};
use crate::support::{game, position, spawn};
use njin_core::{Transform, Vec2, ivec2, vec2};
use njin_ecs::{ChildOf, Solid, SolidGrid};
use njin_physics::{Body, Collider, HitFilter, Physics, Platformer};
use std::ops::Range;

fn row(columns: Range<i32>, solid: &Solid) -> SolidGrid {
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    columns.for_each(|x| grid.set(ivec2(x, 0), solid.clone()));
    grid
}

#[test]
fn bodies_slide_over_a_thousand_tiles_without_snagging_near_and_far() {
    let square = Solid::polygon([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
    let cases = [
        (0, 600.0),
        (0, -600.0),
        (6250, 600.0),
        (6250, -600.0),
        (0, 240.0),
    ];
    for (solid, ticks) in [(Solid::Full, 1600), (Solid::OneWay, 150), (square, 150)] {
        for (middle, speed) in cases {
            for shape in [Collider::default(), Collider::circle(8.0)] {
                let mut game = game();
                spawn(&mut game, 0.0, 0.0, row(middle - 510..middle + 510, &solid));
                let start = middle as f32 * 16.0 - 8000.0f32.copysign(speed);
                let body = Body::dynamic().velocity(vec2(speed, 0.0));
                let slider = spawn(&mut game, start, -8.0, (body, shape.friction(0.0)));
                let mut last = start;
                for tick in 0..ticks {
                    game.step().unwrap();
                    let at = position(&mut game, slider);
                    let is_smooth =
                        (at.x - last - speed / 60.0).abs() < 0.1 && (at.y + 8.0).abs() < 0.3;
                    assert!(
                        is_smooth,
                        "{solid:?} at {speed}, tick {tick}: {last} to {at}"
                    );
                    last = at.x;
                }
            }
        }
    }
}

#[test]
fn a_body_rises_through_a_one_way_platform_lands_and_falls_when_it_is_dug_away() {
    let mut game = game();
    let grid = spawn(&mut game, 0.0, 0.0, row(0..1, &Solid::OneWay));
    spawn(
        &mut game,
        108.0,
        2.0,
        Collider::rect(vec2(16.0, 4.0)).one_way(),
    );
    let jumper = (
        Body::dynamic().velocity(vec2(0.0, -600.0)),
        Collider::default(),
    );
    let [first, second] = [8.0, 108.0].map(|x| spawn(&mut game, x, 40.0, jumper.clone()));
    game.steps(180).unwrap();
    assert_at(&mut game, first, 8.0, -8.0);
    assert_at(&mut game, second, 108.0, -8.0);
    game.context()
        .world
        .get_mut::<SolidGrid>(grid)
        .unwrap()
        .set(ivec2(0, 0), Solid::Empty);
    game.steps(30).unwrap();
    assert!(position(&mut game, first).y > 100.0);
}

#[test]
fn a_long_map_is_merged_and_only_its_near_chunks_are_simulated_yet_rays_see_it_all() {
    let mut game = game();
    let mut grid = row(0..4096, &Solid::Full);
    grid.set(ivec2(4000, -1), Solid::slope(0.0, 1.0));
    spawn(&mut game, 0.0, 0.0, grid);
    spawn(
        &mut game,
        256.0,
        -8.0,
        (Body::dynamic(), Collider::default()),
    );
    game.step().unwrap();
    let physics = physics(&mut game);
    assert_eq!(physics.piece_count(), 2);
    let hit = physics.ray(
        vec2(64_004.0, -50.0),
        vec2(64_004.0, 50.0),
        HitFilter::new(),
    );
    assert!((hit.unwrap().point.y + 4.0).abs() < 0.01);
}

#[test]
fn a_grid_on_a_kinematic_body_carries_what_rests_on_it() {
    let mut game = game();
    let ship = spawn(
        &mut game,
        0.0,
        0.0,
        Body::kinematic().velocity(vec2(30.0, -30.0)),
    );
    spawn(
        &mut game,
        0.0,
        8.0,
        (row(-4..4, &Solid::Full), ChildOf(ship)),
    );
    let cargo = spawn(&mut game, 0.0, 0.0, (Body::dynamic(), Collider::default()));
    let sailor = spawn(&mut game, 30.0, -1.0, Platformer::new());
    game.steps(120).unwrap();
    for (rider, x) in [(cargo, 60.0), (sailor, 90.0)] {
        let at = position(&mut game, rider);
        assert!(at.distance(vec2(x, -60.0)) < 2.0, "{at}");
    }
}

#[test]
fn a_grid_on_a_dynamic_body_is_its_shape_through_edits_and_changes_of_kind() {
    let mut game = game();
    spawn(&mut game, 0.0, 100.0, row(-8..8, &Solid::Full));
    let raft = spawn(
        &mut game,
        0.0,
        0.0,
        (Body::dynamic(), row(-2..2, &Solid::Full)),
    );
    let assert_rests_at = |game: &mut njin_app::Headless, y: f32| {
        game.steps(90).unwrap();
        let (physics, top) = (game.context().state.get::<Physics>(), vec2(1.0, -200.0));
        let hit = physics.ray(top, -top, HitFilter::new()).unwrap();
        assert!(
            hit.entity == raft && (hit.point.y - y).abs() < 0.6,
            "{hit:?}"
        );
    };
    assert_rests_at(&mut game, 84.0);
    let world = &mut game.context().world;
    world.insert(raft, (Transform::IDENTITY, Body::fixed()));
    assert_rests_at(&mut game, 0.0);
    game.context().world.insert(raft, Body::dynamic());
    game.step().unwrap();
    let mut grid = game.context().world.get_mut::<SolidGrid>(raft).unwrap();
    (-2..2).for_each(|x| grid.set(ivec2(x, 1), Solid::Full));
    assert_rests_at(&mut game, 68.0);
}
