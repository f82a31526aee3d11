//! The default sound card, through its comings and goings.

use super::{Device, mixer::Mixer};
use std::{
    convert::Infallible,
    mem,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// A device must last this long for its loss to be news, so a loose plug cannot flood the log.
const SETTLED: Duration = Duration::from_secs(10);

type Open = Arc<dyn Fn() -> Result<Device, String> + Send + Sync>;

pub(crate) struct Speakers {
    open: Open,
    retry: Duration,
    state: State,
    /// A warning has been given, and no device has settled since.
    warned: bool,
}

enum State {
    Connected { device: Box<Device>, age: Duration },
    Searching(Search),
}

impl Speakers {
    /// Also long enough for kira's thread to let go of the last device.
    pub(crate) const RETRY: Duration = Duration::from_secs(1);

    /// The first attempt is made here, so that a game's first sounds are whole.
    pub(crate) fn new(
        open: impl Fn() -> Result<Device, String> + Send + Sync + 'static,
        retry: Duration,
    ) -> Self {
        let open: Open = Arc::new(open);
        let state = match open() {
            Ok(device) => State::connected(device),
            Err(error) => {
                tracing::warn!("no audio device, so the game is silent until one appears: {error}");
                State::Searching(Search::start(open.clone(), retry))
            }
        };
        Self {
            warned: matches!(state, State::Searching(_)),
            open,
            retry,
            state,
        }
    }

    /// Lets a lost device go, or takes up a new one. Never waits.
    pub(super) fn check(&mut self, delta: Duration) {
        match &mut self.state {
            State::Connected { device, age } => {
                if let Some(fault) = device.fault(delta) {
                    if !mem::replace(&mut self.warned, true) {
                        tracing::warn!("the audio device is lost, as {fault}; looking for another");
                    }
                    self.state = State::Searching(Search::start(self.open.clone(), self.retry));
                    return;
                }
                *age = age.saturating_add(delta);
                if *age >= SETTLED && mem::take(&mut self.warned) {
                    tracing::info!("an audio device is working again");
                }
            }
            State::Searching(search) => {
                if let Ok(device) = search.found.try_recv() {
                    self.state = State::connected(device);
                }
            }
        }
    }

    pub(super) fn mixer(&mut self) -> Option<&mut Mixer> {
        match &mut self.state {
            State::Connected { device, .. } => Some(&mut device.mixer),
            State::Searching(_) => None,
        }
    }
}

impl State {
    fn connected(device: Device) -> Self {
        let (device, age) = (Box::new(device), Duration::ZERO);
        Self::Connected { device, age }
    }
}

/// A thread that tries to open a device now and then, since one attempt can outlast many frames.
struct Search {
    found: Receiver<Device>,
    /// Ends the thread when dropped.
    _wanted: Sender<Infallible>,
}

impl Search {
    fn start(open: Open, retry: Duration) -> Self {
        let (report, found) = mpsc::sync_channel(1);
        let (_wanted, wanted) = mpsc::channel();
        let search = move || {
            while wanted.recv_timeout(retry) == Err(RecvTimeoutError::Timeout) {
                if let Ok(device) = open() {
                    // If the game has ended meanwhile, this closes the device.
                    _ = report.send(device);
                    return;
                }
            }
        };
        let thread = thread::Builder::new().name("njin audio search".into());
        if let Err(error) = thread.spawn(search) {
            tracing::warn!("cannot look for an audio device: {error}");
        }
        Self { found, _wanted }
    }
}
