//! Ready effects, sized for 16-pixel tiles.

use crate::{ParticleEffect, ParticleLook, SpawnArea};
use njin_core::{Color, vec2};
use njin_render::Blend;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Preset {
    Sparks,
    Dust,
    Smoke,
    Fire,
    Explosion,
}

const HOT: Color = Color::hex(0xfff6d0);
const FLAME: Color = Color::hex(0xffb030);
const EMBER: Color = Color::hex(0xe04010);
const SOOT: Color = Color::hex(0x55505a);

impl ParticleEffect {
    pub(crate) fn from_preset(preset: Option<Preset>) -> Self {
        match preset {
            None => Self::default(),
            Some(Preset::Sparks) => Self::sparks(),
            Some(Preset::Dust) => Self::dust(),
            Some(Preset::Smoke) => Self::smoke(),
            Some(Preset::Fire) => Self::fire(),
            Some(Preset::Explosion) => Self::explosion(),
        }
    }

    fn named(preset: Preset) -> Self {
        Self {
            preset: Some(preset),
            ..Self::default()
        }
    }

    /// Quick bright specks that fall as they cool.
    ///
    /// ```
    /// # use {njin_core::Color, njin_fx::ParticleEffect};
    /// let blood = ParticleEffect::sparks().color(Color::RED).count(8).speed(30.0..90.0);
    /// assert_ne!(blood, ParticleEffect::sparks());
    /// ```
    pub fn sparks() -> Self {
        Self::named(Preset::Sparks)
            .count(14)
            .rate(60.0)
            .lifetime(0.2..0.5)
            .speed(50.0..170.0)
            .gravity(vec2(0.0, 240.0))
            .drag(3.0)
            .size([2.5, 2.0, 1.0])
            .color([HOT, FLAME, EMBER])
            .blend(Blend::Additive)
    }

    /// A low pale puff, for steps and landings.
    pub fn dust() -> Self {
        let sand = Color::hex(0xe0d4bc);
        Self::named(Preset::Dust)
            .count(8)
            .lifetime(0.25..0.5)
            .area(SpawnArea::Rect(vec2(8.0, 1.0)))
            .spread(3.0)
            .speed(15.0..45.0)
            .drag(4.0)
            .size([4.0, 5.0, 1.0])
            .size_variation(0.4)
            .color([sand.alpha(0.9), sand.alpha(0.3)])
            .look(ParticleLook::Disc)
    }

    /// Grey clouds that rise, grow and thin out.
    pub fn smoke() -> Self {
        let grey = Color::hex(0x9896a0);
        Self::named(Preset::Smoke)
            .count(10)
            .rate(16.0)
            .lifetime(1.2..2.0)
            .area(SpawnArea::Circle(3.0))
            .spread(0.8)
            .speed(14.0..28.0)
            .gravity(vec2(3.0, -6.0))
            .size([5.0, 12.0, 18.0])
            .size_variation(0.4)
            .color([grey.alpha(0.6), grey.alpha(0.3), grey.alpha(0.0)])
            .look(ParticleLook::Disc)
    }

    /// The flame of a torch.
    pub fn fire() -> Self {
        Self::named(Preset::Fire)
            .rate(60.0)
            .lifetime(0.35..0.7)
            .area(SpawnArea::Circle(3.5))
            .spread(0.6)
            .speed(10.0..28.0)
            .gravity(vec2(0.0, -50.0))
            .size([10.0, 11.0, 3.0])
            .size_variation(0.3)
            .color([FLAME.alpha(0.7), EMBER.alpha(0.8), EMBER.alpha(0.1)])
            .look(ParticleLook::Glow)
            .blend(Blend::Additive)
    }

    /// A ball of fire, three tiles wide, that turns to smoke.
    pub fn explosion() -> Self {
        Self::named(Preset::Explosion)
            .count(36)
            .lifetime(0.35..0.8)
            .area(SpawnArea::Circle(4.0))
            .speed(15.0..150.0)
            .gravity(vec2(0.0, -40.0))
            .drag(6.0)
            .size([9.0, 14.0, 10.0, 2.0])
            .size_variation(0.6)
            .color([HOT, FLAME, EMBER, SOOT, SOOT.alpha(0.4)])
            .look(ParticleLook::Disc)
    }
}
