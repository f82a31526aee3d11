use super::empty_buffer;
use crate::error::{RenderError, Result};
use wgpu::{
    Buffer, BufferSize, BufferUsages, BufferViewMut, CommandEncoder, Device, util::StagingBelt,
};

const FIRST_CAPACITY: u64 = 4096;

/// A buffer that is rewritten every frame through a staging belt, which unlike `write_buffer`
/// reuses its memory.
pub(super) struct StreamBuffer {
    pub(super) buffer: Buffer,
    belt: StagingBelt,
    device: Device,
}

impl StreamBuffer {
    pub(super) fn new(device: &Device, usage: BufferUsages) -> Self {
        Self::with_capacity(device, usage | BufferUsages::COPY_DST, FIRST_CAPACITY)
    }

    /// The belt's chunks are as large as the buffer, so each frame's write reuses one.
    fn with_capacity(device: &Device, usage: BufferUsages, size: u64) -> Self {
        Self {
            buffer: empty_buffer(device, size, usage),
            belt: StagingBelt::new(device.clone(), size),
            device: device.clone(),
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
        let size = BufferSize::new(bytes).expect("empty writes are left out");
        Ok(self.belt.write_buffer(encoder, &self.buffer, 0, size))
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
        self.belt.finish_and_recall_on_submit(encoder);
    }
}
