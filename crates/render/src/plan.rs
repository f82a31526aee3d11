//! Lays a frame out as passes and draw calls. Nothing here touches the GPU.

mod planner;

use crate::{
    Batch, Draw, FrameStats, Texture,
    instance::Instance,
    material::{Geometry, Run},
    store::Store,
};
use bytemuck::{Pod, Zeroable};
use njin_core::{Color, Rect, UVec2};
use planner::Planner;
use std::ops::Range;

/// `NjinEngine` in the shaders, padded to the alignment that every device accepts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EngineUniform {
    view: [[f32; 4]; 4],
    tint: [f32; 4],
    resolution: [f32; 2],
    time: f32,
    pixel: f32,
    flags: u32,
    formula: u32,
    padding: [[u32; 19]; 2],
}

impl EngineUniform {
    /// The shaders have these with the prefix `njin_`.
    const EVEN: u32 = 256;
    const EMISSIVE: u32 = 512;
    const NORMALS: u32 = 1024;

    pub(crate) fn evens_texels(&self) -> bool {
        self.flags & Self::EVEN != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Final,
    Frame,
    Canvas(u8),
    Target(Texture),
    /// So many pixels of the light map, from its corner.
    LightMap(UVec2),
    /// The same of the normals that the light map is made with.
    Normals(UVec2),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shading {
    Unlit,
    /// Multiplied by the light map.
    Lit,
    /// Draws the way that each pixel faces, in place of its colour.
    Normals,
}

pub(crate) struct Pass {
    pub(crate) output: Output,
    pub(crate) clear: Option<Color>,
    /// The pixels of the output to copy first, for its calls to blend with.
    pub(crate) backdrop: Option<Rect>,
    pub(crate) calls: Range<usize>,
}

pub(crate) struct DrawCall {
    pub(crate) run: Run,
    pub(crate) uniform: usize,
    pub(crate) scissor: Rect,
    pub(crate) shading: Shading,
    /// The batch that holds the run's instances, if the frame's buffer does not.
    pub(crate) batch: Option<Batch>,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) passes: Vec<Pass>,
    pub(crate) calls: Vec<DrawCall>,
    pub(crate) uniforms: Vec<EngineUniform>,
    /// Backgrounds and full-screen quads, which follow the lists in the instance buffer.
    pub(crate) quads: Vec<Instance>,
    /// Enough pixels for the light map of any view, if one has a light map.
    pub(crate) light_size: Option<UVec2>,
    pub(crate) stats: FrameStats,
}

/// The runs of a frame's lists, as written to the instance buffer.
#[derive(Default)]
pub(crate) struct SortedRuns {
    /// The world's, the screen's, the window's, then each target's.
    pub(crate) runs: Vec<Vec<Run>>,
    pub(crate) instances: usize,
}

impl Plan {
    pub(crate) fn most_quads(draw: &Draw) -> usize {
        2 * draw.views.len() + draw.frame.posts.len() + 2
    }

    /// `size` is that of the final output, in pixels.
    pub(crate) fn build(
        &mut self,
        draw: &Draw,
        store: &mut Store,
        written: &SortedRuns,
        size: UVec2,
    ) {
        self.passes.clear();
        self.calls.clear();
        self.uniforms.clear();
        self.quads.clear();
        self.light_size = None;
        let culled = draw.frame.world.culled() + draw.frame.culled_calls;
        self.stats = FrameStats {
            culled,
            ..FrameStats::default()
        };
        Planner {
            plan: self,
            draw,
            store,
            written,
            size,
            lit_view: None,
        }
        .frame(size);
        for DrawCall { run, .. } in &self.calls {
            let (instances, mesh_triangles) = match run.material.geometry {
                Geometry::Mesh {
                    first_index,
                    end_index,
                } => (0, (end_index - first_index) as usize / 3),
                Geometry::Light(_) => (0, run.instances.len() / 3),
                _ => (run.instances.len(), 0),
            };
            self.stats.batches += 1;
            self.stats.instances += instances;
            self.stats.triangles += 2 * instances + mesh_triangles;
            self.stats.vertices += 4 * instances + 3 * mesh_triangles;
        }
    }
}
