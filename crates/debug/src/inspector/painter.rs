//! Paints egui's output as clipped meshes.

use egui::epaint::{ClippedPrimitive, ImageDelta, Primitive};
use egui::{ImageData, TextureFilter, TextureId, TextureWrapMode, TexturesDelta};
use njin_core::{Color, Rect, Result, uvec2, vec2};
use njin_render::{Draw, Filter, Graphics, Image, Space, Texture, TextureOptions, Vertex};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Painter {
    pub(super) primitives: Vec<ClippedPrimitive>,
    textures: BTreeMap<TextureId, Texture>,
    /// Freed a frame late, since this frame's meshes may still use them.
    retired: Vec<TextureId>,
    vertices: Vec<Vertex>,
}

impl Painter {
    pub(super) fn update_textures(&mut self, graphics: &Graphics, mut delta: TexturesDelta) {
        for id in std::mem::replace(&mut self.retired, delta.free.drain().collect()) {
            if let Some(texture) = self.textures.remove(&id) {
                graphics.remove_texture(texture);
            }
        }
        // Sorted, so that handles do not depend on hash order.
        for (id, changes) in delta.set.drain().collect::<BTreeMap<_, _>>() {
            for change in &changes {
                if let Err(error) = self.update(graphics, id, change) {
                    tracing::warn!("the inspector cannot show a picture: {error}");
                }
            }
        }
    }

    fn update(&mut self, graphics: &Graphics, id: TextureId, change: &ImageDelta) -> Result {
        let ImageData::Color(source) = &change.image;
        let [width, height] = source.resolution().map(|side| side as u32);
        let straight = source.pixels().iter();
        let bytes: Vec<u8> = straight.flat_map(|p| p.to_srgba_unmultiplied()).collect();
        let image = Image::from_rgba(width, height, &bytes)?;
        if let (Some(&texture), Some([x, y])) = (self.textures.get(&id), change.pos) {
            return graphics.update_texture(texture, uvec2(x as u32, y as u32), &image);
        }
        let options = TextureOptions::new()
            .repeat(change.options.wrap_mode != TextureWrapMode::ClampToEdge)
            .filter(match change.options.magnification {
                TextureFilter::Nearest => Filter::Nearest,
                TextureFilter::Linear => Filter::Linear,
            });
        if let Some(old) = self.textures.remove(&id) {
            graphics.remove_texture(old);
        }
        self.textures
            .insert(id, graphics.add_texture(image, options)?);
        Ok(())
    }

    pub(super) fn paint(&mut self, draw: &mut Draw) {
        for clipped in self.primitives.drain(..) {
            let Primitive::Mesh(mesh) = clipped.primitive else {
                continue;
            };
            let Some(&texture) = self.textures.get(&mesh.texture_id) else {
                continue;
            };
            self.vertices.clear();
            self.vertices.extend(mesh.vertices.iter().map(|vertex| {
                let [r, g, b, a] = vertex.color.to_srgba_unmultiplied();
                Vertex {
                    position: vec2(vertex.pos.x, vertex.pos.y),
                    uv: vec2(vertex.uv.x, vertex.uv.y),
                    color: Color::rgba8(r, g, b, a),
                }
            }));
            draw.mesh(texture, &self.vertices, &mesh.indices)
                .space(Space::Window)
                .layer(i16::MAX)
                .clip(rect(clipped.clip_rect));
        }
    }
}

pub(super) fn rect(rect: egui::Rect) -> Rect {
    Rect::new(rect.min.x, rect.min.y, rect.width(), rect.height())
}
