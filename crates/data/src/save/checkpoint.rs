//! Saves that belong to no slot, for a tool that brings a new build back to a moment of play.

mod spawn_values;

pub(crate) use spawn_values::SpawnValues;

use super::read::SaveReader;
use super::write::Source;
use super::{capture::Capture, file::Draft, load};
use crate::{scene::SceneFiles, types::Types};
use njin_app::Context;
use njin_core::Result;
use std::rc::Rc;

const NAME: &str = "checkpoint";

/// Starts to note what the scenes spawn, for [`take`] and [`resume`]. Call it before the first frame.
pub fn prepare(ctx: &mut Context) {
    ctx.state.get_or_default::<SpawnValues>();
    SpawnValues::note(ctx);
}

/// A save of the game, or `None` if loading it would not bring this moment back: nothing
/// is [`Saved`](crate::Saved), a component is not registered, or a scene is pushed or changing.
pub fn take(ctx: &mut Context) -> Result<Option<Vec<u8>>> {
    let scenes = &ctx.scenes;
    let is_changing = scenes.is_fading() || scenes.will_switch() || load::pending(ctx).is_some();
    let is_built = matches!(ctx.state.try_get(), Some(Source::Running));
    if is_changing || !is_built || scenes.ids().count() > 1 || super::members(ctx).is_empty() {
        return Ok(None);
    }
    let types = Types::of(ctx);
    let capture = Capture::of(ctx, &types)?;
    if !capture.unregistered.is_empty() {
        return Ok(None);
    }
    ctx.state.get_or_default::<SpawnValues>();
    let spawned = ctx.state.get::<SpawnValues>();
    let entities = capture.entities().into_iter();
    let changes: Vec<_> = entities
        .map(|it| spawned.changes(ctx, &types, it))
        .collect();
    let data = capture.into_data();
    SaveReader::new(&types, &data).check(ctx)?;
    let save = Draft::new(&data, types.version(), Default::default())?.text()?;
    Ok(Some([serde_json::to_vec(&changes)?, save].join(&b'\n')))
}

/// Loads what [`take`] gave, as [`load`](crate::DataContext::load) does the slot `checkpoint`. But a
/// field that play had not changed keeps the value that this build spawns it with.
pub fn resume(ctx: &mut Context, checkpoint: Vec<u8>) -> Result {
    let mut parts = checkpoint.splitn(2, |&byte| byte == b'\n');
    let changes = serde_json::from_slice(parts.next().unwrap_or_default())?;
    let data = load::check(ctx, NAME, parts.next().unwrap_or_default().into())?.data;
    load::begin(ctx, data, NAME, None, &SceneFiles)?;
    let data = load::pending(ctx).map(|load| Rc::downgrade(&load.data));
    ctx.state.get_or_default::<SpawnValues>().loading = (data.unwrap_or_default(), changes);
    Ok(())
}
