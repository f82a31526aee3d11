//! Hands the clouds to the sprite batcher.

use crate::{ParticleEffect, ParticleLook, Particles};
use njin_app::Context;
use njin_builtin::is_hidden;
use njin_core::{Color, Result, math, vec2};
use njin_render::{Filter, Graphics, Image, Sprite, Texture, TextureOptions};
use std::sync::Arc;

const SIDE: u32 = 32;

/// The textures of the round looks, each made when it is first drawn.
#[derive(Default)]
pub(crate) struct Painter {
    disc: Option<Texture>,
    glow: Option<Texture>,
}

impl Painter {
    pub(crate) fn draw(&mut self, ctx: &mut Context) -> Result {
        let Some(all) = ctx.state.try_get_mut::<Particles>() else {
            return Ok(());
        };
        let graphics = &ctx.assets.graphics;
        // Neighbours often share their effect.
        let mut last: Option<(*const _, Sprite, f32)> = None;
        for (key, cloud) in all.clouds.iter_mut().enumerate() {
            let (Some(effect), count @ 1..) = (&cloud.effect, cloud.len()) else {
                continue;
            };
            if cloud.is_dormant
                || cloud
                    .owner
                    .is_some_and(|owner| is_hidden(&ctx.world, owner))
            {
                continue;
            }
            let (_, sprite, aspect) = match last.filter(|(of, ..)| *of == Arc::as_ptr(effect)) {
                Some(same) => same,
                None => {
                    let (sprite, aspect) = self.sprite(effect, graphics)?;
                    *last.insert((Arc::as_ptr(effect), sprite, aspect))
                }
            };
            cloud.aspect = aspect;
            ctx.draw.reserve_particles(key, &sprite, count);
        }
        let clouds = &all.clouds;
        ctx.draw.particles(|key, part| clouds[key].quads(part));
        Ok(())
    }

    /// An effect's picture, and its height over its width.
    fn sprite(&mut self, effect: &ParticleEffect, graphics: &Graphics) -> Result<(Sprite, f32)> {
        let mut sprite = Sprite::new(Texture::WHITE)
            .layer(effect.layer)
            .blend(effect.blend)
            .emissive(effect.emissive);
        let Some(texture) = effect.texture else {
            sprite.texture = self.texture(effect.look, graphics)?;
            return Ok((sprite, 1.0));
        };
        (sprite.texture, sprite.source) = (texture, effect.source);
        let whole = || graphics.texture_size(texture).map(|size| size.as_vec2());
        let size = effect.source.map(|part| part.size()).or_else(whole);
        Ok((sprite, size.map_or(1.0, |size| size.y / size.x.max(1.0))))
    }

    fn texture(&mut self, look: ParticleLook, graphics: &Graphics) -> Result<Texture> {
        // From the distance to the middle, which is 1 at the edge, to the opacity.
        let (kept, opacity): (_, fn(f32) -> f32) = match look {
            ParticleLook::Square => return Ok(Texture::WHITE),
            ParticleLook::Disc => (&mut self.disc, |out| (1.0 - out) * SIDE as f32 / 2.0),
            ParticleLook::Glow => (&mut self.glow, |out| {
                math::powi((1.0 - out * out).max(0.0), 2)
            }),
        };
        if let Some(texture) = *kept {
            return Ok(texture);
        }
        let image = Image::from_fn(SIDE, SIDE, |x, y| {
            let offset = (vec2(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
            Color::WHITE.alpha(opacity(offset.length()).clamp(0.0, 1.0))
        });
        let options = TextureOptions::new().filter(Filter::Linear);
        Ok(*kept.insert(graphics.add_texture(image, options)?))
    }
}
