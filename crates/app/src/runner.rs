//! The two ways to run a game. Each makes a `FrameInput`, calls the frame and presents it.

mod headless;
mod pacer;
mod session;
mod tape;
mod windowed;

pub use headless::Headless;
pub use tape::{Launch, RunOptions, Tape};
pub(crate) use windowed::run_in_window;

use crate::Context;
use njin_core::Result;
use njin_render::{Image, Renderer};
use std::{path::PathBuf, time::Instant};

/// Renders a frame and tells the profiler. Returns whether it was shown.
fn render(renderer: &mut Renderer, ctx: &mut Context) -> Result<bool> {
    let _span = tracing::debug_span!("render").entered();
    let start = Instant::now();
    let shown = renderer.render(&mut ctx.draw)?;
    ctx.profiler.rendered(start.elapsed(), renderer.adapter());
    Ok(shown)
}

fn capture(renderer: &mut Renderer, ctx: &mut Context) -> Result<Image> {
    let start = Instant::now();
    let picture = renderer.capture(&mut ctx.draw)?;
    ctx.profiler.rendered(start.elapsed(), renderer.adapter());
    Ok(picture)
}

/// Serves the frame's calls to `save_screenshot`.
fn save_screenshots(paths: Vec<PathBuf>, mut capture: impl FnMut() -> Result<Image>) {
    for path in paths {
        if let Err(error) = capture().and_then(|picture| Ok(picture.save_png(path)?)) {
            tracing::error!("no screenshot: {error}");
        }
    }
}
