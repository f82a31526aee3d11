//! When events arrive within a frame.

use crate::support::{config, logged, ms, start};
use njin::prelude::*;

#[test]
fn queued_events_arrive_after_post_update_in_order_across_types() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::PreUpdate, |ctx| ctx.events.enqueue(1_u8));
        systems.add(Phase::FixedUpdate, |ctx| ctx.events.enqueue('a'));
        systems.add(Phase::PostUpdate, |ctx| ctx.events.enqueue(2_u8));
        systems.add(Phase::PostUpdate, log.note("PostUpdate"));
        systems.add(Phase::PreRender, log.note("PreRender"));
        systems.on_event(log.listen::<char>());
        systems.on_event(log.listen::<u8>());
    });
    game.step()?;
    assert_eq!(log.take(), "PostUpdate 1 a 2 PreRender");
    Ok(())
}

#[test]
fn an_event_queued_during_delivery_or_drawing_waits_for_the_next_frame() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.on_event(|ctx: &mut Context, _: &u8| ctx.events.enqueue("delivery"));
        systems.add(Phase::PreRender, |ctx| ctx.events.enqueue("drawing"));
        systems.on_event(log.listen::<&str>());
    });
    game.context().events.enqueue(1_u8);
    game.step()?;
    assert_eq!(log.take(), "");
    game.step()?;
    assert_eq!(log.take(), "delivery drawing");
    Ok(())
}

#[test]
fn a_triggered_event_arrives_within_the_tick_after_the_systems_deferred_changes() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::FixedUpdate, |ctx| {
            ctx.events.trigger(());
            ctx.later.spawn(Transform::IDENTITY);
        });
        systems.add(Phase::FixedUpdate, log.note("next"));
        let mut look = log.watch(|ctx| format!("{},{}", ctx.world.len(), ctx.time.in_tick()));
        systems.on_event(move |ctx: &mut Context, _: &()| look(ctx));
    });
    game.step_by(ms(34))?;
    assert_eq!(log.take(), "1,true next 2,true next");
    Ok(())
}

#[test]
fn an_endless_chain_of_triggered_events_is_an_error() {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, |ctx| ctx.events.trigger(0_u8));
        systems.on_event(|ctx: &mut Context, _: &u8| ctx.events.trigger(0_u8));
    });
    let error = game.step().unwrap_err().to_string();
    assert!(error.contains("endless") && error.contains("u8"), "{error}");
}

#[test]
fn an_event_is_read_once_at_a_thousand_frames_a_second() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.on_event(log.listen::<&str>());
    });
    game.context().events.enqueue("once");
    (0..100).try_for_each(|_| game.step_by(ms(1)))?;
    assert_eq!(log.take(), "once");
    Ok(())
}

#[test]
fn events_do_not_pile_up_while_paused_even_with_no_listener() -> Result {
    let token = std::rc::Rc::new(());
    let mut game = start(config(), |systems| {
        systems.on_event(|ctx: &mut Context, one: &u32| *ctx.state.get_or_default::<u32>() += one);
    });
    game.context().time.set_paused(true);
    for _ in 0..10_000 {
        game.context().events.enqueue(1_u32);
        game.context().events.enqueue(token.clone());
        game.step()?;
        assert_eq!(std::rc::Rc::strong_count(&token), 1);
    }
    assert_eq!(*game.context().state.get::<u32>(), 10_000);
    Ok(())
}
