//! A loaded game goes on as the one that was saved did.

use crate::character::grid;
use crate::support::app;
use njin_app::{Config, Context, Headless};
use njin_core::{Rng, Transform, Vec2, math, vec2};
use njin_data::{DataContext, DataSystems, Name, Saved, Value};
use njin_ecs::{Bundle, Entity};
use njin_physics::*;
use njin_schedule::Phase;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Counts the ticks of the scene, so that scripted input goes on after a load.
#[derive(Default, Serialize, Deserialize)]
struct Clock(u64);

/// The events since the last look.
#[derive(Default)]
struct Heard(Vec<String>);

fn name(ctx: &Context, entity: Entity) -> String {
    let name = ctx.world.get::<Name>(entity);
    name.map_or("nobody".into(), |name| name.0.clone())
}

fn hear(ctx: &mut Context, what: &str, who: &[Entity]) {
    let mut who: Vec<_> = who.iter().map(|&entity| name(ctx, entity)).collect();
    who.sort();
    let line = format!("{what} {}", who.join(" "));
    ctx.state.get_or_default::<Heard>().0.push(line);
}

fn saved(ctx: &mut Context, name: &str, x: f32, y: f32, bundle: impl Bundle) -> Entity {
    let at = Transform::at(x, y);
    ctx.world.spawn((Name(name.into()), Saved, at, bundle))
}

fn floor(ctx: &mut Context) {
    saved(ctx, "floor", 0.0, 110.0, Collider::rect(vec2(900.0, 20.0)));
}

/// A game whose scene is made by `build`, and in which `play` runs after each step.
fn stage(build: fn(&mut Context), play: fn(&mut Context, u64)) -> Headless {
    let game = app(Config::new("saves").start_scene("play"), move |systems| {
        systems.register_state::<Clock>("Clock");
        systems.on_enter("play", build);
        systems.add(Phase::FixedUpdate, move |ctx: &mut Context| {
            let clock = ctx.state.get_or_default::<Clock>();
            clock.0 += 1;
            let tick = clock.0;
            play(ctx, tick);
        });
        systems.on_event(|ctx, e: &CollisionEntered| hear(ctx, "enter", &[e.a, e.b]));
        systems.on_event(|ctx, e: &CollisionExited| hear(ctx, "exit", &[e.a, e.b]));
        systems.on_event(|ctx, e: &Jumped| hear(ctx, "jump", &[e.entity]));
        systems.on_event(|ctx, e: &Landed| hear(ctx, "land", &[e.entity]));
        systems.on_event(|ctx, e: &Dashed| hear(ctx, "dash", &[e.entity]));
    });
    game.headless().unwrap()
}

fn heard(game: &mut Headless) -> Vec<String> {
    let mut lines = std::mem::take(&mut game.context().state.get_or_default::<Heard>().0);
    lines.sort();
    lines
}

/// For each of 120 ticks, where everything is and what was heard.
fn watch(game: &mut Headless) -> Vec<(BTreeMap<String, Transform>, Vec<String>)> {
    heard(game);
    let tick = |_| {
        game.step().unwrap();
        let places = game.context().world.query::<(&Name, &Transform)>();
        let places = places.iter().map(|(name, at)| (name.0.clone(), *at));
        (places.collect(), heard(game))
    };
    (0..120).map(tick).collect()
}

/// Saves, plays on, calls `load` and plays the same ticks again. They are to have the same events,
/// and places within `tolerance` pixels.
#[track_caller]
fn assert_goes_on(game: &mut Headless, tolerance: f32, load: impl FnOnce(&mut Context)) {
    let saved_at = game.context().state.get::<Clock>().0;
    game.context().save("slot").unwrap();
    let uninterrupted = watch(game);
    load(game.context());
    for (tick, (first, second)) in uninterrupted.into_iter().zip(watch(game)).enumerate() {
        let when = format!("{tick} ticks after a save at {saved_at}");
        assert_eq!(first.1, second.1, "{when}");
        assert!(first.0.keys().eq(second.0.keys()), "{when}");
        for ((name, a), b) in first.0.iter().zip(second.0.values()) {
            let apart = a.apply(Vec2::X * 8.0).distance(b.apply(Vec2::X * 8.0));
            assert!(apart <= tolerance, "{name} is {apart} px off, {when}");
        }
    }
}

