//! For programs with their own window or wgpu device. Only this module shows wgpu's types, so it
//! changes when wgpu's major version does.

pub use wgpu;

use crate::{Backend, Draw, Graphics, Renderer, error::Result, gpu::Connection, renderer::Origin};
use std::{fmt::Debug, sync::Arc};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// Something that can be drawn on, such as a winit window.
pub trait Window: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static {}

impl<T: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> Window for T {}

/// A renderer whose [`render`](Renderer::render) presents to `window`, at the size of the `Draw`'s
/// screen.
pub fn renderer_for_window(
    graphics: &Graphics,
    window: Arc<dyn Window>,
    backend: Backend,
) -> Result<Renderer> {
    Renderer::connect(
        graphics,
        Origin {
            backend,
            window: Some(window),
        },
    )
}

/// A renderer on your device, which must allow WebGL2's limits. Its errors and its loss stay yours
/// to handle.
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
