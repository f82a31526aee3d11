use super::empty_buffer;
use crate::error::{RenderError, Result};
use std::sync::mpsc::{Receiver, Sender, channel};
use wgpu::{Buffer, BufferUsages, BufferViewMut, CommandEncoder, Device, MapMode};

const FIRST_CAPACITY: u64 = 4096;

/// A buffer that is rewritten once a frame, through staging buffers that are reused. `write_buffer`
/// would allocate each time, and wgpu's `StagingBelt` panics when the device is lost.
pub(super) struct StreamBuffer {
    pub(super) buffer: Buffer,
    device: Device,
    staging: Vec<Buffer>,
    /// Which of `staging` this frame has written.
    written: Option<usize>,
    /// Which of `staging` the GPU has finished with, and are mapped again.
    returned: (Sender<usize>, Receiver<usize>),
}

impl StreamBuffer {
    pub(super) fn new(device: &Device, usage: BufferUsages) -> Self {
        Self::with_capacity(device, usage | BufferUsages::COPY_DST, FIRST_CAPACITY)
    }

    fn with_capacity(device: &Device, usage: BufferUsages, size: u64) -> Self {
        Self {
            buffer: empty_buffer(device, size, usage),
            device: device.clone(),
            staging: Vec::new(),
            written: None,
            returned: channel(),
        }
    }

    /// Memory that becomes the first `bytes`, not 0, of the buffer.
    pub(super) fn reserve(
        &mut self,
        encoder: &mut CommandEncoder,
        bytes: usize,
    ) -> Result<BufferViewMut> {
        let bytes = bytes as u64;
        if bytes > self.buffer.size() {
            let limit = self.device.limits().max_buffer_size;
            if bytes > limit {
                let message =
                    format!("one frame needs {bytes} bytes of geometry; the limit is {limit}");
                return Err(RenderError::Device(message));
            }
            // Doubling makes growth rare; a first large frame gets little more than it needs.
            let capacity = (2 * self.buffer.size())
                .max(bytes + bytes / 64)
                .next_multiple_of(256);
            *self = Self::with_capacity(&self.device, self.buffer.usage(), capacity.min(limit));
        }
        // A frame that failed may have left one written but not sent.
        let free = self.written.or_else(|| self.returned.1.try_recv().ok());
        let index = *self.written.insert(free.unwrap_or(self.staging.len()));
        if free.is_none() {
            self.staging
                .push(self.device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: self.buffer.size(),
                    usage: BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC,
                    mapped_at_creation: true,
                }));
        }
        encoder.copy_buffer_to_buffer(&self.staging[index], 0, &self.buffer, 0, bytes);
        let view = self.staging[index].get_mapped_range_mut(..bytes);
        view.map_err(|cause| RenderError::Device(cause.to_string()))
    }

    /// Returns the number of bytes written.
    pub(super) fn upload(
        &mut self,
        encoder: &mut CommandEncoder,
        items: &[impl bytemuck::Pod],
    ) -> Result<usize> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if !bytes.is_empty() {
            self.reserve(encoder, bytes.len())?.copy_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    /// Like [`upload`](Self::upload), unless the buffer already holds the same, as `held` records.
    pub(super) fn upload_changed(
        &mut self,
        encoder: &mut CommandEncoder,
        items: &[impl bytemuck::Pod],
        held: &mut Vec<u8>,
    ) -> Result<usize> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if held == bytes {
            return Ok(0);
        }
        bytes.clone_into(held);
        self.upload(encoder, bytes)
    }

    pub(super) fn finish(&mut self, encoder: &CommandEncoder) {
        if let Some(index) = self.written.take() {
            let (staging, returned) = (&self.staging[index], self.returned.0.clone());
            staging.unmap();
            encoder.map_buffer_on_submit(staging, MapMode::Write, .., move |mapped| {
                if mapped.is_ok() {
                    _ = returned.send(index);
                }
            });
        }
    }
}
