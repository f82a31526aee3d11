//! What the page does for the game. Its side is `crates/cli/web/njin.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = njin)]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = canvas)]
    pub(super) static CANVAS: web_sys::HtmlCanvasElement;

    pub(super) fn launch(largest_drop: usize);
    #[wasm_bindgen(js_name = showGame)]
    pub(super) fn show_game();
    pub(super) fn fail(cause: &str);
    pub(super) fn end(message: &str, cause: Option<&str>);

    #[wasm_bindgen(js_name = nextEvent)]
    pub(super) fn next_event() -> Option<Event>;
    #[wasm_bindgen(js_name = placeField)]
    pub(super) fn place_field(x: f32, y: f32, height: f32);
    #[wasm_bindgen(js_name = hideField)]
    pub(super) fn hide_field();
    #[wasm_bindgen(js_name = copyText)]
    pub(super) fn copy_text(text: &str);
    pub(super) fn languages() -> String;

    #[wasm_bindgen(js_name = isFullscreen)]
    pub(super) fn is_fullscreen() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub(super) fn set_fullscreen(on: bool);
    #[wasm_bindgen(js_name = saveScreenshot)]
    pub(super) fn save_screenshot(name: &str);

    #[wasm_bindgen(js_name = isContextLost)]
    pub(super) fn is_context_lost() -> bool;
    #[wasm_bindgen(js_name = contextRestored)]
    pub(super) async fn context_restored();
}

#[wasm_bindgen]
extern "C" {
    /// Input that winit does not report.
    pub(super) type Event;
    #[wasm_bindgen(method, getter)]
    pub(super) fn kind(this: &Event) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn text(this: &Event) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn bytes(this: &Event) -> Option<Vec<u8>>;
}

/// Runs before the game's `main`, so that a panic anywhere in it is shown.
#[wasm_bindgen(start, private)]
fn show_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}
