use njin_core::Rect;
use std::ops::Range;

/// The game's request for an input method, and the text that it is composing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ime {
    /// This frame's request, in screen coordinates.
    pub(crate) request: Option<Rect>,
    pub(crate) text: String,
    pub(crate) caret: Option<Range<usize>>,
    pub(crate) claimed: bool,
    /// Whether the last frame made a request.
    allowed: bool,
}

impl Ime {
    pub(crate) fn begin_frame(&mut self) {
        self.claimed = false;
        self.allowed = self.request.take().is_some();
        if !self.allowed {
            self.stop_composing();
        }
    }

    pub(crate) fn compose(&mut self, text: &str, caret: Option<Range<usize>>) {
        if self.allowed {
            text.clone_into(&mut self.text);
            self.caret =
                caret.filter(|caret| !text.is_empty() && text.get(caret.clone()).is_some());
        }
    }

    pub(crate) fn stop_composing(&mut self) {
        self.text.clear();
        self.caret = None;
    }
}
