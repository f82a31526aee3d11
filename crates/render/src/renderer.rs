pub use crate::gpu::PixelRead;
use crate::{
    Adapter, Backend, Draw, Graphics, Image, Pixels,
    error::{RenderError, Result},
    gpu::{CAN_BLOCK, Connection, Gpu, Window},
};
use njin_core::UVec2;
use std::sync::Arc;

/// After a device is replaced, a second failure within this number of frames is an error.
const RECONNECT_COOLDOWN: u32 = 60;

/// Kept so that a lost device can be replaced.
pub(crate) struct ConnectOptions {
    backend: Backend,
    window: Option<Arc<dyn Window>>,
}

/// Turns a [`Draw`] into pixels. Use one renderer for each [`Graphics`].
///
/// A lost device is replaced and refilled, and only render targets lose their pixels. If the new
/// one fails too, rendering returns an error. In a browser the first loss is an error: request
/// another renderer then.
pub struct Renderer {
    /// Missing only after a failure to connect again.
    gpu: Option<Gpu>,
    options: Option<ConnectOptions>,
    adapter: Adapter,
    cooldown: u32,
    vsync: bool,
}

impl Renderer {
    /// A renderer with no window. To draw in a window, see [`embed`](crate::embed).
    pub fn offscreen(graphics: &Graphics, backend: Backend) -> Result<Self> {
        Self::connect(graphics, backend, None)
    }

    pub(crate) fn connect(
        graphics: &Graphics,
        backend: Backend,
        window: Option<Arc<dyn Window>>,
    ) -> Result<Self> {
        if !CAN_BLOCK {
            return Err(RenderError::CannotWait("open a graphics device"));
        }
        pollster::block_on(Self::request(graphics, backend, window))
    }

    pub(crate) async fn request(
        graphics: &Graphics,
        backend: Backend,
        window: Option<Arc<dyn Window>>,
    ) -> Result<Self> {
        let connection = Connection::open(backend, window.as_ref()).await?;
        let options = ConnectOptions { backend, window };
        Ok(Self::new(graphics, connection, Some(options)))
    }

    pub(crate) fn new(
        graphics: &Graphics,
        connection: Connection,
        options: Option<ConnectOptions>,
    ) -> Self {
        let info = connection.device.adapter_info();
        let gpu = Gpu::new(connection);
        graphics.lock().textures.max_side = gpu.max_side();
        let adapter = Adapter {
            name: info.name,
            backend: info.backend.to_string(),
            driver: format!("{} {}", info.driver, info.driver_info)
                .trim()
                .into(),
            max_texture_side: gpu.max_side(),
        };
        Self {
            gpu: Some(gpu),
            options,
            adapter,
            cooldown: 0,
            vsync: true,
        }
    }

    /// Submits a frame, to the window if there is one, and does not wait for it. Returns false if
    /// it was skipped, as it is while the window is hidden or has no size.
    pub fn render(&mut self, draw: &mut Draw) -> Result<bool> {
        let vsync = self.vsync;
        let shown = self.with_gpu(draw, |gpu, draw| {
            // A window past the limit is stretched from a smaller picture.
            let size = gpu.clamp_size(draw.screen.physical_size());
            if size.min_element() == 0 {
                return Ok(false);
            }
            let Some(surface) = &mut gpu.connection.surface else {
                let target = gpu.offscreen(size)?;
                return gpu.render(draw, &target).map(|()| true);
            };
            let Some(picture) = surface.acquire(&gpu.connection.device, size, vsync)? else {
                return Ok(false);
            };
            gpu.render(draw, &picture.texture)?;
            gpu.connection.queue.present(picture);
            Ok(true)
        })?;
        if !shown {
            self.skip(draw)?;
        }
        Ok(shown)
    }

    /// Replaces [`render`](Self::render) in a frame that is not shown. Calls, cameras and
    /// post passes still draw on render targets, since later frames may show or build on them.
    pub fn skip(&mut self, draw: &mut Draw) -> Result {
        if !draw.has_pending_target_draws() {
            return Ok(());
        }
        self.with_gpu(draw, |gpu, draw| {
            // A frame that feeds back is drawn whole, so that `capture` need not draw it again.
            draw.frame.targets_only = !draw.feeds_back();
            let size = match draw.frame.targets_only {
                true => UVec2::ONE,
                false => draw.screen.physical_size().max(UVec2::ONE),
            };
            let unseen = gpu.offscreen(gpu.clamp_size(size));
            let outcome = unseen.and_then(|unseen| gpu.render(draw, &unseen));
            draw.frame.targets_only = false;
            outcome
        })
    }

