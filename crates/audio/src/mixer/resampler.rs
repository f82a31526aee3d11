use super::feed::Feed;
use kira::{Frame, interpolate_frame};
use std::task::Poll;

/// A new frame passes through this many places of the window before it is the one heard.
const WINDOW_DELAY: u8 = 3;

/// Reads a feed at any speed, with kira's interpolation. kira's own resampler is private.
pub(super) struct Resampler {
    feed: Feed,
    /// The previous frame, the current one and the next two.
    window: [Frame; 4],
    /// How far playback is past the current frame. Whole frames are still to be read.
    offset: f64,
    frames_past_end: u8,
}

impl Resampler {
    pub(super) fn new(feed: Feed) -> Self {
        Self {
            feed,
            window: [Frame::ZERO; 4],
            offset: WINDOW_DELAY.into(),
            frames_past_end: 0,
        }
    }

    /// The next frame, or silence while the feed lags and after its end.
    pub(super) fn next(&mut self, step: f64) -> Frame {
        while self.offset >= 1.0 {
            let frame = self.feed.next();
            self.frames_past_end = self.frames_past_end.saturating_add(frame.is_none().into());
            let Poll::Ready([left, right]) = frame.unwrap_or(Poll::Ready([0.0; 2])) else {
                return Frame::ZERO;
            };
            let [_, current, next, after] = self.window;
            self.window = [current, next, after, Frame::new(left, right)];
            self.offset -= 1.0;
        }
        let [previous, current, next, after] = self.window;
        let frame = interpolate_frame(previous, current, next, after, self.offset as f32);
        self.offset += step;
        frame
    }

    pub(super) fn has_ended(&self) -> bool {
        self.frames_past_end > WINDOW_DELAY
    }
}
