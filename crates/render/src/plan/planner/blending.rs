//! Plans the blend modes that read what is under them. No pass can read its own output, so theirs
//! starts with a copy of it.

use super::Planner;
use crate::{
    instance::Region,
    material::{Geometry, Source},
    plan::{DrawCall, EngineUniform, Output, Pass},
};
use njin_core::{Color, Rect, UVec2, Vec2};

impl Planner<'_> {
    /// Neighbouring calls of one layer and mode share a copy, and so blend as one picture. The
    /// sprite of an entity has its own.
    pub(super) fn blending_call(&mut self, mut call: DrawCall, formula: u32) {
        let plan = &mut *self.plan;
        let Some(pass) = plan.passes.last_mut() else {
            return;
        };
        let kind = |call: &DrawCall| (call.run.layer, call.run.material.blend, call.scissor);
        let shares = call.run.material.geometry != Geometry::Single;
        if shares && plan.calls[pass.calls.clone()].last().map(kind) == Some(kind(&call)) {
            pass.calls.end += 1;
        } else {
            let own = Pass {
                output: pass.output,
                clear: None,
                backdrop: Some(call.scissor),
                calls: pass.calls.end..pass.calls.end + 1,
            };
            plan.passes.push(own);
        }
        plan.uniforms.push(EngineUniform {
            formula,
            ..plan.uniforms[call.uniform]
        });
        call.uniform = plan.uniforms.len() - 1;
        plan.calls.push(call);
    }

    /// If the final output has to be copied, draws the frame on a texture and then shows that.
    pub(super) fn make_final_readable(&mut self, size: UVec2) {
        let (passes, is_final) = (&mut self.plan.passes, |pass: &Pass| {
            pass.output == Output::Final
        });
        if !passes
            .iter()
            .any(|pass| is_final(pass) && pass.backdrop.is_some())
        {
            return;
        }
        for pass in passes.iter_mut().filter(|pass| is_final(pass)) {
            pass.output = Output::Frame;
        }
        self.begin(Output::Final, size, Some(Color::TRANSPARENT));
        let region = Region {
            texels: [0, 0, size.x as u16, size.y as u16],
            ..Region::default()
        };
        let whole = Rect::at(Vec2::ZERO, size.as_vec2());
        self.blit(Source::Frame, &region, whole, None);
    }
}
