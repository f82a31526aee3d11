//! Managed timers and tweens.

use crate::support::{Log, RED, bounds, config, empty, ms, square, start};
use njin::{builtin::Tweens, prelude::*};

const RIGHT: Vec2 = vec2(100.0, 0.0);

fn tweens(game: &mut Headless) -> &mut Tweens {
    game.context().state.get_mut()
}

/// A game in scene "a", with a sprite that belongs to no scene.
fn stage() -> (Headless, Entity, Log) {
    let mut game = start(config().start_scene("a"), |systems| {
        systems.on_enter("a", |_| ());
        systems.on_enter("b", |_| ());
    });
    let entity = game.context().world.spawn((square(2.0, RED), Persistent));
    (game, entity, Log::default())
}

fn transform(game: &mut Headless, entity: Entity) -> Transform {
    *game.context().world.get(entity).unwrap()
}

/// The entity's x after each of N quarters of a second.
fn xs<const N: usize>(game: &mut Headless, entity: Entity) -> [f32; N] {
    [(); N].map(|()| {
        game.step_by(ms(250)).unwrap();
        transform(game, entity).position.x
    })
}

#[test]
fn each_property_ends_exactly_on_its_target_on_time_and_reports_done_once() -> Result {
    for &ease in Ease::ALL {
        let (mut game, entity, log) = stage();
        game.context().world.insert(entity, Transform::at(1e6, 3.0));
        let target = Transform::at(0.1, 0.7).rotation(7.3).scale(vec2(0.3, -2.0));
        let tint = Color::rgba(0.1, 0.2, 0.3, 0.4);
        let all = tweens(&mut game);
        all.move_to(entity, target.position, 0.3).ease(ease);
        all.scale_to(entity, target.scale, 0.3).ease(ease);
        all.rotate_to(entity, target.rotation, 0.3).ease(ease);
        let tinting = all.tint_to(entity, tint, 0.3).ease(ease);
        let id = tinting.on_done(log.note("done")).id();
        game.steps(17)?;
        assert!(log.take().is_empty() && tweens(&mut game).is_active(id));
        game.step()?;
        assert!(log.take() == "done" && !tweens(&mut game).is_active(id));
        assert_eq!(transform(&mut game, entity), target);
        let sprite = game.context().world.get::<Sprite>(entity);
        assert_eq!(sprite.unwrap().tint, tint);
        game.steps(20)?;
        assert_eq!(log.take(), "");
    }
    Ok(())
}

#[test]
fn a_delayed_tween_starts_from_where_its_entity_is_by_then_and_keeps_the_remainder() {
    let (mut game, entity, _) = stage();
    let tween = tweens(&mut game).move_to(entity, RIGHT, 0.5);
    tween.delay(0.375).ease(Ease::QuadIn);
    assert_eq!(xs(&mut game, entity), [0.0]);
    game.context()
        .world
        .insert(entity, Transform::at(84.0, 0.0));
    assert_eq!(xs(&mut game, entity), [85.0, 93.0, 100.0]);
}

#[test]
fn a_repeat_starts_over_and_a_yoyo_comes_back() {
    for (yoyo, expected) in [
        (false, [50.0, 0.0, 50.0, 100.0, 100.0, 100.0, 100.0, 100.0]),
        (true, [50.0, 100.0, 50.0, 0.0, 50.0, 100.0, 50.0, 0.0]),
    ] {
        let (mut game, entity, log) = stage();
        let tween = tweens(&mut game).move_to(entity, RIGHT, 0.5).repeat(2);
        if yoyo { tween.yoyo() } else { tween }.on_done(log.note("done"));
        assert_eq!(xs(&mut game, entity), expected);
        assert_eq!(log.take(), "done");
    }
}

#[test]
fn a_replaced_or_cancelled_tween_stops_where_it_is_and_does_not_report_done() {
    let (mut game, entity, log) = stage();
    let all = tweens(&mut game);
    all.move_to(entity, RIGHT, 1.0).on_done(log.note("first"));
    all.rotate_to(entity, 1.0, 1.0).on_done(log.note("turned"));
    assert_eq!(xs(&mut game, entity), [25.0]);
    let second = tweens(&mut game).move_to(entity, vec2(5.0, 0.0), 1.0);
    let second = second.on_done(log.note("second")).id();
    assert_eq!(xs(&mut game, entity), [20.0]);
    tweens(&mut game).cancel(second);
    assert_eq!(xs(&mut game, entity), [20.0; 4]);
    assert_eq!(log.take(), "turned");
    tweens(&mut game).move_to(entity, RIGHT, 0.0);
    tweens(&mut game).cancel_all(entity);
    assert_eq!(xs(&mut game, entity), [20.0]);
}

