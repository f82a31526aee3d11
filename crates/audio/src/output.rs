//! Makes the record in `Voices` audible.

mod capture;
mod device;
mod feed;
mod mixer;
mod music;

pub(crate) use capture::Capture;
pub(crate) use device::Device;

use crate::{Voice, bus::Levels, voices::Voices};
use mixer::Mixer;
use std::{fmt::Display, time::Duration};

/// How long a stop or a change of volume takes; a sudden one would click.
const DECLICK: Duration = Duration::from_millis(10);

pub(crate) enum Output {
    Device(Box<Device>),
    /// A device was wanted, and there is none.
    Silence,
    /// Nothing is mixed unless it is captured.
    Offline(Option<Box<Capture>>),
}

impl Output {
    pub(crate) fn device_or_silence(device: Result<Device, impl Display>) -> Self {
        match device {
            Ok(device) => Self::Device(Box::new(device)),
            Err(error) => {
                tracing::warn!("no audio device, so the game will be silent: {error}");
                Self::Silence
            }
        }
    }

    pub(crate) fn update(&mut self, voices: &Voices, levels: &Levels, delta: Duration) {
        if let Some(mixer) = self.mixer() {
            mixer.follow(voices, levels);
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
            Self::Device(device) => Some(&mut device.mixer),
            Self::Offline(Some(capture)) => Some(&mut capture.mixer),
            Self::Silence | Self::Offline(None) => None,
        }
    }
}
