//! What saves do as the game starts, as scenes enter, and as the game ends.

use super::capture::Capture;
use super::checkpoint::SpawnValues;
use super::load::{self, Load, WithoutScene};
use super::origins::{self, Origins};
use super::restore::Restore;
use super::slot::KnownSaves;
use super::write::{self, Source};
use crate::register_part;
use crate::types::{Owner, Types};
use crate::value::Table;
use crate::{DataSystems, SaveData};
use njin_app::{Context, Lifecycle, SceneEntering, SnapshotSystems, Systems};
use njin_core::{Result, Rng};
use njin_ecs::{Entity, SolidGrid, Spawned};
use njin_schedule::Phase;
use std::rc::Rc;

/// The registered state as `Startup` left it, for saves that are older than a piece of it.
#[derive(Default)]
struct InitialState(Table);

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_unsaved::<SolidGrid>();
    register_part::<SolidGrid>(systems);
    setup_snapshots(systems);
    systems.add(Phase::Startup, install_saves);
    systems.on_event(follow_lifecycle);
    systems.on_event(entering);
    systems.add(Phase::PreUpdate, origins::note_marked);
    systems.add(Phase::PreUpdate, begin_first_frame);
    systems.add(Phase::PostUpdate, end_first_frame);
}

fn setup_snapshots(systems: &mut Systems) {
    load::setup_snapshots(systems);
    systems.snapshot_event::<super::Loaded>();
    systems.snapshot_state::<Origins>();
    systems.snapshot_state_with(|frame: &FirstFrame| match frame.restore {
        Some(_) => Err("a save is being loaded".into()),
        None => Ok(FirstFrame {
            restore: None,
            ..*frame
        }),
    });
    systems.snapshot_keep::<InitialState>();
    systems.snapshot_keep::<Source>();
    systems.snapshot_keep::<SpawnValues>();
    systems.snapshot_keep::<KnownSaves>();
    systems.snapshot_keep::<write::Written>();
}

fn install_saves(ctx: &mut Context) {
    ctx.state.insert(Source::Building(Default::default()));
    ctx.state.insert(KnownSaves::default());
}

fn follow_lifecycle(ctx: &mut Context, event: &Lifecycle) -> Result {
    match event {
        Lifecycle::Started => return started(ctx),
        Lifecycle::ScenesReady => return switched(ctx),
        Lifecycle::Ending => ending(ctx),
        Lifecycle::Restored => load::find_pending_after_restore(ctx),
        _ => {}
    }
    Ok(())
}

fn is_at_bottom(ctx: &Context) -> bool {
    ctx.scenes.id() == super::bottom_scene(ctx)
}

fn started(ctx: &mut Context) -> Result {
    let types = Types::of(ctx);
    let values = types
        .states
        .iter()
        .filter_map(|(name, kind)| Some((name.clone(), (kind.get)(ctx, types.packed())?.ok()?)));
    ctx.state.insert(InitialState(values.collect()));
    finish_building(ctx)
}

fn entering(ctx: &mut Context, _: &SceneEntering) -> Result {
    if !is_at_bottom(ctx) {
        return Ok(());
    }
    ctx.state.insert(Source::Building(Default::default()));
    let restore = (ctx.state.remove::<Rc<Load>>()).map(|load| begin_restore(ctx, load));
    if let Some(state) = restore.as_ref().and_then(|it| it.load.data.scene_rng) {
        ctx.rng = Rng::new(state);
    }
    Origins::begin_scene(ctx);
    if let Some(mut restore) = restore {
        restore.before_scene(ctx)?;
        ctx.state.insert(restore);
    }
    Ok(())
}

/// Runs after a scene file's entities have spawned.
pub(crate) fn after_scene_file(ctx: &mut Context, entities: &[Entity]) -> Result {
    if !is_at_bottom(ctx) {
        return Ok(());
    }
    origins::note_scene_entries(ctx, entities);
    if let Some(mut restore) = ctx.state.remove::<Restore>() {
        restore.before_hooks(ctx)?;
        ctx.state.insert(restore);
    }
    Ok(())
}

