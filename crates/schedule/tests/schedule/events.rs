use crate::support::*;
use njin_core::Result;
use njin_schedule::Phase::{FixedUpdate, Render, Update};
use std::rc::Rc;

struct Hit(u32);
struct Died(&'static str);

fn on_hit(game: &mut Game, hit: &Hit) {
    game.say(hit.0);
}

fn on_died(game: &mut Game, died: &Died) {
    game.say(died.0);
}

#[test]
fn queued_events_are_delivered_in_the_order_queued_across_types() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, |game| {
            game.events.enqueue(Hit(1));
            game.events.enqueue(Died("orc"));
            game.events.enqueue("unheard");
            game.events.enqueue(Hit(2));
        });
        systems.on_event(on_died);
        systems.on_event(on_hit);
        systems.on_event(|game, _: &Hit| game.say("ouch"));
    });
    let mut game = Game::default();
    schedule.run_phase(Update, &mut game).unwrap();
    assert_eq!(game.said(), "");
    schedule.deliver_events(&mut game).unwrap();
    assert_eq!(game.said(), "1 ouch orc 2 ouch");
}

#[test]
fn an_event_queued_during_delivery_or_drawing_waits_for_the_next_frame() {
    let mut schedule = schedule(|systems| {
        systems.on_event(on_hit);
        systems.on_event(on_died);
        systems.on_event(|game, hit: &Hit| game.events.enqueue(Hit(hit.0 + 1)));
        systems.add(Render, |game| game.events.enqueue(Died("drawn")));
    });
    let mut game = Game::default();
    game.events.enqueue(Hit(1));
    for expected in ["1", "2 drawn", "3 drawn"] {
        schedule.deliver_events(&mut game).unwrap();
        schedule.run_phase(Render, &mut game).unwrap();
        assert_eq!(game.said(), expected);
    }
}

#[test]
fn a_triggered_event_is_delivered_as_soon_as_the_running_system_returns() {
    let mut schedule = schedule(|systems| {
        systems.add(FixedUpdate, |game| {
            game.events.enqueue(Hit(9));
            game.events.trigger(Hit(1));
            game.events.trigger(Hit(2));
            game.say("returning");
        });
        systems.add(FixedUpdate, says("next"));
        systems.on_event(|game, _: &Hit| game.events.trigger(Died("orc")));
        systems.on_event(on_hit);
        systems.on_event(on_died);
    });
    assert_eq!(
        run(&mut schedule, FixedUpdate),
        "returning 1 2 orc orc next"
    );
}

#[test]
fn a_trigger_from_a_hook_or_a_queued_events_listener_comes_before_the_next_one() {
    let mut schedule = schedule(|systems| {
        systems.on_enter("play", |game| game.events.trigger(Died("hook")));
        systems.on_enter("play", a);
        systems.on_event(|game, _: &Hit| game.events.trigger(Died("listener")));
        systems.on_event(on_hit);
        systems.on_event(on_died);
    });
    let mut game = Game::default();
    schedule.run_enter("play", &mut game).unwrap();
    game.events.enqueue(Hit(1));
    schedule.deliver_events(&mut game).unwrap();
    assert_eq!(game.said(), "hook a listener 1");
}

#[test]
fn an_endless_chain_of_triggers_is_an_error_that_names_the_event() {
    for copies in [1, 2, 1000] {
        let mut schedule = schedule(move |systems| {
            systems.on_event(|_, _: &Died| {});
            systems.on_event(move |game, _: &Hit| {
                game.events.trigger(Died("bystander"));
                (0..copies).for_each(|_| game.events.trigger(Hit(0)));
            });
        });
        let mut game = Game::default();
        game.events.trigger(Hit(0));
        let error = schedule.flush(&mut game).unwrap_err().to_string();
        assert!(
            error.contains("endless") && error.contains("::Hit`"),
            "{error}"
        );
        schedule.flush(&mut game).expect("the chain is dropped");
    }
}

#[test]
fn long_and_wide_chains_that_end_are_no_error() {
    for (starts, length) in [(1, 50_000), (60_000, 2)] {
        let mut schedule = schedule(|systems| {
            systems.on_event(|game, hit: &Hit| match hit.0 {
                0 => game.say("done"),
                left => game.events.trigger(Hit(left - 1)),
            });
        });
        let mut game = Game::default();
        (0..starts).for_each(|_| game.events.trigger(Hit(length)));
        schedule.flush(&mut game).unwrap();
        assert_eq!(game.log.len(), starts);
    }
}

#[test]
fn an_error_from_a_listener_stops_delivery_and_names_the_listener() {
    let mut schedule = schedule(|systems| {
        let refuse = |_: &mut Game, _: &Hit| -> Result { Err("immune".into()) };
        systems.on_event(refuse).named("armour");
        systems.on_event(on_hit);
        systems.on_event(on_died);
    });
    let mut game = Game::default();
    game.events.enqueue(Hit(1));
    game.events.enqueue(Died("later"));
    let error = schedule.deliver_events(&mut game).unwrap_err();
    assert_eq!(error.to_string(), "armour: immune");
    assert_eq!(game.said(), "");
    schedule.deliver_events(&mut game).unwrap();
    assert_eq!(game.said(), "later");
}

#[test]
fn the_triggers_of_a_failed_system_do_not_reach_the_exit_hooks() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, |game| {
            game.events.trigger(Hit(1));
            Err("broken".into())
        });
        systems.on_exit("play", a);
        systems.on_event(on_hit);
    });
    let mut game = Game::default();
    schedule.run_phase(Update, &mut game).unwrap_err();
    schedule.run_exit("play", &mut game).unwrap();
    assert_eq!(game.said(), "a");
}

#[test]
fn an_event_is_read_once_however_many_frames_pass_without_a_tick() {
    let mut schedule = schedule(|systems| {
        systems.on_event(on_hit);
    });
    let mut game = Game::default();
    game.events.enqueue(Hit(1));
    for frame in 1..=1000 {
        if frame % 17 == 0 {
            schedule.run_phase(FixedUpdate, &mut game).unwrap();
        }
        schedule.deliver_events(&mut game).unwrap();
    }
    assert_eq!(game.said(), "1");
}

#[test]
fn events_that_nobody_hears_are_not_kept_during_a_long_pause() {
    let mut schedule = schedule(|systems| {
        let listener = systems.on_event(|game, _: &Rc<()>| game.say("heard"));
        listener.in_scene("play");
    });
    schedule.set_scenes(Some("pause"), &["play"]);
    let mut game = Game::default();
    let token = Rc::new(());
    for _ in 0..10_000 {
        game.events.enqueue(token.clone());
        game.events.enqueue((token.clone(), "no listener"));
        game.events.trigger((token.clone(), "no listener"));
        schedule.flush(&mut game).unwrap();
        schedule.deliver_events(&mut game).unwrap();
        assert_eq!(Rc::strong_count(&token), 1);
    }
    assert_eq!(game.said(), "");
}
