//! Makes the record in `Voices` audible.

mod capture;
mod device;
mod feed;
mod gain;
mod mixer;
mod playback;
mod resampler;
mod speakers;

pub(crate) use capture::Capture;
pub(crate) use device::Device;
pub(crate) use speakers::Speakers;

use crate::{Voice, bus::Levels, hearing::Hearing, voices::Voices};
use mixer::Mixer;
use std::time::Duration;

pub(crate) enum Output {
    Speakers(Speakers),
    /// Nothing is mixed unless it is captured.
    Offline(Option<Box<Capture>>),
}

impl Output {
    pub(crate) fn update(
        &mut self,
        voices: &Voices,
        levels: &Levels,
        hearing: &Hearing,
        delta: Duration,
    ) {
        if let Self::Speakers(speakers) = self {
            speakers.check(delta);
        }
        if let Some(mixer) = self.mixer() {
            mixer.follow(voices, levels, hearing);
        }
        if let Self::Offline(Some(capture)) = self {
            capture.render(delta);
        }
    }

    pub(crate) fn stop(&mut self, voice: Voice) {
        if let Some(mixer) = self.mixer() {
            mixer.stop_where(|other| other == voice);
        }
    }

    pub(crate) fn stop_all(&mut self) {
        if let Some(mixer) = self.mixer() {
            mixer.stop_where(|_| true);
        }
    }

    fn mixer(&mut self) -> Option<&mut Mixer> {
        match self {
            Self::Speakers(speakers) => speakers.mixer(),
            Self::Offline(Some(capture)) => Some(&mut capture.mixer),
            Self::Offline(None) => None,
        }
    }
}
