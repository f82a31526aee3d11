//! What particles look like and how they move.

mod presets;

pub(crate) use presets::Preset;

use crate::{Between, LifeCurve};
use njin_app::{Assets, Handle};
use njin_core::{Color, Rect, Rng, Vec2, vec2};
use njin_render::{Blend, Texture};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Where particles start, around the place of their burst or emitter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SpawnArea {
    /// At the place itself.
    Point,
    /// Anywhere within this radius.
    Circle(f32),
    /// At exactly this distance.
    Ring(f32),
    /// Anywhere in a rectangle of this size. With no height it is a line.
    Rect(Vec2),
}

impl SpawnArea {
    pub(crate) fn pick(self, rng: &mut Rng) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Circle(radius) => rng.direction() * radius * rng.f32().sqrt(),
            Self::Ring(radius) => rng.direction() * radius,
            Self::Rect(size) => (vec2(rng.f32(), rng.f32()) - 0.5) * size,
        }
    }

    fn extent(self) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Circle(radius) | Self::Ring(radius) => Vec2::splat(radius),
            Self::Rect(size) => size,
        }
    }
}

/// The picture of a particle that has no texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParticleLook {
    /// A solid square.
    Square,
    /// A solid circle.
    Disc,
    /// A circle that fades from its middle.
    Glow,
}

/// Declares [`ParticleEffect`] with a field, a default and a chained setter for each option.
/// `=> Type` gives the setter another argument than the field's type.
macro_rules! particle_effect {
    (@argument $type:ty) => { $type };
    (@argument $type:ty, $argument:ty) => { $argument };
    ($($(#[$doc:meta])+ $name:ident: $type:ty = $default:expr $(=> $argument:ty)?,)+) => {
        /// What particles look like and how they move. Also an asset, loaded from a TOML file.
        ///
        /// Start from `default()` or a preset such as [`sparks`](Self::sparks), and chain options.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct ParticleEffect {
            /// The preset that it started from, so that a file need only hold what differs.
            pub(crate) preset: Option<Preset>,
            $(pub(crate) $name: $type,)+
        }

        impl Default for ParticleEffect {
            /// Small white squares that fly in every direction for a second.
            fn default() -> Self {
                Self { preset: None, $($name: $default,)+ }
            }
        }

        impl ParticleEffect {$(
            $(#[$doc])+
            #[must_use]
            pub fn $name(mut self, $name: particle_effect!(@argument $type $(, $argument)?)) -> Self {
                self.$name = $name.into();
                self
            }
        )+}
    };
}

particle_effect! {
    /// Particles in a burst; 16 by default.
    count: u32 = 16,
    /// Particles a second from an emitter; 20 by default.
    rate: f32 = 20.0,
    /// Seconds that each lives; 1 by default.
    lifetime: Between = 1.0.into() => impl Into<Between>,
    /// Where they start.
    area: SpawnArea = SpawnArea::Point,
    /// The middle of the fan that they fly in, of any length; up by default.
    direction: Vec2 = Vec2::NEG_Y,
    /// The whole angle of that fan; a full turn by default.
    spread: f32 = TAU,
    /// Pixels a second at birth; 50 by default.
    speed: Between = 50.0.into() => impl Into<Between>,
    /// Pixels a second squared.
    gravity: Vec2 = Vec2::ZERO,
    /// Speed falls to 1/e in `1 / drag` seconds.
    drag: f32 = 0.0,
    /// The angle at birth.
    rotation: Between = 0.0.into() => impl Into<Between>,
    /// Radians a second.
    spin: Between = 0.0.into() => impl Into<Between>,
    /// The width in pixels, over the life; 2 by default. A texture keeps its proportions.
    size: LifeCurve<f32> = 2.0.into() => impl Into<LifeCurve<f32>>,
    /// Each is smaller by a random part, up to this, from 0 to 1.
    size_variation: f32 = 0.0,
    /// The colour, over the life.
    color: LifeCurve<Color> = Color::WHITE.into() => impl Into<LifeCurve<Color>>,
    /// Multiplies every colour.
    tint: Color = Color::WHITE,
    /// Multiplies the area, size, speed and gravity.
    scale: f32 = 1.0,
    /// The picture, unless there is a texture.
    look: ParticleLook = ParticleLook::Square,
    /// A picture in place of the look.
    texture: Option<Texture> = None => Texture,
    /// The part of the texture to show.
    source: Option<Rect> = None => Rect,
    /// How they combine with what is under them.
    blend: Blend = Blend::Alpha,
    /// Whether they keep their colours in the dark. Additive ones always do.
    emissive: bool = false,
    /// 100 by default, so that they are seen above a level.
    layer: i16 = 100,
    /// Whether an emitter carries its particles along, and takes them when it goes.
    local: bool = false,
    /// Whether they run through pause, hit-stop and slow motion.
    real_time: bool = false,
    /// The most that one emitter or burst has alive; 10,000 by default.
    limit: u32 = 10_000,
}

impl ParticleEffect {
    /// The name of the first invalid option, and what is wrong with it.
    pub(crate) fn invalid_option(&self) -> Option<(&'static str, &'static str)> {
        let ends = |range: Between| [range.min, range.max];
        let colors = self.color.keys().iter().flat_map(|color| color.to_array());
        let source = self.source.unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0));
        let ranges = [
            ("lifetime", self.lifetime),
            ("speed", self.speed),
            ("rotation", self.rotation),
            ("spin", self.spin),
        ];
        let ranged = ranges.into_iter().find_map(|(key, range)| {
            let backwards = (key, "the first number must not be above the second");
            finite(key, ends(range)).or((range.min > range.max).then_some(backwards))
        });
        ranged
            .or(unsigned("lifetime", ends(self.lifetime)))
            .or(unsigned("rate", [self.rate]))
            .or(unsigned("area", self.area.extent().to_array()))
            .or(finite("direction", self.direction.to_array()))
            .or(unsigned("spread", [self.spread]))
            .or(finite("gravity", self.gravity.to_array()))
            .or(unsigned("drag", [self.drag]))
            .or(unsigned("size", self.size.keys().iter().copied()))
            .or(finite("color", colors))
            .or(finite("tint", self.tint.to_array()))
            .or(unsigned("scale", [self.scale]))
            .or(finite("source", source.min().to_array()))
            .or(unsigned("source", source.size().to_array()))
            .or((!(0.0..=1.0).contains(&self.size_variation))
                .then_some(("size_variation", "must be from 0 to 1")))
    }
}

