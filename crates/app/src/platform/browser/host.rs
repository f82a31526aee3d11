//! What an open window asks of a page. `desktop/host.rs` has the same functions.

use super::page;
use crate::Context;
use njin_core::{Rect, Result};
use njin_render::Renderer;
use std::path::Path;
use winit::window::Window;

pub(crate) fn is_fullscreen(_: &Window) -> bool {
    page::is_fullscreen()
}

pub(crate) fn set_fullscreen(_: &Window, on: bool) {
    page::set_fullscreen(on);
}

pub(crate) fn place_ime(_: &Window, _: bool, caret: Option<Rect>) {
    match caret {
        Some(caret) => page::place_field(caret.x, caret.y, caret.height),
        None => page::hide_field(),
    }
}

/// Downloads what this frame has drawn on the canvas.
pub(crate) fn save_screenshot(_: &mut Renderer, _: &mut Context, path: &Path) -> Result {
    page::save_screenshot(
        &path
            .file_name()
            .ok_or("the path has no file name")?
            .to_string_lossy(),
    );
    Ok(())
}

pub(crate) fn languages() -> String {
    page::languages()
}

pub(crate) fn unix_time() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}
