//! Editing the text field that has the focus.

use crate::caret::{Runs, runs_leftwards};
use njin_input::{Button, Input, InputEvent, Key};
use unicode_segmentation::UnicodeSegmentation;

/// What happened to a [text field](crate::Widgets::text_field) in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEdit {
    /// Whether its text changed.
    pub changed: bool,
    /// Whether Enter or the pad's South button was pressed in it.
    pub submitted: bool,
}

enum Stroke {
    Typed(char),
    Key(Key),
}

#[derive(Default)]
pub(crate) struct Editor {
    strokes: Vec<Stroke>,
    /// The last key pressed in the field. The snapshot hides its repeats, since it was claimed.
    repeating: Option<Key>,
    /// In bytes.
    pub(crate) caret: usize,
    pub(crate) runs: Runs,
    pub(crate) composing: String,
    pub(crate) composing_caret: usize,
    /// Where a click asks for the caret, which only painting can measure.
    pub(crate) clicked_x: Option<f32>,
    /// How far the text is moved left to keep the caret in view.
    pub(crate) scroll: f32,
    /// Seconds since the last stroke, for blinking.
    pub(crate) idle: f32,
}

impl Editor {
    /// Starts on another field, at its end.
    pub(crate) fn restart(&mut self) {
        self.forget_strokes();
        self.forget_composing();
        self.repeating = None;
        (self.caret, self.scroll, self.idle) = (usize::MAX, 0.0, 0.0);
    }

    pub(crate) fn has_strokes(&self) -> bool {
        !self.strokes.is_empty()
    }

    pub(crate) fn forget_strokes(&mut self) {
        self.strokes.clear();
    }

    pub(crate) fn forget_composing(&mut self) {
        self.composing.clear();
        self.composing_caret = 0;
    }

    /// Takes the frame's strokes in their order, which matters when several share a frame.
    pub(crate) fn listen(&mut self, input: &Input, seconds: f32) {
        let strokes = input
            .frame_events()
            .iter()
            .filter_map(|event| match *event {
                InputEvent::Text(typed) if !input.text().is_empty() => Some(Stroke::Typed(typed)),
                InputEvent::ButtonDown(Button::Key(key)) if input.just_pressed(key) => {
                    self.repeating = Some(key);
                    Some(Stroke::Key(key))
                }
                InputEvent::KeyRepeated(key) if self.repeating == Some(key) => {
                    Some(Stroke::Key(key))
                }
                _ => None,
            });
        self.composing.push_str(input.composing_text());
        let caret = input.composing_caret();
        self.composing_caret = caret.map_or(self.composing.len(), |caret| caret.end);
        let composing = !self.composing.is_empty();
        self.strokes
            .extend(strokes.filter(|stroke| !composing || matches!(stroke, Stroke::Typed(_))));
        self.idle = if self.strokes.is_empty() {
            self.idle + seconds
        } else {
            0.0
        };
    }

    /// The game may have changed the text under the caret.
    pub(crate) fn caret_in(&self, text: &str) -> usize {
        match text.is_char_boundary(self.caret) {
            true => self.caret,
            false => text.len(),
        }
    }

    /// Returns whether the text changed.
    pub(crate) fn apply(&mut self, text: &mut String, max_chars: usize) -> bool {
        self.caret = self.caret_in(text);
        let mut changed = false;
        for stroke in self.strokes.drain(..) {
            let (caret, length) = (self.caret, text.len());
            let (before, after) = text.split_at(caret);
            let previous = caret - before.graphemes(true).next_back().map_or(0, str::len);
            let next = caret + after.graphemes(true).next().map_or(0, str::len);
            match stroke {
                Stroke::Typed(typed) if !typed.is_control() && text.chars().count() < max_chars => {
                    text.insert(caret, typed);
                    self.caret += typed.len_utf8();
                }
                Stroke::Key(Key::Backspace) => {
                    text.replace_range(previous..caret, "");
                    self.caret = previous;
                }
                Stroke::Key(Key::Delete) => text.replace_range(caret..next, ""),
                Stroke::Key(arrow @ (Key::Left | Key::Right)) => {
                    let onwards = (arrow == Key::Left) == runs_leftwards(text);
                    self.caret = if onwards { next } else { previous };
                }
                Stroke::Key(Key::Home) => self.caret = 0,
                Stroke::Key(Key::End) => self.caret = length,
                _ => {}
            }
            changed |= text.len() != length;
        }
        changed
    }
}
