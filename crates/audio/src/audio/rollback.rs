//! Running frames again, as online play does, without their sounds being heard twice.

use super::Audio;
use crate::{
    Bus, Voice,
    fade::Fade,
    sounds::Asset,
    voices::{VoiceState, Voices},
};
use std::{mem, time::Duration};

/// A sound that starts this many frames from where it did in the first run is the same sound.
const DRIFT: u64 = 4;
/// How many frames a start is remembered for.
const MEMORY: u64 = 128;

/// What was playing between two frames; see [`Audio::roll_back`].
#[derive(Debug)]
pub struct AudioSnapshot {
    voices: Voices,
    music: Voice,
    gains: [Fade; Bus::ALL.len()],
    frame: u64,
    next_start: u64,
}

#[derive(Default)]
pub(super) struct Rollback {
    /// The number of updates in the current run, and in the longest.
    frame: u64,
    newest: u64,
    starts: Vec<Start>,
    next_start: u64,
    /// What repeated frames have stopped. The output learns of it when they have caught up.
    stopped: Vec<Voice>,
    /// The one-shots that only repeated frames have started.
    late: Vec<VoiceState>,
}

struct Start {
    frame: u64,
    asset: Asset,
    voice: Voice,
    /// Its place among all starts, or `None` until the current run has made it again.
    order: Option<u64>,
}

impl Rollback {
    pub(super) fn is_repeating(&self) -> bool {
        self.frame < self.newest
    }

    pub(super) fn end_frame(&mut self) {
        self.frame += 1;
        self.newest = self.newest.max(self.frame);
    }

    /// The voice of an earlier run that a start of `asset` confirms.
    pub(super) fn confirm(&mut self, asset: Asset) -> Option<Voice> {
        let is_same = |it: &Start| {
            it.order.is_none() && it.asset == asset && it.frame.abs_diff(self.frame) <= DRIFT
        };
        let place = self.starts.iter().position(is_same)?;
        Some(self.starts.remove(place).voice)
    }

    pub(super) fn note_start(&mut self, state: &VoiceState, is_new: bool) {
        self.starts.push(Start {
            frame: self.frame,
            asset: state.asset,
            voice: state.voice,
            order: Some(self.next_start),
        });
        self.next_start += 1;
        if is_new && self.is_repeating() && state.repeat.is_none() {
            self.late.push(state.clone());
        }
    }

    pub(super) fn note_stop(&mut self, voice: Voice) {
        self.stopped.push(voice);
        self.late.retain(|state| state.voice != voice);
    }
}

impl Audio {
    /// Notes what is playing, for [`roll_back`](Self::roll_back).
    pub fn snapshot(&mut self) -> AudioSnapshot {
        let rollback = self.rollback.get_or_insert_default();
        AudioSnapshot {
            voices: self.voices.clone(),
            music: self.music,
            gains: self.buses.gains,
            frame: rollback.frame,
            next_start: rollback.next_start,
        }
    }

    /// Goes back to a snapshot of the last 128 updates. Nothing is heard of that until as many
    /// updates have run again. Then:
    ///
    /// - A sound that was played again, within four updates of the first time, goes on as it was.
    /// - One that was not played again stops, and one that was not stopped again comes back.
    /// - A new one-shot plays from its start, and a new loop from where it has got to.
    pub fn roll_back(&mut self, to: &AudioSnapshot) {
        let rollback = self.rollback.get_or_insert_default();
        rollback.frame = to.frame;
        for start in &mut rollback.starts {
            start.order.take_if(|order| *order >= to.next_start);
        }
        self.adopt(to);
    }

    /// Goes back to a snapshot of any age, at once. What was playing then plays on from there.
    pub fn restart_from(&mut self, snapshot: &AudioSnapshot) {
        self.rollback = None;
        self.stop_all();
        self.adopt(snapshot);
    }

    fn adopt(&mut self, snapshot: &AudioSnapshot) {
        self.voices.roll_back(&snapshot.voices);
        (self.music, self.buses.gains) = (snapshot.music, snapshot.gains);
    }

    /// Tells the output what the repeated frames have changed.
    pub(super) fn settle_rollback(&mut self) {
        let Some(rollback) = &mut self.rollback else {
            return;
        };
        for late in mem::take(&mut rollback.late) {
            let stands = |it: &Start| it.voice == late.voice && it.order.is_some();
            match self.voices.get_mut(late.voice) {
                Some(state) => state.played = Duration::ZERO,
                None if rollback.starts.iter().any(stands) => self.voices.insert(late),
                None => {}
            }
        }
        let frame = rollback.frame;
        let age = |start: &Start| frame.saturating_sub(start.frame);
        let cancelled =
            (rollback.starts).extract_if(.., |it| it.order.is_none() && age(it) > DRIFT);
        for voice in cancelled
            .map(|it| it.voice)
            .chain(rollback.stopped.drain(..))
        {
            if let (Some(output), None) = (&mut self.output, self.voices.get(voice)) {
                output.stop(Some(voice));
            }
        }
        rollback.starts.retain(|start| age(start) < MEMORY);
    }
}
