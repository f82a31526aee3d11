//! Everything that lives on one device. It can all be rebuilt from the store.

mod connection;
mod encode;
mod light_map;
mod mipmaps;
mod pipelines;
mod readback;
mod shaders;
mod stream;
mod surface;
mod textures;

pub(crate) use connection::{CAN_BLOCK, Connection};
pub use readback::PixelRead;
pub use surface::Window;

use crate::{
    Batch, Draw, Image,
    error::Result,
    image::check_size,
    instance::Instance,
    list::Sorter,
    plan::{Output, Plan, SortedRuns},
    store::Store,
    tessellate::{Outliner, tessellate},
};
use light_map::GpuLightMaps;
use njin_core::{UVec2, uvec2};
use pipelines::Pipelines;
use rustc_hash::FxHashMap;
use shaders::GpuShaders;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use stream::StreamBuffer;
use textures::GpuTextures;
use wgpu::BufferUsages;

pub(crate) struct Gpu {
    pub(crate) connection: Connection,
    pipelines: Pipelines,
    textures: GpuTextures,
    shaders: GpuShaders,
    /// Made when the first light is drawn.
    light_maps: Option<GpuLightMaps>,
    batches: FxHashMap<Batch, wgpu::Buffer>,
    instances: StreamBuffer,
    vertices: StreamBuffer,
    indices: StreamBuffer,
    uniforms: StreamBuffer,
    held_uniforms: Vec<u8>,
    /// The bind group of `uniforms`, and the buffer that it was made for.
    uniform_group: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    offscreen: Option<wgpu::Texture>,
    /// Whether `offscreen` holds the last frame that was rendered.
    pub(crate) offscreen_is_current: bool,
    frames_submitted: usize,
    frames_finished: Arc<AtomicUsize>,
    outliner: Outliner,
    sorter: Sorter,
    written: SortedRuns,
    plan: Plan,
}

impl Gpu {
    pub(crate) fn new(connection: Connection) -> Self {
        let device = &connection.device;
        let pipelines = Pipelines::new(device);
        Self {
            textures: GpuTextures::new(device, &pipelines.texture_layout),
            shaders: GpuShaders::default(),
            light_maps: None,
            batches: FxHashMap::default(),
            instances: StreamBuffer::new(device, BufferUsages::VERTEX),
            vertices: StreamBuffer::new(device, BufferUsages::VERTEX),
            indices: StreamBuffer::new(device, BufferUsages::INDEX),
            uniforms: StreamBuffer::new(device, BufferUsages::UNIFORM),
            held_uniforms: Vec::new(),
            uniform_group: None,
            offscreen: None,
            offscreen_is_current: false,
            frames_submitted: 0,
            frames_finished: Arc::default(),
            outliner: Outliner::default(),
            sorter: Sorter::default(),
            written: SortedRuns::default(),
            plan: Plan::default(),
            pipelines,
            connection,
        }
    }

    pub(crate) fn max_side(&self) -> u32 {
        self.connection
            .device
            .limits()
            .max_texture_dimension_2d
            .min(Image::MAX_SIDE)
    }

    pub(crate) fn clamp_size(&self, size: UVec2) -> UVec2 {
        size.min(UVec2::splat(self.max_side()))
    }

    /// A texture of `size` to draw on in place of a window.
    pub(crate) fn offscreen(&mut self, size: UVec2) -> Result<wgpu::Texture> {
        check_size(size, self.max_side())?;
        self.offscreen
            .take_if(|texture| size_of_texture(texture) != size);
        self.offscreen_is_current &= self.offscreen.is_some();
        Ok(self
            .offscreen
            .get_or_insert_with(|| self.textures.create(size, 1))
            .clone())
    }

    /// Blocks until at most `frames` submitted frames are unfinished.
    pub(crate) fn wait(&self, frames: usize) {
        let finished = || self.frames_finished.load(Ordering::Relaxed);
        self.connection
            .wait_until(|| self.frames_submitted - finished() <= frames);
    }

