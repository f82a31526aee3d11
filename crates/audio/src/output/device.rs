use super::{feed::Decoding, mixer::Mixer};
use kira::{
    AudioManager, DefaultBackend, Frame,
    backend::{Backend, cpal::cpal::ErrorKind},
    info::Info,
    sound::{Sound, SoundData},
};
use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

/// A card that asks for nothing for this long is gone, though its driver may never say so.
/// Wireless ones can take a second or two to wake.
const STALL: Duration = Duration::from_secs(3);
/// The most that one frame counts towards that: the whole machine may have been asleep.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// A mixer that a sound card pulls from, on its own thread and by its own clock.
pub(crate) struct Device {
    pub(super) mixer: Mixer,
    pulled: Arc<AtomicBool>,
    unpulled_for: Duration,
    /// Whether the driver reports the card gone. Closes the card when dropped.
    is_unplugged: Box<dyn FnMut() -> bool + Send>,
}

impl Device {
    pub(crate) fn open() -> Result<Self, String> {
        // Without this, ALSA prints a screenful to stderr when there is no card.
        #[cfg(target_os = "linux")]
        let diagnostics = alsa::Output::local_error_handler();
        let manager = AudioManager::<DefaultBackend>::new(Mixer::settings(Default::default()));
        #[cfg(target_os = "linux")]
        if let (Err(_), Ok(diagnostics)) = (&manager, diagnostics) {
            tracing::trace!("ALSA said: {}", diagnostics.borrow());
        }

        let manager = manager.map_err(|error| error.to_string())?;
        Ok(Self::new(manager, |backend| {
            means_lost(std::iter::from_fn(|| Some(backend.pop_error()?.kind())))
        }))
    }

    fn new<B: Backend + 'static>(
        mut manager: AudioManager<B>,
        is_unplugged: impl Fn(&mut B) -> bool + Send + 'static,
    ) -> Self
    where
        AudioManager<B>: Send,
    {
        let pulled = Arc::<AtomicBool>::default();
        let pulse = manager.play(Pulse(pulled.clone()));
        pulse.expect("a new manager has room for a sound");
        Self {
            mixer: Mixer::new(&mut manager, Decoding::OwnThread),
            pulled,
            unpulled_for: Duration::ZERO,
            is_unplugged: Box::new(move || is_unplugged(manager.backend_mut())),
        }
    }

    /// A device whose sound card is whoever holds the renderer.
    #[cfg(test)]
    pub(crate) fn pulled_by_hand(
        is_unplugged: impl Fn() -> bool + Send + 'static,
    ) -> (Self, kira::backend::Renderer) {
        let (manager, renderer) = super::capture::detached_manager();
        (Self::new(manager, move |_| is_unplugged()), renderer)
    }

    /// Why the card is of no more use, if so. Call it once a frame.
    pub(super) fn fault(&mut self, delta: Duration) -> Option<&'static str> {
        self.unpulled_for += delta.min(LONGEST_FRAME);
        if self.pulled.swap(false, Relaxed) {
            self.unpulled_for = Duration::ZERO;
        }
        if (self.is_unplugged)() {
            Some("its driver reports a failure")
        } else {
            (self.unpulled_for >= STALL).then_some("it stopped asking for sound")
        }
    }
}

/// Whether one batch of the driver's errors shows that the card is of no more use.
fn means_lost(errors: impl Iterator<Item = ErrorKind>) -> bool {
    /// A stray error passes. A card whose every write fails goes on pulling, and gives a flood.
    const FLOOD: usize = 32;
    let weight = |kind| match kind {
        ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => FLOOD,
        ErrorKind::Xrun => 0,
        _ => 1,
    };
    errors.map(weight).sum::<usize>() >= FLOOD
}

/// An endless silence that notes each time the card pulls.
struct Pulse(Arc<AtomicBool>);

impl SoundData for Pulse {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Pulse {
    fn process(&mut self, out: &mut [Frame], _: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.0.store(true, Relaxed);
    }

    fn finished(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::{ErrorKind::*, means_lost};
    use std::iter::repeat_n;

    #[test]
    fn a_disconnection_or_a_flood_of_errors_is_a_loss_but_glitches_are_not() {
        assert!(means_lost([Xrun, DeviceNotAvailable].into_iter()));
        assert!(means_lost(repeat_n(BackendError, 64)));
        assert!(!means_lost([BackendError, DeviceChanged].into_iter()));
        assert!(!means_lost(repeat_n(Xrun, 64)));
    }
}