fn switched(ctx: &mut Context) -> Result {
    if let Some(Source::Building(_)) = ctx.state.try_get() {
        finish_building(ctx)?;
    }
    let latest = load::pending(ctx);
    let is_latest = |load: &Rc<Load>| latest.as_ref().is_some_and(|it| Rc::ptr_eq(it, load));
    let restore = ctx.state.remove::<Restore>().or_else(|| {
        let WithoutScene(load) = ctx.state.remove()?;
        is_latest(&load).then(|| begin_restore(ctx, load))
    });
    let Some(mut restore) = restore else {
        return Ok(());
    };
    // If this fails, the load stays pending, and saves on the way out hold the loaded game.
    let outcome = restore.finish(ctx);
    if outcome.is_ok() {
        if is_latest(&restore.load) {
            load::end_pending(ctx);
        }
        ctx.events.trigger(restore.event());
    }
    ctx.state.get_or_default::<FirstFrame>().restore = Some(restore);
    outcome
}

/// In `ctx.state` during the frame in which a scene has entered or a save was loaded. Systems that
/// look for new entities finish building the scene then.
#[derive(Default)]
struct FirstFrame {
    restore: Option<Restore>,
    /// The spawn order of the newest entity before the frame's systems ran.
    last_order: Option<u64>,
}

fn begin_first_frame(ctx: &mut Context) {
    if let Some(frame) = ctx.state.try_get_mut::<FirstFrame>() {
        frame.last_order = ctx
            .world
            .query::<&Spawned>()
            .iter()
            .map(Spawned::order)
            .max();
        if frame.restore.is_some() {
            ctx.world.watch_inserts();
        }
    }
}

fn end_first_frame(ctx: &mut Context) -> Result {
    let Some(FirstFrame {
        restore,
        last_order,
    }) = ctx.state.remove()
    else {
        return Ok(());
    };
    let (inserts, mut spawned) = (ctx.world.take_inserts(), super::members(ctx));
    spawned.retain(|&entity| ctx.world.get(entity).map(Spawned::order) > last_order);
    Origins::record_late(ctx, spawned.clone());
    restore.map_or(Ok(()), |it| it.end_first_frame(ctx, &spawned, &inserts))
}

fn begin_restore(ctx: &mut Context, load: Rc<Load>) -> Restore {
    reset_newer_state(ctx, &load.data);
    Restore::new(ctx, load)
}

/// State that the save knows nothing of starts as it does in a new game.
fn reset_newer_state(ctx: &mut Context, data: &SaveData) {
    let (types, InitialState(initial)) = (Types::of(ctx), ctx.state.remove().unwrap_or_default());
    for (name, kind) in &types.states {
        if data.state.contains_key(name) || data.absent.contains(name) {
            continue;
        }
        match initial.get(name) {
            Some(value) => match types.read_written(ctx, &[value], kind.read) {
                Ok(put) => put(&mut ctx.state, Owner::Game),
                Err(error) => tracing::warn!("cannot reset {}", error.under(name.as_str())),
            },
            None => (kind.remove)(&mut ctx.state),
        }
    }
    ctx.state.insert(InitialState(initial));
}

fn finish_building(ctx: &mut Context) -> Result {
    for spawner in Types::of(ctx).spawners.values() {
        (spawner.spawn_pending)(ctx)?;
    }
    Origins::record_initial(ctx);
    SpawnValues::note(ctx);
    ctx.state.insert(FirstFrame::default());
    let built = ctx.state.remove();
    ctx.state.insert(Source::Running);
    // During a pending load, writing these slots again would store the loaded game in them.
    if let (Some(Source::Building(slots)), None) = (built, load::pending(ctx)) {
        for slot in slots {
            // The game's own `save` call has returned already, so this can only warn.
            if let Err(error) = write::save_again(ctx, &slot) {
                tracing::warn!("{error}");
            }
        }
    }
    Ok(())
}

fn ending(ctx: &mut Context) {
    if let Some(Source::Building(_)) = ctx.state.try_get() {
        let why = "not written, since the game failed before its scene was complete";
        ctx.state.insert(Source::Broken(why.into()));
    } else if ctx.scenes.current().is_some() {
        let last = match Capture::of(ctx, &Types::of(ctx)) {
            Ok(capture) => Source::Ended(Box::new(capture)),
            Err(error) => Source::Broken(error.to_string()),
        };
        ctx.state.insert(write::AfterScenes(last));
    } else if ctx.state.get_or_default::<Origins>().scene_rng.is_some() {
        let why = "not written, since the game failed between two scenes";
        ctx.state.insert(Source::Broken(why.into()));
    }
}
