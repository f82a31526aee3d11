//! What every runner shares, and the headless one. A runner makes a `FrameInput`, calls the frame and
//! presents it.

mod driver;
mod headless;
mod recording;
mod session;
mod sync_test;

pub use driver::{DrivenGame, Driver};
pub use headless::Headless;
pub use recording::{Launch, Recording, RunOptions, StoppedGame};
pub(crate) use session::Session;

use crate::Context;
use njin_core::{Instant, Result};
use njin_render::{Image, Renderer};
use std::path::{Path, PathBuf};

/// Renders a frame and tells the profiler. Returns whether it was shown.
pub(crate) fn render(renderer: &mut Renderer, ctx: &mut Context) -> Result<bool> {
    let _span = tracing::debug_span!("render").entered();
    let start = Instant::now();
    let shown = renderer.render(&mut ctx.draw)?;
    ctx.profiler.rendered(start.elapsed(), renderer.adapter());
    Ok(shown)
}

pub(crate) fn capture(renderer: &mut Renderer, ctx: &mut Context) -> Result<Image> {
    let start = Instant::now();
    let picture = renderer.capture(&mut ctx.draw)?;
    ctx.profiler.rendered(start.elapsed(), renderer.adapter());
    Ok(picture)
}

/// Serves the frame's calls to `save_screenshot`.
pub(crate) fn save_screenshots(paths: Vec<PathBuf>, mut save: impl FnMut(&Path) -> Result) {
    for path in paths {
        if let Err(error) = save(&path) {
            tracing::error!("no screenshot: {error}");
        }
    }
}
