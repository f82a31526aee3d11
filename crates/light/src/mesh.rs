//! Cuts lights into triangles, each with the few edges that can shade it. All is in a view's pixels,
//! measured from the light.

mod cells;
mod sectors;

use crate::edges::{Edge, Edges};
use crate::placed::Placed;
use njin_core::glam::{Affine2, Mat2};
use njin_core::{Rect, Result, Vec2};
use njin_render::{LightMap, LightShader, LightTriangle, Texture, View};
use std::ops::Range;

/// A GPU rounds corners, so a pixel may fall to a triangle that it is this far outside of.
const MARGIN: f32 = 0.25;

/// What all the lights of one view share.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    to_pixels: Affine2,
    scale: f32,
    pixels: Rect,
    visible: Rect,
    wall_depth: f32,
    edges: &'a Edges,
}

impl<'a> Target<'a> {
    pub(crate) fn new(view: &View, wall_depth: f32, edges: &'a Edges) -> Self {
        Self {
            to_pixels: view.world_to_pixels(),
            scale: view.scale(),
            pixels: view.pixels(),
            visible: view.visible(),
            wall_depth: wall_depth * view.scale(),
            edges,
        }
    }
}

/// The triangles of some lights, and the values that `light.wgsl` reads.
#[derive(Default)]
pub(crate) struct Mesh {
    values: Vec<[f32; 4]>,
    triangles: Vec<LightTriangle>,
    lights: Vec<(Texture, Range<usize>, Range<usize>)>,
}

/// One light, in pixels.
struct Source<'a> {
    /// Where it is in the view. A directional light is at the view's middle.
    centre: Vec2,
    axis: Vec2,
    reach: f32,
    softness: f32,
    wall_depth: f32,
    /// The cosine of half its cone.
    cone: f32,
    /// The view's corners.
    view: [Vec2; 4],
    edges: &'a [Edge],
}

/// The edges of one sector or cell, each with how far it is along the way that the light goes there.
type List = Vec<(f32, u32)>;

/// Memory for one thread.
#[derive(Default)]
pub(crate) struct Scratch {
    edges: Vec<Edge>,
    lists: Vec<List>,
    sectors: sectors::Sectors,
}

impl Mesh {
    pub(crate) fn build(&mut self, lights: &[Placed], target: &Target, scratch: &mut Scratch) {
        self.values.clear();
        self.triangles.clear();
        self.lights.clear();
        for light in lights.iter().filter(|it| it.touches(target.visible)) {
            self.add(light, target, scratch);
        }
    }

    pub(crate) fn paint(&self, map: &mut LightMap, shader: &LightShader) -> Result {
        for (texture, values, triangles) in self.lights.iter().cloned() {
            let (values, triangles) = (&self.values[values], &self.triangles[triangles]);
            if !map.add(shader, texture, values, triangles) {
                return Err("the lights of one frame need more than the limit of 256 MiB".into());
            }
        }
        Ok(())
    }

    fn add(&mut self, light: &Placed, target: &Target, scratch: &mut Scratch) {
        let (turn, scale, pixels) = (target.to_pixels.matrix2, target.scale, target.pixels);
        let origin = match light.is_directional {
            true => target.visible.center(),
            false => light.position,
        };
        let softness = (target.edges).shading(light, target.visible, &mut scratch.edges);
        for end in scratch.edges.as_flattened_mut() {
            *end = turn * (*end - origin);
        }
        let centre = target.to_pixels.transform_point2(origin);
        let (min, max) = (pixels.min() - centre, pixels.max() - centre);
        let source = Source {
            centre,
            axis: turn * light.axis / scale,
            reach: light.reach() * scale,
            softness: softness * scale,
            wall_depth: target.wall_depth,
            cone: light.cone[0],
            view: [min, min.with_x(max.x), max, max.with_x(min.x)],
            edges: &scratch.edges,
        };

        let (first_value, first_triangle) = (self.values.len(), self.triangles.len());
        let ([outer, inner], axis) = (light.cone, source.axis);
        let to_uv = (light.picture).map_or(Mat2::ZERO, |it| it.to_uv * turn.inverse());
        let kind = f32::from(light.is_directional) + 2.0 * f32::from(light.picture.is_some());
        self.values.extend([
            [centre.x, centre.y, light.radius * scale, source.softness],
            light.color.extend(light.falloff).into(),
            [axis.x, axis.y, outer, inner],
            [light.bands, light.height * scale, target.wall_depth, kind],
            to_uv.to_cols_array(),
        ]);
        let mut writer = Writer {
            mesh: self,
            first_value,
            source: &source,
        };
        if light.is_directional {
            cells::cut(&mut writer, &mut scratch.lists);
        } else {
            scratch.sectors.cut(&mut writer, &mut scratch.lists);
        }
        self.lights.push((
            light.picture.map_or(Texture::WHITE, |it| it.texture),
            first_value..self.values.len(),
            first_triangle..self.triangles.len(),
        ));
    }
}

/// Adds the pieces of one light.
struct Writer<'a> {
    mesh: &'a mut Mesh,
    first_value: usize,
    source: &'a Source<'a>,
}

impl Writer<'_> {
    /// `list` is in order, so that the shader can stop at the first edge that is past its pixel.
    fn piece(&mut self, triangles: &[[Vec2; 3]], direction: Vec2, list: &[(f32, u32)]) {
        let (values, source) = (&mut self.mesh.values, self.source);
        let value = (values.len() - self.first_value) as u32;
        values.push([direction.x, direction.y, list.len() as f32, 0.0]);
        values.extend(list.iter().map(|&(_, index)| {
            let [a, b] = source.edges[index as usize];
            [a.x, a.y, b.x, b.y]
        }));
        let placed = |corners: &[Vec2; 3]| LightTriangle {
            corners: corners.map(|corner| corner + source.centre),
            value,
        };
        self.mesh.triangles.extend(triangles.iter().map(placed));
    }
}

fn empty_lists(lists: &mut Vec<List>, count: usize) -> &mut [List] {
    lists.resize_with(count.max(lists.len()), Vec::new);
    lists[..count].iter_mut().for_each(Vec::clear);
    &mut lists[..count]
}

fn sort(list: &mut List) {
    list.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}
