//! The output to the default sound card, which is reopened whenever it is lost.
//!
//! kira follows a change of default card by itself. But when a card is lost it tries just once to
//! open another, and it notices neither a card that stalls nor one that appears later.

mod card;

pub(crate) use card::Card;

use crate::{Voice, bus::Buses, output::Output, spatial::Spatial, voices::Voices};
use std::{
    mem,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

/// After a warning, a card must last this long before there is another, so that a loose plug
/// cannot flood the log.
const STABLE: Duration = Duration::from_secs(10);

type Open = dyn Fn() -> Result<Card, String> + Send + Sync;

pub(crate) struct Device {
    open: Arc<Open>,
    retry: Duration,
    card: Option<Card>,
    search: Option<JoinHandle<Option<Card>>>,
    warned: bool,
}

impl Device {
    /// Also long enough for kira's thread to close the last card.
    pub(crate) const RETRY: Duration = Duration::from_secs(1);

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
        };
        if device.card.is_none() {
            device.start_search();
        }
        device
    }

    /// Retries on a thread, since one attempt can outlast many frames. It ends with the game.
    fn start_search(&mut self) {
        let (open, retry) = (Arc::downgrade(&self.open), self.retry);
        let search = move || {
            loop {
                thread::sleep(retry);
                if let Ok(card) = open.upgrade()?() {
                    return Some(card);
                }
            }
        };
        let thread = thread::Builder::new().name("njin audio search".into());
        match thread.spawn(search) {
            Ok(search) => self.search = Some(search),
            Err(error) => tracing::warn!("cannot look for an audio device: {error}"),
        }
    }
}

impl Output for Device {
    fn update(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, delta: Duration) {
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            self.card = search.join().ok().flatten();
        } else if let Some(fault) = self.card.as_mut().and_then(|card| card.check(delta)) {
            if !mem::replace(&mut self.warned, true) {
                tracing::warn!("the audio device is lost, as {fault}; looking for another");
            }
            self.card = None;
            self.start_search();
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
