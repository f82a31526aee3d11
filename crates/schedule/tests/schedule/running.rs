use crate::support::*;
use njin_core::Result;
use njin_schedule::Phase::{Shutdown, Update};
use njin_schedule::{Events, Host, Module, Role, Schedule};
use std::time::Duration;
use tracing::Level;

#[test]
fn closures_need_no_annotations() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, |game| game.say("unit"));
        systems
            .add(Update, |game| {
                game.events.trigger("7".parse::<u8>()?);
                Ok(())
            })
            .run_if(|game| game.log.len() == 1);
        systems.on_event(|game, number: &u8| {
            game.say(number);
            Ok(())
        });
    });
    assert_eq!(run(&mut schedule, Update), "unit 7");
}

#[test]
fn conditions_are_asked_in_turn_until_one_says_no() {
    fn is_quiet(game: &Game) -> bool {
        game.log.is_empty()
    }
    fn asked(game: &mut Game) -> bool {
        game.say("asked");
        true
    }
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).run_if(is_quiet).run_if_mut(asked);
        systems.add(Update, b).run_if(is_quiet).run_if_mut(asked);
    });
    assert_eq!(run(&mut schedule, Update), "asked a");
}

#[test]
fn an_error_skips_the_rest_of_the_phase_and_names_the_system() {
    fn load(_: &mut Game) -> Result {
        Err("no such file".into())
    }
    let mut schedule = schedule(|systems| {
        systems.add(Update, a);
        systems.add(Update, load);
        systems.add(Update, b);
    });
    let mut game = Game::default();
    let error = schedule.run_phase(Update, &mut game).unwrap_err();
    assert!(error.to_string().ends_with("::load: no such file"));
    assert_eq!(game.said(), "a");
}

#[test]
fn shutdown_runs_every_system_and_returns_the_first_error() {
    let mut schedule = schedule(|systems| {
        systems.add(Shutdown, fails("first")).named("save");
        systems.add(Shutdown, fails("second")).named("upload");
        systems.add(Shutdown, a);
    });
    let mut game = Game::default();
    let (outcome, log) = logged(|| schedule.run_phase(Shutdown, &mut game));
    assert_eq!(outcome.unwrap_err().to_string(), "save: first");
    assert_eq!(log, [(Level::ERROR, "upload: second".to_string())]);
    assert_eq!(game.said(), "a");
}

#[test]
fn timings_are_off_until_asked_for_and_can_be_reset() {
    let nap = Duration::from_millis(1);
    let mut schedule = schedule(move |systems| {
        systems.add(Update, move |game| {
            std::thread::sleep(nap);
            game.events.trigger(());
        });
        systems.add(Update, a).run_if(|_| false);
        systems.on_event(|_, _: &()| {});
    });
    let calls = |schedule: &Schedule<Game>| -> Vec<_> {
        let timings = schedule.timings();
        timings.map(|info| (info.role(), info.calls())).collect()
    };
    let roles = |count| {
        [
            (Role::System(Update), count),
            (Role::System(Update), 0),
            (Role::Condition(Update), count),
            (Role::Listener, count),
        ]
    };

    for enabled in [false, true, true, false] {
        schedule.set_timings_enabled(enabled);
        run(&mut schedule, Update);
    }
    assert_eq!(calls(&schedule), roles(2));
    assert!(schedule.timings().next().unwrap().time() >= 2 * nap);

    schedule.reset_timings();
    assert_eq!(calls(&schedule), roles(0));
    assert!(schedule.timings().all(|info| info.time().is_zero()));
}

#[derive(Default)]
struct Spy {
    events: Events,
    log: Vec<String>,
    deferred_error: Option<&'static str>,
}

impl Host for Spy {
    fn events(&mut self) -> &mut Events {
        &mut self.events
    }

    fn before_system(&mut self, id: u32, name: &str) {
        self.log
            .push(format!("{id} {}", name.rsplit("::").next().unwrap()));
    }

    fn after_system(&mut self) -> Result {
        self.log.push("after".into());
        self.deferred_error
            .take()
            .map_or(Ok(()), |why| Err(why.into()))
    }
}

fn spied_schedule() -> Schedule<Spy> {
    fn ready(_: &Spy) -> bool {
        true
    }
    let mut schedule = Schedule::<Spy>::new();
    schedule.register(Module::new("spied", |systems| {
        let shoot = |spy: &mut Spy| spy.events.trigger(());
        systems.add(Update, shoot).named("shoot").run_if(ready);
        let defer = |spy: &mut Spy| spy.deferred_error = Some("too late");
        systems.on_enter("play", defer).named("defer");
        systems.on_event(|_, _: &()| {}).named("hear");
    }));
    schedule
}

#[test]
fn the_host_hears_of_each_call_under_its_own_id_and_before_triggers() {
    let mut spy = Spy::default();
    spied_schedule().run_phase(Update, &mut spy).unwrap();
    let expected = "2 ready, after, 1 shoot, after, 4 hear, after, 0 outside any system";
    assert_eq!(spy.log.join(", "), expected);
}

#[test]
fn an_error_from_after_system_belongs_to_the_system() {
    let outcome = spied_schedule().run_enter("play", &mut Spy::default());
    assert_eq!(outcome.unwrap_err().to_string(), "defer: too late");
}

#[test]
fn flush_settles_what_was_done_outside_any_system() {
    let mut spy = Spy::default();
    spy.events.trigger(());
    spied_schedule().flush(&mut spy).unwrap();
    let expected = "after, 4 hear, after, 0 outside any system";
    assert_eq!(spy.log.join(", "), expected);
}
