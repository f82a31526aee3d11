//! Reads a save, checks it, and asks for its scene.

use super::read::{Missing, SaveReader};
use super::{Loaded, SaveData, file, slot, slot::Slot};
use crate::types::Types;
use njin_app::{Context, SceneSource, SnapshotSystems, Systems};
use njin_core::Result;
use std::rc::{Rc, Weak};

/// A save that is being loaded. The scene request owns it, so cancelling that request drops it. It
/// moves to `ctx.state` once the old scenes have exited.
#[derive(Clone)]
pub(super) struct Load {
    pub(super) data: Rc<SaveData>,
    pub(super) event: Loaded,
}

/// The latest load, in `ctx.state`.
struct Pending(Weak<Load>);

/// The load that has been asked for and is not finished, if any.
pub(super) fn pending(ctx: &Context) -> Option<Rc<Load>> {
    ctx.state.try_get::<Pending>()?.0.upgrade()
}

pub(super) fn setup_snapshots(systems: &mut Systems) {
    // Each copy gets a load of its own, or a snapshot would keep a cancelled one pending.
    systems.snapshot_state_with(|load: &Rc<Load>| Ok(Rc::new(Load::clone(load))));
    systems.snapshot_state_with(|it: &WithoutScene| Ok(WithoutScene(Rc::new(Load::clone(&it.0)))));
    systems.snapshot_keep::<Pending>();
}

pub(super) fn find_pending_after_restore(ctx: &mut Context) {
    let without_scene = ctx.state.try_get().map(|WithoutScene(load)| load);
    match ctx.scenes.loading::<Rc<Load>>().or(without_scene) {
        Some(load) => ctx.state.insert(Pending(Rc::downgrade(load))),
        None => end_pending(ctx),
    }
}

pub(super) fn end_pending(ctx: &mut Context) {
    ctx.state.remove::<Pending>();
}

/// A save that this game can load.
pub(super) struct Checked {
    pub(super) data: SaveData,
    pub(super) checksum: Option<String>,
    pub(super) missing: Missing,
}

/// Migrates the bytes of a user file, and checks that they can be loaded.
pub(super) fn check(ctx: &mut Context, name: &str, bytes: Vec<u8>) -> Result<Checked> {
    let (types, path) = (Types::of(ctx), ctx.assets.user_files.path(name));
    let mut save = file::decode(&path, bytes, types.version())?;
    for (to, migrate) in types
        .migrations
        .iter()
        .filter(|(to, _)| **to > save.version)
    {
        save.data.unpack();
        migrate(&mut save.data).map_err(|error| {
            error.context(format!("{}: migrating to version {to}", path.display()))
        })?;
    }
    let missing = SaveReader::new(&types, &save.data).check(ctx);
    let missing = missing.map_err(|error| format!("{}: {error}", path.display()))?;
    check_scene(ctx, &save.data).map_err(|error| error.context(path.display()))?;
    Ok(Checked {
        data: save.data,
        checksum: save.checksum,
        missing,
    })
}

fn check_scene(ctx: &Context, data: &SaveData) -> Result {
    match &data.scene {
        Some(scene) if !ctx.scenes.names(ctx).contains(scene) => {
            Err(format!("it was made in the scene {scene:?}, which the game does not have").into())
        }
        _ => Ok(()),
    }
}

/// `scene_files` checks the file of the saved scene.
pub(crate) fn load(ctx: &mut Context, name: &str, scene_files: &dyn SceneSource) -> Result {
    let files = ctx.assets.user_files.clone();
    let slot = Slot::find(&files, name)?;
    if !slot.exists {
        return Err(crate::value::unknown("save", name, slot::list(ctx)?).into());
    }
    let mut open = |name: &str| {
        let gone = || format!("{}: the file is gone", files.path(name).display());
        let bytes = files.read(name)?.ok_or_else(gone)?;
        check(ctx, name, bytes)
    };
    let (data, fallback) = match open(&slot.newest) {
        Ok(newest) => (newest.data, None),
        Err(error) => match open(&slot.previous) {
            Ok(previous) => (previous.data, Some(error.to_string())),
            Err(_) => return Err(error),
        },
    };
    begin(ctx, data, name, fallback, scene_files)
}

pub(super) fn begin(
    ctx: &mut Context,
    data: SaveData,
    name: &str,
    fallback: Option<String>,
    scene_files: &dyn SceneSource,
) -> Result {
    if let Some(scene) = &data.scene {
        // A broken scene file would otherwise end the game, in the next frame.
        drop(scene_files.prepare(ctx, scene)?);
    }
    let event = Loaded {
        slot: name.into(),
        fallback,
        missing: Vec::new(),
    };
    let load = Rc::new(Load {
        data: data.into(),
        event,
    });
    ctx.state.insert(Pending(Rc::downgrade(&load)));
    match load.data.scene.clone() {
        Some(scene) => ctx.scenes.load_with(scene, load),
        None => ctx.state.insert(WithoutScene(load)),
    }
    Ok(())
}

/// A load that enters no scene, and so waits in `ctx.state` for the next frame.
pub(super) struct WithoutScene(pub(super) Rc<Load>);