    /// Draws a frame, whether or not it has been rendered already, and returns its physical pixels.
    pub fn capture(&mut self, draw: &mut Draw) -> Result<Image> {
        self.read(draw, Pixels::Window)
    }

    /// Waits for the pixels of a render target, the world or the window, as this frame leaves them.
    /// A browser cannot wait: use [`start_read`](Self::start_read) there.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let canvas = graphics.add_target(8, 8, TextureOptions::new())?;
    /// draw.clear_target(canvas, Color::RED);
    /// assert_eq!(renderer.read(&mut draw, Pixels::Target(canvas))?.pixel(7, 7), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn read(&mut self, draw: &mut Draw, source: Pixels) -> Result<Image> {
        if !CAN_BLOCK {
            return Err(RenderError::CannotWait("read pixels back"));
        }
        self.with_gpu(draw, |gpu, draw| {
            let read = gpu.start_read(draw, source)?;
            gpu.connection.wait_until(|| read.has_arrived());
            read.image()
        })
    }

    /// Asks for pixels as [`read`](Self::read) does, without waiting for them.
    pub fn start_read(&mut self, draw: &mut Draw, source: Pixels) -> Result<PixelRead> {
        self.with_gpu(draw, |gpu, draw| gpu.start_read(draw, source))
    }

    /// The pixels of a read. In a browser it is `None` until they arrive, some frames later;
    /// elsewhere it waits for them.
    pub fn finish_read(&self, read: &PixelRead) -> Option<Result<Image>> {
        let Some(gpu) = &self.gpu else {
            return Some(Err(RenderError::Device("it was lost".into())));
        };
        gpu.connection.poll();
        gpu.connection
            .wait_until(|| !CAN_BLOCK || read.has_arrived());
        read.has_arrived().then(|| read.image())
    }

    /// Blocks until at most `frames_behind` submitted frames are unfinished. There are never more than two.
    pub fn wait(&self, frames_behind: usize) {
        self.gpu.iter().for_each(|gpu| gpu.wait(frames_behind));
    }

    /// Sets whether presenting waits for the display, as it does at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// The GPU and driver in use.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    pub(crate) fn render_to(&mut self, draw: &mut Draw, target: &wgpu::Texture) -> Result {
        self.with_gpu(draw, |gpu, draw| gpu.render(draw, target))
    }

    pub(crate) fn disconnect(&mut self) {
        self.gpu = None;
    }

    fn with_gpu<T>(
        &mut self,
        draw: &mut Draw,
        work: impl Fn(&mut Gpu, &mut Draw) -> Result<T>,
    ) -> Result<T> {
        loop {
            let gone = || RenderError::Device("it could not be replaced".into());
            let gpu = self.gpu.as_mut().ok_or_else(gone)?;
            let result = gpu.connection.fault().is_none().then(|| work(gpu, draw));
            if matches!(result, Some(Err(_))) {
                // The error may be the first sign of a loss.
                gpu.connection.poll();
            }
            match (gpu.connection.fault().map(String::from), result) {
                (None, Some(result)) => {
                    self.cooldown = self.cooldown.saturating_sub(1);
                    return result;
                }
                (fault, _) => self.reconnect(&draw.graphics, fault.unwrap_or_default())?,
            }
        }
    }

    fn reconnect(&mut self, graphics: &Graphics, fault: String) -> Result {
        // The old surface must go before the window can have another.
        self.gpu = None;
        let Some(options) = self
            .options
            .take()
            .filter(|_| self.cooldown == 0 && CAN_BLOCK)
        else {
            return Err(RenderError::Device(fault));
        };
        tracing::warn!("restarting the graphics device: {fault}");
        *self = Self {
            cooldown: RECONNECT_COOLDOWN,
            vsync: self.vsync,
            ..Self::connect(graphics, options.backend, options.window)?
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Screen, TextureOptions};
    use njin_core::{Color, vec2};

    #[test]
    fn a_lost_device_is_replaced_and_a_second_loss_soon_after_is_an_error() {
        let graphics = Graphics::new();
        let red = graphics
            .add_texture(Image::filled(8, 8, Color::RED), TextureOptions::new())
            .unwrap();
        let mut renderer = Renderer::offscreen(&graphics, Backend::Auto).unwrap();
        let mut draw = Draw::new(&graphics, Screen::new(8, 8));
        draw.sprite(red, vec2(4.0, 4.0));
        for _ in 0..2 {
            assert_eq!(
                renderer.capture(&mut draw).unwrap().pixel(1, 1),
                [255, 0, 0, 255]
            );
            renderer.gpu.as_ref().unwrap().connection.device.destroy();
        }
        let error = renderer.render(&mut draw).unwrap_err();
        assert!(error.to_string().contains("lost"), "{error}");
    }
}
