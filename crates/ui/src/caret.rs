//! The caret's position in bidirectional text.

use std::ops::Range;
use unicode_bidi::ParagraphBidiInfo;

/// The runs of a line that each have one direction. They are cached until the line changes.
#[derive(Clone, Default)]
pub(crate) struct BidiRuns {
    line: String,
    /// From left to right: each one's bytes, and whether it runs from the right.
    runs: Vec<(Range<usize>, bool)>,
}

impl BidiRuns {
    pub(crate) fn set_line(&mut self, line: &str) {
        if self.line == line {
            return;
        }
        line.clone_into(&mut self.line);
        self.runs.clear();
        if line.is_ascii() {
            return self.runs.push((0..line.len(), false));
        }
        let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        let directed = |run: Range<usize>| (run.clone(), levels[run.start].is_rtl());
        self.runs.extend(runs.into_iter().map(directed));
    }

    /// How far from the line's left end the caret is, after the character that ends at `byte`.
    pub(crate) fn x_of(&self, byte: usize, mut width_of: impl FnMut(&str) -> f32) -> f32 {
        let mut x = 0.0;
        for (run, from_right) in &self.runs {
            if run.contains(&byte.saturating_sub(1)) {
                let left_of_caret = if *from_right {
                    byte..run.end
                } else {
                    run.start..byte
                };
                return x + width_of(&self.line[left_of_caret]);
            }
            x += width_of(&self.line[run.clone()]);
        }
        x
    }
}

/// Whether a line is right-to-left, so that the Left key moves forwards through it.
pub(crate) fn is_right_to_left(line: &str) -> bool {
    unicode_bidi::get_base_direction(line) == unicode_bidi::Direction::Rtl
}
