//! What is playing, by the game's clock. The output reads this record and never writes to it.

use crate::{
    Bus, Play, Sounds,
    decode::Frame,
    fade::nanos,
    length::Region,
    settings::VoiceSettings,
    sounds::{Asset, Source},
};
use std::time::Duration;

const VOICES_PER_SOUND: usize = 8;
pub(crate) const MAX_VOICES: usize = 128;

/// A handle to a sound or music track that was started. Once that ends, the handle does nothing.
///
/// The default handle is one that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Voice(u64);

#[derive(Clone, Debug)]
pub(crate) struct VoiceState {
    pub voice: Voice,
    pub asset: Asset,
    pub source: Source,
    pub bus: Bus,
    pub settings: VoiceSettings,
    /// `None` if it plays once.
    pub repeat: Option<Region>,
    /// How much of the audio has been played: the time taken, scaled by the pitch.
    pub played: Duration,
}

impl VoiceState {
    pub(crate) fn is_music(&self) -> bool {
        matches!(self.asset, Asset::Music(_))
    }

    /// The frames that it has yet to play by the game's clock. Music is decoded as they are read.
    pub(crate) fn frames<T: From<Frame> + 'static>(&self) -> Box<dyn Iterator<Item = T> + Send> {
        let length = self.source.length();
        let region = self.repeat.map(|region| region.frames(length));
        let indices = length.frames_from(self.played, region.clone());
        match self.source.clone() {
            Source::Sound(data) => Box::new(indices.map(move |at| data.frames[at as usize].into())),
            Source::Music(data) => {
                let mut frame = (data.open)(data.bytes, region);
                Box::new(indices.map(move |at| frame(at).into()))
            }
        }
    }

    /// Returns whether it is still playing.
    fn advance(&mut self, delta: Duration) -> bool {
        if self.settings.paused {
            return true;
        }
        let seconds = delta.as_secs_f64() * f64::from(self.settings.pitch);
        let played = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        self.played = self.played.saturating_add(played);
        self.settings.volume.advance(nanos(delta));
        self.settings.envelope.advance(nanos(delta));
        let has_more = self.repeat.is_some() || self.played < self.source.length().duration();
        has_more && !self.settings.envelope.has_faded_out()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Voices {
    /// Oldest first, and so in the order of their handles.
    playing: Vec<VoiceState>,
    newest: Voice,
}

impl Voices {
    /// `known` is the handle that it had before a rollback.
    pub(crate) fn start(
        &mut self,
        asset: Asset,
        source: Source,
        play: Play,
        known: Option<Voice>,
    ) -> Voice {
        let (bus, looping) = match asset {
            Asset::Sound(_) => (Bus::Sfx, false),
            Asset::Music(_) => (Bus::Music, true),
        };
        let repeat = play.looping.unwrap_or(looping).then_some(play.region);
        let length = source.length();
        if let Some(Region { start, end }) = repeat.filter(|it| it.within(length).is_none()) {
            let duration = length.duration();
            tracing::warn!(
                "the loop region {start}..{end} holds none of the {duration:?} of {asset:?}, \
                 so the whole will repeat"
            );
        }
        self.newest.0 += u64::from(known.is_none());
        let voice = known.unwrap_or(self.newest);
        self.insert(VoiceState {
            voice,
            asset,
            source,
            bus: play.bus.unwrap_or(bus),
            settings: play.settings,
            repeat,
            played: Duration::ZERO,
        });
        voice
    }

    pub(crate) fn insert(&mut self, state: VoiceState) {
        let place = self.playing.partition_point(|it| it.voice < state.voice);
        self.playing.insert(place, state);
    }

    /// Handles are not given out again.
    pub(crate) fn roll_back(&mut self, earlier: &Self) {
        self.playing.clone_from(&earlier.playing);
    }

    /// The voice that must stop before `asset` can start, if a limit has been reached.
    pub(crate) fn voice_to_steal(&self, asset: Asset) -> Option<Voice> {
        let mut same = self.iter().filter(|it| it.asset == asset);
        let oldest = if same.clone().count() >= VOICES_PER_SOUND {
            same.next()
        } else if self.playing.len() >= MAX_VOICES {
            // One-shots go first: they would have ended soon anyway.
            let sounds = self.iter().filter(|it| !it.is_music());
            sounds.min_by_key(|it| it.repeat.is_some())
        } else {
            None
        };
        oldest.map(|it| it.voice)
    }

    pub(crate) fn stop(&mut self, voice: Voice) {
        self.playing.retain(|it| it.voice != voice);
    }

    pub(crate) fn stop_all(&mut self) {
        self.playing.clear();
    }

    pub(crate) fn advance(&mut self, delta: Duration) {
        self.playing.retain_mut(|it| it.advance(delta));
    }

    /// Ends voices whose data was removed and restarts loops whose data was replaced,
    /// calling `silence` for each.
    pub(crate) fn reload(&mut self, sounds: &Sounds, mut silence: impl FnMut(Voice)) {
        self.playing.retain_mut(|state| {
            let Some(source) = sounds.get(state.asset) else {
                silence(state.voice);
                return false;
            };
            if state.repeat.is_some() && !source.is_clone_of(&state.source) {
                silence(state.voice);
                (state.source, state.played) = (source, Duration::ZERO);
            }
            true
        });
    }

    pub(crate) fn get(&self, voice: Voice) -> Option<&VoiceState> {
        self.index_of(voice).map(|index| &self.playing[index])
    }

    pub(crate) fn get_mut(&mut self, voice: Voice) -> Option<&mut VoiceState> {
        self.index_of(voice).map(|index| &mut self.playing[index])
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, VoiceState> {
        self.playing.iter()
    }

    fn index_of(&self, voice: Voice) -> Option<usize> {
        self.playing
            .binary_search_by_key(&voice, |it| it.voice)
            .ok()
    }
}
