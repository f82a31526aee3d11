//! Effects and emitters as files and saves write them.

use crate::{Between, Emitter, LifeCurve, ParticleEffect, ParticleLook, SpawnArea, effect::Preset};
use njin_app::{Asset, Context, Loader};
use njin_core::{Color, Rect, Result, Vec2};
use njin_ecs::Entity;
use njin_render::{Blend, Texture};
use serde::{Deserialize, Serialize};

macro_rules! effect_form {
    ($($key:ident: $type:ty,)*) => {
        /// What differs from a preset. `Picture` is a path, or a handle that is written as one.
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "the options of a particle effect")]
        struct EffectForm<Picture> {
            #[serde(skip_serializing_if = "Option::is_none")]
            preset: Option<Preset>,
            #[serde(skip_serializing_if = "Option::is_none")]
            texture: Option<Picture>,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<Rect>,
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$type>,)*
        }

        impl<Picture> EffectForm<Picture> {
            fn into_effect(
                self,
                load: impl FnOnce(Picture) -> Result<Texture>,
            ) -> Result<ParticleEffect> {
                let base = ParticleEffect::from_preset(self.preset);
                let effect = ParticleEffect {
                    preset: self.preset,
                    texture: self.texture.map(load).transpose()?,
                    source: self.source,
                    $($key: self.$key.unwrap_or(base.$key),)*
                };
                match effect.invalid_option() {
                    Some((key, cause)) => Err(format!("{key}: {cause}").into()),
                    None => Ok(effect),
                }
            }
        }

        impl EffectForm<Texture> {
            fn of(effect: &ParticleEffect) -> Self {
                let base = ParticleEffect::from_preset(effect.preset);
                Self {
                    preset: effect.preset,
                    texture: effect.texture,
                    source: effect.source,
                    $($key: (effect.$key != base.$key).then_some(effect.$key),)*
                }
            }
        }
    };
}

effect_form! {
    count: u32,
    rate: f32,
    lifetime: Between,
    area: SpawnArea,
    direction: Vec2,
    spread: f32,
    speed: Between,
    gravity: Vec2,
    drag: f32,
    rotation: Between,
    spin: Between,
    size: LifeCurve<f32>,
    size_variation: f32,
    color: LifeCurve<Color>,
    tint: Color,
    scale: f32,
    look: ParticleLook,
    blend: Blend,
    emissive: bool,
    layer: i16,
    local: bool,
    real_time: bool,
    limit: u32,
}

impl Asset for ParticleEffect {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let text = String::from_utf8(bytes)?;
        let form: EffectForm<String> = njin_files::parse_toml(loader.path(), &text)?;
        form.into_effect(|path| {
            let texture = loader.assets.texture(path);
            texture.map_err(|error| error.context("texture"))
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EmitterForm {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<EffectForm<Texture>>,
    emitting: bool,
    intensity: f32,
    burst: bool,
}

impl Default for EmitterForm {
    fn default() -> Self {
        Self {
            file: None,
            effect: None,
            emitting: true,
            intensity: 1.0,
            burst: false,
        }
    }
}

impl EmitterForm {
    pub(crate) fn of(emitter: &Emitter, ctx: &Context, _: Entity) -> Result<Self> {
        let path = |file| {
            let path = ctx.assets.files(file).next();
            path.map(njin_files::path_text)
                .ok_or("the emitter's effect file has been unloaded")
        };
        let source = &emitter.source;
        Ok(Self {
            file: source.file.map(path).transpose()?,
            effect: source
                .file
                .is_none()
                .then(|| EffectForm::of(&source.effect)),
            emitting: emitter.emitting,
            intensity: emitter.intensity,
            burst: emitter.bursts > 0,
        })
    }

    pub(crate) fn into_emitter(self, ctx: &mut Context) -> Result<Emitter> {
        let mut emitter = match (self.file, self.effect) {
            (Some(path), None) => Emitter::new(ctx.assets.load::<ParticleEffect>(path)?),
            (None, Some(form)) => Emitter::new(form.into_effect(Ok)?),
            (None, None) => Emitter::new(ParticleEffect::default()),
            (Some(_), Some(_)) => return Err("give either `file` or `effect`, not both".into()),
        };
        emitter.bursts = self.burst.into();
        Ok(emitter.emitting(self.emitting).intensity(self.intensity))
    }
}
