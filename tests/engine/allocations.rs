//! A steady frame leaves the heap alone.

use crate::support::{RED, config, ms, square, start};
use njin::ecs::{Solid, SolidGrid};
use njin::physics::{Body, Collider, CollisionEntered, HitFilter, Joint, JointKind};
use njin::physics::{Physics, Platformer, Shape, TopDown};
use njin::{debug::Gizmos, prelude::*};

#[derive(Component)]
struct Moving;
struct Score(u64);
struct Bump;

fn spawn(ctx: &mut Context) -> Result {
    for index in 0..100_i16 {
        let at = Transform::at(index.into(), 10.0);
        let root = ctx
            .world
            .spawn((at, square(4.0, RED).layer(index % 3), Moving));
        if index % 2 == 0 {
            ctx.world.insert(root, Interpolated::new());
        }
        if index % 3 == 0 {
            ctx.world.spawn((square(2.0, RED), ChildOf(root)));
        }
        if index == 30 {
            ctx.world.spawn((Camera::default(), ChildOf(root)));
        }
    }
    let hum = ctx.assets.add_sound(SoundData::mono(8000, [0.5; 800])?);
    ctx.audio.play_with(hum, Play::new().looping());
    ctx.draw.set_y_sort(1, true);
    ctx.state.insert_scoped(Score(0));
    Ok(())
}

fn wobble(ctx: &mut Context) {
    let step = if ctx.time.tick().is_multiple_of(2) {
        1.0
    } else {
        -1.0
    };
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Moving>>() {
        at.position.y += step;
        let _scope = ctx.profiler.scope("mark");
        ctx.state.get_mut::<Gizmos>().cross(at.position, Color::RED);
    }
    if ctx.input.just_pressed(Key::Space) {
        ctx.events.trigger(Bump);
    }
}

fn paint(ctx: &mut Context) {
    let score = ctx.state.get::<Score>().0;
    ctx.draw.text(format_args!("{score:06}"), Vec2::ZERO);
    let gizmos = ctx.state.get_mut::<Gizmos>();
    gizmos.label(format_args!("{}", score.min(1)), Vec2::ZERO, Color::RED);
    gizmos.rect(Rect::new(0.0, 0.0, 9.0, 9.0), Color::RED);
    ctx.draw.rect(Rect::new(0.0, 0.0, 9.0, 9.0), Color::WHITE);
    ctx.draw.circle(Vec2::ONE, 5.0, Color::WHITE);
    ctx.draw
        .polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y], Color::WHITE);
}

fn setup(systems: &mut Systems) {
    systems.on_enter("play", spawn);
    systems.add(Phase::FixedUpdate, wobble).in_scene("play");
    let keep_score = |ctx: &mut Context, score: &mut Score| {
        ctx.state.insert(score.0);
        ctx.window.set_title("steady");
        ctx.events.enqueue(Bump);
    };
    systems.add(Phase::Update, with_state(keep_score));
    systems.on_event(|ctx: &mut Context, _: &Bump| ctx.state.get_mut::<Score>().0 += 1);
    systems.add(Phase::Render, paint);
    systems.add(Phase::PostRender, paint);
}

/// Three frames, with one press.
fn play(game: &mut Headless) {
    game.press(Key::Space);
    game.type_text("a");
    game.move_cursor(vec2(5.0, 5.0));
    game.step_by(ms(4)).unwrap();
    game.release(Key::Space);
    game.step_by(ms(46)).unwrap();
    game.step().unwrap();
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = start(config().start_scene("play"), setup);
    (0..4).for_each(|_| play(&mut game));
    let heap = allocation_counter::measure(|| (0..50).for_each(|_| play(&mut game)));
    assert_eq!(heap.count_total, 0);
    assert_eq!(game.context().state.get::<Score>().0, 54 * 4);
}

fn spawn_yard(ctx: &mut Context) {
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    (-40..40).for_each(|x| grid.set(ivec2(x, 0), Solid::Full));
    let world = &mut ctx.world;
    world.spawn((Transform::IDENTITY, grid));
    for x in [-300.0, -270.0, -240.0] {
        world.spawn((Transform::at(x, -8.0), Body::dynamic(), Collider::default()));
    }
    let hub = world.spawn((Transform::at(200.0, -90.0), Body::fixed()));
    let wheel = world.spawn((
        Transform::at(200.0, -90.0),
        Body::dynamic(),
        Collider::default(),
    ));
    world.insert(wheel, Joint::new(JointKind::Hinge, hub, wheel).motor(2.0));
    world.spawn((Collider::circle(2.0).sensor(), ChildOf(wheel)));
    world.spawn((Transform::at(0.0, -8.0), Platformer::new()));
    world.spawn((Transform::at(0.0, -200.0), TopDown::new()));
    world.spawn((Transform::at(30.0, -200.0), Collider::circle(4.0).sensor()));
    ctx.state.insert(Score(0));
}

/// Walks the characters to and fro, keeps the bodies awake, and asks questions.
fn stir(ctx: &mut Context) {
    let way = [1.0, -1.0][(ctx.time.tick() / 30 % 2) as usize];
    for mut hero in ctx.world.query::<&mut Platformer>() {
        hero.steer(way);
        hero.jump();
    }
    for mut walker in ctx.world.query::<&mut TopDown>() {
        walker.steer(Vec2::X * way);
    }
    for mut body in ctx.world.query::<&mut Body>() {
        body.apply_force(Vec2::X * way * 100.0);
    }
    let (physics, from) = (ctx.state.get::<Physics>(), vec2(-270.0, -50.0));
    assert!(
        physics
            .ray(from, from + Vec2::Y * 99.0, HitFilter::new())
            .is_some()
    );
    assert!(
        physics
            .first_overlap(&Shape::Circle(60.0), from, HitFilter::new())
            .is_some()
    );
}

#[test]
fn physics_allocates_only_the_few_lists_that_rapier_makes_in_a_step() {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Startup, spawn_yard);
        systems.add(Phase::Update, stir);
        systems.on_event(|ctx: &mut Context, _: &CollisionEntered| {
            ctx.state.get_mut::<Score>().0 += 1
        });
    });
    game.steps(240).unwrap();
    game.context().state.insert(Score(0));
    let heap = allocation_counter::measure(|| game.steps(240).unwrap());
    // Rapier regrows its list of changed bodies, lists sensor pairs, and checks itself in debug.
    assert!(heap.count_total < 8 * 240, "{}", heap.count_total);
    assert_eq!(heap.bytes_current, 0);
    let between_ticks = || (0..10).for_each(|_| game.step_by(ms(1)).unwrap());
    assert_eq!(allocation_counter::measure(between_ticks).count_total, 0);
    assert!(game.context().state.get::<Score>().0 >= 4);
}
