//! Runs each stretch of a game twice, with a restore between, and compares the two runs.

use super::Session;
use crate::{Context, FrameInput, Snapshot};
use njin_core::Result;
use rustc_hash::FxHashSet;

pub(super) struct SyncTest {
    length: usize,
    start: Option<Snapshot>,
    /// The frames since `start`.
    frames: Vec<Frame>,
}

struct Frame {
    input: FrameInput,
    checksum: u64,
    parts: FxHashSet<u64>,
}

impl SyncTest {
    pub(super) fn new(length: usize) -> Self {
        Self {
            length,
            start: None,
            frames: Vec::new(),
        }
    }

    pub(super) fn start_over(&mut self) {
        *self = Self::new(self.length);
    }

    pub(super) fn frame(&mut self, session: &mut Session, input: &mut FrameInput) -> Result {
        // What a test does to the game between two frames cannot be done again.
        let is_edited = |last: &Frame| last.checksum != session.game.ctx.checksum();
        if self.frames.last().is_none_or(is_edited) {
            self.frames.clear();
            self.start = Some(session.snapshot(input.clone())?);
        }
        let given = input.clone();
        session.frame(input, &mut |_| Ok(()))?;
        let (ctx, mut parts) = (&session.game.ctx, FxHashSet::default());
        ctx.checksum_parts(&mut |_, _, hash| _ = parts.insert(hash));
        self.frames.push(Frame {
            input: given,
            checksum: ctx.checksum(),
            parts,
        });
        if self.frames.len() < self.length || !session.is_running() {
            return Ok(());
        }

        session.restore(self.start.as_ref().expect("the first frame took it"))?;
        for mut frame in std::mem::take(&mut self.frames) {
            session.frame(&mut frame.input, &mut |_| Ok(()))?;
            let ctx = &session.game.ctx;
            if ctx.checksum() != frame.checksum {
                let (tick, part) = (ctx.time.tick(), first_difference(ctx, &frame));
                return Err(format!("sync test: after a restore, {part} at tick {tick}").into());
            }
        }
        Ok(())
    }
}

fn first_difference(ctx: &Context, before: &Frame) -> String {
    let mut found = None;
    ctx.checksum_parts(&mut |name, entity, hash| {
        if found.is_none() && !before.parts.contains(&hash) {
            let owner = entity.map_or(String::new(), |entity| format!(" of entity {entity}"));
            found = Some(format!("{name}{owner} differs"));
        }
    });
    found.unwrap_or_else(|| "a component or a state is missing".into())
}
