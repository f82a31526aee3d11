//! What is playing, by the game's clock. The output follows this record and never writes to it.

use crate::{
    Bus, Play, Sounds,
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
    pub volume: f32,
    pub bus: Bus,
    pub looping: bool,
    pub played: Duration,
    /// Counts up with each start, so the lowest is the oldest.
    pub serial: u64,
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
        let serial = self.next_serial;
        self.next_serial += 1;
        Voice(Some(self.playing.insert(Playing {
            asset,
            source,
            volume: play.volume,
            bus: play.bus.unwrap_or(bus),
            looping: play.looping.unwrap_or(looping),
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
                .min_by_key(|(_, playing)| (playing.looping, playing.serial))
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
        self.retain(|_, playing| {
            playing.played = playing.played.saturating_add(delta);
            playing.looping || playing.played < playing.source.duration()
        });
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
            if playing.looping && !source.is_clone_of(&playing.source) {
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
