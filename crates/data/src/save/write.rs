//! Writes a save, without losing what its slot held.

use super::capture::Capture;
use super::file::{self, Draft};
use super::info::{self, SaveInfo};
use super::origins::Origins;
use super::read::{Missing, SaveReader};
use super::{SaveData, load, slot::Slot};
use crate::types::Types;
use njin_app::Context;
use njin_core::Result;
use std::collections::{BTreeMap, BTreeSet};

/// What there is to save, in `ctx.state`.
pub(super) enum Source {
    /// `Startup` or a scene's enter hooks are running. These slots are written again once they have
    /// finished, so that they hold the whole scene.
    Building(BTreeSet<String>),
    Running,
    /// The scenes have exited, and this is the game as it was before.
    Ended(Box<Capture>),
    /// The game cannot be saved, for this reason.
    Broken(String),
}

/// The source once the scenes have exited, for saves in `Shutdown`. It is in `ctx.state`.
pub(super) struct AfterScenes(pub(super) Source);

/// What a slot's newest file holds.
#[derive(Clone)]
enum Existing {
    Nothing,
    Unloadable,
    Valid {
        checksum: Option<String>,
        missing: Missing,
    },
}

/// The files that this run has written, each with the CRC of its bytes. They need no second check.
#[derive(Default)]
pub(super) struct Written(BTreeMap<String, (u32, Existing)>);

/// With `info`, it also takes a thumbnail.
pub(crate) fn save(ctx: &mut Context, name: &str, info: Option<SaveInfo>) -> Result {
    let has_thumbnail = info.is_some();
    let mut info = info.unwrap_or_default();
    info.saved_at = ctx.window.unix_time();
    write(ctx, name, info, Some(has_thumbnail))
}

/// Replaces a save that was made moments ago, and leaves the one before that as the previous.
pub(super) fn save_again(ctx: &mut Context, name: &str) -> Result {
    let info = info::read(ctx, name).ok().flatten();
    write(ctx, name, info.unwrap_or_default(), None)
}

/// `has_thumbnail` is `None` for a save that is made again, and so keeps what it had.
fn write(ctx: &mut Context, name: &str, info: SaveInfo, has_thumbnail: Option<bool>) -> Result {
    let keeps_old = has_thumbnail.is_some();
    let (files, types) = (ctx.assets.user_files.clone(), Types::of(ctx));
    let slot = Slot::find(&files, name)?;
    let path = files.path(&slot.newest);
    let path = path.display();
    // First, so that a large save is not in memory twice.
    let old = inspect(ctx, &slot.newest)?;
    let (data, unregistered) = gather(ctx, &types, name).map_err(|error| error.context(&path))?;
    // Serde writes some things that it cannot read, and those must not replace a good save.
    let missing = (SaveReader::new(&types, &data).check(ctx))
        .map_err(|error| format!("{path}: not written, since it could not be loaded: {error}"))?;
    let draft = Draft::new(&data, types.version(), info)?;
    let checksum = draft.checksum().map(String::from);

    match old {
        Existing::Nothing => {}
        Existing::Unloadable => {
            set_aside(ctx, &slot.newest)?;
            if let Existing::Unloadable = inspect(ctx, &slot.previous)? {
                set_aside(ctx, &slot.previous)?;
            }
        }
        Existing::Valid { checksum: same, .. } if same == checksum || !keeps_old => {}
        Existing::Valid { missing: lost, .. } => {
            if let Some(bytes) = files.read(&slot.newest)? {
                files.write(&slot.previous, bytes)?;
            }
            // It names things that this build lacks, and that the new save no longer mentions.
            if !lost.is_subset(&missing) {
                set_aside(ctx, &slot.newest)?;
            }
        }
    }
    let text = draft.text()?;
    drop(data);
    let written = (
        crc32fast::hash(&text),
        Existing::Valid { checksum, missing },
    );
    files.write(&slot.newest, text)?;
    let Written(known) = ctx.state.get_or_default();
    known.insert(slot.newest, written);
    if let Some(has_thumbnail) = has_thumbnail {
        // The old one shows another game. It does no harm if it cannot be removed.
        _ = files.remove(&slot.thumbnail);
        if has_thumbnail {
            info::take_thumbnail(ctx, slot.thumbnail);
        }
    }

    if unregistered.is_empty() {
        return Ok(());
    }
    let types: Vec<_> = unregistered.iter().map(|it| format!("`{it}`")).collect();
    Err(format!(
        "{path}: saved, but without {}; give each to `register_component`, or to `register_unsaved` to leave it out on purpose",
        types.join(", ")
    )
    .into())
}

/// The game to save, and the types of the components that this leaves out.
fn gather(ctx: &mut Context, types: &Types, slot: &str) -> Result<(SaveData, BTreeSet<String>)> {
    // During a load, the world holds the old game or an empty scene. Neither may overwrite the player's
    // save.
    if let Some(load) = load::pending(ctx) {
        return Ok((SaveData::clone(&load.data), BTreeSet::new()));
    }
    if ctx.scenes.current().is_none()
        && let Some(AfterScenes(last)) = ctx.state.remove()
    {
        ctx.state.insert(last);
    }
    let mut source = ctx.state.remove().unwrap_or(Source::Running);
    let of_world = |ctx: &mut Context| {
        let mut capture = Capture::of(ctx, types)?;
        let unregistered = std::mem::take(&mut capture.unregistered);
        Ok((capture.into_data(), unregistered))
    };
    let gathered = match &mut source {
        Source::Building(slots) => {
            slots.insert(slot.into());
            Origins::record_initial(ctx);
            of_world(ctx)
        }
        Source::Running => of_world(ctx),
        Source::Ended(capture) => (capture.add_state(ctx, types))
            .map(|()| (capture.to_data(), capture.unregistered.clone())),
        Source::Broken(why) => Err(why.as_str().into()),
    };
    ctx.state.insert(source);
    gathered
}

fn inspect(ctx: &mut Context, name: &str) -> Result<Existing> {
    let bytes = match ctx.assets.user_files.read(name) {
        Ok(Some(bytes)) => bytes,
        Ok(None) => return Ok(Existing::Nothing),
        Err(error @ njin_files::FileError::BadName { .. }) => return Err(error.into()),
        Err(_) => return Ok(Existing::Unloadable),
    };
    let Written(known) = ctx.state.get_or_default();
    if let Some((crc, old)) = known.get(name)
        && *crc == crc32fast::hash(&bytes)
    {
        return Ok(old.clone());
    }
    let checked = load::check(ctx, name, bytes);
    Ok(checked.map_or(Existing::Unloadable, |old| Existing::Valid {
        checksum: old.checksum,
        missing: old.missing,
    }))
}

fn set_aside(ctx: &Context, name: &str) -> Result {
    let kept = ctx.assets.user_files.set_aside(name)?;
    tracing::warn!("{name} cannot be loaded whole, and is kept as {kept}");
    Ok(())
}

pub(crate) fn delete(ctx: &Context, name: &str) -> Result {
    let files = &ctx.assets.user_files;
    let slot = Slot::find(files, name)?;
    let is_valid = |file: &str, bytes| {
        file::decode(&files.path(file), bytes, Types::of(ctx).version()).is_ok()
    };
    // The previous save first, so that a failure does not bring it back.
    for file in [&slot.previous, &slot.newest] {
        match files.read(file).map(|it| it.map(|it| is_valid(file, it))) {
            Ok(None) => {}
            Ok(Some(true)) => files.remove(file)?,
            Ok(Some(false)) | Err(_) => set_aside(ctx, file)?,
        }
    }
    _ = files.remove(&slot.thumbnail);
    Ok(())
}
