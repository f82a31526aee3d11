//! Pipelines, each built when it is first drawn with.

use crate::{
    Blend,
    instance::{Instance, MeshVertex},
    material::Geometry,
    plan::{DrawCall, EngineUniform, Shading},
    program::Program,
    store::shaders::EXTRA_TEXTURES,
    wgsl::STANDARD_SOURCE,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ShaderKind {
    Plain,
    /// `Plain`, with texels of equal size at any scale.
    Even,
    Full,
    Mesh,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    kind: ShaderKind,
    blend: Blend,
    shading: Shading,
    format: wgpu::TextureFormat,
}

/// A shader module and the pipelines made from it.
struct PipelineSet {
    module: wgpu::ShaderModule,
    /// Without and with a second texture: what is under a drawing, the light map, or normal maps.
    layouts: [wgpu::PipelineLayout; 2],
    variants: FxHashMap<Variant, wgpu::RenderPipeline>,
}

pub(super) struct Pipelines {
    pub(super) engine_layout: wgpu::BindGroupLayout,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    pub(super) custom_layout: wgpu::BindGroupLayout,
    standard: PipelineSet,
    custom: Vec<(Arc<Program>, PipelineSet)>,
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
            standard: PipelineSet::new(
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

    /// Builds the most common pipeline, so that the device reports an error if it cannot.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn try_out(device: &wgpu::Device) {
        let variant = Variant {
            kind: ShaderKind::Plain,
            blend: Blend::default(),
            shading: Shading::Unlit,
            format: wgpu::TextureFormat::Rgba8Unorm,
        };
        let standard = Self::new(device).standard;
        variant.build(device, &standard.module, &standard.layouts[0], false);
    }

    /// Drops the pipelines of programs that no shader has any more.
    pub(super) fn drop_unused(&mut self) {
        self.custom
            .retain(|(program, _)| Arc::strong_count(program) > 1);
    }

    pub(super) fn get(
        &mut self,
        &DrawCall {
            ref run, shading, ..
        }: &DrawCall,
        even: bool,
        program: Option<&Arc<Program>>,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let blend = run.material.blend;
        let reads_backdrop = blend.formula().is_some();
        let kind = match run.material.geometry {
            Geometry::Mesh { .. } => ShaderKind::Mesh,
            _ if run.full || program.is_some() || reads_backdrop => ShaderKind::Full,
            _ if shading == Shading::Normals => ShaderKind::Full,
            _ if even => ShaderKind::Even,
            _ => ShaderKind::Plain,
        };
        let set = match program {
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
                    let set = PipelineSet::new(&self.device, &program.source, groups);
                    &mut self.custom.push_mut((program.clone(), set)).1
                }
            },
        };
        let variant = Variant {
            kind,
            blend,
            shading,
            format,
        };
        let PipelineSet {
            module,
            layouts,
            variants,
        } = set;
        let layout = &layouts[usize::from(reads_backdrop || shading != Shading::Unlit)];
        variants
            .entry(variant)
            .or_insert_with(|| variant.build(&self.device, module, layout, program.is_some()))
    }
}

impl PipelineSet {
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

// The attributes follow the order of the structs' fields.
const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: Instance::BYTES as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint32x2, 2 => Float32, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Uint32,
    ],
};

const MESH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<MeshVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x2, 2 => Unorm8x4, 3 => Uint32],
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
        let is_lit = self.shading == Shading::Lit;
        let (vertex, buffer, topology) = match self.kind {
            ShaderKind::Plain | ShaderKind::Even if is_lit => {
                ("njin_lit_plain_vertex", INSTANCE_LAYOUT, TriangleStrip)
            }
            ShaderKind::Plain | ShaderKind::Even => {
                ("njin_plain_vertex", INSTANCE_LAYOUT, TriangleStrip)
            }
            ShaderKind::Full => ("njin_full_vertex", INSTANCE_LAYOUT, TriangleStrip),
            ShaderKind::Mesh => ("njin_mesh_vertex", MESH_LAYOUT, TriangleList),
        };
        let fragment = match (self.kind, custom, is_lit) {
            _ if self.shading == Shading::Normals => "njin_normals_fragment",
            (_, false, _) if self.blend.formula().is_some() => "njin_blending_fragment",
            (_, true, _) if self.blend.formula().is_some() => "njin_custom_blending_fragment",
            (_, true, false) => "njin_custom_fragment",
            (_, true, true) => "njin_lit_custom_fragment",
            (ShaderKind::Plain, _, false) => "njin_plain_fragment",
            (ShaderKind::Plain, _, true) => "njin_lit_plain_fragment",
            (ShaderKind::Even, _, false) => "njin_even_fragment",
            (ShaderKind::Even, _, true) => "njin_lit_even_fragment",
            (_, _, false) => "njin_full_fragment",
            (_, _, true) => "njin_lit_full_fragment",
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
