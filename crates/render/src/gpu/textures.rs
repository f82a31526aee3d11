//! The GPU's copies of the store's textures. Each is an array, so that one shader reads them all.

use super::{extent, size_of_texture};
use crate::{
    Texture,
    atlas::PAGE_SIDE,
    error::Result,
    image::check_size,
    material::Source,
    plan::{Output, Plan},
    textures::{TextureEntry, Textures},
};
use njin_core::UVec2;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, TextureUsages, TextureViewDimension};

pub(super) struct GpuTexture {
    pub(super) texture: wgpu::Texture,
    pub(super) view: wgpu::TextureView,
    pub(super) group: wgpu::BindGroup,
}

pub(super) struct GpuTextures {
    bound: FxHashMap<Source, GpuTexture>,
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl GpuTextures {
    pub(super) fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        // The shaders clamp and pick nearest texels themselves, so one sampler serves all.
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            bound: FxHashMap::default(),
            device: device.clone(),
            layout: layout.clone(),
            sampler,
        }
    }

    pub(super) fn get(&self, source: Source) -> Option<&GpuTexture> {
        self.bound.get(&source)
    }

    pub(super) fn fit_canvases(&mut self, size: UVec2) {
        self.fit(Source::Canvas(0), size, 1);
        self.fit(Source::Canvas(1), size, 1);
    }

    /// Makes the textures that the plan's blend modes need, if any. `size` is the final output's.
    pub(super) fn fit_for_blending(&mut self, plan: &Plan, size: UVec2) {
        if plan.passes.iter().any(|pass| pass.output == Output::Frame) {
            self.fit(Source::Frame, size, 1);
        }
        let copied = plan.passes.iter().filter_map(|pass| pass.backdrop);
        if let Some(needed) = copied.map(|area| area.max().as_uvec2()).reduce(UVec2::max) {
            // It only grows, so that a clip that moves does not cost a texture in each frame.
            let held = self.get(Source::Backdrop);
            let held = held.map_or(needed, |held| size_of_texture(&held.texture));
            self.fit(Source::Backdrop, needed.max(held), 1);
        }
    }

    /// Uploads what has changed in the store, and returns the number of bytes sent.
    pub(super) fn sync(
        &mut self,
        store: &mut Textures,
        queue: &wgpu::Queue,
        max_side: u32,
    ) -> Result<usize> {
        if !store.changed && !self.bound.is_empty() {
            return Ok(0);
        }
        store
            .entries
            .iter()
            .try_for_each(|(_, entry)| check_size(entry.size, max_side))?;
        self.bound.retain(|source, _| match source {
            Source::Standalone(texture) => store
                .region(*texture)
                .is_some_and(|region| region.standalone.is_some()),
            _ => true,
        });
        // Some slack, so that a page that comes and goes does not cost a whole upload each time.
        let needed = store.atlas_pages() as u32;
        let held = self
            .get(Source::Atlas)
            .map(|atlas| atlas.texture.depth_or_array_layers());
        let pages = held
            .filter(|held| (needed..=2 * needed).contains(held))
            .unwrap_or(needed);
        let new_atlas = self.fit(Source::Atlas, UVec2::splat(PAGE_SIDE), pages);

        let mut sent = 0;
        for (slot, entry) in store.entries.iter_mut() {
            let source = Source::of(&entry.region);
            let is_new = match source {
                Source::Atlas => new_atlas,
                _ => self.fit(Source::Standalone(Texture(slot)), entry.size, 1),
            };
            let dirty = entry.dirty.take();
            if let Some((min, max)) = is_new.then_some((UVec2::ZERO, entry.size)).or(dirty) {
                sent += upload(queue, &self.bound[&source].texture, entry, min, max - min);
            }
        }
        store.changed = false;
        Ok(sent)
    }

    pub(super) fn create(&self, size: UVec2, layers: u32) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size, layers),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
        })
    }

    /// Makes sure that `source` has this size, and returns whether that took a new, blank texture.
    fn fit(&mut self, source: Source, size: UVec2, layers: u32) -> bool {
        let fits = |GpuTexture { texture, .. }: &GpuTexture| {
            (size_of_texture(texture), texture.depth_or_array_layers()) == (size, layers)
        };
        if self.get(source).is_some_and(fits) {
            return false;
        }
        let texture = self.create(size, layers);
        let dimension = Some(TextureViewDimension::D2Array);
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension,
            ..Default::default()
        });
        let resources = [
            BindingResource::TextureView(&view),
            BindingResource::Sampler(&self.sampler),
        ];
        let group = bind(&self.device, &self.layout, resources);
        self.bound.insert(
            source,
            GpuTexture {
                texture,
                view,
                group,
            },
        );
        true
    }
}

/// A bind group with `resources` at bindings 0, 1 and so on.
pub(super) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

fn upload(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    entry: &TextureEntry,
    corner: UVec2,
    size: UVec2,
) -> usize {
    let Some(pixels) = &entry.pixels else {
        return 0;
    };
    let [left, top, ..] = entry.region.texels.map(u32::from);
    let origin = wgpu::Origin3d {
        x: left + corner.x,
        y: top + corner.y,
        z: entry.region.page.into(),
    };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 4 * u64::from(corner.y * entry.size.x + corner.x),
        bytes_per_row: Some(4 * entry.size.x),
        rows_per_image: None,
    };
    let destination = wgpu::TexelCopyTextureInfo {
        origin,
        ..texture.as_image_copy()
    };
    queue.write_texture(destination, pixels.as_bytes(), layout, extent(size, 1));
    4 * size.element_product() as usize
}