fn load(ctx: &mut Context) {
    ctx.load("slot").unwrap();
}

#[track_caller]
fn assert_goes_on_from_any_tick(
    build: fn(&mut Context),
    play: fn(&mut Context, u64),
    tolerance: f32,
) {
    for ticks in (1..150).step_by(7) {
        let mut game = stage(build, play);
        game.steps(ticks).unwrap();
        assert_goes_on(&mut game, tolerance, load);
    }
}

fn find(ctx: &mut Context, name: &str) -> Entity {
    ctx.find_entity(name).unwrap()
}

const ROOM: [&str; 7] = [
    "#        #",
    "#        #",
    "#        #",
    "#        #",
    "#  ---   #",
    "#      /##",
    "##########",
];

fn press_at_random(ctx: &mut Context, tick: u64) {
    let (held, rng) = (&mut Rng::new(tick / 23), &mut Rng::new(tick));
    let way = Vec2::from_angle(held.range(0.0..6.3));
    for mut hero in ctx.world.query::<&mut Platformer>() {
        // Only now and then, so that what is held has to be remembered.
        if tick.is_multiple_of(23) {
            hero.steer(way.x.signum());
            hero.hold_jump(way.y < 0.5);
        }
        match rng.range(0..60) {
            0..4 => hero.jump(),
            4..7 => hero.drop_through(),
            7 => hero.knock_back(way * 120.0, 0.2),
            _ => {}
        }
    }
    for mut walker in ctx.world.query::<&mut TopDown>() {
        if tick.is_multiple_of(23) {
            walker.steer(way);
        }
        match rng.range(0..60) {
            0..6 => walker.dash(),
            6 => walker.knock_back(way * 120.0, 0.2),
            _ => {}
        }
    }
}

#[test]
fn characters_go_on_exactly_with_their_jumps_dashes_and_waiting_presses() {
    let build = |ctx: &mut Context| {
        ctx.world.spawn((grid(&ROOM), Name("room".into())));
        let hero = Platformer::new().air_jumps(1).wall_slide_speed(40.0);
        saved(ctx, "hero", 60.0, 80.0, hero.wall_jump_speed(150.0));
        saved(ctx, "walker", 60.0, 40.0, TopDown::new());
    };
    assert_goes_on_from_any_tick(build, press_at_random, 0.0);
}

fn lifts(ctx: &mut Context) {
    let (deck, driven) = (Collider::rect(vec2(80.0, 8.0)), vec2(40.0, -20.0));
    let bodies = [Body::kinematic(), Body::kinematic().velocity(driven)];
    for ((lift, x), body) in [("swung", 0.0), ("driven", 500.0)].into_iter().zip(bodies) {
        saved(ctx, lift, x, 12.0, (body, deck.clone()));
        saved(ctx, &format!("{lift} rider"), x, 0.0, Platformer::new());
        let cargo = (Body::dynamic(), Collider::default());
        saved(ctx, &format!("{lift} cargo"), x + 28.0, 0.0, cargo);
    }
}

/// Moves a lift after the step, so that a save finds it with a move that is yet to be simulated.
fn swing(ctx: &mut Context, tick: u64) {
    let (lift, phase) = (find(ctx, "swung"), 1.0 - math::cos(tick as f32 / 20.0));
    ctx.world.get_mut::<Transform>(lift).unwrap().position = vec2(30.0 * phase, 12.0 - 9.0 * phase);
    for mut rider in ctx.world.query::<&mut Platformer>() {
        if tick % 100 == 30 {
            rider.jump();
        }
    }
}

#[test]
fn lifts_go_on_with_their_riders_and_cargo() {
    // A jump carries on the small difference in speed that the solver has left.
    assert_goes_on_from_any_tick(lifts, swing, 0.5);
}

