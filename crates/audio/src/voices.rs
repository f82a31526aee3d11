//! What is playing, by the game's clock. The output follows this record and never writes to it.

use crate::{
    Bus, Play, Sounds,
    length::Region,
    settings::Settings,
    sounds::{Asset, Source},
};
use njin_core::{Slot, Slots};
use std::time::Duration;

const VOICES_PER_SOUND: usize = 8;
pub(crate) const MAX_VOICES: usize = 128;

/// One playing of a sound or music. Once that ends, the handle does nothing.
///
/// The default handle is one that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(Option<Slot>);

#[derive(Debug)]
pub(crate) struct Playing {
    pub asset: Asset,
    pub source: Source,
    pub settings: Settings,
    /// `None` if it plays once.
    pub repeat: Option<Region>,
    /// How much audio has gone by, which pitch makes more or less than the time taken.
    pub played: Duration,
    /// Counts up with each start, so the lowest is the oldest.
    pub serial: u64,
}

impl Playing {
    /// Returns whether it plays on.
    fn advance(&mut self, delta: Duration) -> bool {
        if self.settings.paused {
            return true;
        }
        let seconds = delta.as_secs_f64() * f64::from(self.settings.pitch);
        let played = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        self.played = self.played.saturating_add(played);
        self.settings.volume.advance(delta);
        self.settings.presence.advance(delta);
        let has_more = self.repeat.is_some() || self.played < self.source.length().duration();
        has_more && !self.settings.has_faded_out()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Voices {
    playing: Slots<Playing>,
    next_serial: u64,
    /// Scratch for removing while iterating.
    ended: Vec<Slot>,
}

impl Voices {
    pub(crate) fn start(&mut self, asset: Asset, source: Source, play: Play) -> Voice {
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
        let serial = self.next_serial;
        self.next_serial += 1;
        Voice(Some(self.playing.insert(Playing {
            asset,
            source,
            settings: Settings::new(&play, bus),
            repeat,
            played: Duration::ZERO,
            serial,
        })))
    }

    /// The voice that must stop before `asset` can start, if a limit has been reached.
    pub(crate) fn giving_way_to(&self, asset: Asset) -> Option<Voice> {
        let same = || self.iter().filter(|(_, playing)| playing.asset == asset);
        let oldest = if same().count() >= VOICES_PER_SOUND {
            same().min_by_key(|(_, playing)| playing.serial)
        } else if self.len() >= MAX_VOICES {
            // A one-shot would have ended soon anyway; a lost loop stays lost.
            self.iter()
                .filter(|(_, playing)| matches!(playing.asset, Asset::Sound(_)))
                .min_by_key(|(_, playing)| (playing.repeat.is_some(), playing.serial))
        } else {
            None
        };
        oldest.map(|(voice, _)| voice)
    }

    pub(crate) fn stop(&mut self, voice: Voice) {
        if let Some(slot) = voice.0 {
            self.playing.remove(slot);
        }
    }

    pub(crate) fn stop_all(&mut self) {
        self.retain(|_, _| false);
    }

    pub(crate) fn advance(&mut self, delta: Duration) {
        self.retain(|_, playing| playing.advance(delta));
    }

    /// Ends voices whose data was removed and restarts loops whose data was replaced,
    /// calling `silence` for each.
    pub(crate) fn reload(&mut self, sounds: &Sounds, mut silence: impl FnMut(Voice)) {
        let mut next_serial = self.next_serial;
        self.retain(|voice, playing| {
            let Some(source) = sounds.get(playing.asset) else {
                silence(voice);
                return false;
            };
            if playing.repeat.is_some() && !source.is_clone_of(&playing.source) {
                silence(voice);
                playing.source = source;
                playing.played = Duration::ZERO;
                playing.serial = next_serial;
                next_serial += 1;
            }
            true
        });
        self.next_serial = next_serial;
    }

    pub(crate) fn get(&self, voice: Voice) -> Option<&Playing> {
        self.playing.get(voice.0?)
    }

    pub(crate) fn get_mut(&mut self, voice: Voice) -> Option<&mut Playing> {
        self.playing.get_mut(voice.0?)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Voice, &Playing)> {
        let playing = self.playing.iter();
        playing.map(|(slot, playing)| (Voice(Some(slot)), playing))
    }

    pub(crate) fn music(&self) -> impl Iterator<Item = (Voice, &Playing)> {
        self.iter()
            .filter(|(_, playing)| matches!(playing.asset, Asset::Music(_)))
    }

    pub(crate) fn len(&self) -> usize {
        self.playing.len()
    }

    pub(crate) fn next_serial(&self) -> u64 {
        self.next_serial
    }

    fn retain(&mut self, mut keep: impl FnMut(Voice, &mut Playing) -> bool) {
        if self.playing.is_empty() {
            return;
        }
        for (slot, playing) in self.playing.iter_mut() {
            if !keep(Voice(Some(slot)), playing) {
                self.ended.push(slot);
            }
        }
        for slot in self.ended.drain(..) {
            self.playing.remove(slot);
        }
    }
}
