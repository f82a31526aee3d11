//! Records a plan's passes and draw calls.

use super::{Gpu, extent, textures::bind};
use crate::{
    draw::light_map::LightMaps,
    material::{Geometry, Source},
    plan::{DrawCall, EngineUniform, Output, Shading},
    store::Store,
};
use njin_core::{Color, Rect};

const UNIFORM_BYTES: usize = size_of::<EngineUniform>();

impl Gpu {
    pub(super) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        store: &Store,
        light_maps: &LightMaps,
        target: &wgpu::Texture,
    ) {
        let uniforms = self.bind_uniforms();
        let plan = std::mem::take(&mut self.plan);
        for planned in &plan.passes {
            let own = |source| self.textures.get(source).map(|own| &own.texture);
            let texture = match planned.output {
                Output::Final => Some(target),
                Output::Frame => own(Source::Frame),
                Output::Canvas(canvas) => own(Source::Canvas(canvas)),
                Output::Target(target) => own(Source::Standalone(target)),
                Output::LightMap(_) => own(Source::LightMap),
                Output::Normals(_) => own(Source::ViewNormals),
            };
            let Some(texture) = texture else { continue };
            let size = texture.size();
            let backdrop = planned.backdrop.zip(self.textures.get(Source::Backdrop));
            if let Some((area, backdrop)) = backdrop {
                copy(encoder, texture, &backdrop.texture, area);
            }
            let (format, dimension) = (texture.format(), Some(wgpu::TextureViewDimension::D2));
            let view = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                ..Default::default()
            });
            let load = planned.clear.map_or(wgpu::LoadOp::Load, |color| {
                let [r, g, b, _] = color.to_array().map(f64::from);
                wgpu::LoadOp::Clear(match planned.output {
                    Output::LightMap(_) => wgpu::Color { r, g, b, a: 0.0 },
                    _ => premultiplied(color),
                })
            });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load,
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            });
            if let Output::LightMap(used) | Output::Normals(used) = planned.output {
                pass.set_viewport(0.0, 0.0, used.x as f32, used.y as f32, 0.0, 1.0);
            }
            for call in &plan.calls[planned.calls.clone()] {
                pass.set_bind_group(0, &uniforms, &[(call.uniform * UNIFORM_BYTES) as u32]);
                if !self.bind_textures(&mut pass, call) {
                    continue;
                }
                let (corner, size) = (
                    call.scissor.min().as_uvec2(),
                    call.scissor.size().as_uvec2(),
                );
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                if let (Geometry::Light(group), Some(own)) =
                    (call.run.material.geometry, &mut self.light_maps)
                {
                    own.bind(&mut pass, &light_maps.groups[group as usize].program);
                    pass.draw(call.run.instances.clone(), 0..1);
                } else {
                    let even = plan.uniforms[call.uniform].evens_texels();
                    self.draw(&mut pass, call, even, store, format);
                }
            }
            // On WebGL2, wgpu leaves the last scissor on while it copies the picture to the canvas.
            pass.set_scissor_rect(0, 0, size.width, size.height);
        }
        self.plan = plan;
    }

    /// Returns false if the call's texture is gone.
    fn bind_textures(&self, pass: &mut wgpu::RenderPass, call: &DrawCall) -> bool {
        let material = &call.run.material;
        let Some(texture) = self.textures.get(material.source) else {
            return false;
        };
        pass.set_bind_group(1, &texture.group, &[]);
        let second = match (material.geometry, call.shading) {
            (Geometry::Light(_), _) => Source::ViewNormals,
            (_, Shading::Lit) => Source::LightMap,
            (_, Shading::Normals) => material.source.normal_maps(),
            _ if material.blend.formula().is_some() => Source::Backdrop,
            _ => return true,
        };
        let second = (self.textures.get(second)).or(self.textures.get(Source::Blank));
        pass.set_bind_group(3, second.map(|it| &it.group), &[]);
        true
    }

    fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass,
        call: &DrawCall,
        even: bool,
        store: &Store,
        format: wgpu::TextureFormat,
    ) {
        let DrawCall { run, batch, .. } = call;
        let shader = run.material.shader;
        let program = shader
            .and_then(|shader| store.shaders.get(shader.0))
            .map(|entry| &entry.program);
        pass.set_pipeline(self.pipelines.get(call, even, program, format));
        if let Some(group) = shader.and_then(|shader| self.shaders.group(shader)) {
            pass.set_bind_group(2, group, &[]);
        }
        if let Geometry::Mesh {
            first_index,
            end_index,
        } = run.material.geometry
        {
            pass.set_vertex_buffer(0, self.vertices.buffer.slice(..));
            pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(first_index..end_index, 0, 0..1);
        } else {
            let buffer = batch.map_or(&self.instances.buffer, |batch| &self.batches[&batch]);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, run.instances.clone());
        }
    }

    fn bind_uniforms(&mut self) -> wgpu::BindGroup {
        let buffer = &self.uniforms.buffer;
        self.uniform_group.take_if(|(bound, _)| bound != buffer);
        let (_, group) = self.uniform_group.get_or_insert_with(|| {
            let size = wgpu::BufferSize::new(UNIFORM_BYTES as u64);
            let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size,
            });
            (
                buffer.clone(),
                bind(
                    &self.connection.device,
                    &self.pipelines.engine_layout,
                    [resource],
                ),
            )
        });
        group.clone()
    }
}

/// Copies an area of whole pixels to the same place in another texture.
fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture, area: Rect) {
    let (x, y) = area.min().as_uvec2().into();
    let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x, y, z: 0 },
        ..texture.as_image_copy()
    });
    encoder.copy_texture_to_texture(from, to, extent(area.size().as_uvec2(), 1));
}

fn premultiplied(color: Color) -> wgpu::Color {
    let [r, g, b, a] = color.to_rgba8().map(|channel| f64::from(channel) / 255.0);
    wgpu::Color {
        r: r * a,
        g: g * a,
        b: b * a,
        a,
    }
}
