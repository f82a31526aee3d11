//! The output to the default sound card, which is reopened whenever it fails or changes.

mod card;
mod driver;

pub(crate) use card::{Card, Pulse};

use crate::{Voice, bus::Buses, output::Output, spatial::Spatial, voices::Voices};
use card::Health;
use std::{
    mem,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

/// The longest wait between two attempts to open a card.
const RETRY: Duration = Duration::from_secs(1);
/// A card is lost once no other has played for this long after its fault. A change of output, or
/// a stall on a busy machine, is over sooner and needs no warning.
const LOST: Duration = Duration::from_secs(3);
/// After a warning, a card must last this long before there is another, so that a loose plug
/// cannot flood the log.
const STABLE: Duration = Duration::from_secs(10);
/// The most that one frame counts towards a stall or a loss: the whole machine may have been asleep.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

type Open = dyn Fn() -> Result<Card, String> + Send + Sync;

pub(crate) fn default_output() -> impl Output {
    Device::new(driver::open, RETRY)
}

pub(crate) struct Device {
    open: Arc<Open>,
    retry: Duration,
    card: Option<Card>,
    search: Option<JoinHandle<Option<Card>>>,
    /// Why the sound stopped, and how long ago.
    outage: Option<(&'static str, Duration)>,
    warned: bool,
}

impl Device {
    /// Makes the first attempt on this thread, so that a game's first sounds are heard whole.
    pub(crate) fn new(
        open: impl Fn() -> Result<Card, String> + Send + Sync + 'static,
        retry: Duration,
    ) -> Self {
        let card = open().inspect_err(|error| {
            tracing::warn!("no audio device, so the game is silent until one appears: {error}");
        });
        let mut device = Self {
            open: Arc::new(open),
            retry,
            warned: card.is_err(),
            card: card.ok(),
            search: None,
            outage: None,
        };
        if device.card.is_none() {
            device.start_search(retry);
        }
        device
    }

    /// Retries on a thread, since one attempt can outlast many frames. It ends with the game.
    fn start_search(&mut self, mut wait: Duration) {
        let (open, retry) = (Arc::downgrade(&self.open), self.retry);
        let search = move || {
            loop {
                thread::sleep(wait);
                if let Ok(card) = open.upgrade()?() {
                    return Some(card);
                }
                // The last card may still have been closing.
                wait = (wait * 2).clamp(retry / 16, retry);
            }
        };
        let thread = thread::Builder::new().name("njin audio search".into());
        match thread.spawn(search) {
            Ok(search) => self.search = Some(search),
            Err(error) => tracing::warn!("cannot look for an audio device: {error}"),
        }
    }

    fn check_card(&mut self, delta: Duration) {
        match self.card.as_mut().map(|card| card.check(delta)) {
            Some(Health::Playing) => self.outage = None,
            Some(Health::Failed(fault)) => {
                tracing::debug!("reopening the audio device, as {fault}");
                self.card = None;
                // At once, unless this card was a replacement that never played.
                self.start_search(self.outage.map_or(Duration::ZERO, |_| self.retry));
                self.outage.get_or_insert((fault, Duration::ZERO));
            }
            Some(Health::Waiting) | None => {}
        }
    }
}

impl Output for Device {
    fn update(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, delta: Duration) {
        match self.search.take_if(|search| search.is_finished()) {
            Some(search) => self.card = search.join().ok().flatten(),
            None => self.check_card(delta),
        }
        if let Some((fault, age)) = &mut self.outage {
            *age += delta.min(LONGEST_FRAME);
            if *age >= LOST && !mem::replace(&mut self.warned, true) {
                tracing::warn!("the audio device is lost, as {fault}; looking for another");
            }
        }
        if let Some(card) = &mut self.card {
            if card.age >= STABLE && mem::take(&mut self.warned) {
                tracing::info!("an audio device is working again");
            }
            card.mixer.sync(voices, buses, spatial);
        }
    }

    fn stop(&mut self, voice: Option<Voice>) {
        if let Some(card) = &mut self.card {
            card.mixer.stop(voice);
        }
    }
}
