//! Gives each view its light map.

use crate::mesh::{Mesh, Scratch, Target};
use crate::scene::{Moment, Scene};
use crate::{Ambient, placed::Placed};
use njin_app::Context;
use njin_core::{Color, Rect, Result, Vec2, glam::Vec3, jobs};
use njin_render::{LightShader, View};

/// About as much work as one of [`jobs`] should be.
const LIGHTS_PER_JOB: usize = 16;

#[derive(Default)]
pub(crate) struct Painter {
    shader: Option<LightShader>,
    meshes: Vec<Mesh>,
    scratch: Vec<Scratch>,
    unlit_layers: Vec<std::ops::RangeInclusive<i16>>,
}

fn lit_areas(views: &[View]) -> impl Iterator<Item = Rect> + Clone {
    let lit = views.iter().filter(|view| view.camera().lit);
    lit.map(View::visible)
}

impl Painter {
    pub(crate) fn draw(&mut self, ctx: &mut Context) -> Result {
        let usual = Ambient::default();
        let ambient = ctx.state.try_get().unwrap_or(&usual);
        self.unlit_layers.clone_from(&ambient.unlit_layers);
        let (ambient, wall_depth) = (ambient.light(), ambient.depth());
        let (scene, draw) = (ctx.state.get_mut::<Scene>(), &mut ctx.draw);
        let areas = lit_areas(draw.views());
        scene.gather((&mut ctx.world, &ctx.assets.graphics), areas, Moment::Drawn);
        if scene.lights.is_empty() && ambient == Vec3::ONE {
            return Ok(());
        }
        let shader = match &mut self.shader {
            Some(shader) => shader,
            none => none.insert(LightShader::new("light.wgsl", include_str!("light.wgsl"))?),
        };
        let count = scene.lights.len().div_ceil(LIGHTS_PER_JOB);
        (self.meshes).resize_with(count.max(self.meshes.len()), Mesh::default);
        for index in 0..draw.views().len() {
            let view = &draw.views()[index];
            if !view.camera().lit {
                continue;
            }
            let target = Target::new(view, wall_depth, &scene.edges);
            let parts = scene.lights.chunks(LIGHTS_PER_JOB).zip(&mut self.meshes);
            let workers = jobs::workers(&mut self.scratch, count);
            jobs::run_with(workers, parts, |scratch, (lights, mesh)| {
                mesh.build(lights, &target, scratch)
            });
            let mut map = draw.light_map(index, Color::rgb(ambient.x, ambient.y, ambient.z));
            for layers in &self.unlit_layers {
                map.leave_unlit(layers.clone());
            }
            (self.meshes[..count].iter()).try_for_each(|mesh| mesh.paint(&mut map, shader))?;
        }
        Ok(())
    }
}

/// For debugging: calls `line` for the reach of each light in view, and for each edge that may cast a
/// shadow there. Call it in `Render` or `PostRender`.
pub fn outlines(ctx: &mut Context, mut line: impl FnMut(Vec2, Vec2, Color)) {
    let (scene, areas) = (ctx.state.get_mut::<Scene>(), lit_areas(ctx.draw.views()));
    scene.gather((&mut ctx.world, &ctx.assets.graphics), areas, Moment::Drawn);
    for &[a, b] in scene.edges.all() {
        line(a, b, Color::rgb8(170, 140, 255));
    }
    for light in &scene.lights {
        let [r, g, b] = (light.color.abs() / light.color.abs().max_element()).into();
        outline(light, |from, to| line(from, to, Color::rgba(r, g, b, 0.6)));
    }
}

/// The rim of its cone, with the cone's sides; or the ray of a directional light that ends at its entity.
fn outline(light: &Placed, mut line: impl FnMut(Vec2, Vec2)) {
    const SIDES: u8 = 32;
    let centre = light.position;
    if light.is_directional {
        return line(centre + light.seen_from(centre), centre);
    }
    let half = njin_core::math::acos(light.cone[0].max(-1.0));
    let rim = |step: u8| {
        let angle = half * (2.0 * f32::from(step) / f32::from(SIDES) - 1.0);
        centre + Vec2::from_angle(angle).rotate(light.axis) * light.radius
    };
    (0..SIDES).for_each(|step| line(rim(step), rim(step + 1)));
    if light.cone[0] > -1.0 {
        line(centre, rim(0));
        line(centre, rim(SIDES));
    }
}
