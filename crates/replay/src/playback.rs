//! Playback that can go to any frame.

use crate::{Replay, ReplayApp};
use njin_app::{App, Headless, Snapshot};
use njin_core::Result;

const MAX_KEYFRAMES: usize = 64;

/// A headless game that plays a recording, and goes forward or back to any frame of it.
///
/// It keeps up to 64 snapshots, evenly spread. A game that cannot be snapshotted only goes forward.
pub struct Playback {
    game: Headless,
    frames: u64,
    /// With their frames, in order.
    keyframes: Vec<(u64, Snapshot)>,
    interval: u64,
    /// Why there is no snapshot of the start, if so.
    error: Option<String>,
}

impl Playback {
    /// Starts `app` at frame 0 of `replay`.
    pub fn new(app: App, replay: &Replay) -> Result<Self> {
        let mut game = app.replay(replay.clone()).headless()?;
        let (keyframes, error) = match game.snapshot() {
            Ok(start) => (vec![(0, start)], None),
            Err(error) => (Vec::new(), Some(error.to_string())),
        };
        Ok(Self {
            frames: replay.frames(),
            interval: 60,
            game,
            keyframes,
            error,
        })
    }

    /// Goes to the end of `frame`, and returns the game there. If the recorded game quit, its last
    /// frame ends the playback.
    pub fn seek(&mut self, frame: u64) -> Result<&mut Headless> {
        if frame > self.frames {
            return Err(format!("the recording has only {} frames", self.frames).into());
        }
        let now = self.frame();
        let nearest = self.keyframes.iter().rfind(|(at, _)| *at <= frame);
        match nearest {
            Some((at, snapshot)) if frame < now || *at > now => self.game.restore(snapshot)?,
            None if frame < now => {
                let cause = self.error.as_deref().unwrap_or_default();
                return Err(format!("cannot go back: {cause}").into());
            }
            _ => {}
        }
        while self.frame() < frame {
            self.game.step()?;
            self.keep_keyframe();
        }
        Ok(&mut self.game)
    }

    /// How many frames have been played.
    pub fn frame(&mut self) -> u64 {
        self.game.context().time.frame()
    }

    fn keep_keyframe(&mut self) {
        let frame = self.frame();
        let is_new = self.keyframes.last().is_none_or(|(last, _)| *last < frame);
        if is_new && frame.is_multiple_of(self.interval) {
            // Without this one, an earlier one serves.
            let snapshot = self.game.snapshot().ok();
            self.keyframes.extend(snapshot.map(|it| (frame, it)));
        }
        if self.keyframes.len() > MAX_KEYFRAMES {
            self.interval *= 2;
            self.keyframes
                .retain(|(at, _)| at.is_multiple_of(self.interval));
        }
    }
}
