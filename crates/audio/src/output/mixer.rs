use super::{
    DECLICK,
    feed::Decoding,
    music::{MusicHandle, MusicPlayback},
};
use crate::{
    Bus, Voice,
    bus::Levels,
    decode::Stream,
    sounds::Source,
    voices::{MAX_VOICES, Playing, Voices},
};
use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Tween,
    backend::Backend,
    sound::{
        PlaybackPosition, PlaybackState, Region,
        static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings},
    },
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
    bus: Bus,
    volume: f32,
    gain: f32,
    handle: Handle,
}

enum Handle {
    Sound(StaticSoundHandle),
    Music(MusicHandle),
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

    pub(super) fn follow(&mut self, voices: &Voices, levels: &Levels) {
        self.channels.retain(|channel| !channel.handle.has_ended());
        for channel in &mut self.channels {
            if let Some(playing) = voices.get(channel.voice) {
                channel.volume = playing.volume;
            }
            let gain = levels.gain(channel.volume, channel.bus);
            if gain != channel.gain {
                channel.gain = gain;
                channel.handle.set_gain(gain);
            }
        }

        let first_new = std::mem::replace(&mut self.next_serial, voices.next_serial());
        for (voice, playing) in voices.iter().filter(|(_, new)| new.serial >= first_new) {
            let Playing { bus, volume, .. } = *playing;
            let gain = levels.gain(volume, bus);
            if let Some(handle) = self.start(playing, gain) {
                self.channels.push(Channel {
                    voice,
                    bus,
                    volume,
                    gain,
                    handle,
                });
            }
        }
    }

    pub(super) fn stop_where(&mut self, stops: impl Fn(Voice) -> bool) {
        for channel in self.channels.extract_if(.., |channel| stops(channel.voice)) {
            channel.handle.stop();
        }
    }

    /// Starts from wherever the voice has got to.
    fn start(&mut self, playing: &Playing, gain: f32) -> Option<Handle> {
        // Only a sound card that has stopped pulling fills the track, and nobody can hear that.
        if self.track.num_sounds() >= MAX_CHANNELS {
            return None;
        }
        let Playing {
            played, looping, ..
        } = *playing;
        match &playing.source {
            Source::Sound(data) => {
                let start = data.length().frame_at(played, looping);
                let settings = StaticSoundSettings::new()
                    .volume(decibels(gain))
                    .start_position(PlaybackPosition::Samples(start as usize))
                    .loop_region(looping.then(|| Region::from(..)));
                let sound = StaticSoundData {
                    sample_rate: data.rate,
                    frames: data.frames.clone(),
                    settings,
                    slice: None,
                };
                self.track.play(sound).ok().map(Handle::Sound)
            }
            Source::Music(data) => {
                let start = data.length.frame_at(played, looping);
                let stream = Stream::new(data.clone(), start, looping);
                let music = MusicPlayback::new(stream, self.decoding, gain)
                    .inspect_err(|error| tracing::warn!("cannot start the music: {error}"))
                    .ok()?;
                self.track.play(music).ok().map(Handle::Music)
            }
        }
    }
}

impl Handle {
    fn set_gain(&mut self, gain: f32) {
        match self {
            Self::Sound(sound) => sound.set_volume(decibels(gain), declick()),
            Self::Music(music) => music.set_gain(gain),
        }
    }

    fn stop(self) {
        match self {
            Self::Sound(mut sound) => sound.stop(declick()),
            Self::Music(music) => drop(music),
        }
    }

    fn has_ended(&self) -> bool {
        match self {
            Self::Sound(sound) => sound.state() == PlaybackState::Stopped,
            Self::Music(music) => music.has_ended(),
        }
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn declick() -> Tween {
    Tween {
        duration: DECLICK,
        ..Default::default()
    }
}
