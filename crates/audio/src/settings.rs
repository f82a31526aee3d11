use crate::{
    Bus, Play,
    bus::Levels,
    fade::{Curve, Fade},
    hearing::{Hearing, Reach, balance},
};
use njin_core::Vec2;
use std::time::Duration;

/// Everything that a game can set on a voice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub bus: Bus,
    pub volume: Fade,
    /// Fades in and out, apart from the volume so that neither cancels the other.
    /// The voice ends when this reaches 0.
    pub presence: Fade,
    pub pitch: f32,
    pub pan: f32,
    pub position: Option<Vec2>,
    pub reach: Option<Reach>,
    pub paused: bool,
}

impl Settings {
    pub(crate) fn new(play: &Play, default_bus: Bus) -> Self {
        let mut presence = Fade::resting_at(0.0);
        presence.aim(1.0, play.fade_in, play.fade_curve);
        Self {
            bus: play.bus.unwrap_or(default_bus),
            volume: Fade::resting_at(play.volume),
            presence,
            pitch: play.pitch,
            pan: play.pan,
            position: play.position,
            reach: play.reach,
            paused: false,
        }
    }

    /// Never puts off an end, so it may be called every frame.
    pub(crate) fn fade_out(&mut self, length: Duration) {
        if self.presence.target() > 0.0 || length < self.presence.left() {
            self.presence.aim(0.0, length, Curve::Linear);
        }
    }

    pub(crate) fn has_faded_out(&self) -> bool {
        self.presence.target() == 0.0 && self.presence.left().is_zero()
    }

    /// The left and right gains, but for the volume, the presence and the bus's gain.
    pub(crate) fn ears(&self, levels: &Levels, hearing: &Hearing) -> [f32; 2] {
        let hear = |position| hearing.hear(position, self.reach);
        let (gain, side) = self.position.map_or((1.0, 0.0), hear);
        let gain = levels.gain(gain, self.bus);
        balance(self.pan + side).map(|ear| ear * gain)
    }
}
