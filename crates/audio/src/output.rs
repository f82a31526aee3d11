use crate::{Voice, bus::Buses, spatial::Spatial, voices::Voices};
use std::time::Duration;

pub(crate) const OFFLINE_RATE: u32 = 48_000;

/// Makes the voices audible, on a sound card or in a buffer. It never changes them.
pub(crate) trait Output: Send {
    /// Called once a frame, before the voices advance by `delta`.
    fn update(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, delta: Duration);

    /// Silences `voice`, or every voice for `None`, even one that the game's clock has ended.
    fn stop(&mut self, voice: Option<Voice>);

    /// The samples mixed so far, if this output keeps them.
    fn samples(&mut self) -> Option<&mut Vec<[f32; 2]>> {
        None
    }
}
