use std::time::Duration;

pub(super) const HISTORY: usize = 120;
/// The figures hold still for this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
struct Period {
    total: Duration,
    frames: u32,
    worst: Duration,
}

/// The lengths of the latest frames.
pub(super) struct FrameTimes {
    /// In milliseconds, oldest first.
    pub(super) history: [f32; HISTORY],
    running: Period,
    last: Option<Period>,
}

impl Default for FrameTimes {
    fn default() -> Self {
        Self {
            history: [0.0; HISTORY],
            running: Period::default(),
            last: None,
        }
    }
}

impl FrameTimes {
    pub(super) fn push(&mut self, length: Duration) {
        self.history.copy_within(1.., 0);
        self.history[HISTORY - 1] = length.as_secs_f32() * 1e3;
        self.running.total += length;
        self.running.frames += 1;
        self.running.worst = self.running.worst.max(length);
        if self.running.total >= PERIOD {
            self.last = Some(std::mem::take(&mut self.running));
        }
    }

    pub(super) fn fps(&self) -> f32 {
        let mean = self.mean_ms();
        if mean > 0.0 { 1e3 / mean } else { 0.0 }
    }

    pub(super) fn mean_ms(&self) -> f32 {
        let Period { total, frames, .. } = self.period();
        total.as_secs_f32() * 1e3 / frames.max(1) as f32
    }

    pub(super) fn worst_ms(&self) -> f32 {
        self.period().worst.as_secs_f32() * 1e3
    }

    fn period(&self) -> Period {
        self.last.unwrap_or(self.running)
    }
}
