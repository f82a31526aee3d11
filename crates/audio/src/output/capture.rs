use super::{feed::Decoding, mixer::Mixer};
use crate::length::NANOS_PER_SECOND;
use kira::{
    AudioManager,
    backend::{Backend, Renderer},
};
use std::{convert::Infallible, mem, time::Duration};

/// The most that one update mixes. An hour would take 1.4 GB.
const LONGEST_STEP: Duration = Duration::from_secs(60);

/// A mixer that renders into a buffer, by the game's clock.
pub(crate) struct Capture {
    pub(super) mixer: Mixer,
    renderer: Renderer,
    /// The part of a frame carried to the next update, in billionths.
    remainder: u128,
    samples: Vec<[f32; 2]>,
}

impl Capture {
    pub(crate) const RATE: u32 = 48_000;

    pub(crate) fn new() -> Self {
        let (mixer, renderer) = detached_mixer();
        Self {
            mixer,
            renderer,
            // Rounds to the nearest frame, so that 1/60 s in whole nanoseconds is 800 frames.
            remainder: NANOS_PER_SECOND / 2,
            samples: Vec::new(),
        }
    }

    pub(super) fn render(&mut self, delta: Duration) {
        let due = self.remainder + delta.min(LONGEST_STEP).as_nanos() * u128::from(Self::RATE);
        self.remainder = due % NANOS_PER_SECOND;
        let start = self.samples.len();
        let end = start + (due / NANOS_PER_SECOND) as usize;
        self.samples.resize(end, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer
            .process(self.samples[start..].as_flattened_mut(), 2);

        if delta > LONGEST_STEP {
            tracing::warn!("only the first {LONGEST_STEP:?} of a frame of {delta:?} was captured");
            // A new mixer picks each voice up where the game's clock has it.
            (self.mixer, self.renderer) = detached_mixer();
        }
    }

    pub(crate) fn take_samples(&mut self) -> Vec<[f32; 2]> {
        mem::take(&mut self.samples)
    }
}

fn detached_mixer() -> (Mixer, Renderer) {
    let (mut manager, renderer) = detached_manager();
    (Mixer::new(&mut manager, Decoding::InStep), renderer)
}

/// A manager, and the renderer that pulls from it in place of a sound card.
pub(super) fn detached_manager() -> (AudioManager<Detached>, Renderer) {
    let Ok(mut manager) = AudioManager::<Detached>::new(Mixer::settings(()));
    let renderer = manager.backend_mut().0.take();
    let renderer = renderer.expect("kira starts its backend on creation");
    (manager, renderer)
}

pub(super) struct Detached(Option<Renderer>);

impl Backend for Detached {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _internal_buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Capture::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
