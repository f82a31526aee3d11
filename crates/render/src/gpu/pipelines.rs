//! Pipelines, each built when it is first drawn with.

use crate::{
    Blend,
    instance::{Instance, MeshVertex},
    material::{Geometry, Run},
    plan::EngineUniform,
    program::Program,
    store::shaders::EXTRA_TEXTURES,
    wgsl::STANDARD_SOURCE,
};
use rustc_hash::FxHashMap;
use std::{mem::offset_of, sync::Arc};
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, VertexAttribute, VertexFormat};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Path {
    Plain,
    Full,
    Mesh,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    path: Path,
    blend: Blend,
    format: wgpu::TextureFormat,
}

/// A shader module and the pipelines made from it.
struct Family {
    module: wgpu::ShaderModule,
    /// Without and with the copy of what is under a drawing.
    layouts: [wgpu::PipelineLayout; 2],
    variants: FxHashMap<Variant, wgpu::RenderPipeline>,
}

pub(super) struct Pipelines {
    pub(super) engine_layout: wgpu::BindGroupLayout,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    pub(super) custom_layout: wgpu::BindGroupLayout,
    standard: Family,
    custom: Vec<(Arc<Program>, Family)>,
    device: wgpu::Device,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let layout = |types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let engine_layout = layout(&[uniform(true)]);
        let texture_layout = layout(&[
            texture,
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ]);
        Self {
            custom_layout: layout(&[&[uniform(false); 2][..], &[texture; EXTRA_TEXTURES]].concat()),
            standard: Family::new(
                device,
                STANDARD_SOURCE,
                [Some(&engine_layout), Some(&texture_layout), None],
            ),
            custom: Vec::new(),
            device: device.clone(),
            engine_layout,
            texture_layout,
        }
    }

    /// Drops the pipelines of programs that no shader has any more.
    pub(super) fn drop_unused(&mut self) {
        self.custom
            .retain(|(program, _)| Arc::strong_count(program) > 1);
    }

    pub(super) fn get(
        &mut self,
        run: &Run,
        program: Option<&Arc<Program>>,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let blend = run.material.blend;
        let reads_under = blend.formula().is_some();
        let path = match run.material.geometry {
            Geometry::Mesh { .. } => Path::Mesh,
            _ if run.full || program.is_some() || reads_under => Path::Full,
            _ => Path::Plain,
        };
        let family = match program {
            None => &mut self.standard,
            Some(program) => match self
                .custom
                .iter()
                .position(|(known, _)| Arc::ptr_eq(known, program))
            {
                Some(index) => &mut self.custom[index].1,
                None => {
                    let groups = [
                        &self.engine_layout,
                        &self.texture_layout,
                        &self.custom_layout,
                    ]
                    .map(Some);
                    let family = Family::new(&self.device, &program.source, groups);
                    &mut self.custom.push_mut((program.clone(), family)).1
                }
            },
        };
        let variant = Variant {
            path,
            blend,
            format,
        };
        let Family {
            module,
            layouts,
            variants,
        } = family;
        let layout = &layouts[usize::from(reads_under)];
        variants
            .entry(variant)
            .or_insert_with(|| variant.build(&self.device, module, layout, program.is_some()))
    }
}

impl Family {
    fn new(
        device: &wgpu::Device,
        source: &str,
        groups: [Option<&wgpu::BindGroupLayout>; 3],
    ) -> Self {
        let [engine, texture, custom] = groups;
        let own = &groups[..2 + usize::from(custom.is_some())];
        let source = wgpu::ShaderSource::Wgsl(source.into());
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source,
            }),
            layouts: [own, &[engine, texture, custom, texture]].map(|bind_group_layouts| {
                device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts,
                    ..Default::default()
                })
            }),
            variants: FxHashMap::default(),
        }
    }
}

const fn attribute(shader_location: u32, offset: usize, format: VertexFormat) -> VertexAttribute {
    VertexAttribute {
        format,
        offset: offset as u64,
        shader_location,
    }
}

const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: Instance::BYTES as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &[
        attribute(0, offset_of!(Instance, position), VertexFormat::Float32x4),
        attribute(1, offset_of!(Instance, source), VertexFormat::Uint32x2),
        attribute(2, offset_of!(Instance, rotation), VertexFormat::Float32),
        attribute(3, offset_of!(Instance, tint), VertexFormat::Unorm8x4),
        attribute(4, offset_of!(Instance, flash), VertexFormat::Unorm8x4),
        attribute(5, offset_of!(Instance, page), VertexFormat::Uint32),
    ],
};

const MESH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<MeshVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &[
        attribute(0, offset_of!(MeshVertex, position), VertexFormat::Float32x4),
        attribute(1, offset_of!(MeshVertex, source), VertexFormat::Uint32x2),
        attribute(2, offset_of!(MeshVertex, tint), VertexFormat::Unorm8x4),
        attribute(3, offset_of!(MeshVertex, page), VertexFormat::Uint32),
    ],
};

const _: () = assert!(size_of::<EngineUniform>() == 256);

/// Darkens as far as the source is opaque, and leaves the opacity below alone.
const MULTIPLY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Dst,
        ..BlendComponent::OVER
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        ..BlendComponent::OVER
    },
};

/// Takes away from the source by `src_factor`, and from what is below by the source's colour.
const fn inverting(src_factor: BlendFactor) -> BlendState {
    BlendState {
        color: BlendComponent {
            src_factor,
            dst_factor: BlendFactor::OneMinusSrc,
            ..BlendComponent::OVER
        },
        alpha: BlendComponent::OVER,
    }
}

impl Variant {
    fn build(
        self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
        custom: bool,
    ) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        let (vertex, fragment, buffer, topology) = match self.path {
            Path::Plain => (
                "njin_plain_vertex",
                "njin_plain_fragment",
                INSTANCE_LAYOUT,
                TriangleStrip,
            ),
            Path::Full => (
                "njin_full_vertex",
                "njin_full_fragment",
                INSTANCE_LAYOUT,
                TriangleStrip,
            ),
            Path::Mesh => (
                "njin_mesh_vertex",
                "njin_full_fragment",
                MESH_LAYOUT,
                TriangleList,
            ),
        };
        let fragment = match (custom, self.blend.formula()) {
            (false, None) => fragment,
            (false, Some(_)) => "njin_blending_fragment",
            (true, None) => "njin_custom_fragment",
            (true, Some(_)) => "njin_custom_blending_fragment",
        };
        let blend = match self.blend {
            Blend::Multiply => MULTIPLY,
            Blend::Screen => inverting(BlendFactor::One),
            Blend::Exclusion => inverting(BlendFactor::OneMinusDst),
            _ => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(buffer)],
            },
            primitive: wgpu::PrimitiveState {
                topology,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(blend),
                    ..self.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
