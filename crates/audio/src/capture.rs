//! The offline output.

use crate::{
    Voice,
    bus::Buses,
    length::NANOS_PER_SECOND,
    mixer::{Decoding, Mixer},
    output::{OFFLINE_RATE, Output},
    spatial::Spatial,
    voices::Voices,
};
use kira::backend::Renderer;
use std::time::Duration;

/// The most that one update mixes. An hour would take 1.4 GB.
const LONGEST_STEP: Duration = Duration::from_secs(60);

/// A mixer that renders into a buffer, by the game's clock.
pub(crate) struct Capture {
    mixer: Mixer,
    renderer: Renderer,
    /// The part of a frame carried to the next update, in billionths.
    remainder: u128,
    samples: Vec<[f32; 2]>,
}

impl Capture {
    pub(crate) fn new() -> Self {
        let (mixer, renderer) = Mixer::new(OFFLINE_RATE, Decoding::OnDemand);
        Self {
            mixer,
            renderer,
            // Rounds to the nearest frame, so that 1/60 s in whole nanoseconds is 800 frames.
            remainder: NANOS_PER_SECOND / 2,
            samples: Vec::new(),
        }
    }
}

impl Output for Capture {
    fn update(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, delta: Duration) {
        self.mixer.sync(voices, buses, spatial);
        let due = self.remainder + delta.min(LONGEST_STEP).as_nanos() * u128::from(OFFLINE_RATE);
        self.remainder = due % NANOS_PER_SECOND;
        let start = self.samples.len();
        let end = start + (due / NANOS_PER_SECOND) as usize;
        self.samples.resize(end, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer
            .process(self.samples[start..].as_flattened_mut(), 2);

        if delta > LONGEST_STEP {
            tracing::warn!("only the first {LONGEST_STEP:?} of a frame of {delta:?} was captured");
            // A new mixer starts each voice from its position on the game's clock.
            let fresh = Self::new();
            (self.mixer, self.renderer) = (fresh.mixer, fresh.renderer);
        }
    }

    fn stop(&mut self, voice: Option<Voice>) {
        self.mixer.stop(voice);
    }

    fn samples(&mut self) -> Option<&mut Vec<[f32; 2]>> {
        Some(&mut self.samples)
    }
}
