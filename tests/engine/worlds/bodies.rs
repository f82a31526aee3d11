//! Bodies in files, in scenes and on the screen.

use super::{place, text_map};
use crate::support::*;
use njin::physics::{Body, Collider, GridCollider, Joint, Physics, TopDown};
use njin::prelude::*;
use std::fs;
use tempfile::TempDir;

const CRATE: &str = r#"
Body = { mass = 2, lock_rotation = true }
Collider = { shape.Rect = [10, 10], friction = 0.2 }
"#;

const YARD: &str = r#"
[[entity]]
Transform.position = [0, 110]
Collider.shape.Polygon = [[-200, -10], [200, -10], [0, 10]]
GridCollider.bounce = 0.5

[[entity]]
name = "crate"
prefab = "crate"

[[entity]]
name = "pill"
prefab = "crate"
Transform.position = [-50, 0]
Collider.shape = { Capsule = { radius = 4, height = 20 } }

[[entity]]
name = "hook"
Transform.position = [100, 0]
Body.kind = "Static"

[[entity]]
name = "lamp"
Transform.position = [100, 10]
Body = {}
Collider = { shape.Circle = 3, sensor = true }
Joint = { kind.Rope.length = 40, a = "@hook", b = "@lamp" }
"#;

fn yard() -> (Headless, TempDir) {
    let folder = TempDir::new().unwrap();
    let files = [
        ("prefabs/crate.toml", CRATE),
        ("prefabs/typo.toml", "Body.mas = 2"),
        ("scenes/yard.toml", YARD),
        ("scenes/menu.toml", ""),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let game = start(
        config().assets(folder.path()).start_scene("yard"),
        |systems| {
            systems.on_enter("yard", |ctx: &mut Context| _ = text_map(ctx, "..#"));
        },
    );
    (game, folder)
}

#[test]
fn bodies_colliders_and_joints_come_from_prefabs_and_scene_files() {
    let (mut game, _folder) = yard();
    game.steps(120).unwrap();
    for (name, x, y) in [
        ("crate", 0.0, 95.0),
        ("pill", -50.0, 90.0),
        ("lamp", 100.0, 40.0),
    ] {
        let entity = game.context().find_entity(name).unwrap();
        let at = place(&mut game, entity);
        assert!(at.distance(vec2(x, y)) < 0.3, "{name} is at {at}");
    }
    let ctx = game.context();
    assert_eq!(
        ctx.world.query::<&GridCollider>().single().unwrap().bounce,
        0.5
    );
    assert!(!ctx.world.query::<&Joint>().single().unwrap().collide);
    let error = ctx.spawn_prefab("typo", ()).unwrap_err().to_string();
    assert!(
        error.contains("typo.toml:1") && error.contains("mas"),
        "{error}"
    );
}

#[test]
fn switching_scenes_leaves_nothing_in_the_simulation() {
    let (mut game, _folder) = yard();
    let visit = |game: &mut Headless, scene| {
        game.context().scenes.set(scene);
        game.steps(30).unwrap();
        let physics = game.context().state.get::<Physics>();
        [
            physics.body_count(),
            physics.piece_count(),
            physics.joint_count(),
        ]
    };
    for _ in 0..10 {
        assert_eq!(visit(&mut game, "yard"), [4, 5, 1]);
        assert_eq!(visit(&mut game, "menu"), [0, 0, 0]);
    }
}

/// How far the red square moves on each of 12 frames at 144 Hz.
fn strides(game: &mut Headless) -> Vec<u32> {
    game.steps(2).unwrap();
    let mut middle = || {
        game.step_by(Duration::from_secs(1) / 144).unwrap();
        let [x, _, width, _] = bounds(game, RED).unwrap();
        x + width / 2
    };
    let middles: Vec<_> = (0..13).map(|_| middle()).collect();
    middles.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn bodies_and_characters_are_drawn_between_ticks_even_while_the_game_aims_them() {
    for phase in [Phase::FixedUpdate, Phase::Update] {
        for kind in 0..3 {
            let mut game = start(config().size(128, 48), move |systems| {
                systems.add(phase, |ctx: &mut Context| {
                    for mut at in ctx.world.query_filtered::<&mut Transform, With<Body>>() {
                        at.rotation = if at.rotation > 0.005 { 0.0 } else { 0.01 };
                    }
                });
            });
            let world = &mut game.context().world;
            let runner = world.spawn((
                Transform::at(10.0, 10.0),
                square(4.0, RED),
                Collider::default(),
            ));
            let velocity = vec2(720.0, 0.0);
            let mut walker = TopDown::new().speed(720.0);
            walker.acceleration = 1e6;
            walker.steer(Vec2::X);
            match kind {
                0 => world.insert(
                    runner,
                    Body::dynamic().gravity_scale(0.0).velocity(velocity),
                ),
                1 => world.insert(runner, Body::kinematic().velocity(velocity)),
                _ => world.insert(runner, walker),
            };
            assert_eq!(strides(&mut game), [5; 12], "{phase:?} {kind}");
        }
    }
}

#[test]
fn a_teleported_body_is_never_drawn_on_the_way() {
    let mut game = empty(config());
    let still = (Body::dynamic().gravity_scale(0.0), square(4.0, RED));
    let body = game
        .context()
        .world
        .spawn((Transform::at(10.0, 10.0), still));
    game.steps(2).unwrap();
    game.context().world.insert(body, Transform::at(50.0, 10.0));
    for _ in 0..8 {
        game.step_by(ms(5)).unwrap();
        assert_eq!(bounds(&mut game, RED), Some([48, 8, 4, 4]));
    }
}
