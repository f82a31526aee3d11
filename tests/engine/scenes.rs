//! Switching and stacking scenes, and what they own.

use crate::support::{Log, RED, app, bounds, config, logged, square};
use njin::prelude::*;

fn note_hooks(systems: &mut Systems, log: &Log) {
    for scene in ["a", "b", "c"] {
        systems.on_enter(scene, log.note(format!("+{scene}")));
        systems.on_exit(scene, log.note(format!("-{scene}")));
    }
}

/// A game in scene `a`, with an empty log.
fn in_a(setup: impl FnOnce(&mut Systems, &Log) + 'static) -> (Headless, Log) {
    let (game, log) = logged(config().start_scene("a"), |systems, log| {
        note_hooks(systems, log);
        setup(systems, log);
    });
    log.take();
    (game, log)
}

fn ask(game: &mut Headless, request: impl FnOnce(&mut njin::app::Scenes)) {
    request(&mut game.context().scenes);
    game.step().unwrap();
}

fn spawn(game: &mut Headless, bundle: impl Bundle) -> Entity {
    game.context().world.spawn(bundle)
}

fn alive<const N: usize>(game: &mut Headless, entities: [Entity; N]) -> [bool; N] {
    entities.map(|entity| game.context().world.contains(entity))
}

#[test]
fn a_switch_waits_for_the_next_frame_then_exits_despawns_and_enters() -> Result {
    let (mut game, log) = in_a(|systems, log| {
        systems.add(Phase::PreUpdate, |ctx| ctx.scenes.set("b"));
        let current = log.watch(|ctx| ctx.scenes.current().unwrap().to_owned());
        systems.add(Phase::PostRender, current);
        systems.on_exit("a", log.watch(|ctx| ctx.world.len()));
        systems.on_enter("b", log.watch(|ctx| ctx.world.len()));
    });
    spawn(&mut game, ());
    game.steps(3)?;
    assert_eq!(log.take(), "a -a 1 +b 0 b b");
    Ok(())
}

#[test]
fn the_last_request_wins() {
    let (mut game, log) = in_a(|_, _| ());
    game.context().scenes.push("b");
    ask(&mut game, |scenes| scenes.set("c"));
    assert_eq!(log.take(), "-a +c");
    assert_eq!(game.context().time.tick(), 1);
}

#[test]
fn a_request_made_in_a_hook_waits_a_frame() -> Result {
    let (mut game, log) = in_a(|systems, log| {
        systems.on_exit("a", |ctx| ctx.scenes.set("c"));
        systems.on_enter("c", |ctx| ctx.scenes.set("a"));
        systems.add(Phase::Update, log.note("frame"));
    });
    game.context().scenes.set("b");
    game.steps(3)?;
    assert_eq!(log.take(), "-a +b frame -b +c frame -c +a frame");
    Ok(())
}

#[test]
fn setting_the_current_scene_does_nothing_but_restart_and_set_with_do_all() {
    let (mut game, log) = in_a(|systems, log| {
        let level = log.watch(|ctx| format!("{:?}", ctx.state.try_get::<u8>()));
        systems.on_enter("a", level);
    });
    let first = spawn(&mut game, ());
    ask(&mut game, |scenes| scenes.set("a"));
    assert_eq!((log.take(), alive(&mut game, [first])), ("".into(), [true]));
    ask(&mut game, |scenes| scenes.restart());
    assert_eq!(log.take(), "-a +a None");
    assert_eq!(alive(&mut game, [first]), [false]);
    let second = spawn(&mut game, ());
    ask(&mut game, |scenes| scenes.set_with("a", 7_u8));
    assert_eq!(log.take(), "-a +a Some(7)");
    assert_eq!(alive(&mut game, [second]), [false]);
}

#[test]
fn an_unknown_scene_is_an_error_that_lists_the_known_ones() {
    let (mut game, log) = in_a(|_, _| ());
    game.context().scenes.set("typo");
    assert_eq!(
        game.step().unwrap_err().to_string(),
        r#"there is no scene "typo"; the known ones are ["a", "b", "c"]"#
    );
    assert_eq!(log.take(), "-a");
    let started = app(config().start_scene("typo"), |_| ()).headless();
    assert!(started.err().unwrap().to_string().contains("typo"));
}