#[test]
fn components_replaced_on_living_entities_take_full_effect_and_fling_nothing() {
    for ticks in [20, 45, 70] {
        let mut game = stage(|_| (), swing);
        let ctx = game.context();
        // These outlive the scene, and the test does what a load does to the `Saved` among such.
        ctx.world.set_group(0);
        lifts(ctx);
        let all: Vec<_> = ctx.world.query::<Entity>().iter().collect();
        all.iter().for_each(|&e| _ = ctx.world.remove::<Saved>(e));
        game.steps(ticks).unwrap();
        let (ctx, mut values) = (game.context(), Vec::new());
        for &entity in &all {
            for name in ctx.component_names() {
                let value = ctx.read_component(entity, &name).unwrap();
                values.extend(value.map(|value| (entity, name, value)));
            }
        }
        assert_goes_on(&mut game, 0.25, |ctx| {
            load(ctx);
            for (entity, name, value) in values {
                ctx.write_component(entity, &name, &value).unwrap();
            }
        });
    }
}

#[test]
fn bodies_go_on_flying_bouncing_rolling_and_resting() {
    let build = |ctx: &mut Context| {
        floor(ctx);
        let thrown = Body::dynamic().velocity(vec2(-60.0, -100.0));
        let ball = Collider::circle(6.0).bounce(0.6);
        saved(ctx, "ball", -50.0, 0.0, (thrown, ball));
        for level in 0..4 {
            let (y, body) = (92.0 - 16.0 * level as f32, Body::dynamic());
            let name = format!("crate {level}");
            saved(ctx, &name, 0.0, y, (body, Collider::default()));
        }
        let sled = (Body::dynamic().lock_rotation(), Collider::default());
        saved(ctx, "sled", 50.0, 92.0, sled);
    };
    let push = |ctx: &mut Context, tick| {
        let sled = find(ctx, "sled");
        let force = vec2(if tick % 60 < 20 { 900.0 } else { 0.0 }, 0.0);
        ctx.world.get_mut::<Body>(sled).unwrap().apply_force(force);
    };
    assert_goes_on_from_any_tick(build, push, 0.25);
}

fn heavy_on_light(ctx: &mut Context) {
    floor(ctx);
    for (name, y, mass) in [("light", 92.0, 1.0), ("heavy", 76.0, 20.0)] {
        let body = Body::dynamic().mass(mass).lock_rotation();
        saved(ctx, name, 0.0, y, (body, Collider::default()));
    }
}

#[test]
fn a_sleeping_pile_stays_asleep_unless_its_floor_has_gone() {
    let mut game = stage(heavy_on_light, |_, _| ());
    game.steps(300).unwrap();
    assert_goes_on(&mut game, 0.0, load);

    let on_unsaved_floor = |ctx: &mut Context| {
        if !ctx.state.contains::<Clock>() {
            let floor = (Transform::at(0.0, 16.0), Collider::default());
            ctx.world.spawn((Name("floor".into()), floor));
        }
        saved(ctx, "box", 0.0, 0.0, (Body::dynamic(), Collider::default()));
    };
    let mut game = stage(on_unsaved_floor, |_, _| ());
    game.steps(120).unwrap();
    game.context().save("slot").unwrap();
    load(game.context());
    assert!(watch(&mut game)[30].0["box"].position.y > 100.0);
}

#[test]
fn a_joints_limits_count_from_where_it_was_first_joined() {
    let build = |ctx: &mut Context| {
        let kinds = [JointKind::Hinge, JointKind::Slider { axis: Vec2::Y }];
        for (kind, (x, limit)) in kinds.into_iter().zip([(0.0, 0.8), (200.0, 30.0)]) {
            let hook = saved(ctx, &format!("hook {x}"), x, 0.0, Body::fixed());
            let weight = (Body::dynamic(), Collider::default());
            let weight = saved(ctx, &format!("weight {x}"), x + 40.0, 0.0, weight);
            let joint = Joint::new(kind, hook, weight).limits(-limit, limit);
            ctx.world.insert(weight, joint);
        }
    };
    assert_goes_on_from_any_tick(build, |_, _| (), 0.1);
}

#[test]
fn gravity_is_saved_whatever_the_scene_sets() {
    let build = |ctx: &mut Context| {
        ctx.state.get_mut::<Physics>().set_gravity(Vec2::ZERO);
        saved(ctx, "ball", 0.0, 0.0, Body::dynamic());
    };
    let turn = |ctx: &mut Context, tick| {
        if tick % 50 == 10 {
            let gravity = Vec2::from_angle(tick as f32) * 100.0;
            ctx.state.get_mut::<Physics>().set_gravity(gravity);
        }
    };
    assert_goes_on_from_any_tick(build, turn, 0.0);
}