fn finite(key: &str, numbers: impl IntoIterator<Item = f32>) -> Option<(&str, &'static str)> {
    (!numbers.into_iter().all(f32::is_finite)).then_some((key, "must be finite"))
}

fn unsigned(key: &str, numbers: impl IntoIterator<Item = f32>) -> Option<(&str, &'static str)> {
    let usable = |number| (0.0..=f32::MAX).contains(&number);
    (!numbers.into_iter().all(usable)).then_some((key, "must be finite and not negative"))
}

/// An effect, or the handle of an effect file. Both convert into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleSource {
    /// Unused if there is a file.
    pub(crate) effect: ParticleEffect,
    pub(crate) file: Option<Handle<ParticleEffect>>,
}

impl ParticleSource {
    /// `None` once its file has been unloaded.
    pub(crate) fn current<'a>(&'a self, assets: &'a Assets) -> Option<&'a ParticleEffect> {
        self.file
            .map_or(Some(&self.effect), |file| assets.try_get(file))
    }

    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }
}

impl From<ParticleEffect> for ParticleSource {
    fn from(effect: ParticleEffect) -> Self {
        Self { effect, file: None }
    }
}

impl From<Handle<ParticleEffect>> for ParticleSource {
    fn from(file: Handle<ParticleEffect>) -> Self {
        Self {
            effect: ParticleEffect::default(),
            file: Some(file),
        }
    }
}
