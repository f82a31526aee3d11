//! Changes that wait for the running system to return.

use crate::support::{RED, config, logged, square, start};
use njin::prelude::*;

#[derive(Component, Debug, PartialEq)]
struct Health(u32);

#[test]
fn changes_wait_for_the_system_and_the_next_one_sees_them() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        let spawn = log.watch(|ctx| {
            let entity = ctx.later.spawn(Health(1));
            ctx.world.contains(entity)
        });
        systems.add(Phase::Update, spawn);
        systems.add(Phase::Update, log.watch(|ctx| ctx.world.len()));
    });
    game.step()?;
    assert_eq!(log.take(), "false 1");
    Ok(())
}

#[test]
fn changes_apply_in_order_and_can_aim_at_an_entity_yet_to_be_spawned() -> Result {
    let (mut game, log) = logged(config(), |_, _| ());
    let later = &mut game.context().later;
    let entity = later.spawn(Health(1));
    let look = || log.watch(move |ctx| ctx.world.get(entity).map_or(0, |it: &Health| it.0));
    let nested = log.note("nested");
    later.run(move |ctx| ctx.later.run(nested));
    later.run(look());
    later.insert(entity, Health(2));
    later.run(look());
    later.remove::<Health>(entity);
    later.run(look());
    let child = later.spawn(ChildOf(entity));
    game.step()?;
    assert_eq!(log.take(), "1 2 0 nested");
    assert_eq!(game.context().world.parent(child), Some(entity));
    Ok(())
}

#[test]
fn deferred_and_direct_spawns_never_share_an_id() -> Result {
    let mut game = start(config(), |_| ());
    let mut entities = Vec::new();
    for number in 0..300 {
        let ctx = game.context();
        let passing = ctx.world.spawn(());
        ctx.world.despawn(passing);
        entities.push(match number % 2 {
            0 => ctx.later.spawn(Health(number)),
            _ => ctx.world.spawn(Health(number)),
        });
        if number % 7 == 0 {
            game.step()?;
        }
    }
    game.step()?;
    for (number, entity) in (0..).zip(entities) {
        assert_eq!(game.context().world.get(entity), Some(&Health(number)));
    }
    Ok(())
}

#[test]
fn a_change_aimed_at_a_dead_entity_does_nothing() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::FixedUpdate, |ctx| {
            let enemy = ctx.world.spawn(Health(1));
            ctx.later.despawn(enemy);
            ctx.later.run(|ctx| _ = ctx.world.spawn(Health(9)));
            ctx.later.despawn(enemy);
            ctx.later.insert(enemy, Health(2));
            ctx.later.remove::<Health>(enemy);
        });
    });
    game.step()?;
    let world = &mut game.context().world;
    assert_eq!(world.query::<&Health>().single()?, &Health(9));
    assert_eq!(world.len(), 1);
    Ok(())
}

#[test]
fn a_family_spawned_and_despawned_in_one_frame_troubles_no_built_in_system() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PreUpdate, |ctx| {
            let root = ctx.later.spawn((square(4.0, RED), Interpolated::new()));
            ctx.later.spawn((Camera::default(), ChildOf(root)));
            ctx.state.insert(root);
        });
        systems.add(Phase::PreRender, |ctx| ctx.later.despawn(*ctx.state.get()));
    });
    game.steps(3)?;
    assert!(game.context().world.is_empty());
    Ok(())
}

#[test]
fn an_error_from_a_closure_counts_as_the_systems() {
    let mut game = start(config(), |systems| {
        let defer = |ctx: &mut Context| ctx.later.run(|_| -> Result { Err("too late".into()) });
        systems.add(Phase::Update, defer).named("defer");
    });
    assert_eq!(game.step().unwrap_err().to_string(), "defer: too late");
}

#[test]
fn closures_that_queue_each_other_without_end_are_an_error() {
    fn again(ctx: &mut Context) {
        ctx.later.run(again);
    }
    let mut game = start(config(), |systems| _ = systems.add(Phase::Update, again));
    assert!(game.step().unwrap_err().to_string().contains("without end"));
}

#[test]
fn an_endless_chain_that_branches_is_an_error_before_memory_runs_out() {
    fn branch(ctx: &mut Context) {
        (0..64).for_each(|_| ctx.later.run(branch));
    }
    let mut game = start(config(), |systems| _ = systems.add(Phase::Update, branch));
    assert!(game.step().unwrap_err().to_string().contains("without end"));
}
