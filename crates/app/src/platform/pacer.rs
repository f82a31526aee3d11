use njin_core::{FrameLength, Instant};
use std::time::Duration;

/// Measures frames and says when the next is due.
#[derive(Default)]
pub(super) struct Pacer {
    last_start: Option<Instant>,
    due: Option<Instant>,
}

impl Pacer {
    /// When the next frame may start, if that is after `now`.
    pub(super) fn sleep_until(&self, now: Instant) -> Option<Instant> {
        self.due.filter(|due| *due > now)
    }

    /// Starts a frame and returns the length of the last. The first counts as one tick.
    pub(super) fn start_frame(&mut self, now: Instant) -> FrameLength {
        let last = self.last_start.replace(now);
        last.map_or(FrameLength::Tick, |last| FrameLength::Real(now - last))
    }

    pub(super) fn end_frame(&mut self, period: Option<Duration>) {
        self.due = period.zip(self.last_start).map(|(period, start)| {
            // Counting from when it was due makes up for oversleeping, but not for a stall.
            self.due
                .filter(|due| start < *due + period)
                .unwrap_or(start)
                + period
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn the_first_frame_counts_as_one_tick() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        assert_eq!(pacer.start_frame(start), FrameLength::Tick);
        assert_eq!(pacer.start_frame(start + 7 * MS), FrameLength::Real(7 * MS));
    }

    #[test]
    fn a_cap_makes_up_for_oversleeping_but_not_for_a_stall() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        for (begins, next_due) in [(0, 10), (12, 20), (500, 510)] {
            pacer.start_frame(start + begins * MS);
            pacer.end_frame(Some(10 * MS));
            assert_eq!(pacer.sleep_until(start), Some(start + next_due * MS));
        }
        pacer.end_frame(None);
        assert_eq!(pacer.sleep_until(start), None);
    }
}