#[test]
fn timers_fire_at_the_start_of_update_oldest_first_once_for_each_period() -> Result {
    let log = Log::default();
    let shared = log.clone();
    let mut game = start(config(), move |systems| {
        systems.add(Phase::PreUpdate, shared.note("("));
        systems.add(Phase::Update, shared.note(")"));
        systems.add(Phase::Startup, move |ctx| {
            let tweens = ctx.state.get_mut::<Tweens>();
            let ticks = tweens.every(0.1, shared.note("tick"));
            ticks.repeat(6).on_done(shared.note("done"));
            tweens.after(0.3, shared.note("once"));
        });
    });
    (0..4).try_for_each(|_| game.step_by(ms(250)))?;
    assert_eq!(
        log.take(),
        "( tick tick ) ( tick tick tick once ) ( tick done ) ( )"
    );
    Ok(())
}

#[test]
fn callbacks_can_start_and_cancel_timers_their_own_included() -> Result {
    let (mut game, _, log) = stage();
    let shared = log.clone();
    let first = tweens(&mut game).every(0.01, move |ctx| {
        shared.push("first");
        let ids: [_; 2] = *ctx.state.get();
        let tweens = ctx.state.get_mut::<Tweens>();
        ids.into_iter().for_each(|id| tweens.cancel(id));
        tweens.after(0.0, shared.note("next"));
    });
    let first = first.id();
    let second = tweens(&mut game).after(0.01, log.note("second")).id();
    game.context().state.insert([first, second]);
    for expected in ["first", "next", ""] {
        game.step_by(ms(100))?;
        assert_eq!(log.take(), expected);
    }
    Ok(())
}

#[test]
fn a_callbacks_error_ends_the_frame_and_names_the_callback() {
    fn explode(_: &mut Context) -> Result {
        Err("no fuse".into())
    }
    let mut game = empty(config());
    tweens(&mut game).after(0.0, explode);
    let message = game.step().unwrap_err().to_string();
    assert!(message.ends_with("explode: no fuse"), "{message}");
}

#[test]
fn tweens_start_inside_a_query_loop_even_on_an_entity_yet_to_be_spawned() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Startup, |ctx| {
            ctx.world.spawn(Transform::at(8.0, 0.0));
            for at in ctx.world.query::<&Transform>() {
                let spark = ctx.later.spawn(*at);
                let tweens = ctx.state.get_mut::<Tweens>();
                let flight = tweens.move_to(spark, Vec2::ZERO, 0.5);
                flight.on_done(move |ctx| ctx.later.despawn(spark));
                ctx.state.insert(spark);
            }
        });
    });
    let spark = *game.context().state.get();
    assert_eq!(xs(&mut game, spark), [4.0]);
    game.step_by(ms(250))?;
    assert!(!game.context().world.contains(spark));
    Ok(())
}

#[test]
fn timers_and_tweens_die_with_their_entity_or_for_want_of_their_component() -> Result {
    let (mut game, entity, log) = stage();
    let bare = game.context().world.spawn(());
    let all = tweens(&mut game);
    all.after(0.1, move |ctx| _ = ctx.world.despawn(entity));
    all.after(0.1, log.note("same frame")).owner(entity);
    let ids = [
        all.every(0.2, log.note("tick")).owner(entity).id(),
        all.move_to(entity, RIGHT, 0.2).on_done(log.note("a")).id(),
        all.tint_to(bare, Color::RED, 0.0)
            .on_done(log.note("b"))
            .id(),
    ];
    game.steps(30)?;
    assert_eq!(log.take(), "");
    assert_eq!(ids.map(|id| tweens(&mut game).is_active(id)), [false; 3]);
    Ok(())
}

