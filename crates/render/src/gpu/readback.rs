use super::{Gpu, empty_buffer, size_of_texture};
use crate::{
    Image,
    error::{RenderError, Result},
    image::unpremultiply,
};
use std::sync::{Arc, OnceLock};
use wgpu::BufferUsages;

impl Gpu {
    /// Waits for the GPU and copies an RGBA texture from it.
    pub(crate) fn read(&self, texture: &wgpu::Texture) -> Result<Image> {
        let device = &self.connection.device;
        let size = size_of_texture(texture);
        let row_bytes = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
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
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let answered = Arc::new(OnceLock::new());
        let answer = answered.clone();
        // A failure to map shows below, when the range is asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            _ = answer.set(())
        });
        self.connection.submit([encoder.finish()]);
        self.connection.wait_until(|| answered.get().is_some());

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
