//! How loud a positional voice is, and on which side.

use njin_core::{Transform, Vec2};

/// The distances within which a voice is full, and from which it is silent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reach {
    near: f32,
    far: f32,
}

impl Reach {
    pub(crate) fn new(near: f32, far: f32) -> Self {
        let near = near.max(0.0);
        let far = far.max(near);
        Self { near, far }
    }
}

#[derive(Debug)]
pub(crate) struct Hearing {
    pub listeners: Vec<Transform>,
    pub reach: Reach,
}

impl Default for Hearing {
    fn default() -> Self {
        Self {
            listeners: Vec::new(),
            reach: Reach::new(200.0, 1200.0),
        }
    }
}

impl Hearing {
    /// The gain and the pan of a voice at `position`, for the nearest listener.
    pub(crate) fn hear(&self, position: Vec2, reach: Option<Reach>) -> (f32, f32) {
        let Reach { near, far } = reach.unwrap_or(self.reach);
        let offset = self
            .listeners
            .iter()
            .map(|ear| Vec2::from_angle(-ear.rotation).rotate(position - ear.position))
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

pub(crate) fn clamp_pan(pan: f32) -> f32 {
    if pan.is_nan() {
        0.0
    } else {
        pan.clamp(-1.0, 1.0)
    }
}

/// The left and right gains. Only the far ear changes, so that panning never causes clipping.
pub(crate) fn balance(pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|gain| gain.clamp(0.0, 1.0))
}
