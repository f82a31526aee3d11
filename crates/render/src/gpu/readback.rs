use super::{Gpu, empty_buffer, extent, size_of_texture};
use crate::{
    Draw, Image, Pixels,
    error::{RenderError, Result},
    image::unpremultiply,
    material::Source,
};
use njin_core::{Rect, UVec2, Vec2};
use std::sync::{Arc, OnceLock};
use wgpu::BufferUsages;

/// Pixels on their way from the GPU. See [`Renderer::start_read`](crate::Renderer::start_read).
pub struct PixelRead {
    buffer: wgpu::Buffer,
    size: UVec2,
    answered: Arc<OnceLock<()>>,
}

impl Gpu {
    /// Draws the frame if it must, and asks for the pixels.
    pub(crate) fn start_read(&mut self, draw: &mut Draw, source: Pixels) -> Result<PixelRead> {
        let size = self.clamp_size(draw.screen.physical_size());
        let mut texture = self.offscreen(size)?;
        let mut area = Rect::at(Vec2::ZERO, size.as_vec2());
        match source {
            Pixels::Window
                if draw.feeds_back() && draw.is_rendered() && self.offscreen_is_current => {}
            Pixels::Window => self.render(draw, &texture)?,
            Pixels::World => {
                draw.frame.world_only = true;
                let drawn = self.render(draw, &texture);
                (draw.frame.world_only, self.offscreen_is_current) = (false, false);
                drawn?;
                let fit = size.as_vec2() / draw.screen.physical_size().as_vec2();
                let picture = draw.screen.picture();
                let picture = Rect::at(picture.min() * fit, picture.size() * fit);
                area = picture.intersection(area).unwrap_or(area);
            }
            Pixels::Target(target) => {
                let size = draw.graphics.lock().textures.target_size(target);
                let missing = || RenderError::Removed("render target");
                area = Rect::at(Vec2::ZERO, size.ok_or_else(missing)?.as_vec2());
                let source = Source::Standalone(target);
                if draw.has_pending_target_draws() || self.textures.get(source).is_none() {
                    self.render(draw, &texture)?;
                }
                texture = self
                    .textures
                    .get(source)
                    .ok_or_else(missing)?
                    .texture
                    .clone();
            }
        }
        Ok(self.copy_out(&texture, area))
    }

    fn copy_out(&self, texture: &wgpu::Texture, area: Rect) -> PixelRead {
        let device = &self.connection.device;
        let corner = area.min().as_uvec2();
        let size = (area.size().as_uvec2().max(UVec2::ONE)).min(size_of_texture(texture) - corner);
        let row_bytes = row_bytes(size);
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = empty_buffer(device, u64::from(row_bytes) * u64::from(size.y), usage);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut source = texture.as_image_copy();
        (source.origin.x, source.origin.y) = corner.into();
        encoder.copy_texture_to_buffer(source, destination, extent(size, 1));
        let answered = Arc::new(OnceLock::new());
        let answer = answered.clone();
        // A failure to map shows below, when the range is asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            _ = answer.set(())
        });
        self.connection.submit([encoder.finish()]);
        PixelRead {
            buffer,
            size,
            answered,
        }
    }
}

fn row_bytes(size: UVec2) -> u32 {
    (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl PixelRead {
    pub(crate) fn has_arrived(&self) -> bool {
        self.answered.get().is_some()
    }

    pub(crate) fn image(&self) -> Result<Image> {
        let (buffer, size, row_bytes) = (&self.buffer, self.size, row_bytes(self.size));
        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|cause| RenderError::Device(cause.to_string()))?;
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for row in bytes.chunks(row_bytes as usize) {
            pixels.extend_from_slice(&row.as_chunks().0[..size.x as usize]);
        }
        pixels
            .iter_mut()
            .filter(|pixel| pixel[3] != 255)
            .for_each(|pixel| *pixel = unpremultiply(*pixel));
        Ok(Image::from_pixels(size, pixels))
    }
}
