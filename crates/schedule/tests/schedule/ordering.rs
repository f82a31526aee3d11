use crate::support::*;
use njin_schedule::Phase::{Render, Update};
use njin_schedule::{Finding, Module, Schedule, Wrapped};
use tracing::Level;

pub(crate) fn cycles(schedule: &Schedule<Game>) -> Vec<Vec<String>> {
    let findings = schedule.findings().iter();
    findings
        .map(|finding| match finding {
            Finding::Cycle { path, .. } => path.clone(),
            other => panic!("{other}"),
        })
        .collect()
}

fn numbers(range: impl Iterator<Item = usize>) -> Vec<String> {
    range.map(|number| number.to_string()).collect()
}

#[test]
fn the_lowest_order_runs_first_and_ties_go_to_the_first_registered() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, says("101")).order(101);
        systems.add(Update, a).order(100);
        systems.add(Update, b);
        systems.add(Update, c).order(100);
        systems.add(Update, says("min")).order(i32::MIN);
    });
    assert_eq!(run(&mut schedule, Update), "min a b c 101");
}

#[test]
fn constraints_outrank_order_and_a_freed_system_competes_at_once() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).order(1).after(b);
        systems.add(Update, b).order(200);
        systems.add(Update, c).order(300).before("x");
        systems.add(Update, says("x")).order(0).named("x");
    });
    assert_eq!(run(&mut schedule, Update), "b a c x");
}

#[test]
fn a_named_function_still_answers_to_its_type() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).after(c);
        systems.add(Update, b).after("last");
        systems.add(Update, c).named("last");
    });
    assert_eq!(run(&mut schedule, Update), "c a b");
}

#[test]
fn a_function_added_twice_carries_its_label_twice() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a);
        systems.add(Update, b).after(a);
        systems.add(Update, a).order(500);
        systems.add(Update, c).order(900).before(a);
    });
    assert_eq!(run(&mut schedule, Update), "c a a b");
}

#[test]
fn one_bearer_of_a_label_can_follow_the_others() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).named("ai").after("ai").after("ai");
        systems.add(Update, b).named("ai");
        systems.add(Update, c).named("ai").before("ai");
    });
    assert_eq!(run(&mut schedule, Update), "c b a");
    assert_eq!(schedule.findings(), []);
}

#[test]
fn two_bearers_that_each_follow_the_others_are_a_cycle() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).named("ai").after("ai");
        systems.add(Update, b).named("ai").after("ai");
        systems.add(Update, c).named("ai");
    });
    assert_eq!(run(&mut schedule, Update), "c a b");
    assert_eq!(cycles(&schedule), [["ai", "ai"]]);
}

#[test]
fn a_wrapped_system_has_the_name_and_label_of_the_function_inside() {
    fn deal(game: &mut Game, cards: &mut u8) {
        game.say(cards);
    }
    fn with_state<F>(mut system: F) -> impl FnMut(&mut Game) -> Wrapped<F>
    where
        F: FnMut(&mut Game, &mut u8),
    {
        move |game| {
            system(game, &mut 52);
            Wrapped::new(Ok(()))
        }
    }
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).after(deal);
        systems.add(Update, b).after(with_state(deal));
        systems.add(Update, with_state(deal));
    });
    assert_eq!(run(&mut schedule, Update), "52 a b");
    let first = schedule.systems(Update).next().unwrap();
    assert_eq!(first.name(), std::any::type_name_of_val(&deal));
}

#[test]
fn a_constraint_on_another_module_or_phase_is_ignored_with_a_warning() {
    let mut schedule = schedule(|systems| {
        systems.add(Update, a).named("a");
    });
    let ((), log) = logged(|| {
        schedule.register(Module::new("second", |systems| {
            systems.add(Update, b).named("b").before("a").after(c);
            systems.add(Render, c);
        }));
    });
    assert_eq!(run(&mut schedule, Update), "a b");
    let warning = |target| {
        let message = format!(
            "`b` is ordered against `{target}`, which is not in Update of module `second`, \
             or is placed by another stage; ignoring the constraint"
        );
        (Level::WARN, message)
    };
    assert_eq!(log, [warning("a"), warning("schedule::support::c")]);
    assert!(matches!(
        schedule.findings(),
        [Finding::IgnoredConstraint { target, .. }, Finding::IgnoredConstraint { .. }] if target == "a"
    ));
}

#[test]
fn a_cycle_logs_its_path_and_runs_last_in_the_order_registered() {
    let (mut schedule, log) = logged(|| {
        schedule(|systems| {
            systems.add(Update, says("waits")).after(b);
            systems.add(Update, a).named("a").after(b).order(3);
            systems.add(Update, b).named("b").after(c).order(2);
            systems.add(Update, c).named("c").after(a).order(1);
            systems.add(Update, says("free")).order(900);
        })
    });
    assert_eq!(run(&mut schedule, Update), "free waits a b c");
    let message = "ordering cycle in Update of module `test`: a -> c -> b -> a";
    assert_eq!(log, [(Level::ERROR, message.to_string())]);
}

#[test]
fn a_system_after_itself_is_a_cycle() {
    let schedule = schedule(|systems| {
        systems.add(Update, a).named("a").after(a);
    });
    assert_eq!(cycles(&schedule), [["a"]]);
}

const MANY: usize = 10_000;

/// Too small for even a lean recursion `MANY` deep.
fn on_a_small_stack(test: fn()) {
    let thread = std::thread::Builder::new().stack_size(128 * 1024);
    thread.spawn(test).unwrap().join().unwrap();
}

#[test]
fn ten_thousand_systems_in_a_chain_are_ordered_without_recursion() {
    on_a_small_stack(|| {
        let mut schedule = schedule(|systems| {
            for index in 0..MANY {
                let system = systems.add(Update, says(index)).named(index.to_string());
                if index > 0 {
                    system.before((index - 1).to_string());
                }
            }
        });
        assert_eq!(
            run(&mut schedule, Update),
            numbers((0..MANY).rev()).join(" ")
        );
    });
}

#[test]
fn ten_thousand_systems_in_one_cycle_are_reported_without_recursion() {
    on_a_small_stack(|| {
        let schedule = schedule(|systems| {
            for index in 0..MANY {
                let next = ((index + 1) % MANY).to_string();
                systems.add(Update, a).named(index.to_string()).before(next);
            }
        });
        assert_eq!(cycles(&schedule), [numbers(0..MANY)]);
    });
}

#[test]
fn ten_thousand_systems_can_follow_ten_thousand_that_share_a_label() {
    let mut schedule = schedule(|systems| {
        for _ in 0..MANY {
            systems.add(Update, b).after(a);
            systems.add(Update, a).before(b);
        }
    });
    let expected = [["a"; MANY], ["b"; MANY]].concat().join(" ");
    assert_eq!(run(&mut schedule, Update), expected);
}