#[test]
fn a_scene_owns_what_is_spawned_in_it_unless_persistent_and_children_go_with_their_root() {
    let (mut game, _) = in_a(|systems, _| {
        systems.add(Phase::Startup, |ctx| ctx.state.insert(ctx.later.spawn(())));
    });
    let early = *game.context().state.get::<Entity>();
    let (owned, kept) = (spawn(&mut game, ()), spawn(&mut game, Persistent));
    let deferred = game.context().later.spawn(());
    let [of_early, of_kept] = [early, kept].map(|root| spawn(&mut game, ChildOf(root)));
    let of_owned = spawn(&mut game, (ChildOf(owned), Persistent));
    ask(&mut game, |scenes| scenes.set("b"));
    assert_eq!(
        alive(&mut game, [early, kept, of_early, of_kept]),
        [true; 4]
    );
    assert_eq!(alive(&mut game, [owned, deferred, of_owned]), [false; 3]);
}

#[test]
fn scoped_state_outlives_the_exit_hooks_and_a_covering_scene_but_not_its_own() {
    let (mut game, log) = in_a(|systems, log| {
        systems.add(Phase::Startup, |ctx| ctx.state.insert_scoped(1_u8));
        systems.on_enter("a", |ctx| ctx.state.insert(2_u16));
        systems.on_enter("a", |ctx| ctx.state.insert_scoped(3_u32));
        systems.on_enter("b", |ctx| ctx.state.insert_scoped(4_u64));
        systems.on_exit("a", log.watch(|ctx| *ctx.state.get::<u32>()));
    });
    let held = |game: &mut Headless| {
        let state = &game.context().state;
        [
            state.contains::<u8>(),
            state.contains::<u16>(),
            state.contains::<u32>(),
            state.contains::<u64>(),
        ]
    };
    ask(&mut game, |scenes| scenes.push("b"));
    assert_eq!(held(&mut game), [true; 4]);
    ask(&mut game, |scenes| scenes.pop());
    assert_eq!(held(&mut game), [true, true, true, false]);
    ask(&mut game, |scenes| scenes.set("c"));
    assert_eq!(held(&mut game), [true, true, false, false]);
    assert_eq!(log.take(), "+b -b -a 3 +c");
}

#[test]
fn a_covered_scene_only_draws_and_game_time_stops_until_pop() {
    let (mut game, log) = in_a(|systems, log| {
        systems.add(Phase::FixedUpdate, log.note("tick"));
        systems
            .add(Phase::Update, log.note("a-update"))
            .in_scene("a");
        systems
            .add(Phase::Update, log.note("b-update"))
            .in_scene("b");
        systems.add(Phase::Update, |ctx| ctx.events.enqueue("a-hears"));
        systems.on_event(log.listen::<&str>()).in_scene("a");
        systems
            .add(Phase::Render, log.note("a-draws"))
            .in_scene("a");
    });
    let hero = spawn(&mut game, (Transform::at(10.0, 10.0), square(4.0, RED)));
    ask(&mut game, |scenes| scenes.push("b"));
    assert_eq!(log.take(), "+b b-update a-draws");
    assert_eq!(game.context().time.delta(), 0.0);
    assert_eq!(bounds(&mut game, RED), Some([8, 8, 4, 4]));

    let button = spawn(&mut game, ());
    ask(&mut game, |scenes| scenes.pop());
    assert_eq!(log.take(), "-b tick a-update a-hears a-draws");
    assert_eq!(alive(&mut game, [hero, button]), [true, false]);
}

#[test]
fn pop_leaves_the_games_own_pause_alone() {
    let (mut game, _) = in_a(|_, _| ());
    game.context().time.set_paused(true);
    ask(&mut game, |scenes| scenes.push("b"));
    ask(&mut game, |scenes| scenes.pop());
    assert_eq!(game.context().time.tick(), 0);
}

#[test]
fn time_stays_stopped_until_the_last_covering_scene_is_gone() {
    let (mut game, log) = in_a(|systems, log| {
        systems.add(Phase::FixedUpdate, log.note("tick"));
    });
    ask(&mut game, |scenes| scenes.push("b"));
    ask(&mut game, |scenes| scenes.push("c"));
    ask(&mut game, |scenes| scenes.restart());
    ask(&mut game, |scenes| scenes.pop());
    ask(&mut game, |scenes| scenes.push("a"));
    assert_eq!(log.take(), "+b +c -c +c -c");
    ask(&mut game, |scenes| scenes.set("c"));
    ask(&mut game, |scenes| scenes.pop());
    assert_eq!(log.take(), "-b -a +c tick tick");
}

#[test]
fn stacked_scenes_exit_top_first_before_shutdown() -> Result {
    let (mut game, log) = in_a(|systems, log| {
        systems.add(Phase::Shutdown, log.note("Shutdown"));
    });
    ask(&mut game, |scenes| scenes.push("b"));
    game.finish()?;
    assert_eq!(log.take(), "+b -b -a Shutdown");
    Ok(())
}