fn through_a_checkpoint(ctx: &mut Context) {
    saved(ctx, "flag", 0.0, 0.0, Collider::circle(20.0).sensor());
    saved(ctx, "coin", 80.0, 0.0, Collider::circle(20.0).sensor());
    let mut hero = TopDown::new();
    hero.steer(Vec2::X);
    saved(ctx, "hero", -40.0, 0.0, hero);
}

#[test]
fn what_touched_at_the_save_does_not_enter_again_and_still_exits() {
    assert_goes_on_from_any_tick(through_a_checkpoint, |_, _| (), 0.0);
}

#[test]
fn a_pair_touches_from_the_load_on_even_if_it_is_saved_again_before_a_tick() {
    let mut game = stage(through_a_checkpoint, |_, _| ());
    game.steps(25).unwrap();
    heard(&mut game);
    for _ in 0..2 {
        game.context().save("slot").unwrap();
        load(game.context());
        game.step_by(std::time::Duration::ZERO).unwrap();
        let ctx = game.context();
        let [hero, flag] = ["hero", "flag"].map(|name| find(ctx, name));
        assert!(ctx.state.get::<Physics>().are_touching(hero, flag));
    }
    game.steps(30).unwrap();
    assert_eq!(heard(&mut game), ["exit flag hero"]);
}

#[test]
fn what_touched_something_that_is_not_loaded_exits_it_once_each() {
    let build = |ctx: &mut Context| _ = saved(ctx, "hero", 0.0, 0.0, TopDown::new());
    let mut game = stage(build, |_, _| ());
    game.step().unwrap();
    for x in [-12.0, 12.0] {
        let puddle = (Transform::at(x, 0.0), Collider::default().sensor());
        game.context().world.spawn(puddle);
    }
    game.steps(2).unwrap();
    assert_eq!(heard(&mut game), ["enter hero nobody"; 2]);
    game.context().save("slot").unwrap();
    load(game.context());
    game.steps(5).unwrap();
    assert_eq!(heard(&mut game), ["exit hero nobody"; 2]);
}

#[test]
fn editing_a_joint_by_name_takes_effect() {
    let mut game = stage(heavy_on_light, |_, _| ());
    game.steps(300).unwrap();
    heard(&mut game);
    let ctx = game.context();
    let hook = saved(ctx, "hook", 200.0, 0.0, Body::fixed());
    let weight = saved(ctx, "weight", 200.0, 20.0, Body::dynamic());
    let joint = Joint::new(JointKind::Weld, hook, weight);
    ctx.world.insert(weight, joint);
    game.step().unwrap();
    let anchor = Value::List(vec![Value::Int(50), Value::Int(0)]);
    let edit = Value::table([("anchor_a", anchor)]);
    let ctx = game.context();
    ctx.write_component(weight, "Joint", &edit).unwrap();
    let at = watch(&mut game)[60].0["weight"].position;
    assert!(at.distance(vec2(200.0, 20.0)) < 0.1, "{at}");
}

#[test]
fn a_save_from_before_gravity_was_saved_gets_that_of_its_scene() {
    let folder = tempfile::TempDir::new().unwrap();
    let start = |is_newer: bool| {
        let config = Config::new("saves").user_folder(folder.path());
        let game = app(config.start_scene("play"), move |systems| {
            systems.on_enter("play", |ctx: &mut Context| {
                ctx.state.get_mut::<Physics>().set_gravity(Vec2::X);
            });
            if is_newer {
                systems.register_migration(1, |save| {
                    save.state.remove("Physics").ok_or("not saved")?;
                    Ok(())
                });
            }
        });
        let mut game = game.headless().unwrap();
        game.step().unwrap();
        game
    };
    start(false).context().save("slot").unwrap();
    let mut game = start(true);
    load(game.context());
    game.step().unwrap();
    assert_eq!(game.context().state.get::<Physics>().gravity(), Vec2::X);
}
