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

use crate::{Context, window::PixelRequest};
use njin_core::{Instant, Result};
use njin_render::{Image, PixelRead, Renderer};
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

/// The pixels that are on their way from the GPU.
#[derive(Default)]
pub(crate) struct PixelReads(Vec<(PixelRead, PixelRequest)>);

impl PixelReads {
    /// Serves the frame's calls to `read_pixels`, and earlier ones whose pixels have arrived.
    pub(crate) fn serve(&mut self, renderer: &mut Renderer, ctx: &mut Context) {
        for request in std::mem::take(&mut ctx.window.pixel_requests) {
            match renderer.start_read(&mut ctx.draw, request.0) {
                Ok(read) => self.0.push((read, request)),
                Err(error) => request.1(Err(error.into())),
            }
        }
        for (read, request) in std::mem::take(&mut self.0) {
            match renderer.finish_read(&read) {
                Some(image) => request.1(image.map_err(Into::into)),
                None => self.0.push((read, request)),
            }
        }
    }
}
