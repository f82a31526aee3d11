use crate::support::*;
use njin_schedule::Phase::{self, Update};
use njin_schedule::{Module, Schedule};

#[test]
fn a_system_tied_to_a_scene_runs_only_while_it_is_current() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).in_scene("menu");
        systems.add(Update, b).in_scene("menu").in_scene("play");
        systems.add(Update, c);
    });
    assert_eq!(run(&mut schedule, Update), "c");
    for (scene, expected) in [("menu", "a b c"), ("play", "b c"), ("credits", "c")] {
        schedule.set_scenes(Some(scene), &[]);
        assert_eq!(run(&mut schedule, Update), expected);
    }
}

#[test]
fn a_covered_scene_keeps_only_its_render_systems() {
    let mut schedule = schedule(|systems| {
        for phase in Phase::ALL {
            systems.add(phase, says(phase)).in_scene("play");
        }
    });
    schedule.set_scenes(Some("pause"), &["play"]);
    let said = Phase::ALL.map(|phase| run(&mut schedule, phase));
    assert_eq!(said.join(" ").trim(), "PreRender Render PostRender");

    schedule.set_scenes(Some("play"), &["play", "pause"]);
    assert_eq!(run(&mut schedule, Update), "Update");
}

#[test]
fn a_listener_tied_to_a_scene_misses_events_while_it_is_covered() {
    let mut schedule = schedule(|systems| {
        let listener = systems.on_event(|game, number: &i32| game.say(number));
        listener.in_scene("play");
    });
    let mut game = Game::default();
    for (number, current) in [(1, "play"), (2, "pause"), (3, "play")] {
        schedule.set_scenes(Some(current), &["play"]);
        game.events.enqueue(number);
        schedule.deliver_events(&mut game).unwrap();
    }
    assert_eq!(game.said(), "1 3");
}

#[test]
fn hooks_run_for_their_own_scene_in_the_order_added() {
    let mut schedule = schedule(|systems| {
        systems.on_enter("play", b);
        systems.on_exit("play", c);
        systems.on_enter("menu", says("menu"));
        systems.on_enter("play", a);
    });
    let mut game = Game::default();
    schedule.run_enter("play", &mut game).unwrap();
    assert_eq!(game.said(), "b a");
    schedule.run_exit("play", &mut game).unwrap();
    assert_eq!(game.said(), "c");
}

#[test]
fn an_error_skips_the_other_enter_hooks_but_no_exit_hook() {
    let mut schedule = schedule(|systems| {
        systems.on_enter("play", fails("no level")).named("load");
        systems.on_enter("play", a);
        systems.on_exit("play", fails("disk full")).named("save");
        systems.on_exit("play", fails("offline"));
        systems.on_exit("play", b);
    });
    let mut game = Game::default();
    let error = schedule.run_enter("play", &mut game).unwrap_err();
    assert_eq!(error.to_string(), "load: no level");
    let error = schedule.run_exit("play", &mut game).unwrap_err();
    assert_eq!(error.to_string(), "save: disk full");
    assert_eq!(game.said(), "b");
}

#[test]
fn a_scene_exists_once_a_hook_system_or_listener_names_it() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).in_scene("play");
        systems.on_enter("play", a);
        systems.on_exit("menu", a);
        systems.on_event(|_, _: &()| {}).in_scene("pause");
    });
    schedule.set_scenes(Some("unheard of"), &[]);
    let names: Vec<_> = schedule.scene_names().collect();
    assert_eq!(names, ["play", "menu", "pause"]);
}

#[test]
fn a_module_registered_late_sees_the_current_scene() {
    let mut schedule = Schedule::new();
    schedule.set_scenes(Some("play"), &[]);
    schedule.register(Module::new("late", |systems| {
        systems.add(Update, a).in_scene("play");
    }));
    assert_eq!(run(&mut schedule, Update), "a");
}