    pub(crate) fn render(&mut self, draw: &mut Draw, target: &wgpu::Texture) -> Result {
        tessellate(draw, &mut self.outliner);
        let graphics = draw.graphics.clone();
        let store = &mut *graphics.lock();
        if !store.textures.is_lit && !draw.frame.light_maps.views.is_empty() {
            (store.textures.is_lit, store.textures.changed) = (true, true);
        }
        let mut uploaded =
            self.textures
                .sync(&mut store.textures, &self.connection.queue, self.max_side())?;
        // Keeps a fast game from queueing frames, and their staging memory, without end.
        self.wait(1);
        let mut encoder = self
            .connection
            .device
            .create_command_encoder(&Default::default());
        uploaded += self.write_instances(&mut encoder, draw, store, size_of_texture(target))?;
        if self
            .plan
            .passes
            .iter()
            .any(|pass| matches!(pass.output, Output::Canvas(_)))
        {
            let size = draw
                .screen
                .canvas_size()
                .min(UVec2::splat(store.textures.max_side));
            check_size(size, self.max_side())?;
            self.textures.fit_canvases(size);
        }
        self.textures
            .fit_for_blending(&self.plan, size_of_texture(target));
        uploaded += self
            .vertices
            .upload(&mut encoder, &draw.frame.meshes.vertices)?;
        uploaded += self
            .indices
            .upload(&mut encoder, &draw.frame.meshes.indices)?;
        uploaded += self.uniforms.upload_changed(
            &mut encoder,
            &self.plan.uniforms,
            &mut self.held_uniforms,
        )?;
        uploaded += self.upload_batches(store) + self.upload_light_maps(draw)?;
        uploaded += self.shaders.sync(
            &self.plan,
            store,
            &self.textures,
            &mut self.pipelines,
            &self.connection,
        );

        self.encode(&mut encoder, store, &draw.frame.light_maps, target);
        for stream in [
            &mut self.instances,
            &mut self.vertices,
            &mut self.indices,
            &mut self.uniforms,
        ] {
            stream.finish(&encoder);
        }
        let finished = self.frames_finished.clone();
        encoder.on_submitted_work_done(move || _ = finished.fetch_add(1, Ordering::Relaxed));
        self.frames_submitted += 1;
        self.connection.submit([encoder.finish()]);
        (draw.frame.targets_drawn, draw.frame.rendered) = (true, true);
        self.offscreen_is_current =
            !draw.frame.targets_only && self.offscreen.as_ref() == Some(target);
        if draw.frame.targets_only || draw.frame.world_only {
            return Ok(());
        }
        draw.stats = self.plan.stats;
        draw.stats.bytes_uploaded = uploaded;
        Ok(())
    }

    /// Sorts the lists into staging memory, and plans the frame from their runs.
    fn write_instances(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        draw: &mut Draw,
        store: &mut Store,
        size: UVec2,
    ) -> Result<usize> {
        let listed: usize = draw.frame.lists().map(|list| list.len()).sum();
        let bytes = (listed + Plan::most_quads(draw)) * Instance::BYTES;
        let mut staging = self.instances.reserve(encoder, bytes)?;
        let mut out = staging.slice(..).into_chunks().0;
        let written = &mut self.written;
        written.instances = 0;
        written
            .runs
            .resize_with(written.runs.len().max(draw.frame.lists().count()), Vec::new);
        for (list, runs) in draw.frame.lists().zip(&mut written.runs) {
            let (start, len) = (written.instances, list.len());
            runs.clear();
            self.sorter
                .write(list, start, out.slice(start..start + len), runs);
            written.instances += len;
        }
        self.plan.build(draw, store, written, size);
        let quads = &self.plan.quads;
        out.slice(listed..listed + quads.len())
            .copy_from_slice(bytemuck::cast_slice(quads));
        Ok(bytes)
    }

    fn upload_light_maps(&mut self, draw: &Draw) -> Result<usize> {
        let Some(size) = self.plan.light_size else {
            return Ok(0);
        };
        check_size(size, self.max_side())?;
        self.textures.fit_for_lighting(&self.plan, size);
        let Connection { device, queue, .. } = &self.connection;
        let new = || GpuLightMaps::new(device, &self.pipelines);
        let light_maps = self.light_maps.get_or_insert_with(new);
        Ok(light_maps.upload(&draw.frame.light_maps, queue))
    }

    fn upload_batches(&mut self, store: &mut Store) -> usize {
        self.batches
            .retain(|batch, _| store.batches.get(batch.0).is_some());
        let mut uploaded = 0;
        for batch in self.plan.calls.iter().filter_map(|call| call.batch) {
            let Some(entry) = store.batches.get_mut(batch.0) else {
                continue;
            };
            if !std::mem::replace(&mut entry.uploaded, true) || !self.batches.contains_key(&batch) {
                let contents = bytemuck::cast_slice(&entry.instances);
                // `create_buffer_init` would panic on a lost device.
                let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
                let buffer = empty_buffer(&self.connection.device, contents.len() as u64, usage);
                self.connection.queue.write_buffer(&buffer, 0, contents);
                self.batches.insert(batch, buffer);
                uploaded += contents.len();
            }
        }
        uploaded
    }
}

fn size_of_texture(texture: &wgpu::Texture) -> UVec2 {
    uvec2(texture.width(), texture.height())
}

fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: layers,
    }
}

fn empty_buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}
