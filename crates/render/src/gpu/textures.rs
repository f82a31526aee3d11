//! The GPU's copies of the store's textures. Each is an array, so that one shader reads them all.

use super::{
    extent, light_map,
    mipmaps::{self, Mipmapper, Patch},
    size_of_texture,
};
use crate::{
    Image, Texture,
    atlas::PAGE_SIDE,
    error::Result,
    image::check_size,
    instance::flags,
    material::Source,
    plan::{Output, Plan},
    textures::{MIP_LEVELS, TextureEntry, Textures},
};
use njin_core::{Color, UVec2};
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
    mipmapper: Mipmapper,
}

impl GpuTextures {
    pub(super) fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        // The shaders clamp, and pick texels and levels themselves, so one sampler serves all.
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
            mipmapper: Mipmapper::default(),
        }
    }

    pub(super) fn get(&self, source: Source) -> Option<&GpuTexture> {
        self.bound.get(&source)
    }

    pub(super) fn fit_canvases(&mut self, size: UVec2) {
        self.fit(Source::Canvas(0), size, 1, 1);
        self.fit(Source::Canvas(1), size, 1, 1);
    }

    /// Makes the textures that the plan's blend modes need, if any. `size` is the final output's.
    pub(super) fn fit_for_blending(&mut self, plan: &Plan, size: UVec2) {
        if plan.passes.iter().any(|pass| pass.output == Output::Frame) {
            self.fit(Source::Frame, size, 1, 1);
        }
        let copied = plan.passes.iter().filter_map(|pass| pass.backdrop);
        if let Some(needed) = copied.map(|area| area.max().as_uvec2()).reduce(UVec2::max) {
            self.grow(Source::Backdrop, needed);
        }
    }

    pub(super) fn fit_for_lighting(&mut self, plan: &Plan, size: UVec2) {
        self.fit(Source::Blank, UVec2::ONE, 1, 1);
        self.grow(Source::LightMap, size);
        if (plan.passes.iter()).any(|pass| matches!(pass.output, Output::Normals(_))) {
            self.grow(Source::ViewNormals, size);
        }
    }

    /// It never shrinks, so that a clip that moves, or a camera that comes and goes, does not cost
    /// a texture in each frame.
    fn grow(&mut self, source: Source, needed: UVec2) {
        let held = self.get(source).map(|held| size_of_texture(&held.texture));
        self.fit(source, needed.max(held.unwrap_or(needed)), 1, 1);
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
            Source::Standalone(texture) | Source::NormalMaps(Some(texture)) => store
                .region(*texture)
                .is_some_and(|region| region.standalone.is_some()),
            _ => true,
        });
        // Some slack, so that a page that comes and goes does not cost a whole upload each time.
        let needed = store.atlas_pages() as u32;
        let held = self.get(Source::Atlas).map(|atlas| &atlas.texture);
        let pages = held
            .map(wgpu::Texture::depth_or_array_layers)
            .filter(|held| (needed..=2 * needed).contains(held))
            .unwrap_or(needed);
        let levels = match store.atlas_has_mipmaps() {
            true => MIP_LEVELS,
            false => held.map_or(1, wgpu::Texture::mip_level_count),
        };
        let new_atlas = self.fit(Source::Atlas, UVec2::splat(PAGE_SIDE), pages, levels);
        store.has_normal_maps =
            store.is_lit && (store.entries.iter()).any(|(_, it)| it.normals.is_some());
        let new_normals = self.fit_normal_maps(Source::Atlas, store.has_normal_maps);

        let mut sent = 0;
        for (slot, entry) in store.entries.iter_mut() {
            let source = Source::of(&entry.region);
            let is_new = match source {
                Source::Atlas => new_atlas,
                _ => {
                    let (size, levels) = match entry.region.has(flags::MIPMAPPED) {
                        true => mipmaps::layout(entry.size, entry.region.has(flags::REPEAT)),
                        false => (entry.size, 1),
                    };
                    self.fit(Source::Standalone(Texture(slot)), size, 1, levels)
                }
            };
            let (dirty, whole) = (entry.dirty.take(), (UVec2::ZERO, entry.size));
            if let (Some(area), Some(image)) = (is_new.then_some(whole).or(dirty), &entry.pixels) {
                let texture = &self.bound[&source].texture;
                sent += upload(queue, texture, (entry, image), area, &mut self.mipmapper);
            }
            let is_blank = match source {
                Source::Atlas => new_normals,
                _ => self.fit_normal_maps(source, store.is_lit && entry.normals.is_some()),
            };
            let area = if is_blank { Some(whole) } else { dirty };
            if let (Some(area), Some(maps)) = (area, self.bound.get(&source.normal_maps())) {
                // Another picture's normals may have been in this place.
                let flat = (entry.normals.is_none() && !is_blank && area == whole)
                    .then(|| Image::filled(entry.size.x, entry.size.y, Color::TRANSPARENT));
                if let Some(image) = entry.normals.as_ref().or(flat.as_ref()) {
                    sent += upload(
                        queue,
                        &maps.texture,
                        (entry, image),
                        area,
                        &mut self.mipmapper,
                    );
                }
            }
        }
        store.changed = false;
        Ok(sent)
    }

    /// Gives `source` a twin for normal maps, or takes that away. Returns whether it is new and blank.
    fn fit_normal_maps(&mut self, source: Source, wanted: bool) -> bool {
        let Some(own) = self.get(source).filter(|_| wanted).map(|it| &it.texture) else {
            self.bound.remove(&source.normal_maps());
            return false;
        };
        let (layers, levels) = (own.depth_or_array_layers(), own.mip_level_count());
        self.fit(source.normal_maps(), size_of_texture(own), layers, levels)
    }

    pub(super) fn create(&self, size: UVec2, layers: u32) -> wgpu::Texture {
        self.create_for(Source::Frame, size, layers, 1)
    }

    fn create_for(&self, source: Source, size: UVec2, layers: u32, levels: u32) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size, layers),
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: match source {
                Source::LightMap => light_map::FORMAT,
                _ => wgpu::TextureFormat::Rgba8Unorm,
            },
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
        })
    }

    /// Makes sure that `source` has this size, and returns whether that took a new, blank texture.
    fn fit(&mut self, source: Source, size: UVec2, layers: u32, levels: u32) -> bool {
        let fits = |GpuTexture { texture, .. }: &GpuTexture| {
            (size_of_texture(texture), texture.depth_or_array_layers()) == (size, layers)
                && texture.mip_level_count() == levels
        };
        if self.get(source).is_some_and(fits) {
            return false;
        }
        let texture = self.create_for(source, size, layers, levels);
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

/// Sends the area between two corners of a picture, with its mipmaps. Returns the number of bytes.
fn upload(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    (entry, image): (&TextureEntry, &Image),
    area: (UVec2, UVec2),
    mipmapper: &mut Mipmapper,
) -> usize {
    let patch = |(min, max): (UVec2, UVec2)| Patch {
        texels: &image.pixels()[(min.y * entry.size.x + min.x) as usize..],
        stride: entry.size.x,
        size: max - min,
    };
    let [left, top, ..] = entry.region.texels.map(u32::from);
    let mut sent = 0;
    let mut write = |corner: UVec2, level: u32, patch: Patch| {
        let destination = wgpu::TexelCopyTextureInfo {
            mip_level: level,
            origin: wgpu::Origin3d {
                x: (left + corner.x) >> level,
                y: (top + corner.y) >> level,
                z: entry.region.page.into(),
            },
            ..texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * patch.stride),
            ..Default::default()
        };
        let bytes = patch.texels.as_flattened();
        queue.write_texture(destination, bytes, layout, extent(patch.size, 1));
        sent += 4 * patch.size.element_product() as usize;
    };
    write(area.0, 0, patch(area));
    if entry.region.has(flags::MIPMAPPED) {
        let repeats = entry.region.has(flags::REPEAT);
        let area = mipmaps::affected(area, entry.size, repeats);
        let emit = |level, smaller: Patch| write(area.0, level, smaller);
        mipmapper.halve_repeatedly(patch(area), texture.mip_level_count(), repeats, emit);
    }
    sent
}