#[test]
fn timers_and_tweens_die_with_their_scene_even_on_a_restart_unless_persistent() {
    let (mut game, entity, log) = stage();
    let all = tweens(&mut game);
    all.move_to(entity, RIGHT, 1.0);
    all.after(0.5, log.note("scene's"));
    all.after(0.5, log.note("kept")).persistent();
    assert_eq!(xs(&mut game, entity), [25.0]);
    game.context().scenes.restart();
    assert_eq!(xs(&mut game, entity), [25.0; 2]);
    assert_eq!(log.take(), "kept");
}

#[test]
fn a_covered_scenes_tweens_wait_even_in_real_time_while_the_menus_run() {
    let (mut game, entity, log) = stage();
    tweens(&mut game).move_to(entity, RIGHT, 1.0).real_time();
    game.context().scenes.push("b");
    assert_eq!(xs(&mut game, entity), [0.0]);
    tweens(&mut game).every(0.25, log.note("menu")).real_time();
    assert_eq!(xs(&mut game, entity), [0.0; 2]);
    game.context().scenes.pop();
    assert_eq!(xs(&mut game, entity), [25.0, 50.0]);
    assert_eq!(log.take(), "menu menu");
}

#[test]
fn at_scale_zero_a_menu_tween_on_real_time_moves_and_resuming_brings_no_burst() -> Result {
    let (mut game, menu, log) = stage();
    tweens(&mut game).move_to(menu, RIGHT, 1.0).real_time();
    tweens(&mut game).every(1.0 / 60.0, log.note("game"));
    game.context().time.set_scale(0.0);
    assert_eq!(xs(&mut game, menu), [25.0, 50.0, 75.0, 100.0]);
    assert_eq!((&*log.take(), game.context().time.tick()), ("", 0));
    game.context().time.set_scale(1.0);
    game.step()?;
    assert_eq!((&*log.take(), game.context().time.tick()), ("game", 1));
    Ok(())
}

#[test]
fn after_a_suspend_a_timer_is_called_a_bounded_number_of_times_and_then_as_usual() -> Result {
    let (mut game, _, log) = stage();
    tweens(&mut game).every(0.125, log.note("x")).real_time();
    for (length, calls) in [(3_600_000, 1000), (250, 2)] {
        game.step_by(ms(length))?;
        assert_eq!(log.take().matches('x').count(), calls);
    }
    Ok(())
}

#[test]
fn a_length_that_is_zero_negative_or_not_a_number_arrives_in_one_frame() {
    for seconds in [0.0, -1.0, f32::NAN] {
        let (mut game, entity, log) = stage();
        let all = tweens(&mut game);
        all.move_to(entity, RIGHT, seconds).delay(seconds);
        all.every(seconds, log.note("frame"));
        assert_eq!(xs(&mut game, entity), [100.0; 2]);
        assert_eq!(log.take(), "frame frame");
    }
}

#[test]
fn a_tween_on_an_interpolated_entity_is_drawn_without_judder() -> Result {
    let (mut game, entity, _) = stage();
    let start = (Transform::at(1.0, 9.0), Interpolated::new());
    game.context().world.insert(entity, start);
    tweens(&mut game).move_to(entity, vec2(51.0, 9.0), 0.07);
    for frame in 1..=10 {
        game.step_by(ms(7))?;
        assert_eq!(bounds(&mut game, RED), Some([5 * frame, 8, 2, 2]));
    }
    Ok(())
}

#[test]
fn cancel_all_ends_an_entitys_tasks_whenever_they_started() -> Result {
    let mut game = empty(config());
    let [own, other] = [(); 2].map(|()| game.context().world.spawn(Transform::IDENTITY));
    for _ in 0..3 {
        let all = tweens(&mut game);
        let kept = all.move_to(other, RIGHT, 9.0).id();
        let ended = [
            all.move_to(own, RIGHT, 9.0).id(),
            all.after(9.0, |_| ()).owner(own).id(),
        ];
        all.cancel_all(own);
        let later = all.rotate_to(own, 1.0, 9.0).id();
        assert_eq!(
            [ended[0], ended[1], kept, later].map(|id| all.is_active(id)),
            [false, false, true, true]
        );
        game.step()?;
        tweens(&mut game).cancel_all(own);
        assert!(!tweens(&mut game).is_active(later));
    }
    Ok(())
}
