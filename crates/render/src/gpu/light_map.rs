//! Sends a frame's light triangles to the GPU, and draws them. WebGL2 has no storage buffers, so
//! their values go in a texture.

use super::{extent, pipelines::Pipelines, textures::bind};
use crate::{draw::light_map::LightMaps, program::Program};
use njin_core::uvec2;
use std::sync::Arc;
use wgpu::{BlendComponent, BlendFactor, TextureUsages, TextureViewDimension};

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The most values along each side of a layer, as `light_map.wgsl` has it.
const SIDE: usize = 2048;

pub(super) struct GpuLightMaps {
    device: wgpu::Device,
    values_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: Vec<(Arc<Program>, wgpu::RenderPipeline)>,
    values: Option<(wgpu::Texture, wgpu::BindGroup)>,
    staging: Vec<[u32; 4]>,
}

impl GpuLightMaps {
    pub(super) fn new(device: &wgpu::Device, standard: &Pipelines) -> Self {
        let values_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Uint,
                    view_dimension: TextureViewDimension::D2Array,
                    multisampled: false,
                },
                count: None,
            }],
        });
        let (engine, texture) = (&standard.engine_layout, &standard.texture_layout);
        Self {
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[engine, texture, &values_layout, texture].map(Some),
                ..Default::default()
            }),
            device: device.clone(),
            values_layout,
            pipelines: Vec::new(),
            values: None,
            staging: Vec::new(),
        }
    }

    /// Returns the number of bytes sent.
    pub(super) fn upload(&mut self, maps: &LightMaps, queue: &wgpu::Queue) -> usize {
        (self.pipelines).retain(|(program, _)| Arc::strong_count(program) > 1);
        self.staging.clone_from(&maps.values);
        self.staging.resize(2 * maps.first_triangle(), [0; 4]);
        for group in &maps.groups {
            self.staging.extend(group.triangles.as_flattened());
        }
        let rows = self.staging.len().div_ceil(SIDE);
        self.staging.resize(rows * SIDE, [0; 4]);
        let has_room = |(texture, _): &(wgpu::Texture, _)| {
            (texture.height() * texture.depth_or_array_layers()) as usize >= rows
        };
        let (texture, _) = match self.values.take().filter(has_room) {
            Some(held) => self.values.insert(held),
            None => self.values.insert(self.create(rows)),
        };
        for (layer, values) in (0..).zip(self.staging.chunks(SIDE * SIDE)) {
            let mut destination = texture.as_image_copy();
            destination.origin.z = layer;
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(16 * SIDE as u32),
                ..Default::default()
            };
            let size = extent(uvec2(SIDE as u32, (values.len() / SIDE) as u32), 1);
            queue.write_texture(destination, bytemuck::cast_slice(values), layout, size);
        }
        size_of_val(&self.staging[..])
    }

    pub(super) fn bind(&mut self, pass: &mut wgpu::RenderPass, program: &Arc<Program>) {
        let is_it = |(known, _): &(Arc<Program>, _)| Arc::ptr_eq(known, program);
        let index = self.pipelines.iter().position(is_it).unwrap_or_else(|| {
            self.pipelines.push((program.clone(), self.build(program)));
            self.pipelines.len() - 1
        });
        pass.set_pipeline(&self.pipelines[index].1);
        pass.set_bind_group(2, self.values.as_ref().map(|(_, group)| group), &[]);
    }

    fn create(&self, rows: usize) -> (wgpu::Texture, wgpu::BindGroup) {
        let rows = rows.next_power_of_two();
        let size = uvec2(SIDE as u32, rows.min(SIDE) as u32);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size, rows.div_ceil(SIDE) as u32),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..Default::default()
        });
        let resource = wgpu::BindingResource::TextureView(&view);
        (texture, bind(&self.device, &self.values_layout, [resource]))
    }

    fn build(&self, program: &Program) -> wgpu::RenderPipeline {
        let module = &(self.device).create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&program.file),
            source: wgpu::ShaderSource::Wgsl(program.source.as_str().into()),
        });
        let add = BlendComponent {
            dst_factor: BlendFactor::One,
            ..BlendComponent::OVER
        };
        (self.device).create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&program.file),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(wgpu::BlendState {
                        color: add,
                        alpha: add,
                    }),
                    ..FORMAT.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
