//! Opens the default sound card through cpal.

use super::{Card, Pulse};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::{
    sync::{Arc, mpsc},
    thread,
};

pub(super) fn open() -> Result<Card, String> {
    let device = quietly(|| cpal::default_host().default_output_device());
    let device = device.ok_or("the system has no default output")?;
    let config = quietly(|| device.default_output_config());
    let config = config.map_err(|error| error.to_string())?.config();
    let (channels, rate) = (config.channels, config.sample_rate);
    if channels == 0 || rate == 0 {
        return Err(format!("it offers {channels} channels at {rate} Hz"));
    }

    let pulse = Arc::<Pulse>::default();
    let (mut card, mut renderer) = Card::new(rate, pulse.clone());
    let errors = pulse.clone();
    let on_error = move |error: cpal::Error| errors.failed(error.kind());
    let pull = move |samples: &mut [f32], _: &_| {
        renderer.on_start_processing();
        renderer.process(samples, channels);
        pulse.pulled();
    };

    // A thread owns the stream: closing one waits for a driver that may hang, and on Windows its
    // COM objects belong to the thread that made them.
    let (opened, outcome) = mpsc::channel();
    let (close, closed) = mpsc::channel();
    let own = move || {
        let stream = quietly(|| device.build_output_stream(config, pull, on_error, None));
        match stream.and_then(|stream| stream.play().map(|()| stream)) {
            Ok(_stream) => {
                _ = opened.send(Ok(()));
                _ = closed.recv();
            }
            Err(error) => _ = opened.send(Err(error.to_string())),
        }
    };
    let thread = thread::Builder::new().name("njin audio".into());
    thread.spawn(own).map_err(|error| error.to_string())?;
    outcome.recv().map_err(|error| error.to_string())??;
    card.stream = Some(close);
    Ok(card)
}

/// Without this, ALSA prints a screenful to stderr when there is no card.
fn quietly<T>(action: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let diagnostics = alsa::Output::local_error_handler();
    let result = action();
    #[cfg(target_os = "linux")]
    if let Ok(diagnostics) = diagnostics {
        tracing::trace!("ALSA said: {}", diagnostics.borrow());
    }
    result
}
