//! What the game's thread tells a mixer about a voice.

use crate::{Bus, bus::Buses, fade::Fade, settings::VoiceSettings, spatial::Spatial};
use njin_core::Vec2;

/// How long a stop, a pause or a change of gain takes, as a sudden one would click.
pub(crate) const RAMP_SECONDS: f64 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub factors: Factors,
    pub pitch: f32,
    pub paused: bool,
}

/// The gain of a voice is the product of these.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    /// For the left and the right: the pan, the distance and the player's volumes.
    pub stereo: Vec2,
    pub volume: Fade,
    pub envelope: Fade,
    pub bus: Fade,
}

impl Controls {
    pub(crate) fn new(
        bus: Bus,
        settings: &VoiceSettings,
        buses: &Buses,
        spatial: &Spatial,
    ) -> Self {
        Self {
            factors: Factors {
                stereo: spatial.stereo_gain(settings) * buses.player_volume(bus),
                volume: settings.volume,
                envelope: settings.envelope,
                bus: buses.gains[bus as usize],
            },
            pitch: settings.pitch,
            paused: settings.paused,
        }
    }
}
