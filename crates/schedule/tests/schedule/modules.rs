use crate::support::*;
use njin_schedule::{Finding, Module, Phase, Schedule};
use std::{cell::Cell, rc::Rc};
use tracing::Level;

fn saying(name: &'static str, word: &'static str, order: i32) -> Module<Game> {
    Module::new(name, move |systems| {
        systems.add(Phase::Update, says(word)).order(order);
    })
}

#[test]
fn registering_a_module_calls_its_setup_exactly_once() {
    let calls = Rc::new(Cell::new(0));
    let counter = calls.clone();
    let mut schedule = schedule(move |_| counter.set(counter.get() + 1));
    assert_eq!(calls.get(), 1);
    run(&mut schedule, Phase::Startup);
    assert_eq!(calls.get(), 1);
}

#[test]
fn a_second_module_of_the_same_name_is_skipped_with_a_warning() {
    let mut schedule = Schedule::new();
    let ((), log) = logged(|| {
        schedule.register(saying("twin", "first", 100));
        schedule.register(Module::new("twin", |_| panic!("set up twice")));
        schedule.register(saying("other", "other", 100));
    });
    assert_eq!(run(&mut schedule, Phase::Update), "first other");
    let [finding @ Finding::DuplicateModule { module, .. }] = schedule.findings() else {
        panic!("{:?}", schedule.findings());
    };
    assert_eq!(module, "twin");
    assert_eq!(log, [(Level::WARN, finding.to_string())]);
}

#[test]
fn modules_run_in_the_order_registered_whatever_their_systems_order() {
    let mut schedule = Schedule::new();
    schedule.register(saying("z", "first", 900));
    schedule.register(saying("a", "second", -900));
    assert_eq!(run(&mut schedule, Phase::Update), "first second");
}

#[test]
fn each_phase_runs_only_its_own_systems() {
    let mut schedule = schedule(|systems| {
        for phase in Phase::ALL {
            systems.add(phase, says(phase));
        }
    });
    for phase in Phase::ALL {
        assert_eq!(run(&mut schedule, phase), phase.to_string());
    }
}

#[test]
fn mermaid_shows_the_resolved_order_with_names_escaped() {
    let schedule = schedule(|systems| {
        systems.add(Phase::Update, a).named("a<\"T\">").after(b);
        systems.add(Phase::Update, b).named("b").in_scene("play");
        systems.add(Phase::Render, c).named("end");
    });
    let expected = r#"flowchart LR
  subgraph Update
    direction TB
    Update0["b<br>test, in play"]
    Update0 --> Update1["a#60;#34;T#34;#62;<br>test"]
  end
  subgraph Render
    direction TB
    Render0["end<br>test"]
  end
  Update --> Render
"#;
    assert_eq!(schedule.mermaid(), expected);
}
