use crate::mixer::{Decoding, Mixer};
use kira::{
    AudioManager, DefaultBackend,
    backend::{Backend, cpal::cpal::ErrorKind},
    clock::{ClockHandle, ClockSpeed, ClockTime},
};
use std::{mem, time::Duration};

/// A card that asks for no sound for this long is lost, though its driver may never say so.
/// Wireless ones can take a second or two to wake.
const STALL: Duration = Duration::from_secs(3);
/// The most that one frame counts towards a stall: the whole machine may have been asleep.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// An open sound card. It pulls from the mixer on its own thread and by its own clock.
pub(crate) struct Card {
    pub(super) mixer: Mixer,
    /// How long it has been in use.
    pub(super) age: Duration,
    /// Advances only while the card pulls.
    clock: ClockHandle,
    last_time: ClockTime,
    stalled_for: Duration,
    /// Whether the driver reports the card gone. Closes the card when dropped.
    is_unplugged: Box<dyn FnMut() -> bool + Send>,
}

impl Card {
    pub(crate) fn open() -> Result<Self, String> {
        // Without this, ALSA prints a screenful to stderr when there is no card.
        #[cfg(target_os = "linux")]
        let diagnostics = alsa::Output::local_error_handler();
        let manager = AudioManager::<DefaultBackend>::new(Default::default());
        #[cfg(target_os = "linux")]
        if let (Err(_), Ok(diagnostics)) = (&manager, diagnostics) {
            tracing::trace!("ALSA said: {}", diagnostics.borrow());
        }

        let manager = manager.map_err(|error| error.to_string())?;
        Ok(Self::new(manager, |backend| {
            means_lost(std::iter::from_fn(|| Some(backend.pop_error()?.kind())))
        }))
    }

    pub(crate) fn new<B: Backend + 'static>(
        mut manager: AudioManager<B>,
        is_unplugged: impl Fn(&mut B) -> bool + Send + 'static,
    ) -> Self
    where
        AudioManager<B>: Send,
    {
        let clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0));
        let mut clock = clock.expect("a new manager has room for a clock");
        clock.start();
        Self {
            mixer: Mixer::new(&mut manager, Decoding::OwnThread),
            age: Duration::ZERO,
            last_time: clock.time(),
            clock,
            stalled_for: Duration::ZERO,
            is_unplugged: Box::new(move || is_unplugged(manager.backend_mut())),
        }
    }

    /// Why the card counts as lost, if it does. Call it once a frame.
    pub(super) fn check(&mut self, delta: Duration) -> Option<&'static str> {
        self.age = self.age.saturating_add(delta);
        self.stalled_for += delta.min(LONGEST_FRAME);
        let time = self.clock.time();
        if mem::replace(&mut self.last_time, time) != time {
            self.stalled_for = Duration::ZERO;
        }
        if (self.is_unplugged)() {
            Some("its driver reports a failure")
        } else {
            (self.stalled_for >= STALL).then_some("it stopped asking for sound")
        }
    }
}

/// Whether one batch of the driver's errors shows that the card is lost.
fn means_lost(errors: impl Iterator<Item = ErrorKind>) -> bool {
    /// A few errors are ignored. A card whose every write fails keeps pulling, and reports many.
    const FLOOD: usize = 32;
    let weight = |kind| match kind {
        ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => FLOOD,
        ErrorKind::Xrun => 0,
        _ => 1,
    };
    errors.map(weight).sum::<usize>() >= FLOOD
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
