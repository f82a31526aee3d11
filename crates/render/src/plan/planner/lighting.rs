//! Plans a view's light map, and chooses the calls that it lights. The views share one texture for
//! it, so each makes its own just before it is drawn.

use super::Planner;
use crate::{
    Blend, View,
    camera::whole_pixels,
    material::{Geometry, Material, Run, Source},
    plan::{DrawCall, EngineUniform, Output, Shading},
};
use njin_core::{Color, glam::Affine2};

const FLAT: Color = Color::rgb8(128, 128, 0);

impl Planner<'_> {
    /// Adds the passes that make a view's light map, if it has one, and goes back to the view's output.
    pub(super) fn light_map(&mut self, index: usize) {
        let (view, maps) = (&self.draw.views[index], &self.draw.frame.light_maps);
        let light = maps.views.iter().find(|light| light.view == index);
        let (Some(light), Some(last)) = (light, self.plan.passes.last()) else {
            return;
        };
        // If nothing is drawn on the output yet, its clearing can wait, which saves a pass.
        let output = last.output;
        let unused = self.plan.passes.pop_if(|pass| pass.calls.is_empty());
        let (size, pixels) = (self.size, self.pixels(self.size));
        self.lit_view = Some(index);
        self.plan.light_size = Some(pixels.max(self.plan.light_size.unwrap_or(pixels)));

        let has_lights =
            (maps.groups.iter()).any(|it| it.view == index && !it.triangles.is_empty());
        let has_normals = has_lights && self.store.textures.has_normal_maps;
        if has_normals {
            let culled = self.plan.stats.culled;
            self.begin(Output::Normals(pixels), size, Some(FLAT));
            self.runs(&self.written.runs[0], view);
            self.plan.stats.culled = culled;
        }
        self.begin(Output::LightMap(pixels), size, Some(light.ambient));
        self.light_triangles(index, output, has_normals);
        self.begin(output, size, unused.and_then(|pass| pass.clear));
    }

    fn light_triangles(&mut self, index: usize, output: Output, has_normals: bool) {
        let (viewport, maps) = (self.draw.views[index].viewport, &self.draw.frame.light_maps);
        let Some(scissor) = self.scissor(viewport, viewport) else {
            return;
        };
        let (whole, flags) = (
            View::of_pixels(self.size, 1.0),
            u32::from(has_normals) * EngineUniform::NORMALS,
        );
        let uniform = self.uniform(&whole, Affine2::IDENTITY, Color::WHITE, flags);
        let mut next = maps.first_triangle();
        for (number, group) in (0..).zip(&maps.groups) {
            let count = group.triangles.len();
            next += count;
            let reads_output =
                matches!(group.source, Source::Standalone(it) if output == Output::Target(it));
            if group.view != index || count == 0 || reads_output {
                continue;
            }
            let material = Material {
                source: group.source,
                geometry: Geometry::Light(number),
                ..Material::DEFAULT
            };
            self.call(DrawCall {
                run: Run::new(3 * (next - count), 3 * count, 0, material, false),
                uniform,
                scissor,
                shading: Shading::Unlit,
                batch: None,
            });
        }
    }

    /// The screen is cleared without light, so the first view of each part of it paints that again.
    pub(super) fn background_to_light(&self, index: usize) -> Option<Color> {
        let (views, color) = (&self.draw.views, self.draw.background);
        let (own, pixels) = (&views[index].camera, whole_pixels(views[index].viewport));
        let covers =
            |it: &View| it.camera.target.is_none() && whole_pixels(it.viewport).overlaps(pixels);
        let shows = self.lit_view.is_some()
            && own.target.is_none()
            && own.background.is_none_or(|it| it.a < 1.0)
            && !views[..index].iter().any(covers);
        (shows && color.a >= 1.0 && color != Color::BLACK).then_some(color)
    }

    /// Chooses a call's shading. Returns false if the current pass leaves the call out.
    pub(super) fn shade(&self, call: &mut DrawCall) -> bool {
        let (Some(view), Some(pass)) = (self.lit_view, self.plan.passes.last()) else {
            return true;
        };
        let mut unlit = self.draw.frame.light_maps.unlit.iter();
        let is_lit = call.run.material.blend == Blend::Alpha
            && !unlit.any(|(of, layers)| *of == view && layers.contains(&call.run.layer));
        match pass.output {
            Output::Normals(_) if !is_lit => return false,
            Output::Normals(_) => {
                (call.shading, call.run.material.shader) = (Shading::Normals, None)
            }
            Output::LightMap(_) => {}
            _ if is_lit => call.shading = Shading::Lit,
            _ => {}
        }
        true
    }
}
