//! Snapshots and checksums of a headless game.

use super::{Headless, SyncTest};
use crate::Snapshot;
use njin_core::Result;
use njin_input::InputEvent;

impl Headless {
    /// Copies the game as it is, with the input that has been sent for the next step. The error
    /// names each type that [cannot be copied](crate::SnapshotSystems).
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        self.session.snapshot(self.input.clone())
    }

    /// Goes back, or forward, to a snapshot of this game. The same input then gives the same result
    /// as it did. Assets, sounds, settings and files stay as they are, and no scene's hooks run.
    ///
    /// It is an error, which changes nothing, once the game has ended or while it is recorded. In
    /// playback, the recording goes back too.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.session.restore(snapshot)?;
        self.input = snapshot.outside().next_input.clone();
        self.sync_test.iter_mut().for_each(SyncTest::start_over);
        Ok(())
    }

    /// From now on, after each run of so many frames, goes back to its start and runs it again. A step
    /// fails if the two runs differ, and names the tick, the component and the entity. 0 ends the test.
    pub fn set_sync_test(&mut self, frames: usize) {
        self.sync_test = (frames > 0).then(|| SyncTest::new(frames));
    }

    /// Sends an event just before a tick, counted from 1, in whatever frame that falls. Only the ticks
    /// see its edge, and recordings do not hold it. It is not for touches.
    pub fn send_on_tick(&mut self, tick: u64, event: InputEvent) {
        let waiting = &mut self.session.game.tick_input;
        waiting.insert(waiting.partition_point(|it| it.0 <= tick), (tick, event));
        self.sync_test.iter_mut().for_each(SyncTest::start_over);
    }

    /// See [`Context::checksum`](crate::Context::checksum).
    pub fn checksum(&self) -> u64 {
        self.session.game.ctx.checksum()
    }
}
