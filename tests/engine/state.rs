//! Game-wide values, and what each system remembers of the world.

use crate::support::{Log, config, empty, logged, start};
use njin::prelude::*;

#[derive(Debug, Default, PartialEq)]
struct Score(u32);

#[test]
fn state_holds_one_value_of_each_type() {
    let mut game = empty(config());
    let state = &mut game.context().state;
    assert_eq!(state.try_get::<Score>(), None);
    state.insert(Score(1));
    state.insert(Score(2));
    *state.get_or_default::<u32>() += 5;
    let (score, bonus) = state.get_pair::<Score, u32>();
    score.0 += *bonus;
    assert!(state.try_get_pair::<Score, Score>().is_none());
    assert_eq!(state.remove(), Some(Score(7)));
    assert!(!state.contains::<Score>() && state.contains::<u32>());
}

#[test]
#[should_panic(expected = "holds no `engine::state::Score`")]
fn getting_missing_state_panics_with_its_type() {
    empty(config()).context().state.get_mut::<Score>();
}

#[test]
fn with_state_lends_the_value_and_returns_it_even_after_an_error() -> Result {
    fn count(ctx: &mut Context, score: &mut Score) -> Result {
        assert!(!ctx.state.contains::<Score>());
        score.0 += 1;
        if score.0 == 2 {
            Err("enough".into())
        } else {
            Ok(())
        }
    }
    let (mut game, log) = logged(config(), |systems, log| {
        let look = || log.watch(|ctx| ctx.state.get::<Score>().0);
        systems.add(Phase::Update, look()).after(count);
        systems.add(Phase::Update, with_state(count));
        systems.add(Phase::Shutdown, look());
    });
    game.context().state.insert(Score(0));
    game.step()?;
    assert!(
        game.step()
            .unwrap_err()
            .to_string()
            .ends_with("count: enough")
    );
    assert_eq!(log.take(), "1 2");
    Ok(())
}

#[test]
fn with_state_without_the_value_is_an_error_that_names_system_and_type() {
    fn count(_: &mut Context, _: &mut Score) {}
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, with_state(count));
    });
    let error = game.step().unwrap_err().to_string();
    assert!(
        error.contains("count: ") && error.contains("Score"),
        "{error}"
    );
}

#[test]
fn each_system_sees_a_change_once_however_seldom_it_runs() -> Result {
    fn changed(ctx: &mut Context) -> usize {
        ctx.world.query_filtered::<(), Changed<Transform>>().count()
    }
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::Update, log.watch(changed));
        let seldom = log.watch(|ctx| format!("({})", changed(ctx)));
        systems
            .add(Phase::Update, seldom)
            .run_if(|ctx| ctx.time.frame() % 4 == 1);
    });
    // An interpolated parent has its transform swapped while children are placed.
    let world = &mut game.context().world;
    let parent = world.spawn(Interpolated::new());
    let child = world.spawn((Transform::IDENTITY, ChildOf(parent)));
    game.steps(2)?;
    game.context().world.insert(child, Transform::at(1.0, 0.0));
    game.steps(3)?;
    assert_eq!(log.take(), "2 (2) 0 1 0 0 (1)");
    Ok(())
}

#[test]
#[should_panic(expected = "greedy")]
fn conflicting_queries_panic_with_the_systems_name() {
    fn greedy(ctx: &mut Context) {
        ctx.world
            .queries::<(Query<&Transform>, Query<&mut Transform>)>();
    }
    let mut game = start(config(), |systems| _ = systems.add(Phase::Update, greedy));
    game.step().unwrap();
}

#[test]
fn a_pushed_scenes_scoped_value_hides_the_covered_ones_until_it_is_popped() -> Result {
    let mut game = start(config().start_scene("play"), |systems| {
        systems.on_enter("play", |ctx| ctx.state.insert_scoped(1_u8));
        systems.on_enter("pause", |ctx| ctx.state.insert_scoped(2_u8));
    });
    game.context().scenes.push("pause");
    game.step()?;
    assert_eq!(game.context().state.get::<u8>(), &2);
    game.context().scenes.pop();
    game.step()?;
    assert_eq!(game.context().state.get::<u8>(), &1);
    Ok(())
}

#[test]
#[should_panic(expected = "`with_state` has it")]
fn a_default_does_not_replace_a_value_that_with_state_has() {
    let reset = |ctx: &mut Context, _: &mut u8| _ = ctx.state.get_or_default::<u8>();
    start(config(), move |systems| {
        systems.add(Phase::Startup, |ctx| ctx.state.insert(7_u8));
        systems.add(Phase::Startup, with_state(reset));
    });
}

#[test]
fn a_scenes_values_are_dropped_newest_first() -> Result {
    struct Noisy<const N: u8>(Log);
    impl<const N: u8> Drop for Noisy<N> {
        fn drop(&mut self) {
            self.0.push(N);
        }
    }
    let (mut game, log) = logged(config().start_scene("play"), |systems, log| {
        let log = log.clone();
        systems.on_enter("play", move |ctx: &mut Context| {
            ctx.state.insert_scoped(Noisy::<3>(log.clone()));
            ctx.state.insert_scoped(Noisy::<1>(log.clone()));
            ctx.state.insert_scoped(Noisy::<5>(log.clone()));
            ctx.state.insert_scoped(Noisy::<2>(log.clone()));
            ctx.state.insert_scoped(Noisy::<4>(log.clone()));
        });
        systems.on_enter("menu", |_: &mut Context| ());
    });
    game.context().scenes.set("menu");
    game.step()?;
    assert_eq!(log.take(), "4 2 5 1 3");
    Ok(())
}
