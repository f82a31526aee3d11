//! A voice as a kira sound.
//!
//! Music needs this because kira streams only on a thread. Sounds use it too: kira's static sounds
//! fade in decibels, pan by turning the near side up, and play on for the length of a pause's ramp.

use super::{
    feed::{Decoding, feed},
    gain::Gain,
    resampler::Resampler,
};
use crate::{
    controls::{Controls, RAMP_SECONDS},
    voices::VoiceState,
};
use kira::{
    Frame,
    command::{CommandReader, CommandWriter, command_writer_and_reader},
    info::Info,
    sound::{Sound, SoundData},
    track::TrackHandle,
};
use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// The game's end of a [`Playback`]. Dropping it stops the sound.
pub(super) struct Handle {
    /// The handle sets this to stop the playback, and the playback sets it when it has ended.
    done: Arc<AtomicBool>,
    writer: CommandWriter<Controls>,
}

impl Handle {
    pub(super) fn play(
        track: &mut TrackHandle,
        state: &VoiceState,
        controls: Controls,
        decoding: Decoding,
    ) -> Self {
        let done = Arc::<AtomicBool>::default();
        let (writer, reader) = command_writer_and_reader();
        let playback = Playback {
            resampler: Resampler::new(feed(state, decoding, done.clone())),
            rate: state.source.length().rate.into(),
            gain: Gain::new(controls.factors),
            controls,
            gate: if controls.paused { 0.0 } else { 1.0 },
            ahead: 0.0,
            finished: false,
            done: done.clone(),
            reader,
        };
        // The track fills up only if the sound card has stopped, and then nobody hears it anyway.
        if track.play(playback).is_err() {
            done.store(true, Relaxed);
        }
        Self { done, writer }
    }

    pub(super) fn set(&mut self, controls: Controls) {
        self.writer.write(controls);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.done.load(Relaxed)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.done.store(true, Relaxed);
    }
}

/// Plays a feed at a pitch and a gain, on the mixer's thread.
struct Playback {
    resampler: Resampler,
    /// Of the feed, in frames per second.
    rate: f64,
    gain: Gain,
    controls: Controls,
    /// Ramps from 1 to 0 for a pause or a stop.
    gate: f32,
    /// Frames of the feed that were played while the gate closed. A resume waits that long, so
    /// that pauses do not move the voice ahead of the game's clock.
    ahead: f64,
    finished: bool,
    done: Arc<AtomicBool>,
    reader: CommandReader<Controls>,
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        if self.finished {
            return;
        }
        if let Some(controls) = self.reader.read() {
            self.controls = controls;
            self.gain.set(controls.factors, self.gate > 0.0);
        }
        let (stopped, paused) = (self.done.load(Relaxed), self.controls.paused);
        let step = self.rate * dt * f64::from(self.controls.pitch);
        let ramp_step = 1.0 / (RAMP_SECONDS / dt).round().max(1.0) as f32;
        let fade_nanos = if paused { 0.0 } else { dt * 1e9 };

        for out in out {
            let gain = self.gain.step(fade_nanos, ramp_step);
            if stopped || paused {
                if self.gate == 0.0 {
                    break;
                }
                self.gate = (self.gate - ramp_step).max(0.0);
                self.ahead += step;
            } else if self.gate == 0.0 && self.ahead > step / 2.0 {
                self.ahead -= step;
                continue;
            } else if self.gate < 1.0 {
                self.gate = (self.gate + ramp_step).min(1.0);
            }
            let frame = self.resampler.next(step);
            *out = Frame::new(frame.left * gain.x, frame.right * gain.y) * self.gate;
        }
        let is_silent = self.gain.has_faded_out() || (stopped && self.gate == 0.0);
        if is_silent || self.resampler.has_ended() {
            self.finished = true;
            self.done.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}
