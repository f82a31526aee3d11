//! A camera that follows and scrolls by whole pixels.

use crate::support::{BLUE, GREEN, RED, bounds, square, start};
use njin::{builtin::Follow, prelude::*};

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Clone, Copy, Debug)]
enum Motion {
    InUpdate,
    InTicks,
    Interpolated,
}

const MOTIONS: [Motion; 3] = [Motion::InUpdate, Motion::InTicks, Motion::Interpolated];

struct Run {
    game: Headless,
    hero: Entity,
    camera: Entity,
}

impl Run {
    fn new(motion: Motion, velocity: Vec2, zoom: f32, options: fn(Follow) -> Follow) -> Self {
        let config = Config::new("test").size(96, 64).virtual_size(96, 64);
        let mut game = start(config, move |systems| {
            let phase = match motion {
                Motion::InUpdate => Phase::Update,
                _ => Phase::FixedUpdate,
            };
            systems.add(phase, |ctx| {
                for (mut at, velocity) in ctx.world.query::<(&mut Transform, &Velocity)>() {
                    at.position += velocity.0 * ctx.time.delta();
                }
            });
        });
        let world = &mut game.context().world;
        let hero = world.spawn((Transform::IDENTITY, Velocity(velocity)));
        if let Motion::Interpolated = motion {
            world.insert(hero, Interpolated::new());
        }
        let camera = Camera::default().zoom(zoom).pixel_snap(true);
        let camera = world.spawn((camera, options(Follow::new(hero))));
        Self { game, hero, camera }
    }

    /// Runs frames of these lengths, in turn, and returns what `look` saw after each.
    fn watch<T>(&mut self, rates: &[u32], seconds: f32, look: impl Fn(&mut Self) -> T) -> Vec<T> {
        let (mut seen, mut left) = (Vec::new(), Duration::from_secs_f32(seconds));
        for &rate in rates.iter().cycle() {
            let length = Duration::from_secs(1) / rate;
            let Some(rest) = left.checked_sub(length) else {
                break;
            };
            left = rest;
            self.game.step_by(length).unwrap();
            seen.push(look(self));
        }
        seen
    }

    /// Where the world's origin is on the screen.
    fn origin(&mut self) -> Vec2 {
        self.game.context().draw.world_to_screen(Vec2::ZERO)
    }

    fn set_velocity(&mut self, velocity: Vec2) {
        let hero = self.hero;
        self.game.context().world.insert(hero, Velocity(velocity));
    }
}

fn is_constant<T: PartialEq>(values: &[T]) -> bool {
    values.len() > 1 && values.iter().all(|value| *value == values[0])
}

#[test]
fn a_hero_at_a_steady_speed_holds_still_on_the_screen() {
    let cases: [(Vec2, f32, &[u32], f32); 6] = [
        (vec2(90.0, 0.0), 1.0, &[60], 4.0),
        (vec2(-90.0, 30.0), 1.0, &[144], 5.0),
        (vec2(63.64, -63.64), 2.0, &[50], 4.0),
        (vec2(110.0, 7.0), 1.5, &[75], 5.0),
        (vec2(37.5, 0.0), 3.0, &[30, 240, 61], 3.0),
        (vec2(-201.3, 12.5), 0.5, &[60], 8.0),
    ];
    for motion in MOTIONS {
        for (velocity, zoom, rates, side) in cases {
            let mut run = Run::new(motion, velocity, zoom, |follow| follow);
            run.game.context().world.insert(run.hero, square(side, RED));
            run.watch(rates, 1.5, |_| ());
            let seen = run.watch(rates, 0.25, |run| bounds(&mut run.game, RED).unwrap());
            assert!(is_constant(&seen), "{motion:?} {velocity}: {seen:?}");
        }
    }
}

