use crate::placed::brightness;
use njin_core::{Color, glam::Vec3, setters};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The light that is everywhere, and the options of a scene's lighting. Put it in `ctx.state`.
/// Without one the world is as bright as it was painted, and lights brighten it further.
///
/// ```
/// # use {njin_core::Color, njin_light::Ambient};
/// let night = Ambient::new(Color::hex(0x303858)).unlit(100..=200);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ambient {
    /// Black is total darkness, and white, the default, changes nothing.
    pub color: Color,
    /// Multiplies the colour.
    pub intensity: f32,
    /// How far light travels into an occluder before it has faded; 32 by default. This is what
    /// lights a wall's face.
    pub wall_depth: f32,
    /// The layers that are drawn as they were painted. The background is on `i16::MIN`.
    pub unlit_layers: Vec<RangeInclusive<i16>>,
}

impl Default for Ambient {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

impl Ambient {
    /// Light of this colour on every layer.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            intensity: 1.0,
            wall_depth: 32.0,
            unlit_layers: Vec::new(),
        }
    }

    setters!(intensity: f32, wall_depth: f32);

    /// Adds to `unlit_layers`.
    #[must_use]
    pub fn unlit(mut self, layers: RangeInclusive<i16>) -> Self {
        self.unlit_layers.push(layers);
        self
    }

    pub(crate) fn light(&self) -> Vec3 {
        brightness(self.color, self.intensity).unwrap_or(Vec3::ONE)
    }

    /// Above zero and finite.
    pub(crate) fn depth(&self) -> f32 {
        match self.wall_depth.is_nan() {
            true => Self::default().wall_depth,
            false => self.wall_depth.clamp(1e-6, 1e12),
        }
    }
}
