//! The GPU's copies of each custom shader's uniforms and extra textures.

use super::{
    Connection, empty_buffer,
    pipelines::Pipelines,
    textures::{GpuTextures, bind},
};
use crate::{
    Shader, Texture,
    instance::Region,
    material::Source,
    plan::Plan,
    store::{Store, shaders::EXTRA_TEXTURES},
};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferUsages};

/// `NjinExtras` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Extras {
    sources: [[f32; 4]; EXTRA_TEXTURES],
    page_flags: [u32; EXTRA_TEXTURES],
}

/// A uniform buffer that is written only when its contents change.
struct CachedBuffer {
    buffer: wgpu::Buffer,
    contents: Vec<u8>,
}

impl CachedBuffer {
    fn new(device: &wgpu::Device, bytes: usize) -> Self {
        let (size, usage) = (bytes as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            buffer: empty_buffer(device, size, usage),
            contents: vec![0; bytes],
        }
    }

    fn write(&mut self, queue: &wgpu::Queue, contents: &[u8]) -> usize {
        if self.contents == contents {
            return 0;
        }
        self.contents.copy_from_slice(contents);
        queue.write_buffer(&self.buffer, 0, contents);
        contents.len()
    }
}

struct Bindings {
    uniforms: CachedBuffer,
    extras: CachedBuffer,
    views: [wgpu::TextureView; EXTRA_TEXTURES],
    group: wgpu::BindGroup,
}

#[derive(Default)]
pub(super) struct GpuShaders(FxHashMap<Shader, Bindings>);

impl GpuShaders {
    pub(super) fn group(&self, shader: Shader) -> Option<&wgpu::BindGroup> {
        self.0.get(&shader).map(|bindings| &bindings.group)
    }

    /// Brings the shaders that `plan` uses up to date, and returns the number of bytes sent.
    pub(super) fn sync(
        &mut self,
        plan: &Plan,
        store: &Store,
        textures: &GpuTextures,
        pipelines: &mut Pipelines,
        Connection { device, queue, .. }: &Connection,
    ) -> usize {
        self.0
            .retain(|shader, _| store.shaders.get(shader.0).is_some());
        pipelines.drop_unused();
        let mut sent = 0;
        for shader in plan
            .calls
            .iter()
            .filter_map(|call| call.run.material.shader)
        {
            let Some(entry) = store.shaders.get(shader.0) else {
                continue;
            };
            let regions: [Region; EXTRA_TEXTURES] = entry.textures.map(|texture| {
                let region = store
                    .textures
                    .region(texture)
                    .or(store.textures.region(Texture::WHITE));
                region.copied().unwrap_or_default()
            });
            let view = |region| {
                &textures
                    .get(Source::of(region))
                    .expect("textures are synced first")
                    .view
            };
            let views = regions.each_ref().map(view);
            let uniforms: &[u8] = bytemuck::cast_slice(&entry.uniforms);
            let stale = |old: &Bindings| {
                old.views.each_ref() != views || old.uniforms.contents.len() != uniforms.len()
            };
            if self.0.get(&shader).is_some_and(stale) {
                self.0.remove(&shader);
            }
            let bindings = self.0.entry(shader).or_insert_with(|| {
                let [uniforms, extras] = [uniforms.len(), size_of::<Extras>()]
                    .map(|bytes| CachedBuffer::new(device, bytes));
                let buffers =
                    [&uniforms, &extras].map(|mirrored| mirrored.buffer.as_entire_binding());
                let resources = buffers
                    .into_iter()
                    .chain(views.map(BindingResource::TextureView));
                let group = bind(device, &pipelines.custom_layout, resources);
                Bindings {
                    uniforms,
                    extras,
                    views: views.map(Clone::clone),
                    group,
                }
            });
            let extras = Extras {
                sources: regions.map(|region| region.texels.map(f32::from)),
                page_flags: regions
                    .map(|region| u32::from_le_bytes([region.page, region.flags, 0, 0])),
            };
            sent += bindings.uniforms.write(queue, uniforms);
            sent += bindings.extras.write(queue, bytemuck::bytes_of(&extras));
        }
        sent
    }
}
