use super::{
    feed::{Decoding, Feed},
    gain::Loudness,
    playback::{Controls, Handle, Playback},
};
use crate::{
    Voice,
    bus::Levels,
    decode::Stream,
    hearing::Hearing,
    settings::Settings,
    sounds::Source,
    voices::{MAX_VOICES, Playing, Voices},
};
use kira::{
    AudioManager, AudioManagerSettings, Capacities,
    backend::Backend,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

/// Room for every voice, those dying away, and those that kira has yet to free.
const MAX_CHANNELS: usize = 3 * MAX_VOICES;

/// Keeps kira playing what `Voices` says is playing.
///
/// Each channel is given its whole gain. kira's tracks would ramp a bus to a new volume even under
/// a sound that starts afterwards, which then leaks out of a muted bus.
pub(super) struct Mixer {
    track: TrackHandle,
    decoding: Decoding,
    channels: Vec<Channel>,
    /// Voices from this serial on have not been started here.
    next_serial: u64,
}

/// A voice as kira plays it. It outlives the voice when the sound card runs behind the game, so a
/// long frame cuts nothing short.
struct Channel {
    voice: Voice,
    settings: Settings,
    handle: Handle,
}

impl Mixer {
    pub(super) fn settings<B: Backend>(backend_settings: B::Settings) -> AudioManagerSettings<B> {
        AudioManagerSettings {
            capacities: Capacities {
                sub_track_capacity: 1,
                ..Default::default()
            },
            main_track_builder: MainTrackBuilder::new().sound_capacity(1),
            internal_buffer_size: 128,
            backend_settings,
        }
    }

    /// `manager` must be new, and made with [`Self::settings`].
    pub(super) fn new(manager: &mut AudioManager<impl Backend>, decoding: Decoding) -> Self {
        let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(MAX_CHANNELS));
        Self {
            track: track.expect("a new manager has room for a track"),
            decoding,
            channels: Vec::new(),
            next_serial: 0,
        }
    }

    pub(super) fn follow(&mut self, voices: &Voices, levels: &Levels, hearing: &Hearing) {
        let controls = |settings: &Settings| Controls {
            loudness: Loudness {
                ears: settings.ears(levels, hearing),
                volume: settings.volume,
                presence: settings.presence,
                bus: levels.gains[settings.bus as usize],
            },
            pitch: settings.pitch,
            paused: settings.paused,
        };

        self.channels.retain(|channel| !channel.handle.has_ended());
        for channel in &mut self.channels {
            if let Some(playing) = voices.get(channel.voice) {
                channel.settings = playing.settings;
            }
            channel.handle.set(controls(&channel.settings));
        }

        let first_new = std::mem::replace(&mut self.next_serial, voices.next_serial());
        for (voice, playing) in voices.iter().filter(|(_, new)| new.serial >= first_new) {
            let settings = playing.settings;
            if let Some(handle) = self.start(playing, controls(&settings)) {
                self.channels.push(Channel {
                    voice,
                    settings,
                    handle,
                });
            }
        }
    }

    pub(super) fn stop_where(&mut self, stops: impl Fn(Voice) -> bool) {
        self.channels.retain(|channel| !stops(channel.voice));
    }

    /// Starts from wherever the voice has got to.
    fn start(&mut self, playing: &Playing, controls: Controls) -> Option<Handle> {
        // Only a sound card that has stopped pulling fills the track, and nobody can hear that.
        if self.track.num_sounds() >= MAX_CHANNELS {
            return None;
        }
        let length = playing.source.length();
        let region = playing.repeat.map(|region| region.frames(length));
        let start = length.frame_at(playing.played, region.as_ref());
        let started = Playback::new(length.rate, controls, |status| match &playing.source {
            Source::Sound(data) => Ok(Feed::Decoded {
                frames: data.frames.clone(),
                position: start,
                region,
            }),
            Source::Music(data) => {
                let (stream, status) = (Stream::new(data.clone(), start, region), status.clone());
                Feed::streaming(stream, self.decoding, move || status.is_wanted())
            }
        });
        let (playback, handle) = started
            .inspect_err(|error| tracing::warn!("cannot start the music: {error}"))
            .ok()?;
        self.track.play(playback).ok().map(|()| handle)
    }
}
