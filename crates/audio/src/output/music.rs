//! Music as a kira sound. kira's own streaming always decodes on a thread, which cannot give the
//! same samples every time.

use super::{
    DECLICK,
    feed::{Decoding, Feed},
};
use crate::decode::Stream;
use kira::{Frame, info::Info, interpolate_frame, sound};
use std::{
    convert::Infallible,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    task::Poll,
};

/// A new frame passes through this many places of the window before it is the one heard.
const WINDOW_DELAY: u8 = 3;

struct Shared {
    gain_bits: AtomicU32,
    stopped: AtomicBool,
    ended: AtomicBool,
}

/// The game's end of a [`MusicPlayback`]. Dropping it stops the music.
pub(super) struct MusicHandle(Arc<Shared>);

impl MusicHandle {
    pub(super) fn set_gain(&self, gain: f32) {
        self.0.gain_bits.store(gain.to_bits(), Relaxed);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.0.ended.load(Relaxed)
    }
}

impl Drop for MusicHandle {
    fn drop(&mut self) {
        self.0.stopped.store(true, Relaxed);
    }
}

/// Resamples a feed and applies its gain.
pub(super) struct MusicPlayback {
    feed: Feed,
    rate: f64,
    /// The previous frame, the current one and the next two.
    window: [Frame; 4],
    /// How far playback is past the current frame. Whole frames are still to be read.
    offset: f64,
    frames_past_end: u8,
    gain: Ramp,
    shared: Arc<Shared>,
}

impl MusicPlayback {
    pub(super) fn new(stream: Stream, decoding: Decoding, gain: f32) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            gain_bits: AtomicU32::new(gain.to_bits()),
            stopped: AtomicBool::new(false),
            ended: AtomicBool::new(false),
        });
        let watched = shared.clone();
        Ok(Self {
            rate: stream.rate().into(),
            feed: Feed::new(stream, decoding, move || !watched.stopped.load(Relaxed))?,
            window: [Frame::ZERO; 4],
            offset: WINDOW_DELAY.into(),
            frames_past_end: 0,
            gain: Ramp::at(gain),
            shared,
        })
    }

    /// The next frame, or silence while the feed lags and after its end.
    fn resample(&mut self, step: f64) -> Frame {
        while self.offset >= 1.0 {
            let Poll::Ready(frame) = self.feed.poll() else {
                return Frame::ZERO;
            };
            self.frames_past_end = self.frames_past_end.saturating_add(frame.is_none().into());
            let [_, current, next, after] = self.window;
            self.window = [current, next, after, frame.unwrap_or(Frame::ZERO)];
            self.offset -= 1.0;
        }
        let [previous, current, next, after] = self.window;
        let frame = interpolate_frame(previous, current, next, after, self.offset as f32);
        self.offset += step;
        frame
    }
}

impl sound::SoundData for MusicPlayback {
    type Error = Infallible;
    type Handle = MusicHandle;

    fn into_sound(self) -> Result<(Box<dyn sound::Sound>, MusicHandle), Infallible> {
        let handle = MusicHandle(self.shared.clone());
        Ok((Box::new(self), handle))
    }
}

impl sound::Sound for MusicPlayback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        if self.finished() {
            out.fill(Frame::ZERO);
            return;
        }
        let stopped = self.shared.stopped.load(Relaxed);
        let gain = f32::from_bits(self.shared.gain_bits.load(Relaxed));
        self.gain.aim(if stopped { 0.0 } else { gain }, dt);
        for frame in out {
            *frame = self.resample(self.rate * dt) * self.gain.step();
        }
        if self.frames_past_end > WINDOW_DELAY || (stopped && self.gain.steps_left == 0) {
            self.shared.ended.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.shared.ended.load(Relaxed)
    }
}

/// A value that moves to its target in a straight line, over [`DECLICK`].
struct Ramp {
    value: f32,
    target: f32,
    steps_left: u32,
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self {
            value,
            target: value,
            steps_left: 0,
        }
    }

    fn aim(&mut self, target: f32, seconds_per_step: f64) {
        if target != self.target {
            self.target = target;
            self.steps_left = (DECLICK.as_secs_f64() / seconds_per_step).ceil() as u32;
        }
    }

    fn step(&mut self) -> f32 {
        if self.steps_left > 0 {
            self.steps_left -= 1;
            let left = self.steps_left as f32;
            self.value = self.target + (self.value - self.target) * left / (left + 1.0);
        }
        self.value
    }
}
