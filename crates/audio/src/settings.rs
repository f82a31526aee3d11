use crate::fade::Fade;
use njin_core::Vec2;

/// What a game can change on a voice while it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VoiceSettings {
    pub volume: Fade,
    /// The fade in or out. It is separate from the volume so that neither cancels the other.
    /// The voice ends when this has faded out.
    pub envelope: Fade,
    pub pitch: f32,
    pub pan: f32,
    pub position: Option<Vec2>,
    pub falloff: Option<Falloff>,
    pub paused: bool,
}

impl VoiceSettings {
    pub(crate) const DEFAULT: Self = Self {
        volume: Fade::constant(1.0),
        envelope: Fade::constant(1.0),
        pitch: 1.0,
        pan: 0.0,
        position: None,
        falloff: None,
        paused: false,
    };
}

/// A positional voice is at full volume within `near`, and silent from `far`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Falloff {
    pub near: f32,
    pub far: f32,
}

impl Falloff {
    pub(crate) fn new(near: f32, far: f32) -> Self {
        let near = near.max(0.0);
        let far = far.max(near);
        Self { near, far }
    }
}

/// Resampling and decoding cost time in proportion to the pitch, and at 0 a voice would never end.
pub(crate) fn clamp_pitch(pitch: f32) -> f32 {
    (if pitch.is_nan() { 1.0 } else { pitch }).clamp(0.1, 10.0)
}

pub(crate) fn clamp_pan(pan: f32) -> f32 {
    (if pan.is_nan() { 0.0 } else { pan }).clamp(-1.0, 1.0)
}
