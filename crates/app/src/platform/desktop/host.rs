//! What an open window asks of a desktop. `browser/host.rs` has the same functions.

use crate::{Context, runner};
use njin_core::{Rect, Result};
use njin_render::Renderer;
use std::path::Path;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::window::{Fullscreen, Window};

pub(super) fn fullscreen(on: bool) -> Option<Fullscreen> {
    on.then_some(Fullscreen::Borderless(None))
}

pub(crate) fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

pub(crate) fn set_fullscreen(window: &Window, on: bool) {
    window.set_fullscreen(fullscreen(on));
}

/// Allows the input method at `caret`, or forbids it.
pub(crate) fn place_ime(window: &Window, was_allowed: bool, caret: Option<Rect>) {
    if caret.is_some() != was_allowed {
        window.set_ime_allowed(caret.is_some());
    }
    if let Some(caret) = caret {
        let corner = LogicalPosition::new(caret.x, caret.y);
        window.set_ime_cursor_area(corner, LogicalSize::new(caret.width, caret.height));
    }
}

pub(crate) fn save_screenshot(renderer: &mut Renderer, ctx: &mut Context, path: &Path) -> Result {
    runner::capture(renderer, ctx)?.save_png(path)
}

pub(crate) fn languages() -> String {
    sys_locale::get_locales().collect::<Vec<_>>().join(",")
}

pub(crate) fn unix_time() -> u64 {
    (std::time::UNIX_EPOCH.elapsed()).map_or(0, |since| since.as_secs())
}
