//! Plays the voices through kira.

mod feed;
mod gain;
mod playback;
mod resampler;

pub(crate) use feed::Decoding;

use crate::{
    Bus, Voice,
    bus::Buses,
    settings::VoiceSettings,
    spatial::Spatial,
    voices::{MAX_VOICES, Voices},
};
use gain::Factors;
use kira::{
    AudioManager,
    backend::Backend,
    track::{TrackBuilder, TrackHandle},
};
use playback::{Controls, Handle};
use std::collections::BTreeMap;

/// Room for every voice, those still fading after a stop, and those that kira has yet to free.
const MAX_CHANNELS: usize = 3 * MAX_VOICES;

/// Keeps kira playing what `Voices` says is playing.
///
/// Buses are not kira tracks: a track ramps to a new volume even under a sound that starts
/// afterwards, so that sound would leak out of a muted bus.
pub(crate) struct Mixer {
    track: TrackHandle,
    decoding: Decoding,
    channels: BTreeMap<Voice, Channel>,
}

/// A voice as kira plays it. It outlives the voice when the sound card runs behind the game, so a
/// long frame cuts nothing short.
struct Channel {
    bus: Bus,
    settings: VoiceSettings,
    handle: Handle,
}

impl Mixer {
    pub(crate) fn new(manager: &mut AudioManager<impl Backend>, decoding: Decoding) -> Self {
        let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(MAX_CHANNELS));
        Self {
            track: track.expect("a new manager has room for a track"),
            decoding,
            channels: BTreeMap::new(),
        }
    }

    /// Starts the voices that have no channel, and sends every channel its settings.
    pub(crate) fn sync(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial) {
        let controls = |bus: Bus, settings: &VoiceSettings| Controls {
            factors: Factors {
                stereo: spatial.stereo_gain(settings) * buses.player_volume(bus),
                volume: settings.volume,
                envelope: settings.envelope,
                bus: buses.gains[bus as usize],
            },
            pitch: settings.pitch,
            paused: settings.paused,
        };
        for state in voices.iter() {
            let (bus, settings) = (state.bus, state.settings);
            let channel = self.channels.entry(state.voice).or_insert_with(|| Channel {
                bus,
                settings,
                handle: Handle::play(
                    &mut self.track,
                    state,
                    controls(bus, &settings),
                    self.decoding,
                ),
            });
            channel.settings = settings;
        }
        self.channels.retain(|&voice, channel| {
            channel.handle.set(controls(channel.bus, &channel.settings));
            voices.get(voice).is_some() || !channel.handle.has_ended()
        });
    }

    /// Stops `voice`, or every voice for `None`.
    pub(crate) fn stop(&mut self, voice: Option<Voice>) {
        match voice {
            Some(voice) => _ = self.channels.remove(&voice),
            None => self.channels.clear(),
        }
    }
}
