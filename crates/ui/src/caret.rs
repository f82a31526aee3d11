//! Where the caret lies in a line that may mix both directions.

use std::ops::Range;
use unicode_bidi::ParagraphBidiInfo;

/// The stretches of a line that each run one way. They are kept until the line changes.
#[derive(Default)]
pub(crate) struct Runs {
    line: String,
    /// From left to right: each one's bytes, and whether it runs from the right.
    runs: Vec<(Range<usize>, bool)>,
}

impl Runs {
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

/// Whether a line starts at the right, so that the Left key goes on through it.
pub(crate) fn runs_leftwards(line: &str) -> bool {
    unicode_bidi::get_base_direction(line) == unicode_bidi::Direction::Rtl
}
