//! For programs with their own window or wgpu device. Only this module shows wgpu's types, so it
//! changes when wgpu's major version does.

pub use crate::gpu::Window;
pub use wgpu;

use crate::{Backend, Draw, Graphics, Renderer, error::Result, gpu::Connection};
use std::sync::Arc;

/// A renderer whose [`render`](Renderer::render) presents to `window`, at the size of the `Draw`'s
/// screen.
///
/// ```no_run
/// use njin_core::{Color, vec2};
/// use njin_render::{Backend, Draw, Graphics, RenderError, Screen, embed};
/// use std::sync::Arc;
///
/// /// Call this once the window exists, and what it returns whenever a redraw is requested.
/// fn painter(
///     window: Arc<impl embed::Window>,
/// ) -> Result<impl FnMut(Screen, f32) -> Result<bool, RenderError>, RenderError> {
///     let graphics = Graphics::new();
///     let mut renderer = embed::renderer_for_window(&graphics, window, Backend::Auto)?;
///     let mut draw = Draw::new(&graphics, Screen::new(0, 0));
///     // With winit: `Screen::new(size.width, size.height).with_scale_factor(factor as f32)`.
///     Ok(move |screen: Screen, seconds: f32| {
///         draw.set_screen(screen);
///         draw.begin_frame(seconds);
///         draw.circle(screen.size() / 2.0, 40.0, Color::ORANGE);
///         draw.text("Xin chào", vec2(8.0, 6.0));
///         renderer.render(&mut draw)
///     })
/// }
/// ```
pub fn renderer_for_window(
    graphics: &Graphics,
    window: Arc<dyn Window>,
    backend: Backend,
) -> Result<Renderer> {
    Renderer::connect(graphics, backend, Some(window))
}

/// Like [`renderer_for_window`], without blocking, which a browser cannot do. There it tries WebGPU,
/// then WebGL2.
pub async fn request_renderer_for_window(
    graphics: &Graphics,
    window: Arc<dyn Window>,
    backend: Backend,
) -> Result<Renderer> {
    Renderer::request(graphics, backend, Some(window)).await
}

/// Frees everything that `renderer` has on its device; it cannot render afterwards. Call this while
/// a WebGL context is lost, since the restored context would refuse the old objects.
pub fn disconnect(renderer: &mut Renderer) {
    renderer.disconnect();
}

/// A renderer on your device, which must allow WebGL2's limits. You handle the device's errors
/// and its loss.
pub fn renderer_for_device(
    graphics: &Graphics,
    device: wgpu::Device,
    queue: wgpu::Queue,
) -> Renderer {
    Renderer::new(graphics, Connection::borrowed(device, queue), None)
}

/// Draws over all of `target`, whose format should not be an sRGB one: blending is in sRGB space.
pub fn render_to(renderer: &mut Renderer, draw: &mut Draw, target: &wgpu::Texture) -> Result {
    renderer.render_to(draw, target)
}
