//! Walks a frame's targets, views and passes, and joins its runs into draw calls.

mod blending;
mod lighting;

use super::{DrawCall, EngineUniform, Output, Pass, Plan, Shading, SortedRuns};
use crate::{
    Blend, Draw, Shader, Texture, View,
    camera::{affine, bounds_under, whole_pixels},
    draw::Post,
    instance::{Instance, Region, blend_flag, flags},
    material::{Geometry, Material, Run, Source},
    store::Store,
};
use bytemuck::Zeroable;
use njin_core::{Color, Rect, UVec2, Vec2, glam::Affine2, vec2};

pub(super) struct Planner<'a> {
    pub(super) plan: &'a mut Plan,
    pub(super) draw: &'a Draw,
    pub(super) store: &'a mut Store,
    pub(super) written: &'a SortedRuns,
    /// Of the pass being planned.
    pub(super) size: UVec2,
    /// The view being planned, if it has a light map.
    pub(super) lit_view: Option<usize>,
}

impl Planner<'_> {
    pub(super) fn frame(&mut self, final_size: UVec2) {
        let (draw, runs) = (self.draw, &self.written.runs);
        let canvas_size = draw.screen.canvas_size();
        self.targets();
        if draw.frame.targets_only {
            return;
        }

        let screen = &draw.screen;
        let direct = draw.frame.posts.is_empty()
            && screen.virtual_size().is_none()
            && canvas_size == screen.unscaled().canvas_size()
            && self.pixels(canvas_size) == final_size;
        let output = if direct {
            Output::Final
        } else {
            Output::Canvas(0)
        };
        self.begin(output, canvas_size, Some(draw.background));
        for (index, view) in draw.views.iter().enumerate() {
            if view.camera.target.is_none() {
                self.world(index);
            }
        }
        let canvas = draw
            .frame
            .posts
            .iter()
            .fold(0, |canvas, post| self.post(post, canvas));
        if !direct {
            self.begin(Output::Canvas(canvas), canvas_size, None);
        }
        if !draw.frame.world_only {
            self.runs(&runs[1], &View::of_screen(&draw.screen));
        }

        if !direct {
            self.show_canvas(canvas, final_size);
        }
        if !runs[2].is_empty() && !draw.frame.world_only {
            self.size = draw.screen.physical_size().max(UVec2::ONE);
            self.runs(&runs[2], &View::of_window(&draw.screen));
        }
        self.make_final_readable(final_size);
    }

    /// Puts the finished canvas in the window, between any bars.
    fn show_canvas(&mut self, canvas: u8, final_size: UVec2) {
        let screen = self.draw.screen;
        let is_virtual = screen.virtual_size().is_some();
        let has_bars = is_virtual || screen.design_size().is_some();
        let bars = Color::BLACK.alpha(f32::from(has_bars));
        self.begin(Output::Final, final_size, Some(bars));
        let mut picture = screen.picture();
        if !is_virtual {
            picture = Rect::at(picture.min(), screen.canvas_size().as_vec2());
        }
        // The output is smaller than the screen when the window is past the GPU's limit.
        let fit = final_size.as_vec2() / screen.unscaled().canvas_size().as_vec2();
        let picture = bounds_under(Affine2::from_scale(fit), picture);
        let instance = Instance::stretched(picture, &self.canvas_region(0), Color::WHITE);
        let material = Material {
            source: Source::Canvas(canvas),
            ..Material::DEFAULT
        };
        let mut view = View::of_pixels(final_size, 1.0);
        view.evens_texels = is_virtual && screen.scales_by_fraction();
        self.quad_in(&view, instance, material);
    }

    fn targets(&mut self) {
        let (draw, runs) = (self.draw, &self.written.runs);
        for (list, runs) in draw.frame.targets.iter().zip(&runs[3..]) {
            // A camera's target starts clear in every rendering; any other keeps its pixels.
            let is_cameras = draw
                .views
                .iter()
                .any(|view| view.camera.target == Some(list.target));
            if draw.frame.targets_drawn && !is_cameras {
                continue;
            }
            let clear = list.clear.or(is_cameras.then_some(Color::TRANSPARENT));
            if let Some(size) = self.begin_target(list.target, clear) {
                self.runs(runs, &View::of_pixels(size, 1.0));
            }
        }
        for (index, view) in draw.views.iter().enumerate() {
            let Some(target) = view.camera.target else {
                continue;
            };
            let begun = self
                .plan
                .passes
                .iter()
                .any(|pass| pass.output == Output::Target(target));
            if self
                .begin_target(target, (!begun).then_some(Color::TRANSPARENT))
                .is_some()
            {
                self.world(index);
            }
        }
    }

    fn world(&mut self, index: usize) {
        let view = &self.draw.views[index];
        self.light_map(index);
        let backgrounds = [self.background_to_light(index), view.camera.background];
        let white = self.store.textures.region(Texture::WHITE).copied();
        for (color, white) in backgrounds.into_iter().flatten().zip(white.iter().cycle()) {
            let background = Instance::stretched(whole_pixels(view.viewport), white, color);
            self.quad(background, Material::DEFAULT);
        }
        self.runs(&self.written.runs[0], view);
        self.lit_view = None;
    }

    /// Returns the canvas that holds the picture afterwards.
    fn post(&mut self, post: &Post, canvas: u8) -> u8 {
        let (source, region) = match post.source.map(|source| self.store.textures.region(source)) {
            None => (Source::Canvas(canvas), self.canvas_region(flags::LINEAR)),
            Some(Some(region)) => (Source::of(region), *region),
            Some(None) => return canvas,
        };
        let clear = Some(Color::TRANSPARENT);
        match post.target {
            None => self.begin(
                Output::Canvas(1 - canvas),
                self.draw.screen.canvas_size(),
                clear,
            ),
            Some(target) if self.begin_target(target, clear).is_some() => {}
            Some(_) => return canvas,
        }
        let whole = Rect::at(Vec2::ZERO, self.size.as_vec2());
        self.blit(source, &region, whole, Some(post.shader));
        if post.target.is_some() {
            canvas
        } else {
            1 - canvas
        }
    }

    /// A canvas past the GPU's limit is squeezed onto fewer pixels.
    fn pixels(&self, size: UVec2) -> UVec2 {
        size.min(UVec2::splat(self.store.textures.max_side))
    }

    fn canvas_region(&self, flags: u8) -> Region {
        let size = self.pixels(self.draw.screen.canvas_size());
        Region {
            texels: [0, 0, size.x as u16, size.y as u16],
            flags,
            ..Region::default()
        }
    }

    fn begin_target(&mut self, target: Texture, clear: Option<Color>) -> Option<UVec2> {
        let size = self.store.textures.target_size(target)?;
        self.begin(Output::Target(target), size, clear);
        Some(size)
    }

    fn begin(&mut self, output: Output, size: UVec2, clear: Option<Color>) {
        self.size = size;
        if clear.is_some()
            || self
                .plan
                .passes
                .last()
                .is_none_or(|last| last.output != output)
        {
            let next = self.plan.calls.len();
            self.plan.passes.push(Pass {
                output,
                clear,
                backdrop: None,
                calls: next..next,
            });
        }
    }

    /// Stretches a region of `source` over `rect`.
    fn blit(&mut self, source: Source, region: &Region, rect: Rect, shader: Option<Shader>) {
        let material = Material {
            source,
            shader,
            ..Material::DEFAULT
        };
        self.quad(Instance::stretched(rect, region, Color::WHITE), material);
    }

    /// One instance, in the pixels of the current pass.
    fn quad(&mut self, instance: Instance, material: Material) {
        self.quad_in(&View::of_pixels(self.size, 1.0), instance, material);
    }

    fn quad_in(&mut self, view: &View, instance: Instance, material: Material) {
        let at = self.written.instances + self.plan.quads.len();
        self.plan.quads.push(instance);
        let run = Run::new(at, 1, i16::MIN, material, instance.needs_full_shader());
        self.runs(&[run], view);
    }

    fn runs(&mut self, runs: &[Run], view: &View) {
        let uniform = self.uniform(view, view.to_pixels, Color::WHITE, 0);
        let own = (self.draw.views.iter()).position(|other| std::ptr::eq(other, view));
        for run in runs
            .iter()
            .filter(|run| view.camera.layers.contains(&run.layer))
            .filter(|run| {
                run.material
                    .view
                    .is_none_or(|only| Some(only.into()) == own)
            })
        {
            let clip = run
                .material
                .clip
                .map_or(view.viewport, |clip| bounds_under(view.to_pixels, clip));
            let Some(scissor) = self.scissor(view.viewport, clip) else {
                continue;
            };
            let Geometry::Batch {
                batch,
                at,
                tint,
                blend,
                emissive,
            } = run.material.geometry
            else {
                self.call(DrawCall {
                    run: run.clone(),
                    uniform,
                    scissor,
                    shading: Shading::Unlit,
                    batch: None,
                });
                continue;
            };
            let placed = view.to_pixels * affine(at);
            let Some(entry) = self.store.batches.get_mut(batch.0) else {
                continue;
            };
            entry.pack(&self.store.textures);
            if !entry
                .bounds
                .is_some_and(|bounds| bounds_under(placed, bounds).overlaps(scissor))
            {
                self.plan.stats.culled += entry.instances.len();
                continue;
            }
            let own_runs = std::mem::take(&mut entry.runs);
            let flags =
                u32::from(blend_flag(blend)) | (u32::from(emissive) * EngineUniform::EMISSIVE);
            let uniform = self.uniform(view, placed, tint, flags);
            for mut own in own_runs.iter().cloned() {
                own.material.shader = own.material.shader.or(run.material.shader);
                own.layer = run.layer;
                if run.material.blend != Blend::Alpha {
                    own.material.blend = run.material.blend;
                }
                self.call(DrawCall {
                    run: own,
                    uniform,
                    scissor,
                    shading: Shading::Unlit,
                    batch: Some(batch),
                });
            }
            if let Some(entry) = self.store.batches.get_mut(batch.0) {
                entry.runs = own_runs;
            }
        }
    }

    /// The whole pixels of the pass that lie in both rectangles.
    fn scissor(&self, viewport: Rect, clip: Rect) -> Option<Rect> {
        let pixels = self.pixels(self.size).as_vec2();
        let squeeze = pixels / self.size.as_vec2();
        let both = viewport.intersection(clip)?;
        let [min, max] = [both.min(), both.max()].map(|corner| (corner * squeeze).round());
        Rect::at(min, max - min).intersection(Rect::at(Vec2::ZERO, pixels))
    }

    fn call(&mut self, mut call: DrawCall) {
        if !self.shade(&mut call) {
            return;
        }
        let Plan { passes, calls, .. } = &mut *self.plan;
        let Some(pass) = passes.last_mut() else {
            return;
        };
        let material = &mut call.run.material;
        let shader = material
            .shader
            .and_then(|shader| self.store.shaders.get(shader.0));
        material.shader = material.shader.filter(|_| shader.is_some());
        let own = match material.source {
            Source::Standalone(texture) if self.store.textures.get(texture).is_none() => return,
            Source::Standalone(texture) => Some(texture),
            _ => None,
        };
        // A target cannot be read while it is drawn on, as when a camera sees its own picture.
        let mut read = own
            .into_iter()
            .chain(shader.into_iter().flat_map(|shader| shader.textures));
        if read.any(|texture| pass.output == Output::Target(texture)) {
            return;
        }
        if let Some(formula) = call.run.material.blend.formula() {
            return self.blending_call(call, formula);
        }
        let last = calls[pass.calls.clone()].last_mut();
        let state = |call: &DrawCall| (call.uniform, call.scissor, call.shading);
        let alike = last.filter(|last| state(last) == state(&call));
        if !alike.is_some_and(|last| last.run.try_merge(&call.run)) {
            calls.push(call);
            pass.calls.end += 1;
        }
    }

    fn uniform(&mut self, view: &View, to_pixels: Affine2, tint: Color, flags: u32) -> usize {
        let to_clip = Affine2::from_scale_angle_translation(
            vec2(2.0, -2.0) / self.size.as_vec2(),
            0.0,
            vec2(-1.0, 1.0),
        );
        let [x, y, origin] = (to_clip * to_pixels).to_cols_array_2d();
        self.plan.uniforms.push(EngineUniform {
            view: [
                [x[0], x[1], 0.0, 0.0],
                [y[0], y[1], 0.0, 0.0],
                [0.0, 0.0, 1.0, 0.0],
                [origin[0], origin[1], 0.0, 1.0],
            ],
            tint: tint.to_array(),
            resolution: self.pixels(self.size).as_vec2().into(),
            // Only a game's shaders read it, and without it most frames' uniforms are the last's.
            time: if self.store.shaders.is_empty() {
                0.0
            } else {
                self.draw.time
            },
            pixel: to_pixels.matrix2.x_axis.length_recip(),
            flags: flags | (u32::from(view.evens_texels) * EngineUniform::EVEN),
            ..EngineUniform::zeroed()
        });
        self.plan.uniforms.len() - 1
    }
}
