//! A voice as a kira sound. kira's own streaming always decodes on a thread, which cannot give the
//! same samples every time, and its fades are in decibels, which cannot keep constant power.

use super::{
    feed::Feed,
    gain::{Gain, Loudness, declick_frames},
    resampler::Resampler,
};
use kira::{
    Frame,
    command::{CommandReader, CommandWriter, command_writer_and_reader},
    info::Info,
    sound::{Sound, SoundData},
};
use std::{
    convert::Infallible,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// What the game's thread tells a playback.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Controls {
    pub loudness: Loudness,
    pub pitch: f32,
    pub paused: bool,
}

#[derive(Default)]
pub(super) struct Status {
    stopped: AtomicBool,
    ended: AtomicBool,
}

impl Status {
    pub(super) fn is_wanted(&self) -> bool {
        !self.stopped.load(Relaxed)
    }
}

/// The game's end of a [`Playback`]. Dropping it stops the sound.
pub(super) struct Handle {
    status: Arc<Status>,
    sent: Controls,
    writer: CommandWriter<Controls>,
}

impl Handle {
    pub(super) fn set(&mut self, controls: Controls) {
        if controls != self.sent {
            self.sent = controls;
            self.writer.write(controls);
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.status.ended.load(Relaxed)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.status.stopped.store(true, Relaxed);
    }
}

/// Plays a feed at a pitch and a gain, on the mixer's thread.
pub(super) struct Playback {
    resampler: Resampler,
    /// Of the feed, in frames per second.
    rate: f64,
    gain: Gain,
    pitch: f32,
    paused: bool,
    /// Closes for a pause or a stop: 1 is open and 0 is shut.
    gate: f32,
    /// Frames of the feed used up while the gate closed. Resuming waits them out, so that pauses
    /// do not move the voice ahead of the game's clock.
    ahead: f64,
    status: Arc<Status>,
    reader: CommandReader<Controls>,
}

impl Playback {
    pub(super) fn new(
        rate: u32,
        controls: Controls,
        feed: impl FnOnce(&Arc<Status>) -> io::Result<Feed>,
    ) -> io::Result<(Self, Handle)> {
        let status = Arc::default();
        let (writer, reader) = command_writer_and_reader();
        let playback = Self {
            resampler: Resampler::new(feed(&status)?),
            rate: rate.into(),
            gain: Gain::new(controls.loudness),
            pitch: controls.pitch,
            paused: controls.paused,
            gate: if controls.paused { 0.0 } else { 1.0 },
            ahead: 0.0,
            status: status.clone(),
            reader,
        };
        let handle = Handle {
            status,
            sent: controls,
            writer,
        };
        Ok((playback, handle))
    }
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
        if self.finished() {
            return;
        }
        if let Some(controls) = self.reader.read() {
            (self.pitch, self.paused) = (controls.pitch, controls.paused);
            self.gain.set(controls.loudness, self.gate > 0.0);
        }
        let stopped = !self.status.is_wanted();
        let closing = stopped || self.paused;
        let step = self.rate * dt * f64::from(self.pitch);
        let ramp_step = 1.0 / declick_frames(dt);
        let fade_step = if self.paused { 0.0 } else { dt };

        for out in out {
            let [left, right] = self.gain.step(fade_step, ramp_step);
            if closing {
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
            out.left = frame.left * left * self.gate;
            out.right = frame.right * right * self.gate;
        }
        if self.resampler.has_ended() || self.gain.has_faded_out() || (stopped && self.gate == 0.0)
        {
            self.status.ended.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.status.ended.load(Relaxed)
    }
}
