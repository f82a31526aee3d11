//! Registering modules, and the order of their systems.

use crate::support::{Log, app, config, logged, ms};
use njin::{prelude::*, schedule::Finding};

fn noting(name: &'static str, word: &'static str, order: i32, log: &Log) -> Module {
    let log = log.clone();
    Module::new(name, move |systems: &mut Systems| {
        log.push(format!("setup-{word}"));
        systems.add(Phase::Update, log.note(word)).order(order);
    })
}

#[test]
fn registering_calls_setup_once_and_a_list_equals_one_by_one() -> Result {
    let log = Log::default();
    let module = |name| noting(name, name, 100, &log);
    let listed = njin::create(config()).register_all([module("b"), module("a")]);
    assert_eq!(log.take(), "setup-b setup-a");
    let single = njin::create(config())
        .register(module("b"))
        .register(module("a"));
    assert_eq!(log.take(), "setup-b setup-a");
    for app in [listed, single] {
        app.headless()?.step()?;
        assert_eq!(log.take(), "b a");
    }
    Ok(())
}

#[test]
fn a_second_module_of_the_same_name_is_skipped_and_the_others_register() -> Result {
    let log = Log::default();
    let app = njin::create(config()).register_all([
        noting("a", "first", 100, &log),
        noting("a", "second", 100, &log),
        noting("b", "third", 100, &log),
    ]);
    assert!(matches!(&app.check()[..], [Finding::DuplicateModule { module, .. }] if module == "a"));
    app.headless()?.step()?;
    assert_eq!(log.take(), "setup-first setup-third first third");
    Ok(())
}

#[test]
fn modules_run_in_the_order_registered_whatever_their_systems_order() -> Result {
    let log = Log::default();
    let modules = [noting("z", "z", 900, &log), noting("a", "a", -900, &log)];
    let mut game = njin::create(config()).register_all(modules).headless()?;
    game.step()?;
    assert_eq!(log.take(), "setup-z setup-a z a");
    Ok(())
}

#[test]
fn the_built_in_modules_come_first() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::PostUpdate, |ctx| {
            ctx.world
                .spawn((Transform::at(2.0, 4.0), Camera::default()));
        });
        let origin = log.watch(|ctx| ctx.draw.world_to_screen(Vec2::ZERO));
        systems.add(Phase::PreRender, origin).order(i32::MIN);
    });
    game.step()?;
    assert_eq!(log.take(), "[30, 20]");
    let mut modules: Vec<_> = game.timings().map(|system| system.module()).collect();
    modules.dedup();
    assert_eq!(modules[..3], ["njin.camera", "njin.audio", "njin.sprite"]);
    assert_eq!(modules.pop(), Some("test"));
    assert!(
        modules.iter().all(|name| name.starts_with("njin.")),
        "{modules:?}"
    );
    Ok(())
}

#[test]
fn the_lowest_order_that_the_constraints_allow_runs_next() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::Update, log.note("a"));
        systems
            .add(Phase::Update, log.note("b"))
            .order(1)
            .after("d");
        systems.add(Phase::Update, log.note("c"));
        systems
            .add(Phase::Update, log.note("d"))
            .order(101)
            .named("d");
        systems.add(Phase::Update, log.note("e")).order(99);
    });
    game.step()?;
    assert_eq!(log.take(), "e a c d b");
    Ok(())
}

#[test]
fn a_constraint_on_another_module_or_phase_is_ignored_and_reported() -> Result {
    let log = Log::default();
    let (first, second) = (log.clone(), log.clone());
    let app = app(config(), move |systems| {
        systems.add(Phase::Update, first.note("a")).named("a");
        systems.add(Phase::PostUpdate, first.note("c")).before("a");
    })
    .register(Module::new("other", move |systems: &mut Systems| {
        systems.add(Phase::Update, second.note("b")).before("a");
    }));
    let ignored =
        |it: &Finding| matches!(it, Finding::IgnoredConstraint { target, .. } if target == "a");
    assert_eq!(
        app.check().iter().map(ignored).collect::<Vec<_>>(),
        [true; 2]
    );
    app.headless()?.step()?;
    assert_eq!(log.take(), "a b c");
    Ok(())
}

#[test]
fn a_cycle_is_spelled_out_and_its_systems_run_last() -> Result {
    let log = Log::default();
    let shared = log.clone();
    let app = app(config(), move |systems| {
        for (name, after) in [("hen", "egg"), ("egg", "hen")] {
            systems
                .add(Phase::Update, shared.note(name))
                .named(name)
                .after(after);
        }
        systems.add(Phase::Update, shared.note("farmer"));
    });
    let [cycle] = &app.check()[..] else {
        panic!("{:?}", app.check());
    };
    assert!(cycle.to_string().contains("hen -> egg"), "{cycle}");
    assert!(cycle.to_string().contains("egg -> hen"), "{cycle}");
    app.headless()?.step()?;
    assert_eq!(log.take(), "farmer hen egg");
    Ok(())
}

#[test]
fn a_system_tied_to_a_scene_runs_only_there() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems
            .add(Phase::Update, log.note("menu"))
            .in_scene("menu");
        systems
            .add(Phase::Render, log.note("play"))
            .in_scene("play");
        systems.add(Phase::PostRender, log.note("always"));
    });
    game.step()?;
    for scene in ["menu", "play"] {
        game.context().scenes.set(scene);
        game.step()?;
    }
    assert_eq!(log.take(), "always menu always play always");
    Ok(())
}

#[test]
fn timings_count_calls_only_while_they_are_on() -> Result {
    let (mut game, _) = logged(config(), |systems, _| {
        systems.add(Phase::FixedUpdate, |_| ()).named("tick");
        systems.add(Phase::Update, |_| ()).named("frame");
    });
    let calls = |game: &Headless| -> Vec<_> {
        let own = game.timings().filter(|system| system.module() == "test");
        own.map(|it| format!("{} {}", it.name(), it.calls()))
            .collect()
    };
    game.step()?;
    game.set_timings_enabled(true);
    game.step_by(ms(50))?;
    game.set_timings_enabled(false);
    game.step()?;
    assert_eq!(calls(&game), ["tick 3", "frame 1"]);
    game.set_timings_enabled(true);
    assert_eq!(calls(&game), ["tick 0", "frame 0"]);
    Ok(())
}

#[test]
fn the_mermaid_chart_shows_the_resolved_order() {
    let module = Module::new("test", |systems| {
        systems
            .add(Phase::Update, |_| ())
            .named("late")
            .after("early");
        systems
            .add(Phase::Update, |_| ())
            .named("early")
            .in_scene("play");
        systems.add(Phase::Render, |_| ());
    });
    let chart = App::new(config()).register(module).mermaid();
    for line in [
        "flowchart LR",
        r#"Update0["early<br>test, in play"]"#,
        r#"Update0 --> Update1["late<br>test"]"#,
        "Update --> Render",
    ] {
        assert!(
            chart.lines().any(|it| it.trim() == line),
            "{line} in {chart}"
        );
    }
    assert!(njin::create(config()).mermaid().contains("njin.sprite"));
}
