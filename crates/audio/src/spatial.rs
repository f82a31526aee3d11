//! How loud a positional voice is, and on which side.

use crate::settings::{Falloff, VoiceSettings, clamp_pan};
use njin_core::{Transform, Vec2, vec2};

/// The listeners, and the falloff of voices that have none of their own.
#[derive(Debug)]
pub(crate) struct Spatial {
    pub listeners: Vec<Transform>,
    pub falloff: Falloff,
}

impl Default for Spatial {
    fn default() -> Self {
        Self {
            listeners: Vec::new(),
            falloff: Falloff::new(200.0, 1200.0),
        }
    }
}

impl Spatial {
    /// The left and right gains that come from a voice's pan and position. Panning only turns the
    /// far side down, so that it never causes clipping.
    pub(crate) fn stereo_gain(&self, settings: &VoiceSettings) -> Vec2 {
        let at = |position| self.gain_and_pan(position, settings.falloff);
        let (gain, pan) = settings.position.map_or((1.0, 0.0), at);
        let pan = settings.pan + pan;
        vec2(1.0 - pan, 1.0 + pan).clamp(Vec2::ZERO, Vec2::ONE) * gain
    }

    /// Of a voice at `position`, for the nearest listener.
    fn gain_and_pan(&self, position: Vec2, falloff: Option<Falloff>) -> (f32, f32) {
        let Falloff { near, far } = falloff.unwrap_or(self.falloff);
        let offset = self
            .listeners
            .iter()
            .map(|it| Vec2::from_angle(-it.rotation).rotate(position - it.position))
            .filter(|offset| offset.is_finite())
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(position);
        let distance = offset.length();
        if !distance.is_finite() || distance > far {
            return (0.0, 0.0);
        }
        let gain = if distance <= near {
            1.0
        } else {
            1.0 - (distance - near) / (far - near)
        };
        (gain, clamp_pan(offset.x / far))
    }
}
