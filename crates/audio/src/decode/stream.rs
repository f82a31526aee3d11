use super::pass::Pass;
use crate::MusicData;
use kira::Frame;
use std::ops::Range;

/// A loop up to this long (2 MB) is decoded once. Finding its start in the file again for every
/// pass could cost more than real time.
const MOST_KEPT_FRAMES: u64 = 1 << 18;

/// The frames of a music track, decoded on demand. A loop runs straight on into its next pass.
pub(crate) struct Stream {
    pass: Pass,
    /// The next frame to give.
    position: u64,
    region: Option<Range<u64>>,
    /// The frames of a short region, from its start.
    kept: Vec<Frame>,
}

impl Stream {
    pub(crate) fn new(data: MusicData, start: u64, region: Option<Range<u64>>) -> Self {
        Self {
            pass: Pass::new(data, start),
            position: start,
            region,
            kept: Vec::new(),
        }
    }

    pub(crate) fn rate(&self) -> u32 {
        self.pass.rate()
    }
}

impl Iterator for Stream {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let Some(Range { start, end }) = self.region else {
            return self.pass.next();
        };
        if self.position >= end {
            self.position = start;
            if self.kept.len() as u64 != end - start {
                self.pass.restart_at(start);
            }
        }
        let offset = self.position.checked_sub(start);
        let kept = offset.and_then(|offset| self.kept.get(usize::try_from(offset).ok()?));
        let Some(frame) = kept.copied().or_else(|| self.pass.next()) else {
            // The file holds less than it said, so the loop ends here.
            self.region = (self.position > start).then_some(start..self.position);
            return self.next();
        };
        if end - start <= MOST_KEPT_FRAMES && offset == Some(self.kept.len() as u64) {
            self.kept.push(frame);
        }
        self.position += 1;
        Some(frame)
    }
}
