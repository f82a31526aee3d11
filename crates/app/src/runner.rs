//! The two ways to run a game. Each makes a `FrameInput`, calls the frame and presents it.

mod headless;
mod pacer;
mod windowed;

pub use headless::Headless;
pub(crate) use windowed::run_in_window;

use crate::Context;
use njin_render::Renderer;

/// Serves the frame's calls to `save_screenshot`.
fn save_screenshots(renderer: &mut Renderer, ctx: &mut Context) {
    for path in ctx.window.screenshots.drain(..) {
        if let Err(error) = renderer
            .capture(&mut ctx.draw)
            .and_then(|picture| picture.save_png(path))
        {
            tracing::error!("no screenshot: {error}");
        }
    }
}
