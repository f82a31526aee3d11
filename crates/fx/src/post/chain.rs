//! Turns the settings into passes.

use super::PostEffects;
use njin_app::Context;
use njin_core::{Color, Result, UVec2, Vec2, vec2};
use njin_render::{Draw, Filter, Graphics, Shader, Texture, TextureOptions};

const MAX_REACH: f32 = 64.0;
/// Every GPU can make a target of this size.
const MAX_TARGET_SIDE: u32 = 2048;

/// A shader that is compiled when it is first used.
#[derive(Default)]
struct Lazy(Option<Shader>);

macro_rules! shader {
    ($lazy:expr, $graphics:expr, $file:literal) => {
        $lazy.get($graphics, $file, include_str!($file))?
    };
}

impl Lazy {
    fn get(&mut self, graphics: &Graphics, file: &str, source: &str) -> Result<Shader> {
        match self.0 {
            Some(shader) => Ok(shader),
            None => Ok(*self.0.insert(graphics.add_shader(file, source)?)),
        }
    }
}

/// The two directions of a Gaussian blur.
#[derive(Default)]
struct Blur([Lazy; 2]);

impl Blur {
    fn shaders(&mut self, graphics: &Graphics, reach: f32, screen: Vec2) -> Result<[Shader; 2]> {
        let reach = within(reach, MAX_REACH, 0.0) / screen;
        let across = shader!(self.0[0], graphics, "blur.wgsl");
        let down = shader!(self.0[1], graphics, "blur.wgsl");
        graphics.set_uniform(across, "reach", vec2(reach.x, 0.0))?;
        graphics.set_uniform(down, "reach", vec2(0.0, reach.y))?;
        Ok([across, down])
    }
}

/// What the passes keep between frames.
#[derive(Default)]
pub(crate) struct Chain {
    bright: Lazy,
    glow_blur: Blur,
    glow: Lazy,
    blur: Blur,
    grade: Lazy,
    crt: Lazy,
    /// The size of bloom's two render targets, and the targets.
    targets: Option<(UVec2, [Texture; 2])>,
}

impl Chain {
    pub(crate) fn run(&mut self, ctx: &mut Context) -> Result {
        let Some(post) = ctx.state.try_get::<PostEffects>() else {
            return Ok(());
        };
        let (graphics, draw) = (&ctx.assets.graphics, &mut ctx.draw);
        if post.bloom > 0.0 {
            self.bloom(post, graphics, draw)?;
        }
        if post.blur > 0.0 {
            let size = draw.screen().size();
            for pass in self.blur.shaders(graphics, post.blur, size)? {
                draw.post(pass);
            }
        }
        self.grade(post, graphics, draw)?;
        for &shader in &post.shaders {
            draw.post(shader);
        }
        if post.crt > 0.0 {
            let (crt, screen) = (shader!(self.crt, graphics, "crt.wgsl"), draw.screen());
            // A scan line is whole pixels, to avoid moiré.
            let line = match screen.virtual_size() {
                Some(_) => 2.0,
                None => (3.0 * screen.canvas_scale()).round().max(2.0),
            };
            graphics.set_uniform(crt, "amount", post.crt.min(1.0))?;
            graphics.set_uniform(crt, "line", line)?;
            draw.post(crt);
        }
        Ok(())
    }

    fn bloom(&mut self, post: &PostEffects, graphics: &Graphics, draw: &mut Draw) -> Result {
        let screen = draw.screen();
        let size = (screen.canvas_size() / 2).clamp(UVec2::ONE, UVec2::splat(MAX_TARGET_SIDE));
        let [first, second] = self.targets(graphics, size)?;

        let bright = shader!(self.bright, graphics, "bright.wgsl");
        graphics.set_uniform(bright, "threshold", within(post.bloom_threshold, 1.0, 1.0))?;
        draw.post(bright).scratch_target(first);
        let [across, down] = self
            .glow_blur
            .shaders(graphics, post.bloom_radius, screen.size())?;
        draw.post(across).source(first).scratch_target(second);
        draw.post(down).source(second).scratch_target(first);

        let glow = shader!(self.glow, graphics, "glow.wgsl");
        graphics.set_uniform(glow, "strength", post.bloom.min(256.0))?;
        graphics.set_shader_texture(glow, 0, first)?;
        draw.post(glow);
        Ok(())
    }

    fn targets(&mut self, graphics: &Graphics, size: UVec2) -> Result<[Texture; 2]> {
        if let Some((_, old)) = self.targets.take_if(|(made, _)| *made != size) {
            old.into_iter()
                .for_each(|target| graphics.remove_texture(target));
        }
        if let Some((_, targets)) = self.targets {
            return Ok(targets);
        }
        let options = TextureOptions::new().filter(Filter::Linear);
        let make = || graphics.add_target(size.x, size.y, options);
        Ok(self.targets.insert((size, [make()?, make()?])).1)
    }

    /// The colour grade and the vignette, in one pass.
    fn grade(&mut self, post: &PostEffects, graphics: &Graphics, draw: &mut Draw) -> Result {
        let levels = [post.brightness, post.contrast, post.saturation];
        let levels = levels.map(|level| within(level, 256.0, 1.0));
        let vignette = within(post.vignette, 1.0, 0.0);
        if levels == [1.0; 3] && post.tint == Color::WHITE && vignette == 0.0 {
            return Ok(());
        }
        let grade = shader!(self.grade, graphics, "grade.wgsl");
        let cover = post.vignette_color.alpha(post.vignette_color.a * vignette);
        graphics.set_uniform(grade, "levels", levels)?;
        graphics.set_uniform(grade, "tint", post.tint)?;
        graphics.set_uniform(grade, "vignette", cover)?;
        draw.post(grade);
        Ok(())
    }
}

/// From 0 to `max`, with `neutral` in place of NaN.
fn within(value: f32, max: f32, neutral: f32) -> f32 {
    if value.is_nan() {
        neutral
    } else {
        value.clamp(0.0, max)
    }
}
