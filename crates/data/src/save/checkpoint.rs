//! Saves that belong to no slot, for a tool that brings a new build back to a moment of play.

use super::read::SaveReader;
use super::write::Source;
use super::{capture::Capture, file::Draft, load};
use crate::{scene::SceneFiles, types::Types};
use njin_app::Context;
use njin_core::Result;

const NAME: &str = "checkpoint";

/// The text of a save of the game, or `None` if loading it would not bring this moment back: nothing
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
    let data = capture.into_data();
    SaveReader::new(&types, &data).check(ctx)?;
    Draft::new(&data, types.version())?.text().map(Some)
}

/// Loads what [`take`] gave, as [`load`](crate::DataContext::load) does the slot `checkpoint`.
pub fn resume(ctx: &mut Context, save: Vec<u8>) -> Result {
    let data = load::check(ctx, NAME, save)?.data;
    load::begin(ctx, data, NAME, None, &SceneFiles)
}
