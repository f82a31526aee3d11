use super::LONGEST_FRAME;
use crate::mixer::{Decoding, Mixer};
use cpal::ErrorKind;
use kira::backend::Renderer;
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::Sender,
    },
    time::Duration,
};

/// A card that plays nothing for this long has failed, though its driver may never say so.
/// Wireless ones can take a second or two to wake.
const STALL: Duration = Duration::from_secs(3);

/// An open sound card. It pulls from the mixer on its own thread and by its own clock.
pub(crate) struct Card {
    pub(super) mixer: Mixer,
    /// How long it has been in use.
    pub(super) age: Duration,
    /// Dropping this closes the driver's stream.
    pub(super) stream: Option<Sender<()>>,
    pulse: Arc<Pulse>,
    stalled_for: Duration,
}

/// What the driver's threads have seen since the last check.
#[derive(Default)]
pub(crate) struct Pulse {
    pulls: AtomicU32,
    errors: AtomicU32,
    is_gone: AtomicBool,
}

pub(super) enum Health {
    Playing,
    Waiting,
    Failed(&'static str),
}

impl Card {
    /// The driver pulls from the renderer, and tells the pulse.
    pub(crate) fn new(rate: u32, pulse: Arc<Pulse>) -> (Self, Renderer) {
        let (mixer, renderer) = Mixer::new(rate, Decoding::OwnThread);
        let card = Self {
            mixer,
            age: Duration::ZERO,
            stream: None,
            pulse,
            stalled_for: Duration::ZERO,
        };
        (card, renderer)
    }

    /// Call it once a frame.
    pub(super) fn check(&mut self, delta: Duration) -> Health {
        self.age = self.age.saturating_add(delta);
        if self.pulse.is_gone.load(Relaxed) {
            return Health::Failed("its driver closed the stream");
        }
        // A card whose every write fails keeps pulling. The number of errors alone says nothing:
        // ALSA's loop repeats one as fast as it can, for as long as a sound server lags.
        let errors = self.pulse.errors.swap(0, Relaxed);
        if self.pulse.pulls.swap(0, Relaxed) > errors {
            self.stalled_for = Duration::ZERO;
            return Health::Playing;
        }
        self.stalled_for += delta.min(LONGEST_FRAME);
        match errors {
            _ if self.stalled_for < STALL => Health::Waiting,
            0 => Health::Failed("it stopped asking for sound"),
            _ => Health::Failed("its driver keeps failing"),
        }
    }
}

impl Pulse {
    pub(crate) fn pulled(&self) {
        self.pulls.fetch_add(1, Relaxed);
    }

    pub(crate) fn failed(&self, kind: ErrorKind) {
        match kind {
            // Windows reports a change of output as the second.
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                self.is_gone.store(true, Relaxed);
            }
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => _ = self.errors.fetch_add(1, Relaxed),
        }
    }
}
