use super::{feed::Decoding, mixer::Mixer};
use kira::{AudioManager, DefaultBackend, backend::cpal::Error};

/// A mixer that a sound card pulls from, on its own thread and by its own clock.
pub(crate) struct Device {
    pub(super) mixer: Mixer,
    /// Closes the sound card when dropped.
    _connection: Box<dyn Send>,
}

impl Device {
    pub(crate) fn open() -> Result<Self, Error> {
        // Without this, ALSA prints a screenful to stderr when there is no card.
        #[cfg(target_os = "linux")]
        let diagnostics = alsa::Output::local_error_handler();
        let manager = AudioManager::<DefaultBackend>::new(Mixer::settings(Default::default()));
        #[cfg(target_os = "linux")]
        if let (Err(_), Ok(diagnostics)) = (&manager, diagnostics) {
            tracing::debug!("ALSA said: {}", diagnostics.borrow());
        }

        let mut manager = manager?;
        Ok(Self {
            mixer: Mixer::new(&mut manager, Decoding::OwnThread),
            _connection: Box::new(manager),
        })
    }

    /// A device whose sound card is whoever holds the renderer.
    #[cfg(test)]
    pub(crate) fn pulled_by_hand() -> (Self, kira::backend::Renderer) {
        let (mixer, renderer) = super::capture::detached_mixer(Decoding::OwnThread);
        let _connection = Box::new(());
        (Self { mixer, _connection }, renderer)
    }
}
