//! Editing the text field that has the focus.

use crate::caret::{BidiRuns, is_right_to_left};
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

#[derive(Clone)]
enum Keystroke {
    Typed(char),
    Key(Key),
}

#[derive(Clone, Default)]
pub(crate) struct Editor {
    keystrokes: Vec<Keystroke>,
    /// The last key pressed in the field. The snapshot hides its repeats, since it was claimed.
    repeating: Option<Key>,
    /// In bytes.
    pub(crate) caret: usize,
    pub(crate) runs: BidiRuns,
    pub(crate) composing: String,
    pub(crate) composing_caret: usize,
    /// The x of a click that moves the caret. Painting resolves it, since only that can measure
    /// text.
    pub(crate) clicked_x: Option<f32>,
    /// How far the text is moved left to keep the caret in view.
    pub(crate) scroll: f32,
    /// Seconds since the last stroke, for blinking.
    pub(crate) idle: f32,
}

impl Editor {
    /// Starts on another field, at its end.
    pub(crate) fn restart(&mut self) {
        self.clear_keystrokes();
        self.forget_composing();
        self.repeating = None;
        (self.caret, self.scroll, self.idle) = (usize::MAX, 0.0, 0.0);
    }

    pub(crate) fn has_keystrokes(&self) -> bool {
        !self.keystrokes.is_empty()
    }

    pub(crate) fn clear_keystrokes(&mut self) {
        self.keystrokes.clear();
    }

    pub(crate) fn forget_composing(&mut self) {
        self.composing.clear();
        self.composing_caret = 0;
    }

    /// Collects the frame's keystrokes in order, which matters when several share a frame.
    pub(crate) fn listen(&mut self, input: &Input, seconds: f32) {
        let keystrokes = input
            .frame_events()
            .iter()
            .filter_map(|event| match *event {
                InputEvent::Text(typed) if !input.text().is_empty() => {
                    Some(Keystroke::Typed(typed))
                }
                InputEvent::ButtonDown(Button::Key(key)) if input.just_pressed(key) => {
                    self.repeating = Some(key);
                    Some(Keystroke::Key(key))
                }
                InputEvent::KeyRepeated(key) if self.repeating == Some(key) => {
                    Some(Keystroke::Key(key))
                }
                _ => None,
            });
        self.composing.push_str(input.composing_text());
        let caret = input.composing_caret();
        self.composing_caret = caret.map_or(self.composing.len(), |caret| caret.end);
        let composing = !self.composing.is_empty();
        self.keystrokes.extend(
            keystrokes.filter(|stroke| !composing || matches!(stroke, Keystroke::Typed(_))),
        );
        self.idle = if self.keystrokes.is_empty() {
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
        for stroke in self.keystrokes.drain(..) {
            let (caret, length) = (self.caret, text.len());
            let (before, after) = text.split_at(caret);
            let previous = caret - before.graphemes(true).next_back().map_or(0, str::len);
            let next = caret + after.graphemes(true).next().map_or(0, str::len);
            match stroke {
                Keystroke::Typed(typed)
                    if !typed.is_control() && text.chars().count() < max_chars =>
                {
                    text.insert(caret, typed);
                    self.caret += typed.len_utf8();
                }
                Keystroke::Key(Key::Backspace) => {
                    text.replace_range(previous..caret, "");
                    self.caret = previous;
                }
                Keystroke::Key(Key::Delete) => text.replace_range(caret..next, ""),
                Keystroke::Key(arrow @ (Key::Left | Key::Right)) => {
                    let onwards = (arrow == Key::Left) == is_right_to_left(text);
                    self.caret = if onwards { next } else { previous };
                }
                Keystroke::Key(Key::Home) => self.caret = 0,
                Keystroke::Key(Key::End) => self.caret = length,
                _ => {}
            }
            changed |= text.len() != length;
        }
        changed
    }
}