#[test]
fn the_children_of_the_hero_and_of_the_camera_hold_still_too() {
    let mut run = Run::new(Motion::Interpolated, vec2(77.0, 0.0), 1.0, |follow| {
        follow.dead_zone(vec2(9.0, 9.0)).look_ahead(0.2)
    });
    let world = &mut run.game.context().world;
    world.spawn((square(5.0, RED), ChildOf(run.hero)));
    let hat = Transform::at(0.3, -8.0);
    world.spawn((hat, square(2.0, GREEN), ChildOf(run.hero)));
    let badge = Transform::at(30.0, 20.0);
    world.spawn((badge, square(2.0, BLUE), ChildOf(run.camera)));
    run.watch(&[60], 3.0, |_| ());
    let seen = run.watch(&[60], 0.4, |run| {
        [RED, GREEN, BLUE].map(|color| bounds(&mut run.game, color).unwrap())
    });
    assert!(is_constant(&seen), "{seen:?}");
    assert_eq!(seen[0][2], [77, 51, 2, 2]);
}

#[test]
fn the_picture_scrolls_by_whole_pixels_only_the_way_that_the_camera_moves_and_stays_near_it() {
    let options: [fn(Follow) -> Follow; 3] = [
        |follow| follow,
        |follow| follow.smoothing(0.0).offset(vec2(0.5, 3.3)),
        |follow| follow.dead_zone(vec2(16.0, 9.0)).look_ahead(0.2),
    ];
    let mut rng = Rng::new(5);
    for (motion, options) in MOTIONS.into_iter().flat_map(|m| options.map(|o| (m, o))) {
        let mut run = Run::new(motion, Vec2::ZERO, 1.0, options);
        let mut seen = Vec::new();
        for _ in 0..30 {
            let speed = *rng.pick(&[0.0, 8.0, 90.0, 200.0]).unwrap();
            run.set_velocity(rng.direction() * speed);
            seen.extend(run.watch(&[rng.range(30..145)], 0.3, |run| {
                let camera = run.game.context().world.get::<Transform>(run.camera);
                (camera.unwrap().position, vec2(48.0, 32.0) - run.origin())
            }));
        }
        for &[(old_camera, old_view), (camera, view)] in seen.array_windows() {
            assert_eq!(view, view.round());
            assert!(view.abs_diff_eq(camera, 1.6), "{view} for {camera}");
            for axis in 0..2 {
                let (moved, scrolled) = ((camera - old_camera)[axis], (view - old_view)[axis]);
                assert!(scrolled == 0.0 || scrolled * moved > 0.0, "{motion:?}");
            }
        }
    }
}

#[test]
fn the_snap_never_changes_the_cameras_transform() {
    for motion in MOTIONS {
        let [snapped, plain] = [true, false].map(|snap| {
            let mut run = Run::new(motion, vec2(90.0, -33.0), 1.0, |follow| follow);
            let camera = Camera::default().pixel_snap(snap);
            run.game.context().world.insert(run.camera, camera);
            run.watch(&[144], 1.0, |run| {
                *run.game
                    .context()
                    .world
                    .get::<Transform>(run.camera)
                    .unwrap()
            })
        });
        assert_eq!(snapped, plain);
    }
}

#[test]
fn a_snapped_view_stops_at_its_bounds() {
    for speed in [31.0, 77.0, 90.0, 143.0] {
        let mut run = Run::new(Motion::Interpolated, vec2(speed, 0.0), 1.0, |follow| {
            follow.bounds(Rect::new(-48.0, -32.0, 120.0, 64.0))
        });
        let seen = run.watch(&[60], 3.0, |run| run.origin().x);
        assert!(seen.iter().all(|x| (24.0..=48.0).contains(x)), "{seen:?}");
        assert_eq!(seen.last(), Some(&24.0));
    }
}

#[test]
fn a_coarse_camera_does_not_move_the_hero_in_a_finer_one() {
    let mut run = Run::new(Motion::InUpdate, vec2(60.0, 0.0), 0.1, |follow| follow);
    let world = &mut run.game.context().world;
    world.insert(run.hero, square(4.0, RED));
    world.spawn(Camera::default().order(1).background(Color::BLACK));
    let seen = run.watch(&[60], 0.2, |run| bounds(&mut run.game, RED).unwrap()[0]);
    assert_eq!(seen, Vec::from_iter(47..59));
}
