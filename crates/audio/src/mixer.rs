//! Plays the voices through kira.

mod feed;
mod gain;
mod playback;
mod resampler;

pub(crate) use feed::Decoding;

use crate::{
    Bus, Voice,
    bus::Buses,
    controls::Controls,
    settings::VoiceSettings,
    spatial::Spatial,
    voices::{MAX_VOICES, Voices},
};
use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
    track::{TrackBuilder, TrackHandle},
};
use playback::Handle;
use std::{collections::BTreeMap, convert::Infallible};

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
    /// Also returns the renderer, which produces `rate` frames for each second of the mix.
    pub(crate) fn new(rate: u32, decoding: Decoding) -> (Self, Renderer) {
        let settings = AudioManagerSettings {
            backend_settings: rate,
            ..Default::default()
        };
        let Ok(mut manager) = AudioManager::<ManualBackend>::new(settings);
        let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(MAX_CHANNELS));
        let mixer = Self {
            track: track.expect("a new manager has room for a track"),
            decoding,
            channels: BTreeMap::new(),
        };
        let renderer = manager.backend_mut().0.take();
        (mixer, renderer.expect("kira starts a new backend"))
    }

    /// Starts the voices that have no channel, and sends every channel its settings.
    pub(crate) fn sync(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial) {
        let controls = |bus, settings: &_| Controls::new(bus, settings, buses, spatial);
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

/// Hands the renderer over. kira's mock backend keeps its samples private.
struct ManualBackend(Option<Renderer>);

impl Backend for ManualBackend {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _internal_buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
